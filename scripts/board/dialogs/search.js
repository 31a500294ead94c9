// The dialog that finds a text in a tree's comments.

/** @import { TreeNode } from "../game/tree.js" */
/** @import { Session } from "../session/session.js" */

import { commentOf } from "../game/annotations.js";
import { say } from "../text/text.js";
import { byId, setText } from "../view/dom.js";
import { LineList } from "../view/lines.js";
import { Dialog } from "./dialog.js";

const MOST_LISTED = 200;
/** The characters that are shown before a match, and in all. */
const [LEAD, EXCERPT] = [16, 120];

/** @param {Session} session */
export function setUpSearch(session) {
  /** @type {TreeNode[]} */
  let matches = [];
  // Enter goes to the match after the one that is shown.
  const dialog = new Dialog("search", list, () =>
    go((matches.indexOf(session.game.cursor) + 1) % matches.length),
  );
  const field = dialog.find("input", HTMLInputElement);
  const rows = new LineList(byId("matches"), go);
  field.addEventListener("input", list);
  field.addEventListener("focus", () => field.select());

  function list() {
    const sought = field.value.trim().toLowerCase();
    const nodes = sought ? session.game.root.subtree() : [];
    matches = nodes.filter((node) => commentOf(node).toLowerCase().includes(sought));
    setText(byId("found"), sought && say("found", matches.length));
    rows.draw(
      matches.slice(0, MOST_LISTED).map((node) => {
        const comment = commentOf(node);
        const start = Math.max(0, comment.toLowerCase().indexOf(sought) - LEAD);
        const excerpt = (start ? "…" : "") + comment.slice(start, start + EXCERPT);
        return [node.point ? session.name(node.point) : "–", `${node.number}`, excerpt];
      }),
    );
  }

  /** @param {number} index */
  function go(index) {
    if (!matches[index]) return;
    dialog.close();
    session.show(matches[index]);
  }
}

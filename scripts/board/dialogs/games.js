// The dialog that lists the games in this browser.

/** @import { Session } from "../session/session.js" */
/** @import { Entry } from "../storage/format.js" */

import { discard, entries, fetchGame, rename, store } from "../storage/shelf.js";
import { boardName, dotted, moveCount, pairing, say } from "../text/text.js";
import { sayResult } from "../text/words.js";
import { byId, html, icon, newButton } from "../view/dom.js";
import { thumbnail } from "../view/thumbnail.js";
import { Dialog } from "./dialog.js";

/** @param {Session} session */
export function setUpGames(session) {
  const dialog = new Dialog(
    "games",
    () => attempt(list),
    () => dialog.form.querySelector("input")?.blur(),
  );

  /** @param {() => Promise<void>} work */
  const attempt = (work) => work().catch(() => dialog.tell(say("notKept")));

  async function list() {
    const games = (await entries()).filter(({ isEmpty }) => !isEmpty);
    byId("game-list").replaceChildren(...games.map(row));
    byId("no-games").hidden = games.length > 0;
  }

  /** @param {Entry} entry */
  function row(entry) {
    const { id, name, rule, size, players, isLoaded, terms, result, moves, changed } = entry;
    const isShown = id === session.game.id;
    const when = new Date(changed).toLocaleString(session.settings.language, {
      dateStyle: "short",
      timeStyle: "short",
    });
    const who = pairing(players) || (isLoaded ? "" : say("sides", terms.side, terms.level));
    const played = entry.position.moves.length - entry.position.setup;
    const length = [moveCount(played), moves > played && say("withVariations", moves)];
    const opener = newButton(
      () => attempt(() => open(id)),
      { class: "quiet open", "aria-current": isShown },
      thumbnail(entry.position),
      html("b", {}, name || who || say("loaded")),
      html("small", {}, dotted(name && who, result && sayResult(result), ...length)),
      html("small", {}, dotted(boardName(rule, size), when)),
    );
    /** @param {string} kind @param {string} label @param {() => void} act */
    const tool = (kind, label, act) =>
      newButton(act, { class: `quiet ${kind}`, "aria-label": label, title: label }, icon(kind));
    const renamer = tool("edit", say("rename"), () => askName(entry, item));
    const remover = tool("delete", say("deleteGame"), () => attempt(() => remove(id, item)));
    remover.disabled = isShown;
    /** @type {HTMLElement} */
    const item = html("li", {}, opener, renamer, remover);
    return item;
  }

  /** @param {Entry} entry @param {HTMLElement} item */
  function askName(entry, item) {
    const label = say("gameName");
    const field = html("input", {
      type: "text",
      value: entry.name,
      placeholder: label,
      "aria-label": label,
    });
    field.addEventListener("blur", () => {
      const name = field.value.trim();
      if (entry.id === session.game.id) session.game.name = name;
      attempt(async () => {
        await rename(entry.id, name);
        item.replaceWith(row({ ...entry, name }));
      });
    });
    item.replaceChildren(thumbnail(entry.position), field);
    field.focus();
    field.select();
  }

  /** @param {string} id */
  async function open(id) {
    const game = id === session.game.id ? session.game : await fetchGame(id);
    if (!game) return list();
    dialog.close();
    session.open(game);
  }

  /** Its row stays, with the way back. @param {string} id @param {HTMLElement} item */
  async function remove(id, item) {
    const game = await fetchGame(id);
    await discard(id);
    const restore = () => attempt(async () => game && store(game, true).then(list));
    const way = newButton(restore, { class: "restore" }, say("restore"));
    item.replaceChildren(html("span", {}, say("gameDeleted")), way);
    way.focus();
  }
}

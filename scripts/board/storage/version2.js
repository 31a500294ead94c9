// Version 2 stored every tree whole, and had less in an entry.

/** @import { RecordNode } from "wuzi" */
/** @import { Entry } from "./format.js" */

import { newId } from "../game/game.js";
import { newOpening } from "../game/opening.js";
import { other } from "../game/points.js";
import { fromNodes } from "../game/record.js";
import { TreeNode } from "../game/tree.js";
import { stateOf, summaryOf, toGame } from "./format.js";

/** @typedef {{rule: string, isPersons: boolean, swapped: boolean, offers: string[], declared?: number, end?: number}} Opening */

/** @param {Entry} old @param {RecordNode[]} tree @returns {Entry} */
export function upgraded(old, tree) {
  const root = fromNodes(tree)[0] ?? new TreeNode();
  const added = { name: "", clock: null, orientation: 0, draft: null, opening: null };
  // It did not note where a game came from, but only a loaded one could have names.
  const game = toGame({ ...old, ...added, isLoaded: old.players.some(Boolean) }, root);
  if (old.opening) {
    const { rule, isPersons, swapped, offers, declared, end } = /** @type {Opening} */ (
      /** @type {unknown} */ (old.opening)
    );
    const actor = offers.length ? "white" : game.positionAt(game.tip).to_move;
    const [stones, isOver] = [end ?? game.tip.number, end !== undefined];
    game.opening = { ...newOpening(rule), actor, swapped, offers, declared, stones, isOver };
    // Its side was the one that the visitor began with, until the opening was over.
    if (!isOver && game.color) game.terms.side = isPersons ? actor : other(actor);
  }
  return { ...old, ...stateOf(game), ...summaryOf(game), writer: "", base: newId() };
}

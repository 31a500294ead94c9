// A game as it is stored: its tree, which may be large, and an entry with all that changes often.

/** @import { RecordNode } from "wuzi" */
/** @import { Rating } from "../game/rates.js" */
/** @import { TreeNode } from "../game/tree.js" */

import { Game } from "../game/game.js";
import { fromNodes } from "../game/record.js";
import { VERSION } from "./settings.js";

/**
 * @typedef {Pick<Game, "size" | "rule" | "terms" | "view" | "opening" | "isEmpty"> & {
 *   version: number,
 *   players: (string | null)[],
 *   line: number[],
 *   ply: number,
 *   tip: number[],
 *   ratings: (Rating | null)[],
 * }} State `line` and `tip` give the child to take at each node. `ratings` are along `line`.
 */

/** @typedef {State & {id: string, revision: number, changed: number}} Entry */

/** @param {TreeNode[]} path */
const turnings = (path) => path.slice(1).map((node) => node.parent?.children.indexOf(node) ?? 0);

/** @param {TreeNode} root @param {number[]} turns */
const follow = (root, turns) => turns.reduce((node, turn) => node.children[turn] ?? node, root);

/** @param {Game} game @returns {State} */
export function stateOf({ size, rule, terms, view, opening, isEmpty, root, cursor, tip }) {
  const line = cursor.line();
  return {
    version: VERSION,
    ...{ size, rule, terms, view, opening, isEmpty },
    players: [root.properties.PB?.[0] ?? null, root.properties.PW?.[0] ?? null],
    line: turnings(line),
    ply: line.indexOf(cursor),
    tip: turnings(tip.path()),
    ratings: line.map(({ rating }) => rating ?? null),
  };
}

/** @param {Entry} entry @param {RecordNode[]} tree */
export function toGame(entry, tree) {
  const { id, revision, terms, view, opening } = entry;
  const game = new Game(entry.size, entry.rule, fromNodes(tree));
  Object.assign(game, { id, revision, terms, view, opening, tip: follow(game.root, entry.tip) });
  const line = follow(game.root, entry.line).path();
  for (const [ply, node] of line.entries()) node.rating = entry.ratings[ply] ?? undefined;
  for (const node of [line.at(-1), line[entry.ply]]) game.go(node);
  return game;
}

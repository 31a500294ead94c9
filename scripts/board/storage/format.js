// A game's entry: all that is stored of it but its tree, which may be large.

/** @import { Position } from "../game/position.js" */
/** @import { Rating } from "../game/rates.js" */
/** @import { Result } from "../game/result.js" */
/** @import { TreeNode } from "../game/tree.js" */

import { playersOf } from "../game/annotations.js";
import { Game } from "../game/game.js";
import { VERSION } from "./settings.js";

/** @typedef {"name" | "isLoaded" | "terms" | "view" | "opening" | "clock" | "orientation" | "draft"} Plain */

/**
 * @typedef {Pick<Game, Plain | "size" | "rule"> & {
 *   version: number,
 *   line: number[],
 *   ply: number,
 *   tip: number[],
 *   ratings: (Rating | null)[],
 * }} State `line` and `tip` give the child to take at each node. `ratings` are along `line`.
 */

/**
 * @typedef {object} Summary What the list of games shows of a tree.
 * @property {boolean} isEmpty
 * @property {(string | null)[]} players
 * @property {Position} position At the end of the main line.
 * @property {Result | null} result
 * @property {number} moves In all variations.
 */

/** @typedef {{id: string, revision: number, writer: string, base: string, changed: number}} Stamp */
/** @typedef {State & Summary & Stamp} Entry */

/** @param {TreeNode[]} path */
const turnings = (path) => path.slice(1).map((node) => node.parent?.children.indexOf(node) ?? 0);

/** @param {TreeNode} root @param {number[]} turns */
const follow = (root, turns) => turns.reduce((node, turn) => node.children[turn] ?? node, root);

/** @param {Pick<Game, Plain>} source */
function plain({ name, isLoaded, terms, view, opening, clock, orientation, draft }) {
  return { name, isLoaded, terms, view, opening, clock, orientation, draft };
}

/** @param {Game} game @returns {State} */
export function stateOf(game) {
  const { size, rule, cursor, tip } = game;
  const line = cursor.line();
  return {
    version: VERSION,
    ...{ size, rule, ...plain(game) },
    line: turnings(line),
    ply: line.indexOf(cursor),
    tip: turnings(tip.path()),
    ratings: line.map(({ rating }) => rating ?? null),
  };
}

/** @param {Game} game @returns {Summary} */
export function summaryOf(game) {
  const { isEmpty, root } = game;
  return {
    isEmpty,
    players: playersOf(root),
    position: game.positionAt(root.end),
    result: game.resultAt(root.end) ?? null,
    moves: root.subtree().filter(({ point }) => point).length,
  };
}

/** @param {State & {id: string}} entry @param {TreeNode} root */
export function toGame(entry, root) {
  const game = new Game(entry.size, entry.rule, root);
  Object.assign(game, plain(entry), { id: entry.id, tip: follow(root, entry.tip) });
  const line = follow(root, entry.line).path();
  for (const [ply, node] of line.entries()) node.rating = entry.ratings[ply] ?? undefined;
  for (const node of [line.at(-1), line[entry.ply]]) game.go(node);
  return game;
}

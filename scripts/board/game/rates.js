// Black's win rate along a line.

/** @import { Color } from "wuzi" */
/** @import { TreeNode } from "./tree.js" */

/**
 * @typedef {object} Rating What a search made of a node.
 * @property {number | null} rate Black's win rate; null in a line that breaks the rules.
 * @property {number} ms The length of the search.
 * @property {string} [best]
 */

/** @param {number} rate @param {Color} mover */
export const blacksRate = (rate, mover) => (mover === "black" ? rate : 1 - rate);

/** Keeps the longer search's rating. @param {TreeNode} node @param {Rating} rating */
export function rate(node, rating) {
  if (!node.rating || rating.ms >= node.rating.ms) node.rating = rating;
}

/** @param {number} a @param {number} b @param {number} c */
const median = (a, b, c) => Math.max(Math.min(a, b), Math.min(Math.max(a, b), c));

/**
 * Each node's rate, corrected by the searches after it, which have seen further.
 * @param {TreeNode[]} line
 */
export function backedUp(line) {
  const own = line.map(({ rating }) => rating?.rate ?? undefined);
  const rates = [...own];
  for (let ply = line.length - 2; ply >= 0; ply--) {
    const [before, next, later, move] = [own[ply], own[ply + 1], rates[ply + 1], line[ply + 1]];
    if (before === undefined || next === undefined || later === undefined || !move?.point) continue;
    // If the search's own move was played, a fall is the search's error and not the player's.
    const guess = line[ply]?.rating?.best === move.point ? median(before, next, later) : before;
    // A position is worth at least as much as the move that was made in it.
    rates[ply] = (move.color === "black" ? Math.max : Math.min)(guess, later);
  }
  return rates;
}

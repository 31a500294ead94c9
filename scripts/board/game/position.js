// The stones at a node. Whether they are legal is the engine's business.

/** @import { Color, Rule } from "wuzi" */
/** @import { Properties, TreeNode } from "./tree.js" */

import { fromSgf, other, toSgf } from "./points.js";

/**
 * @typedef {object} Position As the JSON protocol takes it.
 * @property {number} size
 * @property {Rule} rule
 * @property {string[]} moves
 * @property {Color[]} colors
 * @property {number} setup How many of the first stones were set up rather than played.
 * @property {Color} to_move
 */

/** @type {[name: string, color: Color | undefined][]} */
const SET_UP = [
  ["AE", undefined],
  ["AB", "black"],
  ["AW", "white"],
];

/** @param {TreeNode} node */
export const setsUp = ({ properties }) => SET_UP.some(([name]) => name in properties);

/** @param {TreeNode} end @param {number} size @param {Rule} rule */
export function positionAt(end, size, rule) {
  /** @type {Position} */
  const position = { size, rule, moves: [], colors: [], setup: 0, to_move: "black" };
  for (const node of end.path()) {
    if (setsUp(node)) setUp(position, node.properties);
    const turn = node.properties.PL?.at(-1);
    if (turn) position.to_move = /[w2]/i.test(turn) ? "white" : "black";
    if (node.color) position.to_move = other(node.color);
    if (node.color && node.point) {
      position.moves.push(node.point);
      position.colors.push(node.color);
    }
  }
  return position;
}

/** @param {Position} position @param {Properties} properties */
function setUp(position, properties) {
  const stones = stonesOf(position);
  for (const [name, color] of SET_UP) {
    for (const point of properties[name]?.flatMap(fromSgf) ?? []) {
      if (color) stones.set(point, color);
      else stones.delete(point);
    }
  }
  position.moves = [...stones.keys()];
  position.colors = [...stones.values()];
  position.setup = stones.size;
  const blacks = position.colors.filter((color) => color === "black").length;
  position.to_move = 2 * blacks > stones.size ? "white" : "black";
}

/** @param {Pick<Position, "moves" | "colors">} position */
export function stonesOf({ moves, colors }) {
  return new Map(colors.map((color, index) => [moves[index] ?? "", color]));
}

/** The position after more moves, in alternating colours. @param {Position} position @param {string[]} points */
export function after(position, points) {
  const { moves, colors, to_move } = position;
  /** @param {number} index */
  const mover = (index) => (index % 2 ? other(to_move) : to_move);
  return {
    ...position,
    moves: [...moves, ...points],
    colors: [...colors, ...points.map((_, index) => mover(index))],
    to_move: mover(points.length),
  };
}

/** A root's properties for set-up stones. @param {Map<string, Color>} stones @param {Color} toMove */
export function setUpProperties(stones, toMove) {
  /** @type {Record<string, string[]>} */
  const properties =
    stones.size || toMove === "white" ? { PL: [toMove === "white" ? "W" : "B"] } : {};
  for (const [name, color] of SET_UP) {
    const points = [...stones.keys()].filter((point) => stones.get(point) === color);
    if (points.length) properties[name] = points.map(toSgf);
  }
  return properties;
}

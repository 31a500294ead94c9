// What a node says besides its move, in SGF's properties, so that a saved file has it too.

/** @import { ReviewedMove } from "wuzi" */
/** @import { Properties, TreeNode } from "./tree.js" */

import { fromSgf, letter, toSgf } from "./points.js";

/** @type {Record<string, string>} */
const MARKS = { MA: "×", TR: "△", CR: "○", SQ: "□" };

/**
 * @typedef {ReviewedMove & {note: string}} Finding What a review made of a move. `note` is the same
 * in the engine's English, with which the comment ends. The page shows its own words instead.
 */

/** @param {TreeNode} root */
export const playersOf = ({ properties: { PB, PW } }) => [PB?.[0] ?? null, PW?.[0] ?? null];

/** A node's name is its first line, as in a RenLib library. @param {TreeNode} node */
function textOf({ properties: { N, GC = [], C = [] } }) {
  const [name, text] = [N?.[0], [...GC, ...C].join("\n")];
  return !name || `${text}\n`.startsWith(`${name}\n`) ? text : `${name}\n${text}`.trimEnd();
}

/** @param {TreeNode} node */
export const findingOf = (node) =>
  node.finding && `\n${textOf(node)}`.endsWith(`\n${node.finding.note}`) ? node.finding : undefined;

/** What people have written on the node. @param {TreeNode} node */
export function commentOf(node) {
  const note = findingOf(node)?.note;
  return note ? textOf(node).slice(0, -note.length - 1) : textOf(node);
}

/** The change that replaces that. @param {TreeNode} node @param {string} text @returns {Properties} */
export function withComment(node, text) {
  const whole = [text, findingOf(node)?.note].filter(Boolean).join("\n");
  const N = node.properties.N?.filter((name) => name === text.split("\n")[0]) ?? [];
  return { N, GC: [], C: whole ? [whole] : [] };
}

/** @param {TreeNode} node */
export function verdictOf({ properties: { MW, BM } }) {
  if (MW) return "missed_win";
  return BM && (BM[0] === "2" ? "blunder" : "mistake");
}

/** The text or sign on each point. @param {TreeNode} node */
export function labelsOf({ properties }) {
  /** @type {Map<string, string>} */
  const labels = new Map();
  for (const [name, sign] of Object.entries(MARKS)) {
    for (const point of properties[name]?.flatMap(fromSgf) ?? []) labels.set(point, sign);
  }
  for (const value of properties.LB ?? []) {
    for (const point of fromSgf(value.slice(0, 2))) labels.set(point, value.slice(3));
  }
  return labels;
}

/** @param {string} point @param {string} text */
const label = (point, text) => `${toSgf(point)}:${text}`;

/** @param {string[]} points @returns {Properties} */
export const lettered = (points) => ({
  LB: points.map((point, index) => label(point, letter(index).toUpperCase())),
});

/**
 * The change that takes a point's label away, or gives it `text`, or else the first free letter.
 * @param {TreeNode} node @param {string} point @param {string} text @returns {Properties}
 */
export function toggledLabel(node, point, text) {
  const { properties } = node;
  const labels = labelsOf(node);
  if (!labels.has(point)) {
    const used = new Set(labels.values());
    const free = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"].find((name) => !used.has(name));
    return { LB: [...(properties.LB ?? []), label(point, text || free || "?")] };
  }
  /** @param {string} name */
  const marks = (name) => (properties[name] ?? []).flatMap(fromSgf).filter((at) => at !== point);
  return {
    ...Object.fromEntries(Object.keys(MARKS).map((name) => [name, marks(name).map(toSgf)])),
    LB: (properties.LB ?? []).filter((value) => fromSgf(value.slice(0, 2))[0] !== point),
  };
}

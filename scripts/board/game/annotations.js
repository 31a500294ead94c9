// What a node says besides its move, in SGF's properties, so that a saved file has it too.

/** @import { Properties, TreeNode } from "./tree.js" */

import { fromSgf, letter, toSgf } from "./points.js";

/** @type {Record<string, string>} */
const MARKS = { MA: "×", TR: "△", CR: "○", SQ: "□" };

/** The text that the node holds. @param {TreeNode} node */
export const commentOf = ({ properties: { GC = [], C = [] } }) => [...GC, ...C].join("\n");

/** @param {string} text @returns {Properties} */
export const asComment = (text) => ({ GC: [], C: text ? [text] : [] });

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

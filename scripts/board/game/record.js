// Between a tree and a record in wuzi's JSON.

/** @import { GameRecord, RecordNode } from "wuzi" */
/** @import { Finding } from "./annotations.js" */

import { COLORS, coordinates, other, pointAt } from "./points.js";
import { setUpProperties, stonesOf } from "./position.js";
import { writeResult } from "./result.js";
import { TreeNode } from "./tree.js";

/** @param {TreeNode[]} nodes Each comes after its parent. @returns {RecordNode[]} */
export function toNodes(nodes) {
  /** @type {Map<TreeNode | undefined, number>} */
  const indexes = new Map();
  return nodes.map((node, index) => {
    const { parent, color, point, properties, children } = node;
    if (children.length) indexes.set(node, index);
    /** @type {RecordNode} */
    const written = { parent: indexes.get(parent) ?? null };
    if (color) Object.assign(written, { color, move: point ? coordinates(point) : null });
    if (Object.keys(properties).length) written.properties = properties;
    return written;
  });
}

/** @param {(RecordNode & {finding?: Finding})[]} list Its root comes first. */
export function fromNodes(list) {
  /** @type {TreeNode[]} */
  const nodes = [];
  for (const { parent: index, color, move, properties, finding } of list) {
    const parent = nodes[index ?? -1];
    const node = new TreeNode(parent, {
      color,
      point: move ? pointAt(...move) : undefined,
      properties,
      finding,
    });
    if (parent) parent.children = [...parent.children, node];
    nodes.push(node);
  }
  return nodes;
}

/** @param {GameRecord} record */
export const fromRecord = (record) =>
  fromNodes(record.tree ?? mainLine(record))[0] ?? new TreeNode();

/** @param {Record<string, string | null | undefined>} texts */
const asProperties = (texts) =>
  Object.fromEntries(
    Object.entries(texts).flatMap(([name, text]) => (text ? [[name, [text]]] : [])),
  );

/** @param {GameRecord} record @returns {RecordNode[]} */
function mainLine({ moves, colors, to_move, comments, setup = 0, ...game }) {
  const placed = { moves: moves.map((move) => pointAt(...move)), colors: colors.slice(0, setup) };
  const about = asProperties({
    PB: game.black,
    PW: game.white,
    RE: game.result && writeResult({ winner: COLORS.find((it) => it === game.result) ?? null }),
    C: [game.summary, ...comments.slice(0, setup)].filter(Boolean).join("\n"),
  });
  /** @type {RecordNode[]} */
  const nodes = [
    { properties: { ...about, ...setUpProperties(stonesOf(placed), colors[setup] ?? to_move) } },
  ];
  for (let index = setup; index < moves.length; index++) {
    const properties = asProperties({ C: comments[index] });
    nodes.push({ parent: nodes.length - 1, color: colors[index], move: moves[index], properties });
  }
  if (moves.length > setup && colors.at(-1) === to_move) {
    nodes.push({ parent: nodes.length - 1, color: other(to_move), move: null });
  }
  return nodes;
}

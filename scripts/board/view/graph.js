// The win-rate graph. The dark area is Black's share, and time runs to the right.

/** @import { TreeNode } from "../game/tree.js" */

import { verdictOf } from "../game/annotations.js";
import { redraw, svg } from "./dom.js";

/** A short game fills only part of the width, so that its first moves do not look dramatic. @param {TreeNode[]} line */
const span = (line) => 1.02 * Math.max(line.length - 1, 16);

/** @param {Element} element @param {TreeNode[]} line @param {(number | undefined)[]} rates @param {number} ply */
export function drawGraph(element, line, rates, ply) {
  /** @param {number} at */
  const x = (at) => (100 * at) / span(line);
  const known = rates.flatMap((rate, at) =>
    rate === undefined ? [] : [[x(at), 100 * (1 - rate)]],
  );
  /** @param {string} color @param {number} edge */
  const share = (color, edge) => {
    const d = `M${known[0]?.[0]} ${edge}L${known.join("L")}L${known.at(-1)?.[0]} ${edge}z`;
    return svg("path", { class: `${color}-share`, d });
  };
  // A round cap on no length is a dot that the stretching of the picture leaves round.
  const faults = line.flatMap((node, at) => {
    const [verdict, y] = [verdictOf(node), 94 - 88 * (rates[at] ?? 0.5)];
    return verdict ? [{ class: `fault ${verdict}`, d: `M${x(at)} ${y}h0` }] : [];
  });
  redraw(element, [known, faults, line.length, ply], () => [
    ...(known.length ? [share("white", 0), share("black", 100)] : []),
    svg("path", { class: "even", d: "M0 50H100" }),
    ...(line.length > 1 ? [svg("path", { class: "now", d: `M${x(ply)} 0V100` })] : []),
    ...faults.map((fault) => svg("path", fault)),
  ]);
}

/** The node that a click on the graph stands for. @param {Element} element @param {MouseEvent} event @param {TreeNode[]} line */
export function nodeAt(element, { clientX }, line) {
  const { left, width } = element.getBoundingClientRect();
  return line[Math.round(((clientX - left) / width) * span(line))] ?? line.at(-1);
}

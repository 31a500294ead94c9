// The win-rate graph. The dark area is Black's share, and time runs to the right.

import { redraw, svg } from "./dom.js";

// A short game fills only part of the width, so that its first moves do not look dramatic.
const span = (length) => 1.02 * Math.max(length, 16);

export function drawGraph(element, { rates, moves }, ply) {
  const x = (index) => (100 * index) / span(moves.length);
  const known = rates.flatMap((rate, index) =>
    typeof rate === "number" ? [`${x(index)} ${100 * (1 - rate)}`] : [],
  );
  const start = x(rates.findIndex((rate) => typeof rate === "number"));
  const end = x(rates.findLastIndex((rate) => typeof rate === "number"));
  const area = (edge) => `M${start} ${edge}L${known.join("L")}L${end} ${edge}z`;
  const share = (color, edge) => svg("path", { class: `${color}-share`, d: area(edge) });
  redraw(element, [known, moves.length, ply], () => [
    ...(known.length ? [share("white", 0), share("black", 100)] : []),
    svg("path", { class: "even", d: "M0 50H100" }),
    ...(moves.length ? [svg("path", { class: "now", d: `M${x(ply)} 0V100` })] : []),
  ]);
}

/** The number of moves that a click on the graph stands for. */
export function plyAt(element, { clientX }, length) {
  const { left, width } = element.getBoundingClientRect();
  return Math.round(((clientX - left) / width) * span(length));
}

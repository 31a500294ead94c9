// A small picture of a position.

/** @import { Position } from "../game/position.js" */

import { COLORS, coordinates } from "../game/points.js";
import { svg } from "./dom.js";

/** @param {Position} position */
export function thumbnail({ size, moves, colors }) {
  const lines = Array.from({ length: size }, (_, at) => `M0 ${at}h${size - 1}M${at} 0v${size - 1}`);
  // A round cap on no length is a stone.
  const stones = COLORS.map((color) => {
    const points = moves.filter((_, index) => colors[index] === color);
    return svg("path", { class: color, d: points.map((it) => `M${coordinates(it)}h0`).join("") });
  });
  const frame = {
    class: "thumbnail",
    viewBox: `-1 -1 ${size + 1} ${size + 1}`,
    "aria-hidden": true,
  };
  return svg("svg", frame, svg("path", { class: "grid", d: lines.join("") }), ...stones);
}

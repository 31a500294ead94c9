// A position as the fragment of a link. The engine reads these, like any other record.

/** @import { Position } from "./position.js" */

import { COLORS, other, pointName } from "./points.js";

const PASS = "--";

/** @param {string} fragment */
export const holdsPosition = (fragment) => fragment.startsWith("#rule=");

/** @param {Position} position */
export function toFragment({ size, rule, moves, colors, setup, to_move }) {
  const names = moves.map((point) => pointName(point, size, "bottom"));
  const parts = new URLSearchParams({ rule, size: `${size}` });
  for (const color of COLORS) {
    const placed = names.filter((_, index) => index < setup && colors[index] === color);
    if (placed.length) parts.set(color, placed.join(""));
  }
  let turn = colors[setup] ?? to_move;
  if (setup || turn === "white") parts.set("turn", turn);
  let line = "";
  for (const [index, color] of [...colors, to_move].entries()) {
    if (index < setup) continue;
    line += (color === turn ? "" : PASS) + (names[index] ?? "");
    turn = other(color);
  }
  if (line) parts.set("moves", line);
  return `#${parts}`;
}

// A game's result, as SGF's property RE has it.

/** @import { Color, Status } from "wuzi" */

/** @typedef {{winner: Color | null, how?: "resigned" | "time"}} Result */

/** How a game that has no move left has ended. @param {Status} status @returns {NonNullable<Status["outcome"]>} */
export const endingOf = ({ outcome }) => outcome ?? { winner: "white", reason: "no point" };

/** @param {Result} result */
export function writeResult({ winner, how }) {
  if (!winner) return "0";
  return `${winner === "black" ? "B" : "W"}+${how ? { resigned: "R", time: "T" }[how] : ""}`;
}

/** Undefined for a game that is void or unfinished. @returns {Result | undefined} */
export function readResult(text = "") {
  if (/^\s*0|draw|jigo/i.test(text)) return { winner: null };
  const [, side, how] = /^\s*([BW])\+\s*(.?)/.exec(text.toUpperCase()) ?? [];
  if (!side) return undefined;
  const winner = side === "B" ? "black" : "white";
  return how === "R" || how === "T"
    ? { winner, how: how === "R" ? "resigned" : "time" }
    : { winner };
}

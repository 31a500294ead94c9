// Where things lie in the board's picture. One unit is a hundredth of a square.

import { coordinates } from "../game/points.js";

export const SQUARE = 100;
export const RADIUS = 46;
/** The margins of the edges with and without numbers or letters. */
export const MARGINS = { labelled: 125, plain: 70 };

/** @param {number} size */
export const sideOf = (size) => (size - 1) * SQUARE + MARGINS.labelled + MARGINS.plain;

/** @param {string} point */
export const placeOf = (point) =>
  coordinates(point)
    .map((at) => at * SQUARE)
    .join(" ");

// The eight ways to turn the board over.

import { coordinates, pointAt } from "./points.js";

/** An orientation is a sum of these. The axes are exchanged first. */
const [FLIPS_X, FLIPS_Y, TRANSPOSES] = [1, 2, 4];
export const ORIENTATIONS = [0, 1, 2, 3, 4, 5, 6, 7];

/** @param {number} orientation */
export const transposes = (orientation) => orientation >= TRANSPOSES;

/** @param {string} point @param {number} size @param {number} orientation */
export function image(point, size, orientation) {
  const [column, row] = coordinates(point);
  const [x, y] = transposes(orientation) ? [row, column] : [column, row];
  return pointAt(
    orientation & FLIPS_X ? size - 1 - x : x,
    orientation & FLIPS_Y ? size - 1 - y : y,
  );
}

/** One orientation, and then another. @param {number} first @param {number} second */
export function compose(first, second) {
  // No two orientations agree on this point.
  const target = image(image("b1", 5, first), 5, second);
  return ORIENTATIONS.findIndex((it) => image("b1", 5, it) === target);
}

/** @param {number} orientation */
export const inverse = (orientation) =>
  ORIENTATIONS.findIndex((it) => compose(orientation, it) === 0);

/** A quarter turn clockwise. @param {number} orientation */
export const rotated = (orientation) => compose(orientation, TRANSPOSES + FLIPS_X);

/** @param {number} orientation */
export const mirrored = (orientation) => compose(orientation, FLIPS_X);

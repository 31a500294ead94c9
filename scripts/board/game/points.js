// A point is its name in the JSON protocol, with rows from the top. Visitors may see another name.

/** @import { Color, Origin, Rule } from "wuzi" */

/** @type {Rule[]} */
export const RULES = ["freestyle", "standard", "renju", "caro", "caro-exact"];
export const SIZES = Array.from({ length: 18 }, (_, index) => index + 5);
/** @type {Color[]} */
export const COLORS = ["black", "white"];

const A = "a".charCodeAt(0);

/** @param {Color} color @returns {Color} */
export const other = (color) => (color === "black" ? "white" : "black");

/** @param {number} index */
export const letter = (index) => String.fromCharCode(A + index);

/** @param {number} x @param {number} y */
export const pointAt = (x, y) => letter(x) + (y + 1);

/** @param {string} point @returns {[x: number, y: number]} */
export const coordinates = (point) => [point.charCodeAt(0) - A, Number(point.slice(1)) - 1];

/** @param {string} point @param {number} size */
export const isOnBoard = (point, size) => coordinates(point).every((at) => at >= 0 && at < size);

/** @param {number} y @param {number} size @param {Origin} origin */
export const rowNumber = (y, size, origin) => (origin === "top" ? y + 1 : size - y);

/** @param {string} point @param {number} size @param {Origin} origin */
export function pointName(point, size, origin) {
  const [x, y] = coordinates(point);
  return letter(x) + rowNumber(y, size, origin);
}

/** @param {string} point */
export const toSgf = (point) => coordinates(point).map(letter).join("");

/** The points of an SGF value: one, or a rectangle such as `aa:cc`. @param {string} value */
export function fromSgf(value) {
  const [, from, to = from] = /^([a-z]{2})(?::([a-z]{2}))?$/.exec(value.trim().toLowerCase()) ?? [];
  if (!from || !to) return [];
  /** @param {number} axis */
  const span = (axis) => {
    const [a, b] = [from.charCodeAt(axis) - A, to.charCodeAt(axis) - A];
    return Array.from({ length: Math.abs(a - b) + 1 }, (_, step) => Math.min(a, b) + step);
  };
  return span(1).flatMap((y) => span(0).map((x) => pointAt(x, y)));
}

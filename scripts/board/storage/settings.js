// The visitor's preferences, which all games share.

/** @import { Origin } from "wuzi" */

/**
 * @typedef {object} Settings
 * @property {"en" | "zh"} language
 * @property {Origin} origin The edge that has row 1.
 * @property {boolean} numbers
 * @property {boolean} analysing
 * @property {number} lines How many moves an analysis ranks.
 * @property {boolean} rates Whether the win rate is shown during a game.
 * @property {boolean} ownPuzzles Whether puzzles come from the visitor's games.
 * @property {number | null} puzzleLevel
 * @property {string[]} seenPuzzles
 */

const KEY = "wuzi.settings";
export const VERSION = 3;
export const LINE_COUNTS = [1, 2, 3, 5, 8];

/** @param {"localStorage" | "sessionStorage"} store @param {string} key */
export function readItem(store, key) {
  try {
    return JSON.parse(window[store].getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/** Null removes it. @param {"localStorage" | "sessionStorage"} store @param {string} key @param {unknown} value */
export function writeItem(store, key, value) {
  try {
    if (value === null) window[store].removeItem(key);
    else window[store].setItem(key, JSON.stringify(value));
  } catch {
    // Storage is full or switched off, which the keeper of the games tells the visitor.
  }
}

export function itemKeys() {
  try {
    return Object.keys(localStorage);
  } catch {
    return [];
  }
}

/** @returns {Settings} */
export function restoreSettings() {
  const kept = readItem("localStorage", KEY) ?? {};
  const language = kept.language ?? navigator.language;
  return {
    language: `${language}`.startsWith("zh") ? "zh" : "en",
    origin: kept.origin === "top" ? "top" : "bottom",
    numbers: kept.numbers === true,
    analysing: kept.analysing === true,
    lines: LINE_COUNTS.includes(kept.lines) ? kept.lines : 3,
    rates: kept.rates === true,
    ownPuzzles: kept.ownPuzzles === true,
    puzzleLevel: typeof kept.puzzleLevel === "number" ? kept.puzzleLevel : null,
    seenPuzzles: Array.isArray(kept.seenPuzzles) ? kept.seenPuzzles : [],
  };
}

/** @param {Partial<Settings>} settings */
export function keepSettings(settings) {
  writeItem("localStorage", KEY, { version: VERSION, ...settings });
}

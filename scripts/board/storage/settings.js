// The visitor's preferences, which all games share.

/** @import { Origin } from "wuzi" */

/**
 * @typedef {object} Settings
 * @property {"en" | "zh"} language
 * @property {Origin} origin The edge that has row 1.
 * @property {boolean} numbers
 * @property {boolean} analysing
 */

const KEY = "wuzi.settings";
export const VERSION = 2;

/** @param {"localStorage" | "sessionStorage"} store @param {string} key */
export function readItem(store, key) {
  try {
    return JSON.parse(window[store].getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/** @param {"localStorage" | "sessionStorage"} store @param {string} key @param {unknown} value */
export function writeItem(store, key, value) {
  try {
    window[store].setItem(key, JSON.stringify(value));
  } catch {
    // Storage is full or switched off, which the keeper of the games tells the visitor.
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
  };
}

/** @param {Settings} settings */
export function keepSettings(settings) {
  writeItem("localStorage", KEY, { version: VERSION, ...settings });
}

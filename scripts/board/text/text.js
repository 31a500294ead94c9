// The page's words, in the visitor's language.

/** @import { Coded, Rule } from "wuzi" */
/** @import { EngineError } from "../engine/error.js" */

import { en } from "./en.js";
import { zh } from "./zh.js";
import { ENGINE_ZH } from "./zh-engine.js";

/** @typedef {keyof typeof en} Key */

export const isChinese = () => document.documentElement.lang === "zh";

/**
 * A text, with a value for each `{}`. Where the key has a table of texts, the first picks one.
 * @param {Key} key @param {(string | number)[]} values @returns {string}
 */
export function say(key, ...values) {
  /** @type {string | Record<string, string>} */
  const entry = (isChinese() ? zh : en)[key];
  const text = typeof entry === "string" ? entry : (entry[values.shift() ?? ""] ?? "");
  return text.replaceAll("{}", () => `${values.shift()}`);
}

/** Only a certain result is 0 or 100. @param {number} rate */
export const hundredths = (rate) =>
  rate % 1 ? Math.max(1, Math.min(Math.round(100 * rate), 99)) : 100 * rate;

/** @param {number} rate */
export const percent = (rate) => `${hundredths(rate)}%`;

/** Made as the page loads, because the first one takes long enough to stall an analysis. */
const COMPACT = {
  en: new Intl.NumberFormat("en", { notation: "compact" }),
  zh: new Intl.NumberFormat("zh", { notation: "compact" }),
};

/** @param {number} number */
export const count = (number) => COMPACT[isChinese() ? "zh" : "en"].format(number);

/** @param {Rule} rule @param {number} size */
export const boardName = (rule, size) => `${say(rule)} · ${size}×${size}`;

/** Those of the parts that there are, on one line. @param {unknown[]} parts */
export const dotted = (...parts) => parts.filter(Boolean).join(" · ");

/** Those of the parts that there are, as running text. @param {unknown[]} parts */
export const sentences = (...parts) => parts.filter(Boolean).join(isChinese() ? "" : " ");

/** @param {(string | null)[]} players */
export const pairing = (players) =>
  players.some(Boolean) ? players.map((name) => name ?? "?").join(" – ") : "";

/** @param {number} moves */
export const moveCount = (moves) => say(moves === 1 ? "oneMove" : "moveCount", moves);

/** None in English, which the engine speaks itself. @param {Coded | undefined} coded */
function translate(coded) {
  if (!coded || !isChinese()) return undefined;
  return ENGINE_ZH[coded.code]?.replace(/\{(\d)\}/g, (_, index) => coded.values[index] ?? "");
}

/** The engine's messages. @param {string[]} messages @param {Coded[]} [codes] */
export const sayAll = (messages, codes) =>
  messages.map((message, index) => translate(codes?.[index]) ?? message);

/** @param {string} code @param {string} message @param {Coded} [reason] */
export function sayRefusal(code, message, reason) {
  const text = translate(reason) ?? translate({ code, values: [] }) ?? message;
  return say("troubles", code) || say("failed", text);
}

/** @param {EngineError} error */
export function explain({ code, message, isPassing }) {
  const text = sayRefusal(code, message);
  return isPassing ? say("retrying", text) : text;
}

/** @param {string} language */
export function setLanguage(language) {
  document.documentElement.lang = language;
  for (const element of document.querySelectorAll("[data-text], [data-label]")) {
    const [text, label] = ["data-text", "data-label"].map(
      (name) => /** @type {Key | null} */ (element.getAttribute(name)),
    );
    if (text) element.textContent = say(text);
    if (!label) continue;
    element.ariaLabel = say(label);
    if (element instanceof HTMLButtonElement) element.title = say(label);
    if (element.matches("input, textarea")) element.setAttribute("placeholder", say(label));
  }
}

// Version 1 kept one game for each tab, and the latest for all, as JSON in the web storage.

/** @import { GameRecord } from "wuzi" */
/** @import { Terms } from "../game/game.js" */

import { Game } from "../game/game.js";
import { RULES, SIZES } from "../game/points.js";
import { fromRecord } from "../game/record.js";
import { keepSettings, readItem } from "./settings.js";
import { store } from "./shelf.js";

/**
 * @typedef {object} Kept
 * @property {number} version
 * @property {GameRecord & {rates: (number | null)[]}} game Its points are `[row, col]`.
 * @property {Terms & {numbers: boolean, flipped: boolean, language: "en" | "zh"}} settings
 * @property {number} ply
 */

const KEY = "wuzi";
const RATING_MS = 150;

/** Moves those games to the shelf. Returns the id of this tab's, or else of the latest. */
export async function migrate() {
  let [id, last] = [/** @type {string | undefined} */ (undefined), ""];
  for (const name of /** @type {const} */ (["localStorage", "sessionStorage"])) {
    const kept = readItem(name, KEY);
    if (!isSound(kept)) continue;
    if (JSON.stringify(kept.game) !== last) {
      const game = toGame(kept);
      await store(game, true);
      [id, last] = [game.id, JSON.stringify(kept.game)];
    }
    const { language, numbers, flipped } = kept.settings;
    keepSettings({ language, numbers, origin: flipped ? "bottom" : "top" });
    window[name].removeItem(KEY);
  }
  return id;
}

/** @param {Kept | null} kept @returns {kept is Kept} */
function isSound(kept) {
  if (kept?.version !== 1 || !kept.game || !kept.settings) return false;
  const { size, rule, moves, colors, comments, rates } = kept.game;
  const areLists =
    [moves, colors, comments, rates].every(Array.isArray) && moves.every(Array.isArray);
  return areLists && SIZES.includes(size) && RULES.includes(rule);
}

/** @param {Kept} kept */
function toGame({ game: old, settings: { side, level, timeMs, paused, flipped }, ply }) {
  // A flipped board was drawn upside down. Its stones move, so that they look and are named as before.
  /** @type {GameRecord["moves"]} */
  const moves = old.moves.map(([row, col]) => [col, flipped ? old.size - 1 - row : row]);
  const game = new Game(old.size, old.rule, fromRecord({ ...old, moves }));
  const [line, setup] = [game.root.line(), old.setup ?? 0];
  for (const node of line) {
    const rate = old.rates[setup + node.number];
    if (typeof rate === "number") node.rating = { rate, ms: RATING_MS };
  }
  game.isLoaded = Boolean(old.black || old.white);
  game.terms = { side, level, timeMs, paused };
  game.tip = line.at(-1) ?? game.root;
  game.go(line.findLast(({ number }) => setup + number <= ply));
  return game;
}

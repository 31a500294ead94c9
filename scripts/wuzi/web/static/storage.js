// Keeps the game in the browser. Each tab has its own, and a new tab opens on the latest.

import { RULES, SIZES, newGame } from "./game.js";

const KEY = "wuzi";
const VERSION = 1;
const STORES = ["sessionStorage", "localStorage"];

export function keep({ game, settings, ply }) {
  const text = JSON.stringify({ version: VERSION, game, settings, ply });
  for (const store of STORES) {
    try {
      window[store].setItem(KEY, text);
    } catch {
      // Storage is full or switched off. The game goes on, but will not outlive the page.
    }
  }
}

export function restore() {
  const kept = STORES.map(read).find(Boolean);
  const game = kept?.game ?? newGame();
  const settings = {
    side: "black",
    level: 5,
    timeMs: 1000,
    paused: false,
    numbers: false,
    flipped: false,
    language: navigator.language.startsWith("zh") ? "zh" : "en",
    ...kept?.settings,
  };
  return { game, settings, ply: kept?.ply ?? 0 };
}

function read(store) {
  try {
    const kept = JSON.parse(window[store].getItem(KEY));
    const { size, rule, moves, colors, comments, rates } = kept.game;
    const sound =
      kept.version === VERSION &&
      SIZES.includes(size) &&
      RULES.includes(rule) &&
      [moves, colors, comments, rates, ...moves].every(Array.isArray) &&
      kept.ply >= 0 &&
      kept.ply <= moves.length;
    return sound ? kept : null;
  } catch {
    return null;
  }
}

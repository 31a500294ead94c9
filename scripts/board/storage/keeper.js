// Keeps a tab's game stored as it changes. Each tab has its own, and a new tab opens on the latest.

import { Game } from "../game/game.js";
import { stateOf } from "./format.js";
import { readItem, writeItem } from "./settings.js";
import { entries, fetchGame, store } from "./shelf.js";
import { migrate } from "./version1.js";

const CURRENT = "wuzi.game";
/** A tree with more nodes is slow to store, so its edits are gathered for a moment. */
const LARGE = 5000;
const GATHER_MS = 1000;

export class Keeper {
  /** @type {{game?: Game, edits?: number, state?: string}} What was last handed to the shelf. */
  #kept = {};
  /** @type {Game | undefined} */
  #game;
  #timer = 0;
  #isLarge = false;
  #tabs = new BroadcastChannel("wuzi");
  #onFailure;

  /** @param {() => void} onFailure Hears, once, that games cannot be kept. */
  constructor(onFailure) {
    this.#onFailure = onFailure;
    // Another tab has edited this tab's game, so this one goes on with a copy.
    this.#tabs.onmessage = ({ data }) => {
      if (data === this.#game?.id) this.#store(true);
    };
    document.addEventListener("visibilitychange", () => this.flush());
  }

  async restore() {
    try {
      const id = (await migrate()) ?? readItem("sessionStorage", CURRENT);
      const game = (await fetchGame(id ?? "")) ?? (await fetchGame((await entries())[0]?.id ?? ""));
      if (game) return game;
    } catch {
      this.#fail();
    }
    return new Game();
  }

  /** @param {Game} game */
  note(game) {
    if (game !== this.#game) {
      this.flush();
      this.#isLarge = game.root.subtree().length > LARGE;
    }
    const waits = game === this.#game && this.#isLarge && game.edits !== this.#kept.edits;
    this.#game = game;
    if (waits) this.#timer ||= window.setTimeout(() => this.flush(), GATHER_MS);
    else this.flush();
  }

  flush() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    const [game, before] = [this.#game, this.#kept];
    if (!game) return;
    this.#kept = { game, edits: game.edits, state: JSON.stringify(stateOf(game)) };
    const isEdited = game === before.game && game.edits !== before.edits;
    if (isEdited || game !== before.game || this.#kept.state !== before.state)
      this.#store(isEdited);
  }

  /** @param {boolean} isEdited */
  async #store(isEdited) {
    const game = this.#game;
    if (!game) return;
    writeItem("sessionStorage", CURRENT, game.id);
    try {
      await store(game, isEdited);
    } catch {
      return this.#fail();
    }
    if (game === this.#game) writeItem("sessionStorage", CURRENT, game.id);
    if (isEdited) this.#tabs.postMessage(game.id);
  }

  #fail() {
    this.#onFailure();
    this.#onFailure = () => {};
  }
}

// Keeps a tab's game stored as it changes. Each tab has its own, and a new tab opens on the latest.

import { Game } from "../game/game.js";
import { connection } from "./database.js";
import { stateOf } from "./format.js";
import { readItem, writeItem } from "./settings.js";
import { distrust, dropAside, entries, fetchGame, recover, setAside, store } from "./shelf.js";
import { migrate } from "./version1.js";

const CURRENT = "wuzi.game";
/** The pause after a failed write. It doubles each time. */
const RETRY_MS = { first: 250, most: 15_000 };

export class Keeper {
  /** @type {{game?: Game, edits?: number, state?: string}} What it last saw. */
  #seen = {};
  /** @type {Map<Game, {isEdited: boolean}>} The games that are not stored as they now are. */
  #unsaved = new Map();
  /** @type {Promise<void> | undefined} */
  #writing;
  #failures = 0;
  #hasAsked = false;
  #tabs = new BroadcastChannel("wuzi");
  #onHealth;

  /** @param {(isFailing: boolean) => void} onHealth */
  constructor(onHealth) {
    this.#onHealth = onHealth;
    // Another tab has edited this tab's game, so this one goes on with a copy.
    this.#tabs.onmessage = ({ data }) => data === this.#seen.game?.id && this.#save(true);
    connection.addEventListener("lost", () => {
      this.#save(false);
      for (const game of this.#unsaved.keys()) distrust(game);
    });
    // A phone may end a hidden page without a word.
    document.addEventListener("visibilitychange", () => document.hidden && this.#setAside());
    addEventListener("pagehide", () => this.#setAside());
  }

  async restore() {
    try {
      await recover();
      const id = (await migrate()) ?? readItem("sessionStorage", CURRENT);
      const game = (await fetchGame(id ?? "")) ?? (await fetchGame((await entries())[0]?.id ?? ""));
      if (game) return game;
    } catch {
      // The first write tells the visitor, if the trouble lasts.
    }
    return new Game();
  }

  /** @param {Game} game */
  note(game) {
    const before = this.#seen;
    this.#seen = { game, edits: game.edits, state: JSON.stringify(stateOf(game)) };
    const isEdited = game === before.game && game.edits !== before.edits;
    if (game !== before.game) writeItem("sessionStorage", CURRENT, game.id);
    if (isEdited || game !== before.game || this.#seen.state !== before.state) this.#save(isEdited);
  }

  /** @param {boolean} isEdited */
  #save(isEdited) {
    const { game } = this.#seen;
    if (!game) return;
    this.#unsaved.set(game, { isEdited: isEdited || Boolean(this.#unsaved.get(game)?.isEdited) });
    if (!this.#failures) this.#start();
  }

  #start() {
    this.#writing ??= this.#write().finally(() => {
      this.#writing = undefined;
    });
  }

  /** A game that cannot be stored, such as one that is too large, holds up no other. */
  async #write() {
    for (const [game, due] of this.#unsaved) {
      try {
        await store(game, due.isEdited);
      } catch (error) {
        // Clearing the site's data during a write fails that write, and fires no "lost".
        if (!(error instanceof DOMException && error.name === "QuotaExceededError")) distrust(game);
        continue;
      }
      // A change that came meanwhile goes to the end of the queue.
      const later = this.#unsaved.get(game);
      this.#unsaved.delete(game);
      if (later && later !== due) this.#unsaved.set(game, later);
      else dropAside(game);
      if (game === this.#seen.game) writeItem("sessionStorage", CURRENT, game.id);
      if (due.isEdited) this.#announce(game);
    }
    const ms = Math.min(RETRY_MS.first * 2 ** this.#failures, RETRY_MS.most);
    this.#failures = this.#unsaved.size ? this.#failures + 1 : 0;
    if (this.#failures) setTimeout(() => this.#start(), ms);
    this.#onHealth(this.#failures > 0);
  }

  /** @param {Game} game */
  #announce(game) {
    this.#tabs.postMessage(game.id);
    // Some browsers put this to the visitor, so it waits until there is something to lose.
    if (!this.#hasAsked) navigator.storage?.persist?.().catch(() => {});
    this.#hasAsked = true;
  }

  #setAside() {
    for (const [game, { isEdited }] of this.#unsaved) setAside(game, isEdited);
  }
}

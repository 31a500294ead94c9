// The players' clocks. They stand still before the first move, and while the game is out of sight.

/** @import { Color } from "wuzi" */
/** @import { Game } from "../game/game.js" */
/** @import { Session } from "./session.js" */

import { other } from "../game/points.js";

export class Clock {
  /** @type {{game: Game, color: Color, since: number} | undefined} */
  #running;
  #timer = 0;
  #session;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
  }

  /** Charges the time that has passed, and runs the clock of whoever must act now. */
  settle() {
    const { game, play, view } = this.#session;
    this.#stop();
    const { clock } = game;
    if (!clock || view !== "play" || !play.isLive || game.terms.paused || !game.tip.parent) return;
    const color = play.actor;
    if (!clock[color]) return game.endAtTip({ winner: other(color), how: "time" });
    this.#running = { game, color, since: performance.now() };
    this.#timer = window.setTimeout(() => this.#session.update(), clock[color] % 1000 || 1000);
  }

  /** Is told just before a turn ends. */
  press() {
    const color = this.#running?.color;
    const { clock } = this.#session.game;
    this.#stop();
    if (clock && color) clock[color] += clock.incrementMs;
  }

  #stop() {
    clearTimeout(this.#timer);
    const { game, color, since = 0 } = this.#running ?? {};
    const passed = Math.round(performance.now() - since);
    if (game?.clock && color) game.clock[color] = Math.max(0, game.clock[color] - passed);
    this.#running = undefined;
  }
}

// A visitor's game in motion: what they do, and the requests that follow from it.

import { ApiError, postPatiently } from "./api.js";
import { cutAt, extended, positionAt, samePoint } from "./game.js";

const HINTS = 3;
const GRAPH_TIME_MS = 150;
// Forced moves come at once, which is too fast to watch.
const WATCH_PAUSE_MS = 250;

const blacksRate = ({ win_rate }, mover) => (mover === "black" ? win_rate : 1 - win_rate);

export class Session {
  /** The engine's verdict on the position after each number of moves, as far as it is known. */
  #statuses = [];
  #hints = { ply: -1, candidates: [] };
  /** The names of the tasks under way. All are dropped when the game's past changes. */
  #tasks = new Set();
  #abort = new AbortController();

  /** `ply` is the number of moves shown, which is less than all when the visitor steps back. */
  constructor({ game, settings, ply }, { onChange, onProblem }) {
    Object.assign(this, { game, settings, ply, onChange, onProblem });
  }

  get length() {
    return this.game.moves.length;
  }

  get position() {
    return positionAt(this.game, this.ply);
  }

  get status() {
    return this.#statuses[this.ply];
  }

  get hints() {
    return this.#hints.ply === this.ply ? this.#hints.candidates : [];
  }

  get canPlay() {
    return this.isPerson(this.position.to_move) && !this.status?.outcome && !this.isBusy("play");
  }

  get canHint() {
    return Boolean(this.status) && !this.status.outcome;
  }

  get canUndo() {
    return this.#undoPly() >= 0;
  }

  isPerson(color) {
    return [color, "both"].includes(this.settings.side);
  }

  isBusy(task) {
    return this.#tasks.has(task);
  }

  isEmpty(point) {
    return !this.position.moves.some((move) => samePoint(move, point));
  }

  /** Plays in the position shown. Any moves after it give way. */
  play(point) {
    if (!this.canPlay || !this.isEmpty(point)) return;
    const ply = this.ply;
    this.#start("play", async (ask) => {
      const status = await ask("play", { ...this.position, point });
      if (ply < this.length) this.#cut(ply);
      this.ply = ply;
      this.#append(status);
    });
    this.update();
  }

  /** Takes back the visitor's last move, with the engine's answer. */
  undo() {
    if (!this.canUndo) return;
    this.#cut(this.#undoPly());
    this.configure({ paused: this.settings.side === "watch" });
  }

  hint() {
    if (!this.canHint) return;
    const ply = this.ply;
    this.#start("hint", async (ask) => {
      const request = { ...this.position, top: HINTS, time_ms: this.settings.timeMs };
      const { candidates } = await ask("analyze", request);
      this.#hints = { ply, candidates };
      this.game.rates[ply] = blacksRate(candidates[0], request.to_move);
    });
    this.update();
  }

  show(ply) {
    this.ply = Math.max(0, Math.min(ply, this.length));
    this.update();
  }

  /** Goes on with another game, or with the same one under other terms. */
  replace(game, settings) {
    this.#interrupt();
    this.#statuses = [];
    this.game = game;
    this.ply = this.length;
    this.configure({ paused: false, ...settings });
  }

  configure(settings) {
    if (settings.paused) this.#interrupt();
    Object.assign(this.settings, settings);
    this.update();
  }

  /** Starts whatever the state calls for, and reports the change. */
  update() {
    const unjudged = [this.ply, this.length].find((ply) => !this.#statuses[ply]);
    if (unjudged !== undefined) this.#start("judge", (ask) => this.#judge(ask, unjudged));

    const latest = this.#statuses[this.length];
    if (latest && !latest.outcome && !this.isPerson(latest.to_move) && !this.settings.paused) {
      this.#start("think", (ask) => this.#think(ask));
    }

    let unrated = this.length;
    while (unrated >= 0 && typeof this.game.rates[unrated] === "number") unrated--;
    if (unrated >= 0 && this.length) this.#start("rate", (ask) => this.#rate(ask, unrated), true);
    this.onChange();
  }

  async #judge(ask, ply) {
    return (this.#statuses[ply] ??= await ask("status", positionAt(this.game, ply)));
  }

  async #think(ask) {
    const { level, timeMs, side } = this.settings;
    const request = { ...positionAt(this.game, this.length), level, time_ms: timeMs };
    if (side === "watch") await new Promise((resume) => setTimeout(resume, WATCH_PAUSE_MS));
    this.#append(await ask("go", request));
  }

  async #rate(ask, ply) {
    const { outcome, to_move } = await this.#judge(ask, ply);
    let rate = { black: 1, white: 0 }[outcome?.winner] ?? 0.5;
    if (!outcome) {
      const request = { ...positionAt(this.game, ply), top: 1, time_ms: GRAPH_TIME_MS };
      const [best] = (await ask("analyze", request)).candidates;
      rate = blacksRate(best, to_move);
    }
    // A hint's longer search may have got there first.
    this.game.rates[ply] ??= rate;
  }

  #undoPly() {
    const { side } = this.settings;
    return ["black", "white"].includes(side) ? this.game.colors.lastIndexOf(side) : this.length - 1;
  }

  #append(status) {
    if (this.ply === this.length) this.ply++;
    this.game = extended(this.game, status);
    this.#statuses[this.length] = status;
  }

  #cut(ply) {
    this.#interrupt();
    this.game = cutAt(this.game, ply);
    this.#statuses = this.#statuses.slice(0, ply + 1);
    this.ply = ply;
  }

  #interrupt() {
    this.#abort.abort();
    this.#abort = new AbortController();
    this.#tasks = new Set();
    this.#hints = { ply: -1, candidates: [] };
  }

  /** Runs a task, unless one of that name is under way. A quiet one does not mention delays. */
  async #start(name, task, quiet = false) {
    const tasks = this.#tasks;
    const { signal } = this.#abort;
    if (tasks.has(name)) return;
    tasks.add(name);
    const onDelay = (error) => quiet || this.onProblem(error);
    try {
      await task((route, data) => postPatiently(route, data, signal, onDelay));
    } catch (error) {
      if (signal.aborted) return;
      if (!(error instanceof ApiError)) throw error;
      this.onProblem(error);
      // The tasks that start by themselves keep their place, or they would fail in a loop.
      if (!["play", "hint"].includes(name)) return;
    }
    tasks.delete(name);
    this.update();
  }
}

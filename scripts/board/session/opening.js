// The first turns of a game under an opening rule. The engine says what each turn allows.

/** @import { Advice, Choice, Stage } from "wuzi" */
/** @import { OpeningState, Turn } from "../game/opening.js" */
/** @import { Task } from "./lane.js" */
/** @import { Session } from "./session.js" */

import { pause } from "../engine/client.js";
import { lettered } from "../game/annotations.js";
import { afterTurn, newOpening } from "../game/opening.js";
import { coordinates, other } from "../game/points.js";
import { after } from "../game/position.js";
import { say } from "../text/text.js";
import { WATCH_PAUSE_MS } from "./play.js";

/**
 * @typedef {object} Known What the engine has said of a turn.
 * @property {Choice[]} [choices]
 * @property {string[][]} [twins]
 * @property {boolean} [isStuck] It has refused the turn, as it may in a game stored long ago.
 * @property {{turn?: Turn}} [hint]
 */

/**
 * Advice may end with the game's next move, which is left to the level's own search.
 * @param {Advice} advice @param {Choice[]} choices @returns {Turn}
 */
function turnOf({ swap, keep, place, declare, offer }, choices = []) {
  const stay = place.length === 1 && choices.some(({ action }) => action === "stay");
  return keep || stay ? { swap, keep, stay } : { swap, place, declare, offer };
}

export class Opening {
  /** @type {{state?: OpeningState, known: Known}} */
  #latest = { known: {} };
  #session;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
  }

  /** @returns {OpeningState | undefined} Undefined unless an opening is under way. */
  get state() {
    const { opening, tip } = this.#session.game;
    return opening && !opening.isOver && !this.#session.game.resultAt(tip) ? opening : undefined;
  }

  /** @returns {Known} */
  get known() {
    if (this.#latest.state !== this.state) this.#latest = { state: this.state, known: {} };
    return this.#latest.known;
  }

  /** @returns {Choice[]} What the visitor may do now. */
  get choices() {
    const { game, play } = this.#session;
    const isTheirs = this.state && play.isPerson(this.state.actor) && game.cursor === game.tip;
    return (isTheirs && this.known.choices) || [];
  }

  /** The choice that a click on the board belongs to. A colour is always chosen by a button. */
  get choice() {
    const picked = this.state?.steps.action;
    const choice = this.choices.find(({ action }) =>
      picked ? action === picked : action !== "swap",
    );
    return choice?.action === "stay" ? undefined : choice;
  }

  /** @returns {string[]} The stones or offers that are not yet handed over. */
  get points() {
    return this.state?.steps.points ?? [];
  }

  /** The side of the central square that the next stone must be in. */
  get square() {
    return this.choice?.action === "place" ? this.choice.squares[this.points.length] : undefined;
  }

  get takesPoints() {
    return this.choice?.action === "place" ? Boolean(this.square) : Boolean(this.choice);
  }

  /** The offers that mirror each other. */
  get twins() {
    if (this.choice?.action !== "offer") return [];
    const offered = this.known.twins?.map((set) => set.filter((it) => this.points.includes(it)));
    return offered?.filter((set) => set.length > 1).flat() ?? [];
  }

  /** Whether the turn has several steps, and so waits to be confirmed. */
  get isLong() {
    const { choice } = this;
    if (choice?.action === "offer") return choice.count > 1;
    return choice?.action === "place" && (choice.squares.length > 1 || Boolean(choice.declare));
  }

  get isComplete() {
    const { choice, points, state } = this;
    if (choice?.action === "offer") return points.length === choice.count && !this.twins.length;
    return choice?.action === "place" && !this.square && !choice.declare === !state?.steps.declare;
  }

  /** @returns {boolean} */
  get canUndo() {
    const { action, points = [] } = this.state?.steps ?? {};
    return Boolean(action || points.length || this.#lastOwnTurn());
  }

  /** @returns {Task | undefined} */
  wants() {
    const { state, known } = this;
    if (!state || known.isStuck) return undefined;
    const { game, play } = this.#session;
    const { rule, swapped, declared, offers } = state;
    const stage = { ...game.positionAt(game.tip), opening_rule: rule, swapped, declared, offers };
    if (!known.choices) return this.#listing(stage);
    return play.isThinking ? this.#advising(stage) : this.#hinting(stage);
  }

  /** @param {Choice} choice */
  pick({ action }) {
    if (!this.state) return;
    this.state.steps = { points: [] };
    if (action === "swap" || action === "stay") this.#take({ [action]: true });
    else this.state.steps.action = action;
  }

  /** @param {string} point */
  choose(point) {
    const { choice, square, points, state } = this;
    const { size, position } = this.#session.game;
    if (!state || !choice || position.moves.includes(point)) return;
    const index = points.indexOf(point);
    const { place = [], offer = [] } = this.known.hint?.turn ?? {};
    if (![...place, ...offer].includes(point)) this.known.hint = undefined;
    if (choice.action === "keep") {
      if (state.offers.includes(point)) this.#take({ keep: point });
    } else if (choice.action === "offer") {
      if (index >= 0) points.splice(index, 1);
      else if (points.length < choice.count) points.push(point);
    } else if (index >= 0) {
      // The later stones go too, or they would take another's colour and square.
      state.steps = { action: state.steps.action, points: points.slice(0, index) };
    } else if (square) {
      const isInside = coordinates(point).every((at) => 2 * Math.abs(at - (size >> 1)) <= square);
      this.#session.notify(isInside ? "" : say("outsideSquare"));
      if (isInside) points.push(point);
    }
    if (!this.isLong) this.confirm();
  }

  /** @param {number | undefined} declare */
  declare(declare) {
    if (this.state) this.state.steps.declare = declare;
  }

  confirm() {
    const { state, choice, points, isLong, isComplete } = this;
    if (!state || !isComplete) return;
    const { declare } = state.steps;
    // Undo comes back to the turn as it was before its last step.
    if (!isLong) state.steps = { points: [] };
    this.#take(
      choice?.action === "offer" ? { offer: [...points] } : { place: [...points], declare },
    );
  }

  undo() {
    const { steps } = this.state ?? {};
    this.known.hint = undefined;
    if (steps?.declare) steps.declare = undefined;
    else if (steps?.points.length) steps.points.pop();
    else if (steps?.action) steps.action = undefined;
    else this.#returnTo(this.#lastOwnTurn());
  }

  restart() {
    if (this.state) this.#returnTo(newOpening(this.state.rule));
  }

  abandon() {
    this.#session.game.edit().opening = null;
  }

  askForHint() {
    const { known } = this;
    if (this.choices.length && (!known.hint || known.hint.turn)) known.hint = {};
  }

  #lastOwnTurn() {
    const { opening, terms, cursor } = this.#session.game;
    for (let state = opening?.before; state; state = state.before) {
      const colorNow = state.exchanged === opening?.exchanged ? state.actor : other(state.actor);
      const isOwn = terms.side !== other(colorNow);
      if (isOwn && state.stones <= cursor.number) return state;
    }
    return undefined;
  }

  /** @param {OpeningState | undefined} state */
  #returnTo(state) {
    const { game, play } = this.#session;
    const node = game.tip.path().find(({ number }) => number === state?.stones);
    if (!state || !node) return;
    const { opening } = game.edit();
    // The labels of an offer go with it.
    for (let turn = opening ?? undefined; turn && turn !== state; turn = turn.before) {
      const offered = turn.offers.length && game.tip.path()[turn.stones];
      if (offered && !game.isRecord) game.annotate(offered, { LB: [] });
    }
    play.takeBackTo(node, game.tip);
    game.setOpening(state);
  }

  /** @param {Stage} stage @returns {Task} */
  #listing(stage) {
    const { known } = this;
    return {
      key: [known],
      isQuiet: true,
      run: async (ask) => {
        const { choices, twins } = await ask("choices", stage);
        Object.assign(known, { choices, twins });
        if (choices.every(({ action }) => action === "stay")) this.#take({ stay: true }, true);
      },
      onFailure: () => Object.assign(known, { isStuck: true }),
    };
  }

  /** @param {Stage} stage @returns {Task} */
  #advising(stage) {
    const { known } = this;
    const { side, timeMs } = this.#session.game.terms;
    return {
      key: [known, "advise"],
      run: async (ask) => {
        if (side === "watch") await pause(WATCH_PAUSE_MS);
        this.#take(turnOf(await ask("advise", { ...stage, time_ms: timeMs }), known.choices));
      },
      onFailure: () => Object.assign(known, { isStuck: true }),
    };
  }

  /** Unless they complete the turn, the advice builds on the stones so far. @param {Stage} stage @returns {Task | undefined} */
  #hinting(stage) {
    const { known, choice, points, square } = this;
    const { hint } = known;
    if (!hint || hint.turn) return undefined;
    const { position, terms } = this.#session.game;
    const isBegun = choice?.action === "place" && points.length && (square || choice.declare);
    const begun = isBegun ? { ...after(position, points), swapped: false } : {};
    return {
      key: [hint],
      run: async (ask) => {
        const advice = await ask("advise", { ...stage, ...begun, time_ms: terms.timeMs });
        hint.turn = turnOf(advice, isBegun ? [] : known.choices);
      },
      onFailure: () => Object.assign(known, { hint: undefined }),
    };
  }

  /** Ends a turn. @param {Turn} turn */
  #take(turn, isForced = false) {
    const { state } = this;
    const { game, play, clock } = this.#session;
    if (!state) return;
    const next = afterTurn(state, turn, game.positionAt(game.tip).to_move);
    if (isForced) Object.assign(next, { before: state.before, last: state.last });
    else if (!play.isPerson(state.actor)) next.last = { ...turn, color: other(next.actor) };
    // A step of its own could not be undone, since it would be taken again at once.
    if (!isForced) game.edit();
    if (!isForced) clock.press();
    if (turn.offer?.length) game.annotate(game.tip, lettered(turn.offer));
    play.extend(turn.keep ? [turn.keep] : (turn.place ?? []));
    game.setOpening(next);
  }
}

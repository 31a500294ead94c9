// The first turns of a game under an opening rule. The engine says what each turn allows.

/** @import { Advice, Choice, Color, Stage } from "wuzi" */
/** @import { Task } from "./lane.js" */
/** @import { Session } from "./session.js" */

import { pause } from "../engine/client.js";
import { EngineError } from "../engine/error.js";
import { lettered } from "../game/annotations.js";
import { coordinates, other } from "../game/points.js";
import { say } from "../text/text.js";
import { WATCH_PAUSE_MS } from "./play.js";

/**
 * @typedef {object} OpeningState It is replaced at each turn, and never changed.
 * @property {string} rule
 * @property {boolean} isPersons Whose turn it is, in a game between the visitor and the engine.
 * @property {boolean} swapped
 * @property {string[]} offers
 * @property {number} [declared]
 * @property {Partial<Advice>} [last] What the engine did, if the last turn was its own.
 * @property {number} [end] The stones that the opening placed, once it is over.
 */

/**
 * @typedef {object} Turn
 * @property {OpeningState} [state]
 * @property {Choice[]} [choices]
 * @property {Choice} [picked]
 * @property {string[]} points The stones or offers that are not yet handed over.
 */

/** @type {Record<string, boolean>} The opening rules, and whether each is for renju on 15×15 alone. */
export const OPENING_RULES = { swap2: false, "soosyrv-8": true, "taraguchi-10": true };

/** @param {string} rule @param {boolean} isPersons @returns {OpeningState} */
export const newOpening = (rule, isPersons) => ({ rule, isPersons, swapped: false, offers: [] });

export class Opening {
  /** @type {Turn} */
  #latest = { points: [] };
  #session;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
  }

  /** @returns {OpeningState | undefined} Undefined unless an opening is under way. */
  get state() {
    const { opening } = this.#session.game;
    return opening && opening.end === undefined ? opening : undefined;
  }

  /** @returns {boolean} */
  get isPersonsTurn() {
    const { side } = this.#session.game.terms;
    return side === "both" || (side !== "watch" && Boolean(this.state?.isPersons));
  }

  /** @returns {Color | undefined} The colour that the visitor has for now, against the engine. */
  get personsColor() {
    const { game } = this.#session;
    if (!this.state || ["both", "watch"].includes(game.terms.side)) return undefined;
    const actor = this.state.offers.length ? "white" : game.positionAt(game.tip).to_move;
    return this.state.isPersons ? actor : other(actor);
  }

  /** @returns {Choice[]} What the visitor may do now. */
  get choices() {
    const { cursor, tip } = this.#session.game;
    return (this.isPersonsTurn && cursor === tip && this.#turn.choices) || [];
  }

  /** The choice that a click on the board belongs to. A colour is always chosen by a button. */
  get choice() {
    const usual = this.choices.find(({ action }) => action !== "swap");
    const choice = usual && (this.#turn.picked ?? usual);
    return choice?.action === "stay" ? undefined : choice;
  }

  get points() {
    return this.#turn.points;
  }

  /** The side of the central square that the next stone must be in. */
  get square() {
    return this.choice?.action === "place" ? this.choice.squares[this.points.length] : undefined;
  }

  get takesPoints() {
    return this.choice?.action === "place" ? Boolean(this.square) : Boolean(this.choice);
  }

  get #turn() {
    if (this.#latest.state !== this.state) this.#latest = { state: this.state, points: [] };
    return this.#latest;
  }

  /** @returns {Task | undefined} */
  wants() {
    const [turn, { game, play }] = [this.#turn, this.#session];
    if (!turn.state) return undefined;
    const { rule, swapped, declared, offers } = turn.state;
    const stage = { ...game.positionAt(game.tip), opening_rule: rule, swapped, declared, offers };
    if (!turn.choices) return this.#listing(turn, stage);
    if (play.isThinking) return this.#advising(turn, stage);
    const isOffered = this.choice?.action === "offer" && turn.points.length === this.choice.count;
    return isOffered ? this.#offering(turn, stage) : undefined;
  }

  /** @param {Choice} choice */
  pick(choice) {
    if (choice.action === "swap") this.#take({ swap: true });
    else if (choice.action === "stay") this.#take({}, true);
    else Object.assign(this.#turn, { picked: choice, points: [] });
  }

  /** @param {string} point */
  choose(point) {
    const { choice, square, points } = this;
    const { size, position } = this.#session.game;
    if (!choice || position.moves.includes(point)) return;
    if (choice.action === "keep") {
      if (this.state?.offers.includes(point)) this.#take({ keep: point }, true);
    } else if (points.includes(point)) {
      this.#turn.points = points.filter((chosen) => chosen !== point);
    } else if (choice.action === "offer") {
      if (points.length < choice.count) points.push(point);
    } else if (choice.action === "place" && square) {
      const isInside = coordinates(point).every((at) => 2 * Math.abs(at - (size >> 1)) <= square);
      if (!isInside) return this.#session.notify(say("outsideSquare"));
      points.push(point);
      if (!this.square && !choice.declare) this.#take({ place: points });
    }
  }

  /** @param {number} declare */
  declare(declare) {
    this.#take({ place: this.points, declare });
  }

  takeBack() {
    this.points.pop();
  }

  takeOver() {
    if (this.state) this.#session.game.opening = { ...this.state, isPersons: true };
  }

  /** @param {Turn} turn @param {Stage} stage @returns {Task} */
  #listing(turn, stage) {
    return {
      key: [turn],
      run: async (ask) => {
        turn.choices = (await ask("choices", stage)).choices;
        if (turn.choices.every(({ action }) => action === "stay")) this.#take(null, true);
      },
    };
  }

  /** @param {Turn} turn @param {Stage} stage @returns {Task} */
  #advising(turn, stage) {
    const { side, timeMs } = this.#session.game.terms;
    return {
      key: [turn, "advise"],
      run: async (ask) => {
        if (side === "watch") await pause(WATCH_PAUSE_MS);
        const { swap, keep, place, declare, offer } = await ask("advise", {
          ...stage,
          time_ms: timeMs,
        });
        const mayStay = turn.choices?.some(({ action }) => action === "stay");
        // The advice ends with the game's next move, which is left to the level's own search.
        if (keep || (mayStay && place.length === 1)) this.#take({ swap, keep }, true);
        else this.#take({ swap, place, declare, offer });
      },
    };
  }

  /** An offer is checked first, since it may hold mirror twins. @param {Turn} turn @param {Stage} stage @returns {Task} */
  #offering(turn, stage) {
    const offer = [...turn.points];
    return {
      key: [turn, ...offer],
      run: async (ask) => {
        try {
          await ask("choices", { ...stage, swapped: false, offers: offer });
          this.#take({ offer });
        } catch (error) {
          if (!(error instanceof EngineError)) throw error;
          this.#session.notify(say("twinOffers"));
        }
      },
    };
  }

  /** Ends a turn. @param {Partial<Advice> | null} done Null if there was nothing to choose. */
  #take(done, isLast = false) {
    const { state, personsColor, isPersonsTurn } = this;
    const { game, play } = this.#session;
    if (!state) return;
    const { swap, keep, place = [], declare, offer = [] } = done ?? {};
    game.edit();
    if (offer.length) game.annotate(game.tip, lettered(offer));
    play.extend(keep ? [keep] : place);
    if (isLast && personsColor) game.terms.side = personsColor;
    game.opening = {
      rule: state.rule,
      isPersons: !state.isPersons,
      swapped: Boolean(swap),
      offers: offer,
      declared: declare ?? state.declared,
      last: done ? (isPersonsTurn ? undefined : done) : state.last,
      end: isLast ? game.tip.number : undefined,
    };
  }
}

// How far a game's opening has come. What each turn allows is the engine's business.

/** @import { Advice, Choice, Color } from "wuzi" */

import { other } from "./points.js";

/**
 * @typedef {object} Steps The part of a turn that is not yet handed over.
 * @property {Choice["action"]} [action] The way to take the turn, if not the usual one.
 * @property {string[]} points
 * @property {number} [declare]
 */

/** @typedef {Partial<Advice> & {stay?: boolean}} Turn What a player did. */

/**
 * @typedef {object} OpeningState It is replaced at each turn. Only its `steps` change.
 * @property {string} rule
 * @property {Color} actor The colour that the player who must act has for now.
 * @property {boolean} exchanged Whether the players have other colours than they began with.
 * @property {number} stones
 * @property {boolean} swapped
 * @property {string[]} offers
 * @property {number} [declared]
 * @property {Steps} steps
 * @property {boolean} isOver
 * @property {Turn & {color: Color}} [last] The engine's turn just now, and its colour after it.
 * @property {OpeningState} [before] The last turn at which there was a choice.
 */

/** @type {Record<string, boolean>} The opening rules, and whether each is for renju on 15×15 alone. */
export const OPENING_RULES = {
  swap2: false,
  "soosyrv-8": true,
  "taraguchi-10": true,
  yamaguchi: true,
  rif: true,
};

/** @param {string} rule @returns {OpeningState} */
export const newOpening = (rule) => ({
  rule,
  actor: "black",
  exchanged: false,
  stones: 0,
  swapped: false,
  offers: [],
  steps: { points: [] },
  isOver: false,
});

/** @param {OpeningState} state @param {Turn} turn @param {Color} toMove @returns {OpeningState} */
export function afterTurn(state, { swap, stay, keep, place = [], declare, offer = [] }, toMove) {
  const taken = swap ? other(toMove) : stay ? toMove : state.actor;
  return {
    rule: state.rule,
    actor: other(taken),
    exchanged: state.exchanged !== (taken !== state.actor),
    stones: state.stones + (keep ? 1 : place.length),
    swapped: Boolean(swap),
    offers: offer,
    declared: declare ?? state.declared,
    steps: { points: [] },
    isOver: Boolean(stay || keep),
    before: state,
  };
}

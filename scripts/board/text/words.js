// What the engine has found, put into the visitor's language from its codes.

/** @import { ReviewedMove, Tag } from "wuzi" */
/** @import { Result } from "../game/result.js" */
/** @import { Key } from "./text.js" */

import { dotted, percent, say, sentences } from "./text.js";

/** @typedef {(point: string) => string} Namer */

/** @param {Result} result */
export const sayResult = ({ winner, how }) =>
  dotted(winner ? say("wins", say(winner)) : say("draw"), how && say("endings", how));

/** Empty for a move that makes and blocks no threat. @param {Tag[]} tags */
export const sayTags = (tags) => tags.map((tag) => say("tags", tag)).join(say("comma"));

/** @param {{move: string, tags: Tag[]}} tagged @param {Namer} name */
export const sayMove = ({ move, tags }, name) =>
  say("moveDoes", name(move), sayTags(tags) || say("quiet"));

/** What is wrong with a move. @param {ReviewedMove} reviewed @param {Namer} name */
export function sayFault({ move, reason }, name) {
  const why = reason && say("reasons", reason.code, name(reason.move));
  return say("moveDoes", name(move), why || say("losesGround"));
}

/** @param {ReviewedMove | undefined} reviewed @param {Namer} name */
export function sayFinding(reviewed, name) {
  if (!reviewed?.verdict) return reviewed?.tags.length ? sayMove(reviewed, name) : "";
  const { verdict, best, best_tags, best_win_rate } = reviewed;
  return sentences(
    say("verdict", say(/** @type {Key} */ (verdict))),
    sayFault(reviewed, name),
    say("better", name(best), percent(best_win_rate), sayTags(best_tags) || say("quiet")),
  );
}

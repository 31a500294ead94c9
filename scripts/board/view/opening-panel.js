// The steps of an opening rule: what the engine has done, and what the visitor may do.

/** @import { Choice, Color } from "wuzi" */
/** @import { Session } from "../session/session.js" */

import { other } from "../game/points.js";
import { after } from "../game/position.js";
import { say, sentences } from "../text/text.js";
import { button, byId, drawSelect, find, newButton, redraw, setText } from "./dom.js";

export class OpeningPanel {
  #declare = find("#declare", HTMLSelectElement);
  #session;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    this.#declare.addEventListener("input", () => {
      session.opening.declare(Number(this.#declare.value) || undefined);
      session.update();
    });
  }

  draw() {
    const { game, opening } = this.#session;
    const { state, known, choices, choice, square } = opening;
    const isRecent = game.tip.number - (game.opening?.stones ?? 0) < 2;
    const told = isRecent ? this.#lastTurn() : "";
    byId("opening").hidden = !state && !told;
    byId("opening").classList.toggle("over", !state);
    setText(byId("opening-rule"), say("openingRules", game.opening?.rule ?? ""));
    setText(byId("prompt"), known.isStuck ? say("stuck") : sentences(told, this.#prompt()));
    setText(byId("advice"), this.#advice());
    for (const id of ["restart-opening", "abandon-opening"]) button(id).hidden = !known.isStuck;
    button("confirm").hidden = !opening.isLong;
    button("confirm").disabled = !opening.isComplete;

    const most = (choice?.action === "place" && !square && choice.declare) || 0;
    this.#declare.hidden = !most;
    const name = (/** @type {number} */ count) => `${count || say("fifthMoves")}`;
    drawSelect(this.#declare, [...Array(most + 1).keys()], name, state?.steps.declare ?? 0);

    const { to_move } = game.position;
    // They would drop the steps so far, which Undo takes back one at a time.
    const others = opening.points.length ? [] : choices.filter((it) => it !== choice);
    redraw(byId("choices"), [choices, others, to_move], () =>
      others.map((it) => newButton(() => this.#pick(it), {}, choiceName(it, choices, to_move))),
    );
  }

  /** @param {Choice} choice */
  #pick(choice) {
    this.#session.opening.pick(choice);
    find("#board", SVGSVGElement).focus({ preventScroll: true });
    this.#session.update();
  }

  #lastTurn() {
    const { game, name } = this.#session;
    if (!game.opening?.last) return "";
    const { swap, stay, place, declare, keep, color } = game.opening.last;
    const hasChosen = swap || stay;
    return sentences(
      hasChosen && say("took", say(color)),
      hasChosen && game.color && say("youPlay", say(game.color)),
      !hasChosen && swap === false && say("notSwapped"),
      place?.length === 2 && say("addedTwo"),
      declare && say("declared", declare),
      keep && say("keptOffer", name(keep)),
    );
  }

  #prompt() {
    const { game, opening, name } = this.#session;
    const { choices, choice, points, square, twins } = opening;
    const number = game.tip.number + 1;
    if (!choice) return choices.length ? say("askColor", number) : "";
    if (twins.length) return say("twinOffers", twins.map(name).join(say("and")));
    const others = choices.map(({ action }) => action).filter((it) => it !== choice.action);
    const rights = (others.includes("stay") ? ["stay"] : others).map((it) => say("rights", it));
    const givesUp = rights.length && say("givesUp", rights.join(say("and")));
    if (opening.isComplete) return sentences(say("askConfirm"), givesUp);
    if (choice.action === "offer")
      return sentences(say("askOffer", points.length, choice.count), givesUp);
    if (choice.action !== "place") return say("askKeep");
    if (!square) return say("askNumber");
    return sentences(
      say("askStone", after(game.position, points).to_move, number + points.length),
      square < game.size && (square > 1 ? say("inSquare", square, square) : say("onCentre")),
      givesUp,
    );
  }

  #advice() {
    const { game, opening, name } = this.#session;
    const turn = opening.known.hint?.turn;
    if (!turn || !opening.choices.length) return "";
    const { to_move } = game.position;
    const steps = Object.entries({
      take: (turn.swap || turn.stay) && say(turn.swap ? other(to_move) : to_move),
      keep: turn.keep && name(turn.keep),
      place: turn.place?.map(name).join(say("comma")),
      declare: turn.declare,
      offer: turn.offer?.map(name).join(say("comma")),
    });
    const words = steps.flatMap(([step, what]) => (what ? [say("advices", step, what)] : []));
    return say("advice", words.join(say("andThen")));
  }
}

/** @param {Choice} choice @param {Choice[]} choices @param {Color} toMove */
function choiceName(choice, choices, toMove) {
  if (choice.action === "offer") return say("offerMoves", choice.count);
  if (choice.action === "place") return say(choice.squares.length > 1 ? "addTwo" : "placeOne");
  if (choice.action === "stay") return say("take", toMove);
  // Where either colour may be taken, the protocol's swap may leave a player the one they have.
  return say(choices.some(({ action }) => action === "stay") ? "take" : "swapTo", other(toMove));
}

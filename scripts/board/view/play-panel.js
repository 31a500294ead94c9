// The play view's own parts: the players, hints, and the steps of an opening rule.

/** @import { Choice, Color } from "wuzi" */
/** @import { Session } from "../session/session.js" */

import { commentOf } from "../game/annotations.js";
import { COLORS, other } from "../game/points.js";
import { say } from "../text/text.js";
import { button, byId, find, newButton, redraw, setText } from "./dom.js";
import { describe, LineList } from "./lines.js";

export class PlayPanel {
  #hints;
  #session;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    this.#hints = new LineList(byId("hints"), (index) => {
      const move = session.play.hint?.lines?.[index]?.move;
      if (move) session.choose(move);
    });
  }

  draw() {
    const { game, play, name } = this.#session;
    for (const color of COLORS) this.#drawPlayer(color);
    const isWatching = game.terms.side === "watch";
    button("pause").hidden = !isWatching || !game.isOpenAt(game.tip);
    button("take-over").hidden = !isWatching || !game.isOpenAt(game.cursor);
    setText(button("pause"), say(game.terms.paused ? "resume" : "pause"));
    button("undo").disabled = !play.canUndo;
    button("hint").disabled = !play.canHint;
    button("hint").ariaBusy = `${Boolean(play.hint && !play.hint.lines)}`;
    setText(byId("comment"), commentOf(game.cursor));
    this.#hints.draw(play.hint?.lines?.map((line) => describe(line, name)) ?? []);
    this.#drawOpening();
  }

  /** @param {Color} color */
  #drawPlayer(color) {
    const { game, play } = this.#session;
    const isPerson = play.isPerson(color);
    const named = game.root.properties[color === "black" ? "PB" : "PW"]?.[0];
    const label = find(`#${color}-player b`, HTMLElement);
    label.title = isPerson ? named || say("you") : "wuzi";
    setText(label, label.title);
    const detail = isPerson ? say(color) : say("atLevel", game.terms.level);
    setText(find(`#${color}-player small`, HTMLElement), detail);
    const active = game.status?.outcome ? game.status.outcome.winner : game.position.to_move;
    const { classList } = byId(`${color}-player`);
    classList.toggle("active", active === color);
    classList.toggle("thinking", play.isThinking && game.positionAt(game.tip).to_move === color);
  }

  #drawOpening() {
    const { game, opening } = this.#session;
    const isJustOver = game.tip.number - (game.opening?.end ?? -Infinity) < 2;
    const told = opening.state || isJustOver ? this.#lastTurn() : [];
    byId("opening").hidden = !opening.state && !told.length;
    byId("opening").classList.toggle("over", !opening.state);
    setText(byId("prompt"), [...told, this.#prompt()].join(" ").trim());

    const { choices, choice, square } = opening;
    const most = (choice?.action === "place" && !square && choice.declare) || 0;
    const { to_move } = game.position;
    /** @param {string} label @param {() => void} act */
    const make = (label, act) => {
      const click = () => {
        act();
        find("#board", SVGSVGElement).focus({ preventScroll: true });
        this.#session.update();
      };
      return newButton(click, {}, label);
    };
    redraw(byId("choices"), [choices, choice, most, to_move], () =>
      most
        ? Array.from({ length: most }, (_, at) => make(`${at + 1}`, () => opening.declare(at + 1)))
        : choices
            .filter((it) => it !== choice)
            .map((it) => make(choiceName(it, to_move), () => opening.pick(it))),
    );
  }

  #lastTurn() {
    const { game, name } = this.#session;
    const { swap, declare, keep } = game.opening?.last ?? {};
    return [
      typeof swap === "boolean" && say(swap ? "swapped" : "notSwapped"),
      declare && say("declared", declare),
      keep && say("keptOffer", name(keep)),
    ].filter(Boolean);
  }

  #prompt() {
    const { choices, choice, points } = this.#session.opening;
    if (choice?.action === "keep") return say("askKeep");
    if (choice?.action === "offer") return say("askOffer", choice.count, points.length);
    if (choice?.action !== "place") return choices.length ? say("askColor") : "";
    const left = choice.squares.length - points.length;
    return left ? say(left > 1 ? "askStones" : "askStone", left) : say("askNumber");
  }
}

/** @param {Choice} choice @param {Color} toMove */
function choiceName(choice, toMove) {
  if (choice.action === "offer") return say("offerMoves", choice.count);
  if (choice.action === "place") return say(choice.squares.length > 1 ? "addTwo" : "placeOne");
  return choice.action === "swap" ? say("swapTo", other(toMove)) : say("take", toMove);
}

// The play view's own parts: the players and their clocks, hints, and the ways to end a game.

/** @import { Color } from "wuzi" */
/** @import { Session } from "../session/session.js" */

import { commentOf, playersOf } from "../game/annotations.js";
import { COLORS } from "../game/points.js";
import { say } from "../text/text.js";
import { sayTags } from "../text/words.js";
import { button, byId, find, setText } from "./dom.js";
import { LineList, worth } from "./lines.js";

const HURRY_MS = 10_000;

/** @param {number} ms */
function clockFace(ms) {
  const seconds = Math.ceil(ms / 1000);
  return `${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, "0")}`;
}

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
    const { game, play, opening, ending, name } = this.#session;
    const { cursor } = game;
    for (const color of COLORS) this.#drawPlayer(color);
    const isWatching = game.terms.side === "watch";
    button("pause").hidden = !isWatching || play.isOver;
    button("take-over").hidden = !isWatching || !game.isOpenAt(cursor);
    setText(button("pause"), say(game.terms.paused ? "resume" : "pause"));
    button("undo").disabled = !play.canUndo;
    setText(byId("comment"), commentOf(cursor));

    const [{ hint }, advice] = [play, opening.known.hint];
    const lines = hint?.lines ?? [];
    button("hint").disabled = !play.canHint;
    button("hint").ariaBusy = `${Boolean((hint && !hint.lines) || (advice && !advice.turn))}`;
    byId("hints").hidden = !lines.length;
    this.#hints.draw(
      lines.map((it) => [name(it.move), worth(it), sayTags(it.tags) || say("quiet")]),
    );

    byId("ending").hidden = !ending.isPossible;
    setText(button("draw"), say(game.color ? "offerDraw" : "agreeDraw"));
    button("draw").disabled = ending.isOffering;
    byId("after").hidden = !play.isOver || !game.tip.number;
    button("rematch").hidden = game.isLoaded;
  }

  /** @param {Color} color */
  #drawPlayer(color) {
    const { game, play, opening } = this.#session;
    const { cursor, tip, clock, status } = game;
    const isPerson = play.isPerson(color);
    // A trial is not theirs.
    const named = tip.isOnMainLine && playersOf(game.root)[COLORS.indexOf(color)];
    const card = byId(`${color}-player`);
    const label = find(`#${card.id} b`, HTMLElement);
    label.title = isPerson ? named || say("you") : "wuzi";
    setText(label, label.title);
    const detail = isPerson ? say(color) : say("atLevel", game.terms.level);
    setText(find(`#${card.id} small`, HTMLElement), detail);
    setText(find(`#${card.id} time`, HTMLElement), clock ? clockFace(clock[color]) : "");

    const result = status?.outcome ?? game.resultAt(cursor);
    const actor = (cursor === tip && opening.state?.actor) || game.position.to_move;
    card.classList.toggle("active", color === (result ? result.winner : actor));
    card.classList.toggle("thinking", play.isThinking && play.actor === color);
    card.classList.toggle("hurried", Boolean(clock && clock[color] < HURRY_MS));
  }
}

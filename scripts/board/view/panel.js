// What stands beside the board in Play and Study alike: the graph, the steps and the moves.

/** @import { Session } from "../session/session.js" */

import { findingOf } from "../game/annotations.js";
import { backedUp } from "../game/rates.js";
import { percent, say } from "../text/text.js";
import { sayFinding } from "../text/words.js";
import { button, byId, find, setText } from "./dom.js";
import { drawGraph, nodeAt } from "./graph.js";
import { MoveList } from "./moves.js";

export class Panel {
  #graph = find("#graph", SVGSVGElement);
  #moves;
  #session;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    this.#moves = new MoveList(byId("moves"), session);
    this.#graph.addEventListener("click", (event) =>
      session.show(nodeAt(this.#graph, event, session.game.cursor.line())),
    );
  }

  draw() {
    const { game, settings, isInGame, hidesRates, name } = this.#session;
    const { cursor } = game;
    button("numbers").ariaPressed = `${settings.numbers}`;
    button("rates").hidden = !isInGame;
    button("rates").ariaChecked = `${settings.rates}`;
    this.#graph.toggleAttribute("hidden", hidesRates);

    const line = cursor.line();
    const [rates, ply] = [hidesRates ? [] : backedUp(line), line.indexOf(cursor)];
    const rate = rates[ply];
    setText(byId("rate"), rate === undefined ? "" : `${say("black")} ${percent(rate)}`);
    setText(byId("counter"), `${cursor.number} / ${line.at(-1)?.number}`);
    setText(byId("finding"), sayFinding(findingOf(cursor), name));
    for (const id of ["first", "back"]) button(id).disabled = !cursor.parent;
    for (const id of ["forward", "last"]) button(id).disabled = !cursor.next;
    button("save").disabled = game.isEmpty;
    drawGraph(this.#graph, line, rates, ply);
    this.#moves.draw();
  }
}

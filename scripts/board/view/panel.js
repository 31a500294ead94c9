// What stands beside the board in both views: the state of the game, the graph and the moves.

/** @import { Color } from "wuzi" */
/** @import { Session } from "../session/session.js" */

import { backedUp } from "../game/rates.js";
import { RESULTS } from "../game/record.js";
import { boardName, percent, say } from "../text/text.js";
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
    const session = this.#session;
    const { game, settings, editor } = session;
    const { cursor } = game;
    find("main", HTMLElement).dataset.view = editor.draft ? "editor" : game.view;
    for (const view of ["play", "study"]) button(view).ariaPressed = `${view === game.view}`;
    button("numbers").ariaPressed = `${settings.numbers}`;
    setText(byId("summary"), summary(session));
    setText(byId("status"), describe(session));
    byId("status").classList.toggle("over", !game.isOpenAt(cursor));

    const line = cursor.line();
    const [rates, ply] = [backedUp(line), line.indexOf(cursor)];
    const rate = rates[ply];
    setText(byId("rate"), rate === undefined ? "" : `${say("black")} ${percent(rate)}`);
    setText(byId("counter"), `${cursor.number} / ${line.at(-1)?.number}`);
    for (const id of ["first", "back"]) button(id).disabled = !cursor.parent;
    for (const id of ["forward", "last"]) button(id).disabled = !cursor.next;
    button("save").disabled = game.isEmpty;
    drawGraph(this.#graph, line, rates, ply);
    this.#moves.draw();
  }
}

/** @param {Session} session */
function summary({ game, editor }) {
  const { rule, size } = editor.draft ?? game;
  // The last node that has been judged names the opening, so that the name does not flicker.
  const judged = game.cursor.path().findLast((node) => game.verdicts.get(node));
  const named = !editor.draft && judged && game.verdicts.get(judged)?.opening;
  const opening = named ? `${named.name} ${named.characters}` : "";
  return [boardName(rule, size), opening].filter(Boolean).join(" · ");
}

/** @param {Color | null | undefined} winner */
const verdict = (winner) => (winner ? say("wins", say(winner)) : say("draw"));

/** @param {Session} session */
function describe({ game, play, opening, isReady }) {
  const { status, cursor, position, view, root } = game;
  const isPlaying = view === "play";
  if (!isReady) return say("starting");
  if (status === null) return say("illegalLine");
  if (status && !status.can_move) {
    const { winner, reason } = status.outcome ?? { winner: "white", reason: "no point" };
    const who = isPlaying && winner === play.side ? say("youWin") : verdict(winner);
    return `${who} · ${say("endings", reason)}`;
  }
  if (isPlaying && cursor === game.tip) {
    if (play.isThinking) return say("thinking");
    if (play.side === position.to_move || opening.personsColor) return say("yourMove");
  }
  const written = root.properties.RE?.[0]?.trim().toUpperCase() ?? "";
  const result = /DRAW|JIGO/.test(written) ? "0" : written;
  const isEnd = !cursor.next && cursor.path().every((it) => (it.parent?.children[0] ?? it) === it);
  const [winner] = Object.entries(RESULTS).find(([, start]) => result.startsWith(start)) ?? [];
  if (isEnd && winner) return verdict(winner === "black" || winner === "white" ? winner : null);
  return say("toMove", say(position.to_move));
}

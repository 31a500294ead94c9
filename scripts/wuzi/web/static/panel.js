// Everything beside the board: the players, the state of the game, hints and the list of moves.

import { byId, html, redraw, setText } from "./dom.js";
import { pointName } from "./game.js";
import { drawGraph } from "./graph.js";
import { say } from "./text.js";

const percent = (rate) => `${Math.round(100 * rate)}%`;

export function drawPanel(session) {
  const { game, settings, ply, length, status } = session;
  setText(byId("summary"), `${say(game.rule)} · ${game.size} × ${game.size}`);
  for (const color of ["black", "white"]) drawPlayer(session, color);
  setText(byId("status"), describe(session));
  byId("status").classList.toggle("over", Boolean(status?.outcome));
  byId("pause").hidden = settings.side !== "watch" || Boolean(status?.outcome);
  setText(byId("pause"), say(settings.paused ? "resume" : "pause"));

  byId("undo").disabled = !session.canUndo;
  byId("hint").disabled = !session.canHint;
  byId("hint").ariaBusy = session.isBusy("hint");
  byId("save").disabled = length === 0;
  byId("first").disabled = byId("back").disabled = ply === 0;
  byId("last").disabled = byId("forward").disabled = ply === length;
  for (const toggle of ["numbers", "flipped"]) byId(toggle).ariaPressed = settings[toggle];

  const rate = game.rates[ply];
  setText(byId("rate"), typeof rate === "number" ? `${say("black")} ${percent(rate)}` : "");
  setText(byId("counter"), `${ply} / ${length}`);
  setText(byId("comment"), game.comments[ply - 1] ?? game.summary ?? "");
  drawGraph(byId("graph"), game, ply);
  drawHints(session);
  drawMoves(session);
}

function drawPlayer(session, color) {
  const { game, settings, status, position } = session;
  const isPerson = session.isPerson(color);
  const name = isPerson ? game[color] || say("you") : "wuzi";
  const player = byId(`${color}-player`);
  const label = player.querySelector("b");
  setText(label, name);
  label.title = name;
  setText(player.querySelector("small"), isPerson ? say(color) : say("atLevel", settings.level));
  const active = status?.outcome ? status.outcome.winner : position.to_move;
  player.classList.toggle("active", active === color);
  player.classList.toggle("thinking", session.isBusy("think") && game.to_move === color);
}

const verdict = (winner) => (winner ? say("wins", say(winner)) : say("draw"));

function describe(session) {
  const { game, settings, status, position, ply, length } = session;
  if (status?.outcome) {
    const { winner, reason } = status.outcome;
    return `${winner === settings.side ? say("youWin") : verdict(winner)} · ${say(reason)}`;
  }
  if (ply === length) {
    if (position.to_move === settings.side) return say("yourMove");
    if (session.isBusy("think")) return say("thinking");
    if (game.result) return verdict(game.result === "draw" ? null : game.result);
  }
  return say("toMove", say(position.to_move));
}

function drawHints(session) {
  redraw(byId("hints"), [session.hints, session.settings.language], () =>
    session.hints.map(({ move, win_rate, forced, line }) => {
      const turns = Math.ceil(Math.abs(forced) / 2);
      const value = forced ? say(forced > 0 ? "winIn" : "lossIn", turns) : percent(win_rate);
      const parts = [
        html("b", {}, pointName(move)),
        html("span", {}, value),
        html("small", {}, line.slice(1).map(pointName).join(" ")),
      ];
      return item(parts, () => session.play(move));
    }),
  );
}

function drawMoves(session) {
  const list = byId("moves");
  const { moves, colors } = session.game;
  // Hints take room from the list, which then has to be scrolled anew.
  redraw(list, [moves, colors, session.hints.length], () =>
    moves.map((move, index) => {
      const chip = html("span", { class: `chip ${colors[index]}` });
      const parts = [html("small", {}, `${index + 1}`), chip, pointName(move)];
      const entry = item(parts, () => session.show(index + 1));
      // Keys step through the moves, so Tab need not visit every one.
      entry.firstChild.tabIndex = -1;
      return entry;
    }),
  );
  const current = list.children[session.ply - 1]?.firstChild;
  const previous = list.querySelector("[aria-current]");
  if (current === previous) return;
  previous?.removeAttribute("aria-current");
  current?.setAttribute("aria-current", true);
  list.scrollTop = current ? current.offsetTop + (current.offsetHeight - list.clientHeight) / 2 : 0;
}

function item(parts, onClick) {
  const button = html("button", { class: "quiet" }, ...parts);
  button.addEventListener("click", onClick);
  return html("li", {}, button);
}

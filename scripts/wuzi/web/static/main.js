// Joins the session to the page.

import { Board } from "./board.js";
import { setUpDialogs } from "./dialogs.js";
import { byId, setText } from "./dom.js";
import { pointName, samePoint } from "./game.js";
import { plyAt } from "./graph.js";
import { drawPanel } from "./panel.js";
import { Session } from "./session.js";
import { keep, restore } from "./storage.js";
import { explain, say, setLanguage } from "./text.js";

const NOTICE_MS = 3500;

const session = new Session(restore(), {
  onChange: draw,
  onProblem: (error) => notify(error.lasting ? explain(error) : say("retrying", explain(error))),
});

const board = new Board(byId("board"), {
  onChoose(point) {
    const foul = session.canPlay && forbiddenNow().some((other) => samePoint(other, point));
    notify(foul ? say("forbidden", pointName(point)) : "");
    if (!foul) session.play(point);
  },
  onAim(point, by) {
    if (by === "touch") notify(say("tapAgain", pointName(point)));
    else announce(point);
  },
});

const toggle = (name) => session.configure({ [name]: !session.settings[name] });

const ACTIONS = {
  undo: () => session.undo(),
  hint: () => session.hint(),
  pause: () => toggle("paused"),
  numbers: () => toggle("numbers"),
  flipped: () => toggle("flipped"),
  first: () => session.show(0),
  back: () => session.show(session.ply - 1),
  forward: () => session.show(session.ply + 1),
  last: () => session.show(session.length),
  graph: (event) => session.show(plyAt(byId("graph"), event, session.length)),
  language() {
    const language = session.settings.language === "zh" ? "en" : "zh";
    setLanguage(language);
    session.configure({ language });
  },
};

/** The button that each key presses. */
const KEYS = {
  u: "undo",
  h: "hint",
  n: "new",
  m: "numbers",
  f: "flipped",
  s: "save",
  l: "load",
  "[": "back",
  "]": "forward",
  arrowleft: "back",
  arrowright: "forward",
  home: "first",
  end: "last",
};

function forbiddenNow() {
  const { status } = session;
  return status?.to_move === "black" && !status.outcome ? status.forbidden : [];
}

let announcedPly;

function draw() {
  const { position, settings, status, hints, ply } = session;
  board.draw({
    ...position,
    numbers: settings.numbers,
    flipped: settings.flipped,
    open: session.canPlay,
    winningRow: status?.winning_row ?? [],
    forbidden: forbiddenNow(),
    hints,
  });
  drawPanel(session);
  if (ply && ply !== announcedPly) announce(position.moves.at(-1));
  announcedPly = ply;
  keep(session);
}

/** Tells a screen reader what is on a point. */
function announce(point) {
  const { moves, colors } = session.position;
  const color = colors[moves.findIndex((move) => samePoint(move, point))];
  setText(byId("announcement"), color ? `${pointName(point)} ${say(color)}` : pointName(point));
}

let noticeTimer;

function notify(text) {
  setText(byId("notice"), text);
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => setText(byId("notice"), ""), NOTICE_MS);
}

for (const [id, action] of Object.entries(ACTIONS)) byId(id).addEventListener("click", action);

document.addEventListener("keydown", (event) => {
  const id = KEYS[event.key.toLowerCase()];
  const taken = event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey;
  if (!id || taken || document.querySelector("dialog[open]")) return;
  event.preventDefault();
  byId(id).click();
});

setUpDialogs(session, notify);
setLanguage(session.settings.language);
session.update();

// What each button and key does.

/** @import { Session } from "../session/session.js" */

import { download } from "../dialogs/save.js";
import { mirrored, rotated } from "../game/orientation.js";
import { setLanguage } from "../text/text.js";
import { button } from "./dom.js";

/** The button that each key presses, if it is in sight. @type {Record<string, string>} */
const KEYS = {
  "[": "back",
  "]": "forward",
  arrowleft: "back",
  arrowright: "forward",
  home: "first",
  end: "last",
  delete: "delete",
  "/": "search",
  a: "analyse",
  e: "edit",
  f: "origin",
  g: "games",
  h: "hint",
  l: "load",
  m: "numbers",
  n: "new",
  p: "promote",
  r: "review",
  s: "save",
  u: "undo",
};
/** @type {Record<string, 1 | -1>} */
const BRANCH_KEYS = { arrowup: -1, arrowdown: 1, ",": -1, ".": 1 };

/** By the button's id. @param {Session} session @returns {Record<string, () => void>} */
function actions(session) {
  const { settings, play, opening, ending, study, review, proving, editor, practice } = session;
  /** @param {(orientation: number) => number} way */
  const turn = (way) => Object.assign(session.game, { orientation: way(session.game.orientation) });
  return {
    play: () => session.setView("play"),
    study: () => session.setView("study"),
    puzzles: () => session.showPuzzles(),
    first: () => session.game.go(session.game.root),
    back: () => session.game.go(session.game.cursor.parent),
    forward: () => session.game.go(session.game.cursor.next),
    last: () => session.game.go(session.game.cursor.line().at(-1)),
    numbers: () => session.configure({ numbers: !settings.numbers }),
    origin: () => session.configure({ origin: settings.origin === "top" ? "bottom" : "top" }),
    analyse: () => session.configure({ analysing: !settings.analysing }),
    rates: () => session.configure({ rates: !settings.rates }),
    rotate: () => turn(rotated),
    mirror: () => turn(mirrored),
    language() {
      const language = settings.language === "zh" ? "en" : "zh";
      setLanguage(language);
      session.configure({ language });
    },

    undo: () => play.undo(),
    hint: () => (practice.exercise ?? play).askForHint(),
    pause: () => Object.assign(session.game.terms, { paused: !session.game.terms.paused }),
    "take-over": () => play.takeOver(),
    "play-on": () => play.takeOver(),
    confirm: () => opening.confirm(),
    "restart-opening": () => opening.restart(),
    "abandon-opening": () => opening.abandon(),
    resign: () => ending.resign(),
    draw: () => ending.offerDraw(),
    rematch: () => ending.rematch(),
    "review-game"() {
      session.setView("study");
      session.game.go(session.game.tip);
      review.start();
    },

    learn: () => practice.startLesson(),
    again: () => practice.exercise?.restart(),
    next: () => practice.next(),
    examine: () => practice.study(),
    "new-puzzles": () => practice.setSource(false),
    "own-puzzles": () => practice.setSource(true),

    review: () => (review.progress ? review.stop() : review.start()),
    prove: () => (proving.attempt ? proving.close() : proving.start()),
    retry: () => proving.restart(),
    "save-proof": () => download(JSON.stringify(proving.attempt?.proof), "proof.json"),
    promote: () => study.promote(),
    delete: () => study.remove(),
    revert: () => session.game.revert("undo"),
    redo: () => session.game.revert("redo"),
    label: () =>
      Object.assign(study, { labelText: study.labelText === undefined ? "" : undefined }),

    edit: () => editor.start(),
    clear: () => editor.clear(),
    "cancel-edit": () => editor.close(),
  };
}

/** @param {Session} session */
export function setUpControls(session) {
  for (const [id, action] of Object.entries(actions(session))) {
    button(id).addEventListener("click", () => {
      action();
      session.update();
    });
  }
  document.addEventListener("keydown", (event) => press(session, event));
  ignoreRepeats();
}

/** @param {Session} session @param {KeyboardEvent} event */
function press(session, event) {
  const key = event.key.toLowerCase();
  const isTyped =
    event.target instanceof Element && event.target.matches("input, textarea, select");
  if (isTyped || event.defaultPrevented || event.altKey || document.querySelector("dialog[open]"))
    return;
  const hasControl = event.ctrlKey || event.metaKey;
  const id = hasControl ? { z: event.shiftKey ? "redo" : "revert", y: "redo" }[key] : KEYS[key];
  const step = !hasControl && button("promote").offsetParent && BRANCH_KEYS[key];
  if (step) {
    session.study.switchBranch(step);
    session.update();
  } else if (id && button(id).offsetParent) button(id).click();
  else return;
  event.preventDefault();
}

/** A double click or a held Enter acts once, though its first half puts something else in its way. */
function ignoreRepeats() {
  /** @type {EventTarget | null} */
  let clicked = null;
  /** @param {Event} event */
  const swallow = (event) => {
    event.preventDefault();
    event.stopPropagation();
  };
  /** @param {MouseEvent} event */
  const onClick = (event) => {
    const { target, detail } = event;
    const control =
      target instanceof Element ? (target.closest("button, label") ?? target) : target;
    if (detail > 1 && control !== clicked) swallow(event);
    else clicked = control;
  };
  /** @param {KeyboardEvent} event */
  const onKey = (event) => {
    const isHeld = event.repeat && ["Enter", " ", "Delete"].includes(event.key);
    const isTyped =
      event.target instanceof Element &&
      event.target.matches("textarea, [type=text], [type=search]");
    if (isHeld && !isTyped) swallow(event);
  };
  addEventListener("click", onClick, true);
  addEventListener("keydown", onKey, true);
}

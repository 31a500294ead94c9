// The dialog that starts a game, or changes the terms of this one.

/** @import { Rule } from "wuzi" */
/** @import { Terms } from "../game/game.js" */
/** @import { Session } from "../session/session.js" */

import { Game, newClock } from "../game/game.js";
import { newOpening, OPENING_RULES } from "../game/opening.js";
import { RULES, SIZES } from "../game/points.js";
import { say, sentences } from "../text/text.js";
import { button, byId, offer } from "../view/dom.js";
import { Dialog, focusBoard } from "./dialog.js";

const TIMES_MS = [200, 500, 1000, 2000, 5000];
/** Minutes, and the seconds that each move adds. */
const CLOCKS = ["", "1+1", "3+2", "5+3", "10+5", "20+10", "60+30"];

/** @param {Game} game */
const clockOf = ({ clock }) =>
  clock ? `${clock.startMs / 60_000}+${clock.incrementMs / 1000}` : "";

/** One that is already running on these terms runs on. @param {Game} game @param {string} name */
function setClock(game, name) {
  const [minutes = 0, seconds = 0] = name.split("+").map(Number);
  if (name !== clockOf(game)) game.clock = name ? newClock(60_000 * minutes, 1000 * seconds) : null;
}

/** @param {Session} session */
export function setUpNewGame(session) {
  const dialog = new Dialog("new", fill, submit);
  const [rule, size] = [dialog.select("rule"), dialog.select("size")];
  const [time, opening] = [dialog.select("timeMs"), dialog.select("opening")];
  const clock = dialog.select("clock");
  const level = dialog.find("[name=level]", HTMLInputElement);
  dialog.form.addEventListener("input", describe);

  function fill() {
    const { game } = session;
    offer(rule, RULES, say);
    offer(size, SIZES, (side) => `${side}×${side}`);
    offer(time, TIMES_MS, (ms) => say("seconds", ms / 1000));
    offer(opening, ["", ...Object.keys(OPENING_RULES)], (name) => say("openingRules", name));
    offer(clock, CLOCKS, (name) => (name ? say("clockTimes", ...name.split("+")) : say("noClock")));
    clock.value = clockOf(game);
    dialog.find(`[name=side][value=${game.terms.side}]`, HTMLInputElement).checked = true;
    [rule.value, size.value, opening.value] = [game.rule, `${game.size}`, game.opening?.rule ?? ""];
    [level.value, time.value] = [`${game.terms.level}`, `${game.terms.timeMs}`];
    describe();
  }

  function describe() {
    const { game } = session;
    const isRenju = Boolean(OPENING_RULES[opening.value]);
    rule.disabled = size.disabled = isRenju;
    if (isRenju) [rule.value, size.value] = ["renju", "15"];
    const strength = say("levelNames", Math.floor(level.valueAsNumber / 2.5));
    dialog.find("output", HTMLOutputElement).value = `${level.value} · ${strength}`;
    byId("rule-help").textContent = opening.value
      ? sentences(say("openingHelp", opening.value), say("blackOpens"))
      : say("ruleHelp", rule.value);

    const apply = button("apply");
    const isOtherOpening = opening.value !== "" && opening.value !== game.opening?.rule;
    apply.hidden = game.isEmpty;
    apply.disabled = Number(size.value) !== game.size || isOtherOpening;
    // Enter presses the first button that submits. During a game that must not be Start.
    apply.type = !game.isEmpty && !session.play.isOver ? "submit" : "button";
  }

  button("apply").addEventListener("click", (event) => {
    event.preventDefault();
    submit(button("apply"));
  });

  /** @param {HTMLElement | null} submitter */
  function submit(submitter) {
    const side = /** @type {Terms["side"]} */ (new FormData(dialog.form).get("side"));
    const terms = { side, level: level.valueAsNumber, timeMs: Number(time.value), paused: false };
    const chosenRule = /** @type {Rule} */ (rule.value);
    dialog.close();
    if (submitter === button("apply")) {
      const { game } = session;
      game.terms = terms;
      if (chosenRule !== game.rule) game.edit().setRule(chosenRule);
      if (!opening.value) game.opening = null;
      setClock(game, clock.value);
      session.update();
    } else {
      const game = Object.assign(new Game(Number(size.value), chosenRule), { terms });
      if (opening.value) game.opening = newOpening(opening.value);
      setClock(game, clock.value);
      session.replace(game);
    }
    focusBoard();
  }
}

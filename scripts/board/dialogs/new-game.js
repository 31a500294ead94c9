// The dialog that starts a game, or changes the terms of this one.

/** @import { Rule } from "wuzi" */
/** @import { Terms } from "../game/game.js" */
/** @import { Session } from "../session/session.js" */

import { Game } from "../game/game.js";
import { RULES, SIZES } from "../game/points.js";
import { newOpening, OPENING_RULES } from "../session/opening.js";
import { say } from "../text/text.js";
import { button, byId, offer } from "../view/dom.js";
import { Dialog, focusBoard } from "./dialog.js";

const TIMES_MS = [200, 500, 1000, 2000, 5000];

/** @param {Session} session */
export function setUpNewGame(session) {
  const dialog = new Dialog("new", fill, submit);
  const [rule, size] = [dialog.select("rule"), dialog.select("size")];
  const [time, opening] = [dialog.select("timeMs"), dialog.select("opening")];
  const level = dialog.find("[name=level]", HTMLInputElement);
  dialog.form.addEventListener("input", describe);

  function fill() {
    const { game } = session;
    offer(rule, RULES, say);
    offer(size, SIZES, (side) => `${side}×${side}`);
    offer(time, TIMES_MS, (ms) => say("seconds", ms / 1000));
    offer(opening, ["", ...Object.keys(OPENING_RULES)], (name) => say("openingRules", name));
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
      ? `${say("openingHelp", opening.value)} ${say("blackOpens")}`
      : say("ruleHelp", rule.value);

    const apply = button("apply");
    const isOtherOpening = opening.value !== "" && opening.value !== game.opening?.rule;
    apply.hidden = game.isEmpty;
    apply.disabled = Number(size.value) !== game.size || isOtherOpening;
    // Enter presses the first button that submits. During a game that must not be Start.
    apply.type = !game.isEmpty && game.isOpenAt(game.tip) ? "submit" : "button";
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
      session.update();
    } else {
      const game = Object.assign(new Game(Number(size.value), chosenRule), { terms });
      if (opening.value) game.opening = newOpening(opening.value, side === "black");
      session.replace(game);
    }
    focusBoard();
  }
}

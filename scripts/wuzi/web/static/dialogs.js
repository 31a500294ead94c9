// The dialogs for a new game, saving and loading.

import { ApiError, post } from "./api.js";
import { byId, html } from "./dom.js";
import { RULES, SIZES, newGame } from "./game.js";
import { explain, say } from "./text.js";

const TIMES_MS = [200, 500, 1000, 2000, 5000];

export function setUpDialogs(session, notify) {
  setUpNewGame(session);
  setUpSave(session);
  setUpLoad(session, notify);
}

function setUpNewGame(session) {
  const { form, fields, attempt } = dialog("new", () => {
    const { game, settings } = session;
    offer(fields.rule, RULES, say);
    offer(fields.size, SIZES, (size) => `${size}×${size}`);
    offer(fields.timeMs, TIMES_MS, (ms) => say("seconds", ms / 1000));
    for (const name of ["side", "level", "timeMs"]) fields[name].value = settings[name];
    for (const name of ["rule", "size"]) fields[name].value = game[name];
    describeChoices();
  });

  function describeChoices() {
    const level = Number(fields.level.value);
    fields.levelName.value = `${level} · ${say("levelNames")[Math.floor(level / 2.5)]}`;
    byId("rule-help").textContent = say("ruleHelp")[fields.rule.value];
    byId("apply").hidden = session.length === 0;
    byId("apply").disabled = Number(fields.size.value) !== session.game.size;
  }

  form.addEventListener("input", describeChoices);
  form.addEventListener("submit", ({ submitter }) =>
    attempt(() => {
      const { side, level, timeMs, size, rule } = Object.fromEntries(new FormData(form));
      const old = session.game;
      const continued = { ...old, rule, rates: rule === old.rule ? old.rates : [] };
      const game = submitter === byId("apply") ? continued : newGame(Number(size), rule);
      session.replace(game, { side, level: Number(level), timeMs: Number(timeMs) });
    }),
  );
}

function setUpSave(session) {
  const { form, fields, attempt } = dialog("save", () => {});
  form.addEventListener("submit", () =>
    attempt(async () => {
      const format = fields.format.value;
      const href = URL.createObjectURL(await post("save", { ...session.game, format }));
      const day = new Date().toLocaleDateString("sv"); // Sweden writes 2026-01-31.
      html("a", { href, download: `wuzi-${day}.${format === "pos" ? "txt" : format}` }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
    }),
  );
}

function setUpLoad(session, notify) {
  const { form, fields, attempt } = dialog("load", () => form.reset());
  const load = (record) =>
    attempt(async () => {
      const { several, warnings = [], ...game } = await post("load", record);
      session.replace({ ...newGame(), ...game }, { side: "both" });
      const remarks = several ? [say("several"), ...warnings] : warnings;
      if (remarks.length) notify(remarks.join(" "));
    });
  form.addEventListener("submit", () => load(new Blob([fields.text.value])));
  fields.file.addEventListener("change", async () => {
    if (fields.file.files.length) await load(fields.file.files[0]);
    fields.file.value = ""; // Or choosing the same file again, mended, would be no change.
  });
}

/** Wires a dialog to its button. `attempt` closes it if the action works, and else says why not. */
function dialog(name, onOpen) {
  const element = byId(`${name}-dialog`);
  const form = element.querySelector("form");
  const problem = form.querySelector(".problem");
  let busy = false;
  byId(name).addEventListener("click", () => {
    onOpen();
    problem?.replaceChildren();
    element.showModal();
  });
  form.addEventListener("submit", (event) => event.preventDefault());
  form.querySelector(".cancel").addEventListener("click", () => element.close());

  async function attempt(action) {
    if (busy) return;
    busy = true;
    try {
      await action();
      element.close();
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      problem.textContent = explain(error);
    } finally {
      busy = false;
    }
  }
  return { form, fields: form.elements, attempt };
}

function offer(select, values, name) {
  select.replaceChildren(...values.map((value) => new Option(name(value), value)));
}

// The dialog for a record's players, event and date. Its fields are named after SGF's properties.

/** @import { Session } from "../session/session.js" */

import { Dialog } from "./dialog.js";

/** @param {Session} session */
export function setUpDetails(session) {
  const dialog = new Dialog("details", fill, submit);
  const fields = [...dialog.form.querySelectorAll("input")];

  function fill() {
    for (const field of fields)
      field.defaultValue = session.game.root.properties[field.name]?.[0] ?? "";
    dialog.form.reset();
  }

  function submit() {
    const { game } = session;
    const edited = fields.filter(({ value, defaultValue }) => value !== defaultValue);
    const changes = edited.map(({ name, value }) => [name, [value.trim()].filter(Boolean)]);
    if (changes.length) game.edit().annotate(game.root, Object.fromEntries(changes));
    dialog.close();
    session.update();
  }
}

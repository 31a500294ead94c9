// The form beside the board while a position is set up.

/** @import { Session } from "../session/session.js" */

import { RULES, SIZES } from "../game/points.js";
import { say } from "../text/text.js";
import { find, offer } from "./dom.js";

export class EditorPanel {
  #form = find("#editor", HTMLFormElement);
  /** @type {unknown[]} The draft and the language that the fields were filled for. */
  #filled = [];
  #session;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    this.#form.addEventListener("input", () => {
      const { size, ...chosen } = Object.fromEntries(new FormData(this.#form));
      Object.assign(session.editor.draft ?? {}, chosen, { size: Number(size) });
      session.update();
    });
    this.#form.addEventListener("submit", (event) => {
      event.preventDefault();
      session.editor.finish();
    });
  }

  draw() {
    const { editor, settings } = this.#session;
    const { draft } = editor;
    if (!draft || (draft === this.#filled[0] && settings.language === this.#filled[1])) return;
    this.#filled = [draft, settings.language];
    offer(find("#editor [name=rule]", HTMLSelectElement), RULES, say);
    offer(find("#editor [name=size]", HTMLSelectElement), SIZES, (size) => `${size}×${size}`);
    for (const name of /** @type {const} */ (["tool", "to_move", "rule", "size"])) {
      Object.assign(this.#form.elements.namedItem(name) ?? {}, { value: `${draft[name]}` });
    }
  }
}

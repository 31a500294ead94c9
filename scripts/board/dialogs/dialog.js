// What all dialogs share. Closing one drops whatever it has asked of the engine.

/** @import { Ask } from "../engine/client.js" */

import { asker } from "../engine/client.js";
import { EngineError } from "../engine/error.js";
import { explain } from "../text/text.js";
import { button, find } from "../view/dom.js";

export class Dialog {
  #abort = new AbortController();
  #name;

  /** @param {string} name The id of its button. @param {() => void} onOpen @param {(submitter: HTMLElement | null) => void} onSubmit */
  constructor(name, onOpen, onSubmit) {
    this.#name = name;
    this.element = find(`#${name}-dialog`, HTMLDialogElement);
    this.form = this.find("form", HTMLFormElement);
    button(name).addEventListener("click", () => {
      this.tell("");
      onOpen();
      this.element.showModal();
    });
    this.form.addEventListener("submit", (event) => {
      event.preventDefault();
      onSubmit(event.submitter);
    });
    this.find(".cancel", HTMLElement).addEventListener("click", () => this.close());
    this.element.addEventListener("cancel", () => this.close());
  }

  /** @template {Element} T @param {string} selector @param {new () => T} kind */
  find(selector, kind) {
    return find(`#${this.#name}-dialog ${selector}`, kind);
  }

  /** @param {string} name */
  select(name) {
    return this.find(`[name=${name}]`, HTMLSelectElement);
  }

  /** @param {string} problem */
  tell(problem) {
    this.find(".problem", HTMLElement).textContent = problem;
  }

  close() {
    this.#abort.abort();
    this.element.close();
  }

  /**
   * Runs `work` in place of any before it. If that fails, the dialog says why.
   * @template T @param {(ask: Ask) => Promise<T>} work @returns {Promise<T | undefined>}
   */
  async attempt(work) {
    this.#abort.abort();
    this.#abort = new AbortController();
    const { signal } = this.#abort;
    this.form.ariaBusy = "true";
    try {
      const result = await work(asker({ signal, onDelay: (error) => this.tell(explain(error)) }));
      if (signal.aborted) return undefined;
      this.tell("");
      return result;
    } catch (error) {
      if (signal.aborted) return undefined;
      if (!(error instanceof EngineError)) throw error;
      this.tell(explain(error));
      return undefined;
    } finally {
      if (signal === this.#abort.signal) this.form.ariaBusy = "false";
    }
  }
}

/** The board takes the keys once a game is on it. */
export function focusBoard() {
  find("#board", SVGSVGElement).focus();
}

// A list of moves to choose from, each with its worth. A row lasts while its text changes, so that
// it can be pointed at and clicked during a search.

/** @import { Candidate } from "wuzi" */

import { percent, say } from "../text/text.js";
import { html, newButton, setText } from "./dom.js";

/** @typedef {[move: string, worth: string, more: string]} Texts */

/** @param {{score: string | null, win_rate: number | null}} scored */
export function worth({ score, win_rate }) {
  const [, sign, plies] = /^([+-])M(\d+)$/.exec(score ?? "") ?? [];
  if (sign) return say(sign === "+" ? "winIn" : "lossIn", Math.ceil(Number(plies) / 2));
  return win_rate === null ? "" : percent(win_rate);
}

/** @param {Candidate} candidate @param {(point: string) => string} name @returns {Texts} */
export const describe = (candidate, name) => [
  name(candidate.move),
  worth(candidate),
  candidate.line.slice(1).map(name).join(" "),
];

export class LineList {
  #element;
  #onPick;
  #onPoint;

  /**
   * @param {HTMLElement} element @param {(index: number) => void} onPick
   * @param {(index: number | undefined) => void} onPoint
   */
  constructor(element, onPick, onPoint = () => {}) {
    this.#element = element;
    this.#onPick = onPick;
    this.#onPoint = onPoint;
  }

  /** @param {Texts[]} rows */
  draw(rows) {
    const { children } = this.#element;
    while (children.length > rows.length) this.#element.lastChild?.remove();
    while (children.length < rows.length) this.#element.append(this.#row(children.length));
    for (const [index, texts] of rows.entries()) {
      const cells = children[index]?.querySelectorAll("button > *") ?? [];
      for (const [at, cell] of [...cells].entries()) setText(cell, texts[at] ?? "");
    }
  }

  /** @param {number} index */
  #row(index) {
    const pick = () => {
      this.#onPoint(undefined);
      this.#onPick(index);
    };
    const row = newButton(pick, { class: "quiet" }, html("b"), html("span"), html("small"));
    row.addEventListener(
      "pointermove",
      (event) => event.pointerType === "touch" || this.#onPoint(index),
    );
    row.addEventListener("focus", () => row.matches(":focus-visible") && this.#onPoint(index));
    for (const name of ["pointerleave", "blur"])
      row.addEventListener(name, () => this.#onPoint(undefined));
    return html("li", {}, row);
  }
}

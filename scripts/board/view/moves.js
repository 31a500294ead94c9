// The list of moves: one line in play, and the whole tree in a study. Only the rows in sight exist.

/** @import { Row } from "../game/outline.js" */
/** @import { TreeNode } from "../game/tree.js" */
/** @import { Session } from "../session/session.js" */

import { commentOf, verdictOf } from "../game/annotations.js";
import { outline } from "../game/outline.js";
import { isSame } from "../session/lane.js";
import { say } from "../text/text.js";
import { html, newButton } from "./dom.js";

/** In pixels, as study.css has them. */
const [ROW, MOVE, INDENT] = [28, 78, 14];
const DEEPEST_INDENT = 8;
const SPARE_ROWS = 6;
/** @type {Record<string, string>} */
const SIGNS = { mistake: "?", blunder: "??", missed_win: "✕" };

export class MoveList {
  /** @type {Row[]} */
  #rows = [];
  /** @type {Record<"laidOut" | "followed" | "painted", unknown[]>} What each step last saw. */
  #seen = { laidOut: [], followed: [], painted: [] };
  #sheet = html("div");
  #element;
  #session;

  /** @param {HTMLElement} element @param {Session} session */
  constructor(element, session) {
    this.#element = element;
    this.#session = session;
    element.append(this.#sheet);
    element.addEventListener("scroll", () => this.#paint());
    new ResizeObserver(() => this.draw()).observe(element);
  }

  draw() {
    const { game } = this.#session;
    const { clientWidth, clientHeight } = this.#element;
    const end = game.view === "play" && game.cursor.line().at(-1);
    if (this.#isNew("laidOut", [game, game.edits, end, clientWidth])) this.#layOut(clientWidth);
    if (this.#isNew("followed", [this.#rows, game.cursor, clientHeight]))
      this.#follow(clientHeight);
    this.#paint();
  }

  /** @param {"laidOut" | "followed" | "painted"} step @param {unknown[]} inputs */
  #isNew(step, inputs) {
    const before = this.#seen[step];
    this.#seen[step] = inputs;
    return !isSame(before, inputs);
  }

  /** @param {number} width */
  #layOut(width) {
    const { root, view } = this.#session.game;
    /** An even number keeps each colour in its columns. @param {number} depth */
    const capacity = (depth) => {
      const fit = Math.floor((width - indent(depth)) / MOVE);
      return Math.max(1, view === "play" ? fit & ~1 : fit);
    };
    /** @param {TreeNode} node */
    const childrenOf = ({ children, next }) => (view === "play" && next ? [next] : children);
    this.#rows = outline(root, capacity, childrenOf);
    this.#sheet.style.height = `${this.#rows.length * ROW}px`;
    this.#element.style.setProperty("--columns", `${capacity(0)}`);
    this.#element.classList.toggle("empty", !this.#rows.length);
  }

  /** @param {number} height */
  #follow(height) {
    const { cursor } = this.#session.game;
    const top = ROW * this.#rows.findIndex(({ nodes }) => nodes.includes(cursor));
    const { scrollTop } = this.#element;
    const isInSight = top >= scrollTop && top + ROW <= scrollTop + height;
    if (!isInSight) this.#element.scrollTop = top + (ROW - height) / 2;
  }

  #paint() {
    const { game, settings } = this.#session;
    const { scrollTop, clientHeight } = this.#element;
    const first = Math.max(0, Math.floor(scrollTop / ROW) - SPARE_ROWS);
    const count = Math.ceil(clientHeight / ROW) + 2 * SPARE_ROWS;
    const inputs = [this.#rows, game.cursor, first, count, settings.origin, settings.language];
    if (!this.#isNew("painted", inputs)) return;
    const rows = this.#rows.slice(first, first + count).map(({ depth, opens, nodes }, index) => {
      const kind = depth ? `row variation${opens ? " opens" : ""}` : "row";
      const row = html("div", { class: kind }, ...nodes.map((node) => this.#move(node)));
      Object.assign(row.style, { top: `${(first + index) * ROW}px`, left: `${indent(depth)}px` });
      return row;
    });
    this.#sheet.replaceChildren(...rows);
  }

  /** @param {TreeNode} node */
  #move(node) {
    const { game, name } = this.#session;
    const verdict = verdictOf(node);
    const move = newButton(
      () => this.#session.show(node),
      // Keys step through the moves, so Tab need not visit every one.
      { class: "quiet move", tabindex: -1, "aria-current": node === game.cursor },
      html("small", {}, node.point ? `${node.number}` : ""),
      html("span", { class: `chip ${node.color ?? "both"}` }),
      html(
        "span",
        { class: "name" },
        node.point ? name(node.point) : node.color ? say("pass") : "…",
      ),
    );
    move.classList.toggle("commented", commentOf(node) !== "");
    if (verdict)
      move.append(html("b", { class: verdict, title: say(verdict) }, SIGNS[verdict] ?? ""));
    return move;
  }
}

/** @param {number} depth */
const indent = (depth) => INDENT * Math.min(depth, DEEPEST_INDENT);

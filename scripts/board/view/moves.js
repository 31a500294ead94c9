// The list of moves: one line in play, and the whole tree in a study. Only the rows in sight exist.

/** @import { Row } from "../game/outline.js" */
/** @import { TreeNode } from "../game/tree.js" */
/** @import { Session } from "../session/session.js" */

import { commentOf, verdictOf } from "../game/annotations.js";
import { outline } from "../game/outline.js";
import { isSame } from "../session/lane.js";
import { say } from "../text/text.js";
import { button, html, icon, newButton } from "./dom.js";
import { Folds } from "./folds.js";

/** In pixels, as study.css has them. */
const [MOVE, INDENT] = [78, 14];
const DEEPEST_INDENT = 8;
const SPARE_ROWS = 6;
/** @type {Record<string, string>} */
const SIGNS = { mistake: "?", blunder: "??", missed_win: "✕" };

export class MoveList {
  /** @type {Row[]} */
  #rows = [];
  /** @type {Record<"laidOut" | "followed" | "painted", unknown[]>} What each step last saw. */
  #seen = { laidOut: [], followed: [], painted: [] };
  /** A row's height, which is more for a finger. The button that folds is as wide. */
  #pixels = 0;
  /** @type {Map<TreeNode, HTMLElement>} The moves that are painted. */
  #buttons = new Map();
  #folds = new Folds();
  #sheet = html("div");
  #element;
  #session;

  /** @param {HTMLElement} element @param {Session} session */
  constructor(element, session) {
    this.#element = element;
    this.#session = session;
    element.append(this.#sheet);
    element.addEventListener("scroll", () => this.#paint());
    button("fold-all").addEventListener("click", () => {
      this.#folds.toggleAll();
      this.draw();
    });
    new ResizeObserver(() => this.draw()).observe(element);
  }

  draw() {
    const { game } = this.#session;
    const { clientWidth, clientHeight } = this.#element;
    const end = game.view === "play" && game.cursor.line().at(-1);
    this.#folds.reveal(game.cursor);
    button("fold-all").ariaPressed = `${this.#folds.areAll}`;
    const inputs = [game, game.edits, end, clientWidth, this.#folds.changes];
    if (this.#isNew("laidOut", inputs)) this.#layOut(clientWidth);
    // A branch that is folded stays under the pointer.
    if (
      this.#isNew("followed", [
        game.edits,
        end,
        clientWidth,
        game.cursor,
        clientHeight,
        this.#folds.areAll,
      ])
    )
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
    this.#pixels = Number.parseFloat(getComputedStyle(this.#element).getPropertyValue("--row"));
    /** An even number keeps each colour in its columns. @param {number} depth */
    const capacity = (depth) => {
      const fit = Math.floor((width - indent(depth) - (depth && this.#pixels)) / MOVE);
      return Math.max(1, view === "play" ? fit & ~1 : fit);
    };
    /** @param {TreeNode} node */
    const childrenOf = (node) => {
      if (view === "play") return node.next ? [node.next] : [];
      return this.#folds.has(node) ? [] : node.children;
    };
    this.#rows = outline(root, capacity, childrenOf);
    this.#sheet.style.height = `${this.#rows.length * this.#pixels}px`;
    this.#element.style.setProperty("--columns", `${capacity(0)}`);
    this.#element.classList.toggle("empty", !this.#rows.length);
  }

  /** @param {number} height */
  #follow(height) {
    const { cursor } = this.#session.game;
    const top = this.#pixels * this.#rows.findIndex(({ nodes }) => nodes.includes(cursor));
    const { scrollTop } = this.#element;
    const isInSight = top >= scrollTop && top + this.#pixels <= scrollTop + height;
    if (!isInSight) this.#element.scrollTop = top + (this.#pixels - height) / 2;
  }

  #paint() {
    const { game, settings } = this.#session;
    const { scrollTop, clientHeight } = this.#element;
    const first = Math.max(0, Math.floor(scrollTop / this.#pixels) - SPARE_ROWS);
    const count = Math.ceil(clientHeight / this.#pixels) + 2 * SPARE_ROWS;
    const inputs = [this.#rows, first, count, settings.origin, settings.language];
    if (this.#isNew("painted", inputs)) this.#fill(first, count);
    this.#sheet.querySelector("[aria-current=true]")?.setAttribute("aria-current", "false");
    this.#buttons.get(game.cursor)?.setAttribute("aria-current", "true");
  }

  /** @param {number} first @param {number} count */
  #fill(first, count) {
    this.#buttons.clear();
    const rows = this.#rows.slice(first, first + count).map(({ depth, opens, nodes }, index) => {
      const kind = depth ? `row variation${opens ? " opens" : ""}` : "row";
      const row = html("div", { class: kind }, ...nodes.map((node) => this.#move(node)));
      if (opens && nodes[0]?.children.length) row.prepend(this.#folder(nodes[0]));
      Object.assign(row.style, {
        top: `${(first + index) * this.#pixels}px`,
        left: `${indent(depth)}px`,
      });
      return row;
    });
    this.#sheet.replaceChildren(...rows);
  }

  /** @param {TreeNode} branch */
  #folder(branch) {
    const toggle = () => {
      const { cursor } = this.#session.game;
      this.#folds.toggle(branch);
      this.#session.show(cursor.path().includes(branch) ? branch : cursor);
    };
    const state = { "aria-expanded": !this.#folds.has(branch), "aria-label": say("fold") };
    return newButton(toggle, { class: "quiet fold", tabindex: -1, ...state }, icon("back"));
  }

  /** @param {TreeNode} node */
  #move(node) {
    const { name } = this.#session;
    const verdict = verdictOf(node);
    const move = newButton(
      () => this.#session.show(node),
      // Keys step through the moves, so Tab need not visit every one.
      { class: "quiet move", tabindex: -1, "aria-current": false },
      html("small", {}, node.point ? `${node.number}` : ""),
      html("span", { class: `chip ${node.color ?? "both"}` }),
      html(
        "span",
        { class: "name" },
        node.point ? name(node.point) : node.color ? say("pass") : "…",
      ),
    );
    this.#buttons.set(node, move);
    move.classList.toggle("commented", commentOf(node) !== "");
    if (verdict)
      move.append(html("b", { class: verdict, title: say(verdict) }, SIGNS[verdict] ?? ""));
    return move;
  }
}

/** @param {number} depth */
const indent = (depth) => INDENT * Math.min(depth, DEEPEST_INDENT);

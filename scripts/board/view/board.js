// Draws the board.

/** @import { Aim } from "./aim.js" */
/** @import { Mark, Scene } from "./scene.js" */

import { image, inverse, transposes } from "../game/orientation.js";
import { coordinates, letter, pointAt, pointName, rowNumber } from "../game/points.js";
import { redraw, svg } from "./dom.js";
import { MARGINS, placeOf, RADIUS, SQUARE, sideOf } from "./geometry.js";

const SIGHT = "M-50-28v-22h22M28-50h22v22M50 28v22h-22M-28 50h-22v-22";
const LABEL_GAP = 86;
/** The edge's labels are about this many pixels high, within these bounds in the picture's units. */
const LABEL = { pixels: 13, least: 16, most: 58 };

export class Board {
  #layers = { grid: svg("g"), stones: svg("g"), marks: svg("g"), aim: svg("g") };
  /** @type {Scene | undefined} */
  #scene;
  #element;

  /** @param {SVGSVGElement} element */
  constructor(element) {
    this.#element = element;
    for (const layer of Object.values(this.#layers)) layer.ariaHidden = "true";
    element.append(...Object.values(this.#layers));
    new ResizeObserver(() => this.#scaleLabels()).observe(element);
  }

  /** @param {Scene} scene @param {Aim | undefined} aim */
  draw(scene, aim) {
    const { size, origin, moves, colors, setup, numbers, winningRow, marks, square } = scene;
    const isFresh = moves.length - 1 === this.#scene?.moves.length;
    this.#scene = scene;
    this.#element.classList.toggle("open", scene.isOpen);

    const [layers, frame] = [this.#layers, [size, origin, scene.orientation]];
    redraw(layers.grid, [frame, square], () => this.#grid(scene));
    redraw(layers.stones, [frame, moves, colors, setup, numbers, winningRow], () => [
      ...moves.map((point) =>
        this.#at(point, "", svg("circle", { class: "shadow", cx: 4, cy: 7, r: RADIUS + 8 })),
      ),
      svg("path", {
        class: "winning-line",
        d: winningRow.map((it, at) => (at ? "L" : "M") + this.#place(it)).join(""),
      }),
      ...moves.map((point, index) => this.#stone(scene, point, index, isFresh)),
    ]);
    redraw(layers.marks, [frame, marks], () => marks.map((mark) => this.#mark(mark)));
    redraw(layers.aim, [frame, aim, scene.ghost], () => (aim ? this.#aim(scene, aim) : []));
  }

  /** @param {string} point @param {string} kind @param {Node[]} children */
  #at(point, kind, ...children) {
    const name = this.#scene ? pointName(point, this.#scene.size, this.#scene.origin) : point;
    const transform = `translate(${this.#place(point)})`;
    return svg("g", { class: kind, transform, "data-point": name }, ...children);
  }

  /** @param {string} point */
  #place(point) {
    const { size = 0, orientation = 0 } = this.#scene ?? {};
    return placeOf(image(point, size, orientation));
  }

  #scaleLabels() {
    const units = (LABEL.pixels * sideOf(this.#scene?.size ?? 0)) / this.#element.clientWidth;
    const bounded = Math.max(LABEL.least, Math.min(units, LABEL.most));
    this.#element.style.setProperty("--label", `${bounded}px`);
  }

  /** @param {Scene} scene */
  #grid({ size, origin, orientation, square }) {
    const [end, side, { labelled, plain }] = [(size - 1) * SQUARE, sideOf(size), MARGINS];
    const top = origin === "top" ? labelled : plain;
    this.#element.setAttribute("viewBox", `${-labelled} ${-top} ${side} ${side}`);
    this.#scaleLabels();
    const indexes = [...Array(size).keys()];
    const lines = indexes.map((index) => `M0 ${index * SQUARE}H${end}M${index * SQUARE} 0V${end}`);
    /** @param {number} x @param {number} y @param {string} text */
    const label = (x, y, text = "") => svg("text", { class: "label", x, y }, text);
    /** Points keep their names, so the labels turn with the board. @param {number} at */
    const names = (at) => {
      const [x, y] = coordinates(image(pointAt(at, at), size, inverse(orientation)));
      const pair = [letter(x), `${rowNumber(y, size, origin)}`];
      return transposes(orientation) ? pair.reverse() : pair;
    };
    const lettersY = origin === "top" ? -LABEL_GAP : end + LABEL_GAP;
    const width = square && square < size ? square * SQUARE : 0;
    const corner = (end - width) / 2;
    return [
      svg("rect", { class: "square", x: corner, y: corner, width, height: width, rx: 14 }),
      svg("path", { class: "lines", d: lines.join("") }),
      svg("rect", { class: "frame", width: end, height: end }),
      ...starPoints(size).map((point) => this.#at(point, "star", svg("circle", { r: 9 }))),
      ...indexes.map((x) => label(x * SQUARE, lettersY, names(x)[0])),
      ...indexes.map((y) => label(-LABEL_GAP, y * SQUARE, names(y)[1])),
    ];
  }

  /** @param {Scene} scene @param {string} point @param {number} index @param {boolean} isFresh */
  #stone({ moves, colors, setup, numbers, winningRow }, point, index, isFresh) {
    const isLast = index === moves.length - 1 && index >= setup;
    const isWinning = winningRow.includes(point);
    const parts = [svg("circle", { class: isLast && isFresh ? "body fresh" : "body", r: RADIUS })];
    if (isWinning) parts.push(svg("circle", { class: "ring", r: RADIUS }));
    if (numbers && index >= setup) parts.push(text("number", `${index + 1 - setup}`));
    else if (isLast) parts.push(svg("circle", { class: "dot", r: 12 }));
    const kinds = ["stone", colors[index], isLast && "last", isWinning && "winning"];
    return this.#at(point, kinds.filter(Boolean).join(" "), ...parts);
  }

  /** Its kind's style gives the disc a size and a colour. @param {Mark} mark */
  #mark({ point, kind, label }) {
    const cross = svg("path", { d: "M-17-17 17 17M17-17-17 17" });
    const shape = kind === "forbidden" ? cross : svg("circle", { class: "body", r: RADIUS });
    return this.#at(point, kind, shape, ...(label ? [text("number", label)] : []));
  }

  /** @param {Scene} scene @param {Aim} aim */
  #aim({ ghost }, { point, by, isPlayable }) {
    const parts = isPlayable && ghost ? [this.#mark({ point, kind: `ghost ${ghost}` })] : [];
    if (by !== "mouse") parts.push(this.#at(point, `sight ${by}`, svg("path", { d: SIGHT })));
    return parts;
  }
}

/** @param {string} kind @param {string} words */
function text(kind, words) {
  const squeezed =
    words.length > 2 ? { textLength: 78, lengthAdjust: "spacingAndGlyphs" } : undefined;
  return svg("text", { class: kind, ...squeezed }, words);
}

/** @param {number} size */
function starPoints(size) {
  const near = size < 12 ? 2 : 3;
  const edges = size < 9 ? [] : [near, size - 1 - near];
  const corners = edges.flatMap((y) => edges.map((x) => pointAt(x, y)));
  return size % 2 ? [...corners, pointAt(size >> 1, size >> 1)] : corners;
}

// Draws the board, and turns mouse, touch and keys into a chosen point.

import { redraw, svg } from "./dom.js";
import { columnName, pointName, samePoint } from "./game.js";

const SQUARE = 100;
const MARGIN = 100;
const RADIUS = 46;
// On squares of fewer pixels than this a finger easily misses, so the first tap only aims.
const FINGER_PIXELS = 36;
const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const SIGHT = "M-50-28v-22h22M28-50h22v22M50 28v22h-22M-28 50h-22v-22";

export class Board {
  #layers = { grid: svg("g"), stones: svg("g"), marks: svg("g"), aim: svg("g") };
  #view;
  /** The point aimed at, and with what: "mouse", "touch" or "keyboard". */
  #aim = null;
  #pointerType = "mouse";

  constructor(element, { onChoose, onAim }) {
    Object.assign(this, { element, onChoose, onAim });
    for (const layer of Object.values(this.#layers)) layer.setAttribute("aria-hidden", true);
    element.append(...Object.values(this.#layers));
    element.addEventListener("pointerdown", (event) => (this.#pointerType = event.pointerType));
    element.addEventListener("pointermove", (event) => {
      if (event.pointerType === "mouse") this.#aimAt(this.#pointAt(event), "mouse");
    });
    element.addEventListener("pointerleave", () => this.#aim?.by === "mouse" && this.#aimAt(null));
    element.addEventListener("click", (event) => this.#click(event));
    element.addEventListener("keydown", (event) => this.#key(event));
    element.addEventListener("focus", () => {
      if (element.matches(":focus-visible")) this.#aimAt(this.#keyboardPoint(), "keyboard");
    });
  }

  draw(view) {
    const { size, flipped, moves, colors, numbers, winningRow, forbidden, hints } = view;
    if (size !== this.#view?.size) this.#aim = null;
    const fresh = moves.length === this.#view?.moves.length + 1;
    this.#view = view;
    const side = this.#side();
    this.element.setAttribute("viewBox", `${-MARGIN} ${-MARGIN} ${side} ${side}`);
    this.element.classList.toggle("open", view.open);

    const { grid, stones, marks } = this.#layers;
    redraw(grid, [size, flipped], () => this.#grid());
    redraw(stones, [size, flipped, moves, colors, numbers, winningRow], () => [
      ...moves.map((point) =>
        this.#at(point, "", svg("circle", { class: "shadow", cx: 4, cy: 7, r: RADIUS + 8 })),
      ),
      ...this.#winningLine(),
      ...moves.map((_, index) => this.#stone(index, fresh)),
    ]);
    redraw(marks, [size, flipped, forbidden, hints], () => [
      ...forbidden.map((point) =>
        this.#at(point, "forbidden", svg("path", { d: "M-17-17 17 17M17-17-17 17" })),
      ),
      ...hints.map(({ move, win_rate }, rank) => {
        const label = svg("text", {}, `${Math.round(100 * win_rate)}%`);
        const badge = svg("rect", { x: -43, y: -29, width: 86, height: 58, rx: 16 });
        return this.#at(move, rank ? "hint" : "hint best", badge, label);
      }),
    ]);
    this.#drawAim();
  }

  #side() {
    return (this.#view.size - 1) * SQUARE + 2 * MARGIN;
  }

  /** Turns a row of the game into a row of the picture, or back. */
  #flip(row) {
    return this.#view.flipped ? this.#view.size - 1 - row : row;
  }

  #place([row, col]) {
    return `${col * SQUARE} ${this.#flip(row) * SQUARE}`;
  }

  #at(point, kind, ...children) {
    const place = { transform: `translate(${this.#place(point)})`, "data-point": pointName(point) };
    return svg("g", { class: kind, ...place }, ...children);
  }

  #grid() {
    const { size } = this.#view;
    const end = (size - 1) * SQUARE;
    const indexes = [...Array(size).keys()];
    const lines = indexes.map((index) => `M0 ${index * SQUARE}H${end}M${index * SQUARE} 0V${end}`);
    const label = (x, y, text) => svg("text", { class: "label", x, y }, text);
    return [
      svg("path", { class: "lines", d: lines.join("") }),
      svg("rect", { class: "frame", width: end, height: end }),
      ...starPoints(size).map((point) => this.#at(point, "star", svg("circle", { r: 9 }))),
      ...indexes.map((col) => label(col * SQUARE, -71, columnName(col))),
      ...indexes.map((row) => label(-70, this.#flip(row) * SQUARE, `${row + 1}`)),
    ];
  }

  #stone(index, fresh) {
    const { moves, colors, numbers, winningRow } = this.#view;
    const last = index === moves.length - 1;
    const winning = winningRow.some((point) => samePoint(point, moves[index]));
    const parts = [svg("circle", { class: last && fresh ? "body fresh" : "body", r: RADIUS })];
    if (winning) parts.push(svg("circle", { class: "ring", r: RADIUS }));
    if (numbers) parts.push(svg("text", { class: "number" }, `${index + 1}`));
    else if (last) parts.push(svg("circle", { class: "dot", r: 12 }));
    const kinds = ["stone", colors[index], last && "last", winning && "winning"];
    return this.#at(moves[index], kinds.filter(Boolean).join(" "), ...parts);
  }

  #winningLine() {
    const ends = this.#view.winningRow.map((point) => this.#place(point));
    return ends.length ? [svg("path", { class: "winning-line", d: `M${ends.join("L")}` })] : [];
  }

  #drawAim() {
    const { point, by } = this.#aim ?? {};
    const parts = [];
    if (point && this.#isPlayable(point)) {
      const body = svg("circle", { class: "body", r: RADIUS });
      parts.push(this.#at(point, `ghost ${this.#view.to_move}`, body));
    }
    if (point && by !== "mouse") {
      parts.push(this.#at(point, `sight ${by}`, svg("path", { d: SIGHT })));
    }
    this.#layers.aim.replaceChildren(...parts);
  }

  #isPlayable(point) {
    const { open, moves, forbidden } = this.#view;
    return open && ![...moves, ...forbidden].some((other) => samePoint(other, point));
  }

  #aimAt(point, by) {
    this.#aim = point && { point, by };
    this.#drawAim();
    if (point && by !== "mouse") this.onAim(point, by);
  }

  #pointAt({ clientX, clientY }) {
    const toBoard = this.element.getScreenCTM().inverse();
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(toBoard);
    const point = [this.#flip(Math.round(y / SQUARE)), Math.round(x / SQUARE)];
    return point.every((index) => index >= 0 && index < this.#view.size) ? point : null;
  }

  #click(event) {
    const point = this.#pointAt(event);
    const pixels = (this.element.getBoundingClientRect().width * SQUARE) / this.#side();
    const coarse = this.#pointerType === "touch" && pixels < FINGER_PIXELS;
    if (point && coarse && this.#isPlayable(point) && !samePoint(this.#aim?.point, point)) {
      return this.#aimAt(point, "touch");
    }
    this.#aimAt(null);
    if (point) this.onChoose(point);
  }

  #keyboardPoint() {
    const centre = Math.floor(this.#view.size / 2);
    return this.#aim?.point ?? this.#view.moves.at(-1) ?? [centre, centre];
  }

  #key(event) {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const [row, col] = this.#keyboardPoint();
    if (event.key in STEPS) {
      const [down, right] = STEPS[event.key];
      const within = (index) => Math.max(0, Math.min(index, this.#view.size - 1));
      this.#aimAt([this.#flip(within(this.#flip(row) + down)), within(col + right)], "keyboard");
    } else if (["Enter", " "].includes(event.key)) {
      this.#aimAt([row, col], "keyboard");
      this.onChoose([row, col]);
    } else return;
    event.preventDefault();
  }
}

function starPoints(size) {
  const near = size < 12 ? 2 : 3;
  const edges = size < 9 ? [] : [near, size - 1 - near];
  const corners = edges.flatMap((row) => edges.map((col) => [row, col]));
  return size % 2 ? [...corners, [(size - 1) / 2, (size - 1) / 2]] : corners;
}

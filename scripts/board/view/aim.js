// Turns mouse, touch and keys on the board into a chosen point.

/** @import { Scene } from "./scene.js" */

import { image, inverse } from "../game/orientation.js";
import { coordinates, isOnBoard, pointAt } from "../game/points.js";
import { SQUARE, sideOf } from "./geometry.js";

/** @typedef {{point: string, by: "mouse" | "touch" | "keyboard", isPlayable: boolean}} Aim */

/** On squares of fewer pixels than this a finger easily misses, so the first tap only aims. */
const FINGER_PIXELS = 36;
/** @type {Record<string, [number, number]>} */
const STEPS = { ArrowUp: [0, -1], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowRight: [1, 0] };

export class Aiming {
  /** @type {Omit<Aim, "isPlayable"> | undefined} */
  #aim;
  #scene;
  #pointerType = "";
  #element;
  #listener;

  /**
   * @param {SVGSVGElement} element @param {Scene} scene
   * @param {{onAim: (aim: Aim | undefined) => void, onChoose: (point: string) => void}} listener
   */
  constructor(element, scene, listener) {
    this.#element = element;
    this.#scene = scene;
    this.#listener = listener;
    element.addEventListener("pointerdown", (event) => {
      this.#pointerType = event.pointerType;
    });
    element.addEventListener("pointermove", (event) => {
      if (event.pointerType === "mouse") this.#aimAt(this.#pointAt(event), "mouse");
    });
    element.addEventListener("pointerleave", () => this.#aim?.by === "mouse" && this.#aimAt());
    element.addEventListener("click", (event) => this.#click(event));
    element.addEventListener("keydown", (event) => this.#key(event));
    element.addEventListener("focus", () => {
      if (element.matches(":focus-visible")) this.#aimAt(this.#keyboardPoint(), "keyboard");
    });
    element.addEventListener("blur", () => {
      this.#pointerType = "";
    });
  }

  /** @returns {Aim | undefined} */
  get aim() {
    return this.#aim && { ...this.#aim, isPlayable: this.#isPlayable(this.#aim.point) };
  }

  /** A tap's aim holds for one position, and no aim outlasts its game. @param {Scene} scene */
  see(scene) {
    const before = this.#scene;
    const hasMoved = `${scene.moves}` !== `${before.moves}` && this.#aim?.by === "touch";
    if (hasMoved || scene.game !== before.game || scene.size !== before.size) this.#aim = undefined;
    this.#scene = scene;
  }

  /** @param {string} point */
  #isPlayable(point) {
    const { isOpen, moves, marks } = this.#scene;
    const isForbidden = marks.some((mark) => mark.point === point && mark.kind === "forbidden");
    return isOpen && !moves.includes(point) && !isForbidden;
  }

  /** @param {string} [point] @param {Aim["by"]} by */
  #aimAt(point, by = "mouse") {
    if (by === "mouse" && point === this.#aim?.point && this.#aim?.by === by) return;
    this.#aim = point ? { point, by } : undefined;
    this.#listener.onAim(this.aim);
  }

  /** @param {MouseEvent} event */
  #pointAt({ clientX, clientY }) {
    const toBoard = this.#element.getScreenCTM()?.inverse();
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(toBoard);
    return this.#shownAt(Math.round(x / SQUARE), Math.round(y / SQUARE));
  }

  /** The point in this column and row of the screen. @param {number} x @param {number} y */
  #shownAt(x, y) {
    const [place, { size, orientation }] = [pointAt(x, y), this.#scene];
    return isOnBoard(place, size) ? image(place, size, inverse(orientation)) : undefined;
  }

  /** @param {MouseEvent} event */
  #click(event) {
    const point = this.#pointAt(event);
    const pixels = (this.#element.clientWidth * SQUARE) / sideOf(this.#scene.size);
    const isCoarse = this.#pointerType === "touch" && pixels < FINGER_PIXELS;
    if (point && isCoarse && this.#isPlayable(point) && point !== this.#aim?.point) {
      return this.#aimAt(point, "touch");
    }
    this.#aimAt();
    if (point) this.#listener.onChoose(point);
  }

  #keyboardPoint() {
    const { size, moves } = this.#scene;
    return this.#aim?.point ?? moves.at(-1) ?? pointAt(size >> 1, size >> 1);
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    // A visitor who studies with the mouse wants the arrows for walking the tree.
    const walks = this.#scene.view === "study" && this.#pointerType;
    if (walks || event.altKey || event.ctrlKey || event.metaKey) return;
    const [point, step] = [this.#keyboardPoint(), STEPS[event.key]];
    if (step) {
      const [x, y] = coordinates(image(point, this.#scene.size, this.#scene.orientation));
      this.#aimAt(this.#shownAt(x + step[0], y + step[1]) ?? point, "keyboard");
    } else if (["Enter", " "].includes(event.key)) {
      this.#aimAt(point, "keyboard");
      this.#listener.onChoose(point);
    } else return;
    event.preventDefault();
  }
}

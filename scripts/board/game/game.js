// A game or a study: its tree, the node that is shown, and the terms that it is played on.

/** @import { Color, Rule, Status } from "wuzi" */
/** @import { Draft } from "../session/editor.js" */
/** @import { OpeningState } from "./opening.js" */
/** @import { Result } from "./result.js" */
/** @import { Properties } from "./tree.js" */

import { playersOf } from "./annotations.js";
import { History } from "./history.js";
import { COLORS, other } from "./points.js";
import { positionAt, setsUp } from "./position.js";
import { readResult, writeResult } from "./result.js";
import { TreeNode } from "./tree.js";

/**
 * @typedef {object} Terms
 * @property {Color | "both" | "watch"} side The visitor's, which a swap changes.
 * @property {number} level
 * @property {number} timeMs
 * @property {boolean} paused
 */

/** @typedef {Status | null} Verdict Null for a node that the rules do not let the game reach. */

export const newId = () => Date.now().toString(36) + Math.random().toString(36).slice(2);

/** Each colour has the time that is left to it. @param {number} startMs @param {number} incrementMs */
export const newClock = (startMs, incrementMs) => ({
  startMs,
  incrementMs,
  black: startMs,
  white: startMs,
});

export class Game {
  id = newId();
  /** The file's, or one that the visitor has given it. */
  name = "";
  isLoaded = false;
  /** Counts the changes to the tree. */
  edits = 0;
  /** @type {Set<TreeNode>} The nodes that have changed since it was stored. */
  touched = new Set();
  history = new History();
  /** @type {Terms} */
  terms = { side: "black", level: 5, timeMs: 1000, paused: false };
  /** @type {"play" | "study"} */
  view = "play";
  /** @type {OpeningState | null} */
  opening = null;
  /** @type {ReturnType<typeof newClock> | null} */
  clock = null;
  /** How the board is turned on the screen. */
  orientation = 0;
  /** @type {Draft | null} A position that is being set up. */
  draft = null;
  /** @type {Map<TreeNode, Verdict>} A new map replaces it when the rule changes. */
  verdicts = new Map();

  /** @param {number} size @param {Rule} rule */
  constructor(size = 15, rule = "freestyle", root = new TreeNode()) {
    this.size = size;
    this.rule = rule;
    this.root = root;
    /** The node that is shown. */
    this.cursor = root;
    /** Where the game that is being played stands. */
    this.tip = root;
  }

  get position() {
    return this.positionAt(this.cursor);
  }

  /** Undefined until the engine has judged the position. */
  get status() {
    return this.verdicts.get(this.cursor);
  }

  get isEmpty() {
    return !this.root.children.length && !Object.keys(this.root.properties).length;
  }

  /** The visitor's, in a game against the engine. */
  get color() {
    return COLORS.find((color) => color === this.terms.side);
  }

  /** Whether its main line is a record, which a move in Play must not replace. */
  get isRecord() {
    return this.isLoaded || Boolean(this.resultAt(this.root.end));
  }

  /** Whether its main line is other people's game, to which Play must add nothing. */
  get isAttributed() {
    return this.isLoaded && playersOf(this.root).some(Boolean);
  }

  /**
   * The result of the line that ends here. The root has the main line's, and another line's is at
   * its end.
   * @param {TreeNode} node
   */
  resultAt(node) {
    if (node.children.length || !node.parent) return undefined;
    const { RE } = (node === this.root.end ? this.root : node).properties;
    return readResult(RE?.[0]);
  }

  /** @param {TreeNode} node */
  positionAt(node) {
    return positionAt(node, this.size, this.rule);
  }

  /** False only once it is known. @param {TreeNode} node */
  isOpenAt(node) {
    const status = this.verdicts.get(node);
    return status === undefined || Boolean(status?.can_move);
  }

  /** @param {TreeNode | undefined} node */
  go(node) {
    if (!node) return;
    for (const step of node.path()) if (step.parent) step.parent.chosen = step;
    this.cursor = node;
  }

  /** Starts a step that can be undone. Every change below needs one. @param {unknown} [key] */
  edit(key) {
    this.history.begin(this, key);
    this.edits++;
    return this;
  }

  /** @param {"undo" | "redo"} way */
  revert(way) {
    const { rule } = this;
    this.history.step(this, way);
    this.edits++;
    if (rule !== this.rule) this.#forgetVerdicts();
    this.go(this.cursor);
  }

  /** @param {Rule} rule */
  setRule(rule) {
    this.rule = rule;
    // A result on the board was the old rule's, but a resignation stands.
    this.annotate(this.root, this.isOpenAt(this.root.end) ? { RU: [] } : { RU: [], RE: [] });
    this.#forgetVerdicts();
  }

  /** Gives the main line its result. @param {Result} result */
  conclude(result) {
    this.annotate(this.root, { RE: [writeResult(result)] });
    this.edits++;
  }

  /** Ends the game at its tip. Moves that were studied beyond it become a variation. @param {Result} result */
  endAtTip(result) {
    this.edit();
    if (this.tip.children.length) this.tip = this.#repeat(this.tip);
    this.promote(this.tip);
    this.conclude(result);
    this.go(this.tip);
  }

  /** Where the colours change hands, the visitor's side and the clocks go along. @param {OpeningState | null} next */
  setOpening(next) {
    const { opening, color, clock } = this;
    this.opening = next;
    if (!opening || !next || opening.exchanged === next.exchanged) return;
    if (color) this.terms.side = other(color);
    if (clock) [clock.black, clock.white] = [clock.white, clock.black];
  }

  /** Whether a line ends here that must get no longer. @param {TreeNode} node */
  isClosedAt(node) {
    const isOthers = this.view === "play" && this.isAttributed && node === this.root.end;
    return isOthers || Boolean(this.resultAt(node));
  }

  /** Where moves after `node` go: a closed line's last move is repeated in a variation. @param {TreeNode} node */
  sequel(node) {
    const { parent, color, point } = node;
    if (!parent || !this.isClosedAt(node) || setsUp(node)) return node;
    const repeats = parent.children.filter((it) => it.point === point && it.color === color);
    return repeats.find((it) => !this.isClosedAt(it)) ?? this.#repeat(node);
  }

  /** Adds those of the moves that the tree lacks. @param {TreeNode} start @param {string[]} points */
  addLine(start, points) {
    let [node, color] = [this.sequel(start), this.positionAt(start).to_move];
    return points.map((point) => {
      let child = node.children.find((it) => it.point === point && it.color === color);
      if (!child) {
        child = new TreeNode(node, { color, point });
        this.#setChildren(node, [...node.children, child]);
      }
      [node, color] = [child, other(color)];
      return child;
    });
  }

  /**
   * Turns `ours`, which are children of `parent`, into copies of `theirs`. Nodes that are in both stay.
   * @param {TreeNode} parent @param {readonly TreeNode[]} ours @param {readonly TreeNode[]} theirs
   */
  graft(parent, ours, theirs) {
    const waiting = [{ parent, ours, theirs }];
    for (const { parent, ours, theirs } of waiting) {
      const spare = new Set(ours);
      for (const twin of theirs) {
        let child = [...spare].find((it) => it.point === twin.point && it.color === twin.color);
        if (!child) {
          child = new TreeNode(parent, twin);
          this.#setChildren(parent, [...parent.children, child]);
        }
        spare.delete(child);
        waiting.push({ parent: child, ours: child.children, theirs: twin.children });
      }
      for (const child of spare) this.remove(child);
    }
  }

  /** Makes the way to `node` the main line. @param {TreeNode} node */
  promote(node) {
    for (const step of node.path()) {
      const { parent } = step;
      if (!parent || parent.children[0] === step) continue;
      this.#rearrange(parent, [step, ...parent.children.filter((child) => child !== step)]);
    }
  }

  /** @param {TreeNode} node */
  remove(node) {
    const { parent } = node;
    if (!parent) return;
    this.#rearrange(
      parent,
      parent.children.filter((child) => child !== node),
    );
    if (this.cursor.path().includes(node)) this.cursor = parent;
    if (this.tip.path().includes(node)) this.setTip(parent);
  }

  /** Puts a deleted node back among its parent's children. @param {TreeNode} node @param {number} index */
  restore(node, index) {
    const { parent } = node;
    if (parent) this.#rearrange(parent, parent.children.toSpliced(index, 0, node));
  }

  /** Has the game go on from `node`. An opening rule ends unless its stones stay. @param {TreeNode} node */
  setTip(node) {
    const { stones = 0, isOver } = this.opening ?? {};
    const kept = this.tip.path().findLast(({ number }) => number <= stones);
    if (isOver ? !node.path().includes(kept ?? node) : node !== this.tip) this.opening = null;
    this.tip = node;
  }

  /** A property that is given no values goes. @param {TreeNode} node @param {Properties} changes */
  annotate(node, changes) {
    this.#touch(node);
    const merged = Object.entries({ ...node.properties, ...changes });
    node.properties = Object.fromEntries(merged.filter(([, values]) => values.length));
  }

  /** Adds the same move again, as a variation. @param {TreeNode} node */
  #repeat({ parent = this.root, color, point }) {
    const repeat = new TreeNode(parent, { color, point });
    this.#setChildren(parent, [...parent.children, repeat]);
    return repeat;
  }

  /** @param {TreeNode} node @param {TreeNode[]} children */
  #setChildren(node, children) {
    this.#touch(node);
    node.children = children;
  }

  /** If the main line changes, each result stays with its own line. @param {TreeNode} node @param {TreeNode[]} children */
  #rearrange(node, children) {
    const { root } = this;
    const before = root.end;
    this.#setChildren(node, children);
    const after = root.end;
    if (before === after) return;
    const [leaving, coming] = [root.properties.RE, after === root ? [] : after.properties.RE];
    if (leaving && before !== root) this.annotate(before, { RE: leaving });
    if (coming) this.annotate(after, { RE: [] });
    if (leaving || coming) this.annotate(root, { RE: coming ?? [] });
  }

  /** @param {TreeNode} node */
  #touch(node) {
    this.history.note(node);
    this.touched.add(node);
  }

  #forgetVerdicts() {
    this.verdicts = new Map();
    for (const node of this.root.subtree()) node.rating = undefined;
  }
}

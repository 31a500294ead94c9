// A game or a study: its tree, the node that is shown, and the terms that it is played on.

/** @import { Color, Rule, Status } from "wuzi" */
/** @import { OpeningState } from "../session/opening.js" */
/** @import { Properties } from "./tree.js" */

import { History } from "./history.js";
import { other } from "./points.js";
import { positionAt } from "./position.js";
import { TreeNode } from "./tree.js";

/**
 * @typedef {object} Terms
 * @property {Color | "both" | "watch"} side The visitor's.
 * @property {number} level
 * @property {number} timeMs
 * @property {boolean} paused
 */

/** @typedef {Status | null} Verdict Null for a node that the rules do not let the game reach. */

export const newId = () => Date.now().toString(36) + Math.random().toString(36).slice(2);

export class Game {
  id = newId();
  /** The stored copy that this one grew from. */
  revision = 0;
  /** Counts the changes to the tree. */
  edits = 0;
  history = new History();
  /** @type {Terms} */
  terms = { side: "black", level: 5, timeMs: 1000, paused: false };
  /** @type {"play" | "study"} */
  view = "play";
  /** @type {OpeningState | null} */
  opening = null;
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
    this.annotate(this.root, { RE: [], RU: [] });
    this.#forgetVerdicts();
  }

  /** Adds those of the moves that the tree lacks. @param {TreeNode} start @param {string[]} points */
  addLine(start, points) {
    let [node, color] = [start, this.positionAt(start).to_move];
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
      this.#setChildren(parent, [step, ...parent.children.filter((child) => child !== step)]);
    }
  }

  /** @param {TreeNode} node */
  remove(node) {
    const { parent } = node;
    if (!parent) return;
    this.#setChildren(
      parent,
      parent.children.filter((child) => child !== node),
    );
    if (this.cursor.path().includes(node)) this.cursor = parent;
    if (this.tip.path().includes(node)) this.setTip(parent);
  }

  /** Has the game go on from `node`. An opening rule ends unless its stones stay. @param {TreeNode} node */
  setTip(node) {
    const kept = this.tip
      .path()
      .findLast(({ number }) => number <= (this.opening?.end ?? Infinity));
    const isKept =
      this.opening?.end === undefined ? node === this.tip : node.path().includes(kept ?? node);
    if (!isKept) this.opening = null;
    this.tip = node;
  }

  /** A property that is given no values goes. @param {TreeNode} node @param {Properties} changes */
  annotate(node, changes) {
    this.history.note(node);
    const merged = Object.entries({ ...node.properties, ...changes });
    node.properties = Object.fromEntries(merged.filter(([, values]) => values.length));
  }

  /** @param {TreeNode} node @param {TreeNode[]} children */
  #setChildren(node, children) {
    this.history.note(node);
    node.children = children;
  }

  #forgetVerdicts() {
    this.verdicts = new Map();
    for (const node of this.root.subtree()) node.rating = undefined;
  }
}

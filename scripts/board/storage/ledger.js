// What has changed in a tree since it was stored whole. An edit to a large tree is thus a small write.

/** @import { Color, RecordNode } from "wuzi" */
/** @import { Finding } from "../game/annotations.js" */
/** @import { Properties } from "../game/tree.js" */

import { newId } from "../game/game.js";
import { fromNodes, toNodes } from "../game/record.js";
import { TreeNode } from "../game/tree.js";

/** @typedef {RecordNode & {finding?: Finding}} StoredNode */

/**
 * @typedef {object} Change A node as it now is.
 * @property {number} index Its place in the stored tree, or for a new node a number beyond those.
 * @property {Color} [color]
 * @property {string} [point]
 * @property {Properties} properties
 * @property {Finding} [finding]
 * @property {number[]} children
 */

/** With more changes than this, the tree is stored whole again. */
const MOST_CHANGES = 1000;

export class Ledger {
  /** Names this copy of the game, of which each tab has its own. */
  writer = newId();
  /** The stored copy that this one grew from. */
  revision = 0;
  /** Names the whole tree that the changes are to. */
  base = "";
  /** @type {string | undefined} The last such tree that is known to be stored. */
  storedBase;
  /** @type {Map<TreeNode, number>} */
  #indexes = new Map();
  /** @type {Map<number, Change>} */
  #changes = new Map();
  #nextIndex = 0;

  get isLong() {
    return this.#changes.size > MOST_CHANGES;
  }

  /** Returns the root. @param {StoredNode[]} tree @param {Change[]} changes */
  read(tree, changes) {
    const nodes = fromNodes(tree);
    this.#changes = new Map(changes.map((change) => [change.index, change]));
    const waiting = changes.filter(({ index }) => index < tree.length);
    for (const { index, properties, finding, children } of waiting) {
      const parent = nodes[index];
      /** @param {number} index */
      const child = (index) => {
        const change = this.#changes.get(index);
        if (change && !nodes[index]) waiting.push(change);
        nodes[index] ??= new TreeNode(parent, change);
        return nodes[index];
      };
      Object.assign(parent ?? {}, { properties, finding, children: children.map(child) });
    }
    this.#number(nodes);
    this.#nextIndex = Math.max(nodes.length, ...changes.map(({ index }) => index + 1));
    return nodes[0] ?? new TreeNode();
  }

  /** Starts anew from the tree as it is. @param {TreeNode} root @returns {StoredNode[]} */
  whole(root) {
    const nodes = root.subtree();
    this.#number(nodes);
    [this.base, this.#changes, this.#nextIndex] = [newId(), new Map(), nodes.length];
    return toNodes(nodes).map((written, index) => {
      const finding = nodes[index]?.finding;
      return finding ? { ...written, finding } : written;
    });
  }

  /** All changes, once it has taken those nodes out of the set. @param {Set<TreeNode>} touched */
  changes(touched) {
    /** @param {TreeNode} node */
    const indexOf = (node) => {
      const index = this.#indexes.get(node) ?? this.#nextIndex++;
      if (!this.#indexes.has(node)) touched.add(node);
      this.#indexes.set(node, index);
      return index;
    };
    for (const node of touched) {
      const { color, point, properties, finding } = node;
      const [index, children] = [indexOf(node), node.children.map(indexOf)];
      this.#changes.set(index, { index, color, point, properties, finding, children });
    }
    touched.clear();
    return [...this.#changes.values()];
  }

  /** @param {TreeNode[]} nodes It may have gaps. */
  #number(nodes) {
    this.#indexes = new Map();
    nodes.forEach((node, index) => {
      this.#indexes.set(node, index);
    });
  }
}

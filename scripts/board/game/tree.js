// A game's variations. Nothing here recurses, since a line may be very long.

/** @import { Color } from "wuzi" */
/** @import { Finding } from "./annotations.js" */
/** @import { Rating } from "./rates.js" */

/** @typedef {Readonly<Record<string, string[]>>} Properties SGF's, each with its values. */
/** @typedef {(node: TreeNode) => readonly TreeNode[]} Children Those that a walk goes on to. */

/** `children` and `properties` are replaced, never changed, so that an edit is easy to undo. */
export class TreeNode {
  /** @type {readonly TreeNode[]} The first continues the main line. */
  children = [];
  /** @type {TreeNode | undefined} The child that was last visited. */
  chosen;
  /** @type {Rating | undefined} */
  rating;
  /** The stones played up to here. */
  number = 0;

  /**
   * @param {TreeNode | undefined} parent
   * @param {{color?: Color, point?: string, properties?: Properties, finding?: Finding}} move A pass has no point.
   */
  constructor(parent = undefined, { color, point, properties = {}, finding } = {}) {
    this.parent = parent;
    this.color = color;
    this.point = point;
    this.properties = properties;
    this.finding = finding;
    this.number = (parent?.number ?? 0) + (point ? 1 : 0);
  }

  /** @returns {TreeNode | undefined} Where a step forward leads. */
  get next() {
    return this.children.find((child) => child === this.chosen) ?? this.children[0];
  }

  /** Where its own line ends. For a root, that is the main line. */
  get end() {
    /** @type {TreeNode} */
    let node = this;
    while (node.children[0]) node = node.children[0];
    return node;
  }

  get isOnMainLine() {
    return this.path().every((node) => (node.parent?.children[0] ?? node) === node);
  }

  /** False once it has been deleted. */
  get isInTree() {
    return this.path().every((node) => node.parent?.children.includes(node) ?? true);
  }

  /** The nodes from the root to this one. */
  path() {
    /** @type {TreeNode[]} */
    const nodes = [this];
    for (let node = this.parent; node; node = node.parent) nodes.push(node);
    return nodes.reverse();
  }

  /** The path to this node, and on to the end. */
  line() {
    const nodes = this.path();
    for (let node = this.next; node; node = node.next) nodes.push(node);
    return nodes;
  }

  /** This node and all after it, each before its children. @param {Children} childrenOf */
  subtree(childrenOf = ({ children }) => children) {
    const nodes = [];
    /** @type {TreeNode[]} */
    const waiting = [this];
    for (let node = waiting.pop(); node; node = waiting.pop()) {
      nodes.push(node);
      for (const child of childrenOf(node).toReversed()) waiting.push(child);
    }
    return nodes;
  }
}

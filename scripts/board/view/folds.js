// Which variations the list of moves shows by their first move alone.

/** @import { TreeNode } from "../game/tree.js" */

export class Folds {
  /** Whether a variation is folded unless the visitor has opened it. */
  areAll = false;
  changes = 0;
  /** @type {WeakSet<TreeNode>} */
  #exceptions = new WeakSet();

  /** @param {TreeNode} node */
  has(node) {
    const isVariation = (node.parent?.children[0] ?? node) !== node;
    return isVariation && this.areAll !== this.#exceptions.has(node);
  }

  /** @param {TreeNode} node */
  toggle(node) {
    if (!this.#exceptions.delete(node)) this.#exceptions.add(node);
    this.changes++;
  }

  toggleAll() {
    [this.areAll, this.#exceptions] = [!this.areAll, new WeakSet()];
    this.changes++;
  }

  /** Opens the variations that hide a node. @param {TreeNode} node */
  reveal(node) {
    for (let above = node.parent; above; above = above.parent)
      if (this.has(above)) this.toggle(above);
  }
}

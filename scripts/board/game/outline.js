// A tree as rows of moves. A variation is indented, just below the move that it replaces.

/** @import { TreeNode } from "./tree.js" */

/** @typedef {{depth: number, opens: boolean, nodes: TreeNode[]}} Row */

/**
 * @param {TreeNode} root
 * @param {(depth: number) => number} capacity The moves that fit in a row.
 * @param {(node: TreeNode) => readonly TreeNode[]} childrenOf
 */
export function outline(root, capacity, childrenOf) {
  /** @type {Row[]} */
  const rows = [];
  // Each entry starts a row. The first of `moves` goes there, and any others are its variations.
  const waiting = [{ depth: 0, opens: false, moves: childrenOf(root) }];
  for (let entry = waiting.pop(); entry; entry = waiting.pop()) {
    let { depth, opens, moves } = entry;
    /** @type {TreeNode[]} */
    const nodes = [];
    let variations = moves.slice(0, 0);
    while (moves[0] && !variations.length && nodes.length < capacity(depth)) {
      nodes.push(moves[0]);
      variations = moves.slice(1);
      moves = childrenOf(moves[0]);
    }
    if (nodes.length) rows.push({ depth, opens, nodes });
    if (moves.length) waiting.push({ depth, opens: false, moves });
    for (const move of variations.toReversed()) {
      waiting.push({ depth: depth + 1, opens: true, moves: [move] });
    }
  }
  return rows;
}

// Finding a position in a tree, whatever the order of its moves and whichever way it faces.

/** @import { Position } from "./position.js" */
/** @import { TreeNode } from "./tree.js" */

import { image, ORIENTATIONS } from "./orientation.js";
import { positionAt, stonesOf } from "./position.js";

/**
 * Each node that has the position, with the orientation that takes the position there.
 * @param {TreeNode} root @param {Position} position
 */
export function* transpositions(root, { size, rule, moves, colors, to_move }) {
  for (const orientation of ORIENTATIONS) {
    const stones = stonesOf({ moves: moves.map((it) => image(it, size, orientation)), colors });
    /** Only lines that keep to these stones are walked, so a large tree costs little. @param {TreeNode} node */
    const fitting = ({ children }) =>
      children.filter(({ point, color }) => !point || stones.get(point) === color);
    for (const node of root.subtree(fitting)) {
      const found = positionAt(node, size, rule);
      if (found.moves.length !== stones.size || found.to_move !== to_move) continue;
      const fits = found.moves.every((point, at) => stones.get(point) === found.colors[at]);
      if (fits) yield { node, orientation };
    }
  }
}

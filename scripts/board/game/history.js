// Undo and redo for every change to a game.

/** @import { Game } from "./game.js" */
/** @import { TreeNode } from "./tree.js" */

/**
 * @typedef {object} Step How things stood on the other side of one edit.
 * @property {unknown} key
 * @property {Pick<Game, "cursor" | "tip" | "rule" | "opening">} state
 * @property {Map<TreeNode, Pick<TreeNode, "children" | "properties" | "finding">>} nodes
 */

/** @param {Game} game */
const stateOf = ({ cursor, tip, rule, opening }) => ({ cursor, tip, rule, opening });

/** @param {TreeNode} node */
const contentOf = ({ children, properties, finding }) => ({ children, properties, finding });

export class History {
  /** @type {{undo: Step[], redo: Step[]}} */
  #steps = { undo: [], redo: [] };

  /** Edits in a row with one `key` make one step. @param {Game} game @param {unknown} key */
  begin(game, key) {
    const { undo } = this.#steps;
    this.#steps.redo = [];
    if (key && undo.at(-1)?.key === key) return;
    undo.push({ key, state: stateOf(game), nodes: new Map() });
  }

  /** Is told of a node just before it changes. @param {TreeNode} node */
  note(node) {
    const nodes = this.#steps.undo.at(-1)?.nodes;
    if (!nodes?.has(node)) nodes?.set(node, contentOf(node));
  }

  /** @param {"undo" | "redo"} way */
  can(way) {
    return this.#steps[way].length > 0;
  }

  /** @param {Game} game @param {"undo" | "redo"} way */
  step(game, way) {
    const step = this.#steps[way].pop();
    if (!step) return;
    const nodes = new Map([...step.nodes.keys()].map((node) => [node, contentOf(node)]));
    this.#steps[way === "undo" ? "redo" : "undo"].push({ key: null, state: stateOf(game), nodes });
    for (const [node, content] of step.nodes) game.touched.add(Object.assign(node, content));
    game.setOpening(step.state.opening);
    Object.assign(game, step.state);
  }
}

// A game as the page keeps it. Points are [row, col]. The rules are the engine's business.

export const RULES = ["freestyle", "standard", "renju", "caro", "caro-exact"];
export const SIZES = Array.from({ length: 18 }, (_, index) => index + 5);

export const samePoint = (a, b) => a?.[0] === b[0] && a?.[1] === b[1];
export const columnName = (col) => String.fromCharCode(97 + col);
export const pointName = ([row, col]) => columnName(col) + (row + 1);

/**
 * `comments` has an entry for each move, and `rates` has Black's win rate after 0, 1, 2… moves.
 * `setup` counts the first stones that a loaded puzzle placed rather than played.
 */
export function newGame(size = 15, rule = "freestyle") {
  const record = { black: null, white: null, result: null, summary: null, comments: [], setup: 0 };
  return { size, rule, moves: [], colors: [], to_move: "black", ...record, rates: [] };
}

/** The position after `ply` moves, as the server takes it. */
export function positionAt({ size, rule, moves, colors, to_move }, ply) {
  const played = { moves: moves.slice(0, ply), colors: colors.slice(0, ply) };
  return { size, rule, ...played, to_move: colors[ply] ?? to_move };
}

/** The game without the moves after `ply`. */
export function cutAt(game, ply) {
  const kept = { comments: game.comments.slice(0, ply), rates: game.rates.slice(0, ply + 1) };
  return { ...game, ...positionAt(game, ply), ...kept, setup: Math.min(game.setup, ply), result: null };
}

/** The game with one more move: the last one in the server's `status`. */
export function extended(game, status) {
  const colors = [...game.colors, game.to_move];
  return { ...game, moves: status.moves, colors, to_move: status.to_move, result: null };
}

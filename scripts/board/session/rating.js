// Short searches that fill in the graph while the engine has nothing else to do.

/** @import { TreeNode } from "../game/tree.js" */
/** @import { Task } from "./lane.js" */
/** @import { Session } from "./session.js" */

import { backedUp, blacksRate, rate } from "../game/rates.js";
import { endingOf } from "../game/result.js";

const GLANCE_MS = 150;
/** Both ends of a larger step in the graph get a longer search, which often levels it. */
const JUMP = 0.15;
const CHECK_MS = 1000;
/** The length of search that a result on the board counts as. */
const CERTAIN_MS = 1e9;

/** @param {Session} session @returns {Task | undefined} */
export function rating(session) {
  const { game } = session;
  const line = game.cursor.line();
  if (game.isEmpty || session.opening.state || session.hidesRates) return undefined;
  const unrated = line.findLast((node) => !node.rating);
  if (unrated) return search(session, unrated, GLANCE_MS);

  const rates = backedUp(line);
  /** @param {number} ply */
  const jumpsAfter = (ply) => Math.abs((rates[ply] ?? NaN) - (rates[ply + 1] ?? NaN)) > JUMP;
  const doubtful = line.findLast(
    ({ rating }, ply) => rating && rating.ms < CHECK_MS && (jumpsAfter(ply - 1) || jumpsAfter(ply)),
  );
  return doubtful && search(session, doubtful, CHECK_MS);
}

/** @param {Session} session @param {TreeNode} node @param {number} ms @returns {Task} */
function search(session, node, ms) {
  const { game } = session;
  const { verdicts } = game;
  return {
    key: [verdicts, node, ms],
    isQuiet: true,
    run: async (ask) => {
      const status = await session.judge(node);
      if (game.verdicts !== verdicts) return;
      if (!status?.can_move) {
        const winner = status && endingOf(status).winner;
        return rate(node, {
          rate: status && (winner ? blacksRate(1, winner) : 0.5),
          ms: CERTAIN_MS,
        });
      }
      const { lines } = await ask("analyze", { ...game.positionAt(node), top: 1, time_ms: ms });
      for (const { move, win_rate } of lines) {
        rate(node, { rate: blacksRate(win_rate, status.to_move), ms, best: move });
      }
    },
  };
}

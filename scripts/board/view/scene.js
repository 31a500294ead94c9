// What the board shows of a session.

/** @import { Color, Origin, Status } from "wuzi" */
/** @import { Game } from "../game/game.js" */
/** @import { Position } from "../game/position.js" */
/** @import { Exercise } from "../session/exercise.js" */
/** @import { Session } from "../session/session.js" */

import { labelsOf } from "../game/annotations.js";
import { letter, other } from "../game/points.js";
import { after, stonesOf } from "../game/position.js";
import { TreeNode } from "../game/tree.js";
import { hundredths } from "../text/text.js";

/** @typedef {{point: string, kind: string, label?: string}} Mark `kind` is its classes in board.css. */

/**
 * @typedef {object} Sights
 * @property {Game} game
 * @property {Session["view"]} view
 * @property {Origin} origin
 * @property {number} orientation
 * @property {boolean} numbers
 * @property {boolean} isOpen A click on an empty point does something.
 * @property {Color | undefined} ghost The stone that such a click would place.
 * @property {number} [square] The side of the central square that it must be in.
 * @property {string[]} winningRow
 * @property {Mark[]} marks
 */

/** @typedef {Position & Sights} Scene */

/** A proof that lists more defences than this says nothing by marking them. */
const MOST_DEFENCES = 24;

/** @param {Session} session @returns {Scene} */
export function sceneOf(session) {
  const { game, view, settings, editor, opening, study, practice } = session;
  const plain = {
    game,
    view,
    origin: settings.origin,
    orientation: practice.mode === "puzzles" ? 0 : game.orientation,
    numbers: settings.numbers,
    isOpen: session.takesMoves,
  };
  /** @param {Position} position @param {Status | null | undefined} status @param {Mark[]} marks */
  const judged = (position, status, marks) => {
    const forbidden = status?.to_move === "black" && !status.outcome ? status.forbidden : [];
    return {
      ...position,
      ...plain,
      ghost: study.labelText === undefined ? position.to_move : undefined,
      winningRow: status?.winning_row ?? [],
      marks: [...forbidden.map((point) => ({ point, kind: "forbidden" })), ...marks],
    };
  };
  if (view === "practice") {
    const { exercise } = practice;
    if (!exercise) return judged(game.positionAt(new TreeNode()), null, []);
    return judged(exercise.position, exercise.attempt.status, exerciseMarks(exercise));
  }
  if (editor.draft && editor.position) {
    const ghost = editor.draft.tool === "erase" ? undefined : editor.draft.tool;
    return { ...judged(editor.position, null, []), ghost };
  }
  const { position, status } = game;
  if (view === "study") return judged(position, status, studyMarks(session, position));
  const shown = after(position, opening.choice?.action === "place" ? opening.points : []);
  const marks = [...openingMarks(session, shown), ...badges(session.play.hint?.lines ?? [])];
  return { ...judged(shown, status, marks), square: opening.square };
}

/** @param {{move: string, win_rate: number}[]} lines @returns {Mark[]} */
const badges = (lines) =>
  lines.map(({ move, win_rate }, rank) => ({
    point: move,
    kind: rank ? "hint" : "hint best",
    label: `${hundredths(win_rate)}`,
  }));

/** @param {Exercise} exercise @returns {Mark[]} */
function exerciseMarks({ problem, attempt }) {
  const [played, hinted] = [problem.mistake?.point, attempt.hint?.line?.move];
  return [
    ...(played && !attempt.moves.length ? [{ point: played, kind: "fault", label: "?" }] : []),
    ...(hinted ? [{ point: hinted, kind: "hint best" }] : []),
  ];
}

/** @param {Session} session @param {Position} shown @returns {Mark[]} */
function openingMarks({ game, opening }, { moves }) {
  if (!opening.state || game.cursor !== game.tip) return [];
  const { twins, choice, points, state } = opening;
  const offers = choice?.action === "offer" ? points : state.offers;
  const { place = [], offer = [], keep } = opening.known.hint?.turn ?? {};
  const stones = place.filter((point) => !moves.includes(point));
  return [
    ...offers.map((point, at) => ({
      point,
      kind: twins.includes(point) ? "offer black twin" : "offer black",
      label: letter(at).toUpperCase(),
    })),
    ...stones.map((point, at) => ({ point, kind: "hint best", label: `${moves.length + at + 1}` })),
    ...(keep ? [keep] : offer.filter((point) => !offers.includes(point))).map((point) => ({
      point,
      kind: "hint best",
    })),
  ];
}

/** @param {Session} session @param {Position} position @returns {Mark[]} */
function studyMarks({ game, analysis, proving }, position) {
  const { to_move } = position;
  if (analysis.preview.length) {
    return analysis.preview.map((point, at) => ({
      point,
      kind: `preview ${at % 2 ? other(to_move) : to_move}`,
      label: `${at + 1}`,
    }));
  }
  const stones = stonesOf(position);
  const { step, awaitsDefence } = proving.place ?? {};
  const listed = awaitsDefence ? Object.keys(step?.replies ?? {}) : [];
  const defences = listed.length > MOST_DEFENCES ? [] : listed.filter((it) => !stones.has(it));
  const { children } = game.cursor;
  return [
    ...(children.length > 1 ? children : []).flatMap(({ point, color }) =>
      point ? [{ point, kind: `branch ${color}` }] : [],
    ),
    ...defences.map((point) => ({ point, kind: "defence" })),
    ...[...labelsOf(game.cursor)].map(([point, label]) => ({
      point,
      kind: `tag ${stones.get(point) ?? "bare"}`,
      label,
    })),
    ...badges(step?.move && !awaitsDefence ? [{ move: step.move, win_rate: 1 }] : analysis.lines),
  ];
}

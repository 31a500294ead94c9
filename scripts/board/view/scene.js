// What the board shows of a session.

/** @import { Color, Origin } from "wuzi" */
/** @import { Game } from "../game/game.js" */
/** @import { Position } from "../game/position.js" */
/** @import { Session } from "../session/session.js" */

import { labelsOf } from "../game/annotations.js";
import { letter, other } from "../game/points.js";
import { after, stonesOf } from "../game/position.js";
import { hundredths } from "../text/text.js";

/** @typedef {{point: string, kind: string, label?: string}} Mark `kind` is its classes in board.css. */

/**
 * @typedef {object} Sights
 * @property {Game} game
 * @property {Origin} origin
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
  const { game, settings, editor, opening, study } = session;
  const plain = {
    game,
    origin: settings.origin,
    numbers: settings.numbers,
    isOpen: session.takesMoves,
  };
  if (editor.draft && editor.position) {
    const ghost = editor.draft.tool === "erase" ? undefined : editor.draft.tool;
    return { ...editor.position, ...plain, ghost, winningRow: [], marks: [] };
  }
  const isPlaying = game.view === "play";
  const choice = isPlaying ? opening.choice : undefined;
  const position = after(game.position, choice?.action === "place" ? opening.points : []);
  const { status } = game;
  const forbidden = status?.to_move === "black" && !status.outcome ? status.forbidden : [];
  return {
    ...position,
    ...plain,
    ghost: study.labelText === undefined ? position.to_move : undefined,
    square: choice && opening.square,
    winningRow: status?.winning_row ?? [],
    marks: [
      ...forbidden.map((point) => ({ point, kind: "forbidden" })),
      ...(isPlaying ? playMarks(session) : studyMarks(session, position)),
    ],
  };
}

/** @param {{move: string, win_rate: number}[]} lines @returns {Mark[]} */
const badges = (lines) =>
  lines.map(({ move, win_rate }, rank) => ({
    point: move,
    kind: rank ? "hint" : "hint best",
    label: `${hundredths(win_rate)}`,
  }));

/** @param {Session} session @returns {Mark[]} */
function playMarks({ game, play, opening }) {
  const standing = game.cursor === game.tip ? opening.state?.offers : undefined;
  const offers = opening.choice?.action === "offer" ? opening.points : (standing ?? []);
  return [
    ...offers.map((point, at) => ({ point, kind: "offer black", label: letter(at).toUpperCase() })),
    ...badges(play.hint?.lines ?? []),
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

// What every view has: the header, and the line that says how things stand.

/** @import { Session } from "../session/session.js" */
/** @import { Aim } from "./aim.js" */

import { endingOf } from "../game/result.js";
import { boardName, dotted, isChinese, say } from "../text/text.js";
import { sayResult } from "../text/words.js";
import { button, byId, setText } from "./dom.js";

/** @param {Session} session @param {Aim | undefined} aim */
export function drawStatus(session, aim) {
  const { game, view, practice, name } = session;
  const tab = practice.mode === "puzzles" ? practice.mode : game.view;
  for (const id of ["play", "study", "puzzles"]) button(id).ariaPressed = `${id === tab}`;
  setText(byId("summary"), summary(session));

  const { attempt } = practice.exercise ?? {};
  const [text, isOver = false] =
    view === "editor" ? [say("editTitle")] : (view === "practice" ? ofExercise : ofGame)(session);
  const status = byId("status");
  setText(status, aim?.by === "touch" ? say("tapAgain", name(aim.point)) : text);
  status.className = attempt?.verdict ?? (isOver ? "over" : "");
  status.ariaBusy = `${(attempt ?? game).status === undefined}`;
}

/** @param {Session} session */
function summary({ game, view, board: { rule, size } }) {
  // The last node that has been judged names the opening, so that the name does not flicker.
  const judged = view === game.view && game.cursor.path().findLast((it) => game.verdicts.get(it));
  const named = judged && game.verdicts.get(judged)?.opening;
  const opening = named && (isChinese() ? named.characters : `${named.name} ${named.characters}`);
  return dotted(boardName(rule, size), opening);
}

/** @param {Session} session @returns {[text: string]} */
function ofExercise({ practice: { exercise } }) {
  if (!exercise) return [say(exercise === null ? "noPuzzle" : "seeking")];
  const { verdict, status, moves } = exercise.attempt;
  if (verdict) return [say("attempts", verdict)];
  return [
    status || !moves.length ? say("toMove", say(exercise.position.to_move)) : say("thinking"),
  ];
}

/** @param {Session} session @returns {[text: string, isOver?: boolean]} */
function ofGame({ game, play, opening, isReady }) {
  const { status, cursor, view } = game;
  if (!isReady) return [say("starting")];
  if (status === null) return [say("illegalLine"), true];
  const ending = status && !status.can_move ? endingOf(status) : undefined;
  const result = ending ?? game.resultAt(cursor);
  if (result) {
    const { winner } = result;
    const isOwn = view === "play" && winner === game.color && !game.isAttributed;
    const how = "reason" in result ? result.reason : result.how;
    return [
      dotted(isOwn ? say("youWin") : sayResult({ winner }), how && say("endings", how)),
      true,
    ];
  }
  if (view === "play" && cursor === game.tip) {
    if (play.isThinking) return [say("thinking")];
    if (play.actor === game.color) return [say("yourMove")];
    if (opening.state) return [say("toAct", say(play.actor))];
  }
  return [say("toMove", say(game.position.to_move))];
}

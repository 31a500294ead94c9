// What stands beside a puzzle, or beside a mistake that is to be bettered.

/** @import { Exercise } from "../session/exercise.js" */
/** @import { Session } from "../session/session.js" */

import { say, sentences } from "../text/text.js";
import { sayFault, sayMove } from "../text/words.js";
import { button, byId, find, setText } from "./dom.js";

export class PracticePanel {
  #session;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
  }

  draw() {
    const { practice, settings } = this.#session;
    const { exercise, lesson, level } = practice;
    const { problem, attempt } = exercise ?? {};
    const isBarren = exercise === null && settings.ownPuzzles;
    setText(
      byId("task-text"),
      exercise ? this.#task(exercise) : isBarren ? say("noOwnPuzzle") : "",
    );
    const place = problem?.mistake ? lesson.indexOf(problem.mistake) + 1 : 0;
    const levels = problem?.puzzle ? say("puzzleLevels", problem.puzzle.difficulty, level) : "";
    setText(byId("task-note"), place ? say("mistakeCount", place, lesson.length) : levels);

    const isSolved = attempt?.verdict === "solved";
    button("hint").disabled = !attempt?.status || isSolved;
    button("hint").ariaBusy = `${Boolean(attempt?.hint && !attempt.hint.line)}`;
    button("again").disabled = !attempt?.moves.length;
    for (const id of ["examine", "next"]) button(id).disabled = !exercise;
    button("next").classList.toggle("primary", isSolved);
    setText(
      find("#next span", HTMLElement),
      say(place && place === lesson.length ? "done" : "next"),
    );
    byId("source").hidden = practice.mode !== "puzzles";
    button("own-puzzles").ariaPressed = `${settings.ownPuzzles}`;
    button("new-puzzles").ariaPressed = `${!settings.ownPuzzles}`;
  }

  /** @param {Exercise} exercise */
  #task({ problem: { start, puzzle, mistake }, attempt, takesMoves }) {
    const { name } = this.#session;
    const { verdict, reviewed, hint, moves } = attempt;
    if (reviewed && verdict === "solved") return sayMove(reviewed, name);
    if (reviewed)
      return sayFault((reviewed.move === mistake?.point && mistake.finding) || reviewed, name);
    const side = say(start.to_move);
    return sentences(
      puzzle
        ? say("tasks", puzzle.kind, side, puzzle.length)
        : say("askBetter", side, name(mistake?.point ?? "")),
      takesMoves && moves.length && say(verdict ? "playItOut" : "goOn"),
      hint?.line && say("hinted", sayMove(hint.line, name)),
    );
  }
}

// A run of exercises: puzzles, or the mistakes of a reviewed game. No try changes the game.

/** @import { TreeNode } from "../game/tree.js" */
/** @import { Task } from "./lane.js" */
/** @import { Session } from "./session.js" */

import { findingOf } from "../game/annotations.js";
import { studyOf } from "./editor.js";
import { Exercise } from "./exercise.js";
import { keyOf, Supply, startOf } from "./puzzles.js";

/** How far one puzzle moves the visitor's level. */
const LEVEL_STEP = 0.5;
const REMEMBERED = 200;

export class Practice {
  /** @type {"puzzles" | "mistakes" | undefined} */
  mode;
  /** @type {Exercise | null | undefined} Undefined while one is sought, and null if there is none. */
  exercise;
  /** @type {TreeNode[]} */
  lesson = [];
  /** @type {Map<string | undefined, Supply>} */
  #supplies = new Map();
  /** @type {Exercise | undefined} The puzzle that is not yet done with. It waits during a look away. */
  #puzzle;
  #session;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
  }

  /** @returns {number} At first, the level that the visitor plays against. */
  get level() {
    const { settings, game } = this.#session;
    return settings.puzzleLevel ?? game.terms.level;
  }

  /** @returns {TreeNode[]} Those in the line that is shown; against the engine, the visitor's own. */
  get mistakes() {
    const { game } = this.#session;
    const own = game.cursor.line().filter(({ color }) => color === (game.color ?? color));
    return own.filter((node) => findingOf(node)?.verdict);
  }

  startPuzzles() {
    [this.mode, this.exercise] = ["puzzles", this.#puzzle];
  }

  /** @param {boolean} ownPuzzles */
  setSource(ownPuzzles) {
    this.#session.configure({ ownPuzzles });
    this.#grade();
    this.exercise = undefined;
  }

  startLesson() {
    this.#session.notify("");
    [this.mode, this.lesson] = ["mistakes", this.mistakes];
    this.#teach(this.lesson[0]);
  }

  close() {
    this.mode = this.exercise = undefined;
  }

  next() {
    const { mistake } = this.exercise?.problem ?? {};
    if (mistake) return this.#teach(this.lesson[this.lesson.indexOf(mistake) + 1]);
    this.#grade();
    this.exercise = undefined;
  }

  /** Opens the position in Study, where a proof answers every defence. */
  study() {
    const session = this.#session;
    const { problem, attacks } = this.exercise ?? {};
    if (!problem?.puzzle) return this.close();
    session.replace(studyOf(problem.start, session.game));
    if (problem.puzzle.kind !== "defence") session.proving.start(attacks);
  }

  /** @returns {Task | undefined} */
  wants() {
    if (this.exercise !== undefined) return this.exercise?.wants();
    const { settings, game } = this.#session;
    const rule = settings.ownPuzzles ? undefined : game.rule;
    const supply = this.#supplies.get(rule) ?? new Supply(rule);
    this.#supplies.set(rule, supply);
    return {
      key: [supply, this.level, settings.seenPuzzles],
      run: async (ask) => {
        const puzzle = await supply.next(ask, this.level, settings.seenPuzzles);
        if (this.mode !== "puzzles" || this.exercise) return;
        this.#puzzle =
          puzzle && new Exercise({ start: startOf(puzzle), answers: puzzle.answers, puzzle });
        this.exercise = this.#puzzle ?? null;
      },
      onFailure: () => {
        this.exercise = null;
      },
    };
  }

  /** A puzzle that was passed over untried leaves the level alone. */
  #grade() {
    const { problem, attempt, isClean } = this.#puzzle ?? {};
    if (!problem?.puzzle) return;
    const step = isClean ? Number(attempt?.verdict === "solved") : -1;
    const seen = [...this.#session.settings.seenPuzzles, keyOf(problem.puzzle)];
    this.#session.configure({
      puzzleLevel: Math.max(1, Math.min(this.level + step * LEVEL_STEP, 10)),
      seenPuzzles: seen.slice(-REMEMBERED),
    });
    this.#puzzle = undefined;
  }

  /** @param {TreeNode | undefined} mistake */
  #teach(mistake) {
    const { game } = this.#session;
    if (!mistake?.parent || !mistake.finding) return this.close();
    const start = { ...game.positionAt(mistake.parent), to_move: mistake.finding.color };
    this.exercise = new Exercise({ start, answers: [mistake.finding.best], mistake });
    game.go(mistake);
  }
}

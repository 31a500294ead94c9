// A visitor's game in motion: what they do, and the requests that follow from it.

/** @import { Status } from "wuzi" */
/** @import { Game, Verdict } from "../game/game.js" */
/** @import { TreeNode } from "../game/tree.js" */
/** @import { Settings } from "../storage/settings.js" */
/** @import { Offer } from "../view/notice.js" */
/** @import { Task } from "./lane.js" */

import { asker } from "../engine/client.js";
import { EngineError } from "../engine/error.js";
import { pointName } from "../game/points.js";
import { explain, say } from "../text/text.js";
import { Analysis } from "./analysis.js";
import { Book } from "./book.js";
import { Clock } from "./clock.js";
import { Editor } from "./editor.js";
import { Ending } from "./ending.js";
import { Lane } from "./lane.js";
import { Opening } from "./opening.js";
import { Play } from "./play.js";
import { Practice } from "./practice.js";
import { Proving } from "./proving.js";
import { rating } from "./rating.js";
import { Review } from "./review.js";
import { Study } from "./study.js";

/**
 * @typedef {object} Page
 * @property {() => void} onChange
 * @property {(settings: Settings) => void} onConfigure
 * @property {(text: string, offer?: Offer) => void} notify
 */

export class Session {
  play = new Play(this);
  opening = new Opening(this);
  clock = new Clock(this);
  ending = new Ending(this);
  practice = new Practice(this);
  study = new Study(this);
  analysis = new Analysis(this);
  review = new Review(this);
  proving = new Proving(this);
  editor = new Editor(this);
  book = new Book(this);
  /** Whether the engine has answered yet. */
  isReady = false;
  #searches = new Lane(this);
  #lookups = new Lane(this);
  /** @type {WeakMap<Game["verdicts"], Map<TreeNode, Promise<Verdict>>>} */
  #judging = new WeakMap();
  #page;

  /**
   * @param {Game} game @param {Settings} settings
   * @param {Page} page
   */
  constructor(game, settings, page) {
    this.game = game;
    this.settings = settings;
    this.notify = page.notify;
    this.#page = page;
  }

  /** @returns {Game["view"] | "editor" | "practice"} */
  get view() {
    return this.practice.mode ? "practice" : this.editor.draft ? "editor" : this.game.view;
  }

  /** @returns {Pick<Game, "size" | "rule">} Those of the board that is shown. */
  get board() {
    return this.practice.exercise?.problem.start ?? this.editor.draft ?? this.game;
  }

  /** @returns {boolean} Whether a click on an empty point would do anything. */
  get takesMoves() {
    const { view, game, play, practice } = this;
    if (view === "practice") return Boolean(practice.exercise?.takesMoves);
    return view === "play" ? play.takesMoves : view === "editor" || game.isOpenAt(game.cursor);
  }

  /** @returns {boolean} Whether a game is under way, which the win rate would spoil. */
  get isInGame() {
    return this.view === "play" && this.play.isContest && !this.play.isOver;
  }

  /** @returns {boolean} */
  get hidesRates() {
    return this.isInGame && !this.settings.rates;
  }

  /** A point's name for the visitor. @param {string} point */
  name = (point) => pointName(point, this.board.size, this.settings.origin);

  /** Starts whatever the state calls for, and reports the change. One search runs at a time. */
  update() {
    const { game, view, opening, ending, play, clock, proving, review, analysis, practice } = this;
    for (const part of [play, clock, analysis]) part.settle();
    for (const node of [game.cursor, game.tip]) this.judge(node);
    const graph = { wants: () => rating(this) };
    const duties = {
      play: [ending, opening, play, graph],
      study: [proving, review, analysis, graph],
      practice: [practice],
      editor: [],
    }[view];
    /** @type {Task | undefined} */
    let task;
    for (const duty of duties) task ??= duty.wants();
    this.#searches.want(task);
    this.#lookups.want(this.book.wants());
    this.#page.onChange();
  }

  /** @param {EngineError} error */
  complain(error) {
    this.notify(explain(error));
  }

  /** Goes on with another game. The one before stays in the list. @param {Game} game */
  open(game) {
    this.#putToolsAway();
    // What a notice offers is for the game that it was about.
    this.notify("");
    this.game = game;
    this.update();
  }

  /** Opens a new game, and offers the way back. @param {Game} game @param {string} [remark] */
  replace(game, remark = "") {
    const before = this.game;
    this.open(game);
    const offer = { label: say("goBack"), run: () => this.open(before) };
    if (before.isEmpty) this.notify(remark);
    else this.notify(remark || say("gameKept"), offer);
  }

  /** @param {TreeNode | undefined} node */
  show(node) {
    this.game.go(node);
    this.update();
  }

  /** @param {Game["view"]} view */
  setView(view) {
    const { game } = this;
    if (view === this.view) return;
    const isBack = view === game.view;
    game.view = view;
    this.#putToolsAway();
    if (isBack) return;
    if (view === "play" && game.terms.side === "both" && !this.opening.state)
      game.setTip(game.cursor);
    if (view === "play") game.go(game.tip);
  }

  showPuzzles() {
    this.#putToolsAway();
    this.notify("");
    this.practice.startPuzzles();
  }

  /** @param {Partial<Settings>} changes */
  configure(changes) {
    this.#page.onConfigure(Object.assign(this.settings, changes));
  }

  /** Acts on a click on the board. @param {string} point */
  async choose(point) {
    const { game, editor, study, opening, play } = this;
    const { mode, exercise } = this.practice;
    if (mode) {
      const status = exercise?.takesMoves && exercise.attempt.status;
      if (status && this.#isPlayable(status, point)) exercise.move(point);
    } else if (editor.draft) editor.place(point);
    else if (study.labelText !== undefined) study.toggleLabel(point);
    else if (game.view === "play" && opening.state) opening.choose(point);
    else if (await this.#allows(point)) (game.view === "play" ? play : study).move(point);
    this.update();
  }

  /** The engine's verdict on a node. @param {TreeNode} node */
  judge(node) {
    const { verdicts } = this.game;
    const asked = this.#judging.get(verdicts) ?? new Map();
    this.#judging.set(verdicts, asked);
    if (!asked.has(node)) asked.set(node, this.#ask(node, verdicts));
    return /** @type {Promise<Verdict>} */ (asked.get(node));
  }

  /** @param {TreeNode} node @param {Game["verdicts"]} verdicts */
  async #ask(node, verdicts) {
    const ask = asker({ onDelay: (error) => this.complain(error) });
    const verdict = await ask("status", this.game.positionAt(node)).catch((error) => {
      if (error instanceof EngineError) return null;
      throw error;
    });
    verdicts.set(node, verdict);
    this.isReady = true;
    this.update();
    return verdict;
  }

  /** @param {string} point */
  async #allows(point) {
    const { game } = this;
    const { cursor } = game;
    if (!this.takesMoves) return false;
    const status = await this.judge(cursor);
    if (!status || this.game !== game || game.cursor !== cursor || !this.takesMoves) return false;
    return this.#isPlayable(status, point);
  }

  /** A foul is refused, since it is sure to be a slip. @param {Status} status @param {string} point */
  #isPlayable(status, point) {
    if (status.moves.includes(point)) return false;
    const foul = status.to_move === "black" && status.fouls[status.forbidden.indexOf(point)];
    this.notify(foul ? say("forbidden", this.name(point), say("fouls", foul)) : "");
    return !foul;
  }

  #putToolsAway() {
    this.editor.close();
    this.practice.close();
    this.study.labelText = undefined;
    this.review.stop();
    this.proving.close();
  }
}

// The study view's own parts: live analysis, the proof, the book and the tools of the tree.

/** @import { Session } from "../session/session.js" */

import { commentOf, playersOf } from "../game/annotations.js";
import { LINE_COUNTS } from "../storage/settings.js";
import { count, dotted, pairing, say, sentences } from "../text/text.js";
import { button, byId, drawSelect, find, setText } from "./dom.js";
import { describe, LineList, worth } from "./lines.js";

const ATTACKS = /** @type {const} */ ([undefined, "vct", "vcf"]);

export class StudyPanel {
  #comment = find("#comment-text", HTMLTextAreaElement);
  #label = find("#label-text", HTMLInputElement);
  #count = find("#line-count", HTMLSelectElement);
  #only = find("#only", HTMLSelectElement);
  #lines;
  #book;
  #session;

  /** @param {Session} session */
  constructor(session) {
    const { study, analysis, book, proving } = session;
    this.#session = session;
    /** @param {string[] | undefined} line */
    const follow = (line) => {
      if (line) study.follow(line);
      session.update();
    };
    this.#lines = new LineList(
      byId("lines"),
      (index) => follow(analysis.lines[index]?.line),
      (index) => analysis.point(index),
    );
    this.#book = new LineList(byId("book-moves"), (index) =>
      follow(book.moves.slice(index, index + 1).map(({ move }) => move)),
    );
    this.#comment.addEventListener("input", () => {
      study.comment(this.#comment.value);
      session.update();
    });
    this.#count.addEventListener("input", () => {
      session.configure({ lines: Number(this.#count.value) });
      session.update();
    });
    this.#only.addEventListener("input", () => {
      proving.start(ATTACKS[this.#only.selectedIndex], proving.attempt?.start);
      session.show(proving.attempt?.start);
    });
    this.#label.addEventListener("input", () => {
      study.labelText = this.#label.value.trim();
    });
  }

  draw() {
    const { game, study, review, proving, practice } = this.#session;
    const { progress } = review;
    setText(
      find("#review span", HTMLElement),
      progress ? `${progress.total - progress.left.length} / ${progress.total}` : say("review"),
    );
    button("review").ariaPressed = `${Boolean(progress)}`;
    button("review").disabled = !progress && !review.moves.length;
    button("prove").ariaPressed = `${Boolean(proving.attempt)}`;
    button("prove").disabled = !proving.attempt && !game.isOpenAt(game.cursor);
    button("play-on").disabled = !game.isOpenAt(game.cursor);
    button("promote").disabled = game.cursor.isOnMainLine;
    button("learn").hidden = Boolean(progress) || !practice.mistakes.length;
    const { EV, DT } = game.root.properties;
    const details = dotted(pairing(playersOf(game.root)), EV?.[0], DT?.[0]);
    setText(find("#details span", HTMLElement), details || say("details"));
    button("delete").disabled = !game.cursor.parent;
    button("revert").disabled = !game.history.can("undo");
    button("redo").disabled = !game.history.can("redo");
    button("label").ariaPressed = `${study.labelText !== undefined}`;
    this.#label.hidden = study.labelText === undefined;
    if (this.#label.hidden) this.#label.value = "";
    const comment = commentOf(game.cursor);
    if (this.#comment.value !== comment) this.#comment.value = comment;
    this.#drawAnalysis();
    this.#drawProof();
    this.#drawBook();
  }

  #drawAnalysis() {
    const { settings, analysis, review, proving, name } = this.#session;
    const isSolving = proving.attempt && proving.attempt.proof === undefined;
    const [best] = analysis.lines;
    const effort = best ? say("effort", best.depth, count(best.nodes)) : "";
    button("analyse").ariaChecked = `${settings.analysing}`;
    byId("analysis").hidden = !settings.analysing;
    byId("lines").style.setProperty("--count", `${settings.lines}`);
    drawSelect(
      this.#count,
      LINE_COUNTS,
      (it) => say(it > 1 ? "lines" : "oneLine", it),
      settings.lines,
    );
    setText(byId("effort"), review.progress || isSolving ? say("analysisWaits") : effort);
    this.#lines.draw(analysis.lines.map((line) => describe(line, name)));
  }

  #drawProof() {
    const { game, proving } = this.#session;
    const { attempt, place } = proving;
    byId("proof").hidden = !attempt;
    for (const id of ["retry", "save-proof"]) button(id).hidden = !attempt?.proof;
    byId("proof-text").ariaBusy = `${attempt?.proof === undefined}`;
    if (!attempt) return;
    const { proof, nodes, only = "", complete, winner = "black" } = attempt;
    drawSelect(
      this.#only,
      ATTACKS.map((it) => it ?? ""),
      (it) => say("only", it),
      only,
    );
    let text = say(proof === null ? "noProof" : "proving", count(nodes));
    if (only && complete) text = say("noWin", only);
    if (proof) {
      const next = game.isOpenAt(game.cursor) ? "tryDefence" : "defenceFailed";
      text = sentences(say("proved", say(winner)), say(place ? next : "offProof"));
    }
    setText(byId("proof-text"), text);
  }

  #drawBook() {
    const { book, name } = this.#session;
    byId("book").hidden = !book.moves.length;
    this.#book.draw(
      book.moves.map((entry) => {
        const { move, proved, claim, label, comment } = entry;
        const notes = dotted(!proved && claim && say("claims", claim), label, comment);
        return [name(move), proved ? say("proofs", proved) : worth(entry), notes];
      }),
    );
  }
}

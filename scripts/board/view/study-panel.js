// The study view's own parts: live analysis, the proof, the book and the tools of the tree.

/** @import { Session } from "../session/session.js" */

import { commentOf } from "../game/annotations.js";
import { count, say } from "../text/text.js";
import { button, byId, find, setText } from "./dom.js";
import { describe, LineList, worth } from "./lines.js";

export class StudyPanel {
  #comment = find("#comment-text", HTMLTextAreaElement);
  #label = find("#label-text", HTMLInputElement);
  #lines;
  #book;
  #session;

  /** @param {Session} session */
  constructor(session) {
    const { study, analysis, book } = session;
    this.#session = session;
    /** @param {string[] | undefined} line */
    const follow = (line) => {
      if (line) study.follow(line);
      session.update();
    };
    this.#lines = new LineList(
      byId("lines"),
      (index) => follow(analysis.lines[index]?.line),
      (index) => {
        if (index === analysis.pointed) return;
        analysis.pointed = index;
        session.update();
      },
    );
    this.#book = new LineList(byId("book-moves"), (index) =>
      follow(book.moves.slice(index, index + 1).map(({ move }) => move)),
    );
    this.#comment.addEventListener("input", () => {
      study.comment(this.#comment.value);
      session.update();
    });
    this.#label.addEventListener("input", () => {
      study.labelText = this.#label.value.trim();
    });
  }

  draw() {
    const { game, study, review, proving } = this.#session;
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
    button("promote").disabled = !study.isInVariation;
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
    const { proof, nodes, winner = "black" } = attempt;
    let text = say(proof === null ? "noProof" : "proving", count(nodes));
    if (proof) {
      const next = game.isOpenAt(game.cursor) ? "tryDefence" : "defenceFailed";
      text = `${say("proved", say(winner))} ${say(place ? next : "offProof")}`;
    }
    setText(byId("proof-text"), text);
  }

  #drawBook() {
    const { book, name } = this.#session;
    byId("book").hidden = !book.moves.length;
    this.#book.draw(
      book.moves.map((entry) => {
        const { move, proved, claim, label, comment } = entry;
        const notes = [!proved && claim && say("claims", claim), label, comment];
        return [
          name(move),
          proved ? say("proofs", proved) : worth(entry),
          notes.filter(Boolean).join(" · "),
        ];
      }),
    );
  }
}

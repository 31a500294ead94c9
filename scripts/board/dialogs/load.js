// The dialog that reads a file or pasted text, and shows what it will load before it does.

/** @import { GameRecord, Origin, ReadGame, Refusal, Rule } from "wuzi" */
/** @import { Session } from "../session/session.js" */

import { pause } from "../engine/client.js";
import { EngineError } from "../engine/error.js";
import { Game } from "../game/game.js";
import { RULES, SIZES } from "../game/points.js";
import { fromRecord } from "../game/record.js";
import { dotted, moveCount, pairing, say, sayAll, sayRefusal } from "../text/text.js";
import { button, byId, offer } from "../view/dom.js";
import { Dialog } from "./dialog.js";

/** The games that are listed at a time. */
const PAGE = 200;
const MAX_BYTES = 64 << 20;
const TYPING_MS = 150;

/** A tree opens at its start, in the study. @param {GameRecord} record @param {Game} like */
export function toGame(record, like) {
  const game = new Game(record.size, record.rule, fromRecord(record));
  const line = game.root.line();
  const isTree = line.some(({ children }) => children.length > 1);
  // The main line's result is looked for at the root.
  const stated = line.filter(({ properties }) => properties.RE);
  const RE = stated.at(-1)?.properties.RE ?? [];
  for (const node of stated) game.annotate(node, { RE: [] });
  game.annotate(game.root, { RE });
  game.isLoaded = true;
  game.terms = { ...like.terms, side: "both", paused: false };
  game.view = isTree ? "study" : like.view;
  game.tip = line.at(-1) ?? game.root;
  game.go(isTree ? game.root : game.tip);
  return game;
}

/** @param {File} file @returns {Promise<{base64: string}>} */
function encode(file) {
  if (file.size > MAX_BYTES) throw new EngineError("too_large");
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve({ base64: `${reader.result}`.split("base64,")[1] ?? "" });
    reader.onerror = () => reject(new EngineError("bad_record", reader.error?.message));
    reader.readAsDataURL(file);
  });
}

export class LoadDialog {
  #dialog = new Dialog(
    "load",
    () => this.#reset(),
    () => this.#submit(),
  );
  #file = this.#dialog.find("[name=file]", HTMLInputElement);
  #text = this.#dialog.find("[name=text]", HTMLTextAreaElement);
  #list = this.#dialog.select("game");
  /** @type {File | undefined} It is read in place of the text. */
  #chosenFile;
  /** @type {{rule?: Rule, size?: number, origin?: Origin}} What the visitor has chosen, over what the file says. */
  #given = {};
  /** @type {(ReadGame | Refusal)[]} */
  #games = [];
  /** The number of the first of them in the file. */
  #first = 1;
  /** @type {Promise<unknown>} */
  #reading = Promise.resolve();
  #session;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    const [rule, size] = [this.#dialog.select("rule"), this.#dialog.select("size")];
    this.#file.addEventListener("change", () => this.#take(this.#file.files?.[0]));
    this.#text.addEventListener("input", () => this.#take(undefined));
    rule.addEventListener("input", () => this.#give({ rule: /** @type {Rule} */ (rule.value) }));
    size.addEventListener("input", () => this.#give({ size: Number(size.value) }));
    const rows = this.#dialog.select("origin");
    rows.addEventListener("input", () =>
      this.#give({ origin: /** @type {Origin} */ (rows.value) }),
    );
    this.#list.addEventListener("input", () => this.#describe());
    button("earlier-games").addEventListener("click", () =>
      this.#read(Math.max(1, this.#first - PAGE)),
    );
    // A page of large games ends early.
    button("later-games").addEventListener("click", () =>
      this.#read(this.#first + this.#list.length),
    );
    // Or choosing the same file again, mended, would be no change.
    this.#file.addEventListener("click", () => Object.assign(this.#file, { value: "" }));
  }

  #reset() {
    const { game, settings } = this.#session;
    offer(this.#dialog.select("rule"), RULES, say);
    offer(this.#dialog.select("size"), SIZES, (size) => `${size}×${size}`);
    this.#dialog.form.reset();
    this.#dialog.select("origin").value = settings.origin;
    byId("file-name").textContent = say("fileKinds");
    this.#show(game);
    [this.#chosenFile, this.#given] = [undefined, {}];
    this.#fill([], 1, false);
  }

  /** @param {File | undefined} file */
  #take(file) {
    this.#chosenFile = file;
    (file ? this.#text : this.#file).value = "";
    byId("file-name").textContent = file?.name ?? say("fileKinds");
    this.#read(1);
  }

  /** @param {{rule?: Rule, size?: number, origin?: Origin}} choice */
  #give(choice) {
    Object.assign(this.#given, choice);
    this.#read(this.#first, this.#list.selectedIndex);
  }

  /** @param {number} first @param {number} selected */
  #read(first, selected = 0) {
    const { game, settings } = this.#session;
    const [file, text] = [this.#chosenFile, this.#text.value];
    const fields = { origin: settings.origin, default_rule: game.rule, default_size: game.size };
    this.#games = [];
    this.#reading = this.#dialog
      .attempt(async (ask) => {
        if (!file && !text.trim()) return { games: [], more: false };
        const source = file ? await encode(file) : await pause(TYPING_MS).then(() => ({ text }));
        const request = { ...source, ...fields, ...this.#given, game: first, count: PAGE };
        const reply = /** @type {unknown} */ (await ask("read", request));
        return /** @type {{games: (ReadGame | Refusal)[], more: boolean}} */ (reply);
      })
      .then((reply) => this.#fill(reply?.games ?? [], first, reply?.more ?? false, selected));
  }

  /** @param {(ReadGame | Refusal)[]} games @param {number} first @param {boolean} hasMore */
  #fill(games, first, hasMore, selected = 0) {
    [this.#games, this.#first] = [games, first];
    const names = games.map((game) =>
      "record" in game
        ? dotted(
            pairing([game.record.black, game.record.white]),
            moveCount(game.record.moves.length),
          )
        : say("unreadable"),
    );
    offer(this.#list, [...names.keys()], (index) => `${first + index}. ${names[index]}`);
    this.#list.selectedIndex = Math.max(0, selected);
    byId("several").hidden = games.length < 2 && first === 1 && !hasMore;
    button("earlier-games").hidden = first === 1;
    button("later-games").hidden = !hasMore;
    this.#describe();
  }

  #describe() {
    const game = this.#games[this.#list.selectedIndex];
    const warnings = game && "record" in game ? sayAll(game.warnings, game.warning_codes) : [];
    byId("warnings").textContent = warnings.join("\n");
    if (!game) return;
    this.#dialog.tell("error" in game ? sayRefusal(game.code, game.error, game.reason) : "");
    if ("record" in game) this.#show(game.record);
  }

  /** @param {{rule: Rule, size: number}} board */
  #show({ rule, size }) {
    this.#dialog.select("rule").value = rule;
    this.#dialog.select("size").value = `${size}`;
  }

  async #submit() {
    const wasRead = this.#games.length > 0;
    await this.#reading;
    const game = this.#games[this.#list.selectedIndex];
    // Nobody has chosen yet among games that have only just been listed.
    const isChosen = wasRead || this.#games.length === 1;
    if (!game || "error" in game || !isChosen || !this.#dialog.element.open) return;
    this.#dialog.close();
    const notice = sayAll(game.warnings, game.warning_codes).join(" ");
    const loaded = toGame(game.record, this.#session.game);
    loaded.name = this.#chosenFile?.name ?? "";
    this.#session.replace(loaded, notice);
  }
}

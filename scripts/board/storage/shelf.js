// The list of games.

/** @import { Game } from "../game/game.js" */
/** @import { Entry, Stamp } from "./format.js" */
/** @import { Change, StoredNode } from "./ledger.js" */

import { newId } from "../game/game.js";
import { result, transact } from "./database.js";
import { stateOf, summaryOf, toGame } from "./format.js";
import { Ledger } from "./ledger.js";
import { itemKeys, readItem, VERSION, writeItem } from "./settings.js";
import { upgraded } from "./version2.js";

/**
 * @typedef {object} Parcel One write.
 * @property {Pick<Stamp, "revision" | "writer" | "base">} from The copy that it comes from.
 * @property {Partial<Entry> & {id: string}} entry
 * @property {Change[]} [changes]
 * @property {StoredNode[]} [tree]
 */

const ASIDE = "wuzi.unsaved.";

/** @type {WeakMap<Game, Ledger>} */
const ledgers = new WeakMap();

/** @param {Game} game */
function ledgerOf(game) {
  const ledger = ledgers.get(game) ?? new Ledger();
  ledgers.set(game, ledger);
  return ledger;
}

/** @param {string} id */
const changesKey = (id) => `${id} changes`;

/** Whether another tab has edited the stored game. @param {Entry} stored @param {Parcel["from"]} copy */
const overtakes = (stored, { revision, writer }) =>
  stored.revision !== revision && stored.writer !== writer;

/**
 * Undefined for an entry of a later version, which is left alone.
 * @param {IDBObjectStore} games @param {IDBObjectStore} trees @param {Entry | undefined} stored
 */
async function current(games, trees, stored) {
  if (stored?.version !== 2) return stored?.version === VERSION ? stored : undefined;
  const entry = upgraded(stored, (await result(trees.get(stored.id))) ?? []);
  games.put(entry);
  trees.delete(changesKey(entry.id));
  return entry;
}

/** The latest comes first. */
export const entries = () =>
  transact(async (games, trees) => {
    const stored = await result(games.getAll());
    const all = await Promise.all(stored.map((entry) => current(games, trees, entry)));
    return all.filter((entry) => entry !== undefined).sort((a, b) => b.changed - a.changed);
  });

/** @param {string} id */
export const fetchGame = (id) =>
  transact(async (games, trees) => {
    const entry = await current(games, trees, await result(games.get(id)));
    if (!entry) return undefined;
    const keys = [id, changesKey(id)];
    const [tree = [], changes = []] = await Promise.all(keys.map((key) => result(trees.get(key))));
    const { revision, base } = entry;
    const ledger = Object.assign(new Ledger(), { revision, base, storedBase: base });
    const game = toGame(entry, ledger.read(tree, changes));
    ledgers.set(game, ledger);
    return game;
  });

/** @param {string} id */
export const discard = (id) =>
  transact(async (games, trees) => {
    games.delete(id);
    for (const key of [id, changesKey(id)]) trees.delete(key);
  });

/** @param {string} id @param {string} name */
export const rename = (id, name) =>
  transact(async (games) => {
    const stored = await result(games.get(id));
    if (stored) games.put({ ...stored, name });
  });

/** @param {Game} game @param {boolean} isEdited @param {boolean} isWhole @returns {Parcel} */
function pack(game, isEdited, isWhole) {
  const ledger = ledgerOf(game);
  const tree = isWhole ? ledger.whole(game.root) : undefined;
  const { revision, writer, base } = ledger;
  const [from, state] = [
    { revision, writer, base },
    { ...stateOf(game), id: game.id },
  ];
  if (!isEdited && !isWhole) return { from, entry: state };
  if (isWhole) game.touched.clear();
  const stamp = { ...from, revision: revision + 1, changed: Date.now() };
  const entry = { ...state, ...summaryOf(game), ...stamp };
  return { from, entry, tree, changes: ledger.changes(game.touched) };
}

/** @param {IDBObjectStore} games @param {IDBObjectStore} trees @param {Entry | undefined} stored @param {Parcel} parcel */
function put(games, trees, stored, { entry, tree, changes }) {
  if (tree) trees.put(tree, entry.id);
  if (changes) trees.put(changes, changesKey(entry.id));
  games.put({ ...stored, ...entry });
}

/**
 * If another tab has changed the stored game, an edit goes to a copy, and anything less is dropped.
 * A game has one such write at a time.
 * @param {Game} game @param {boolean} isEdited
 */
export async function store(game, isEdited) {
  const ledger = ledgerOf(game);
  const written = await transact(async (games, trees) => {
    /** @type {Entry | undefined} */
    const stored = await result(games.get(game.id));
    const isOvertaken = Boolean(stored && overtakes(stored, ledger));
    if (isOvertaken && !isEdited) return undefined;
    if (isOvertaken) game.id = newId();
    const isWhole = isOvertaken || stored?.base !== ledger.base || (isEdited && ledger.isLong);
    const parcel = pack(game, isEdited, isWhole);
    put(games, trees, stored, parcel);
    return parcel.entry;
  });
  if (written?.revision) [ledger.revision, ledger.storedBase] = [written.revision, written.base];
}

/** A page that is closing cannot wait for the database, but the web storage answers at once. @param {Game} game @param {boolean} isEdited */
export function setAside(game, isEdited) {
  const { base, storedBase, writer } = ledgerOf(game);
  writeItem("localStorage", ASIDE + writer, pack(game, isEdited, base !== storedBase));
}

/** Changes are of no use once the tree that they are to may be gone. @param {Game} game */
export function distrust(game) {
  ledgerOf(game).storedBase = undefined;
}

/** @param {Game} game */
export const dropAside = (game) => writeItem("localStorage", ASIDE + ledgerOf(game).writer, null);

/** Finishes the writes that pages have set aside. */
export async function recover() {
  for (const key of itemKeys().filter((key) => key.startsWith(ASIDE))) {
    await transact(async (games, trees) => {
      /** @type {Parcel | null} */
      const parcel = readItem("localStorage", key);
      if (parcel?.entry?.version !== VERSION) return;
      /** @type {Entry | undefined} */
      const stored = await result(games.get(parcel.entry.id));
      const isOvertaken = stored && overtakes(stored, parcel.from);
      const fits = parcel.tree || stored?.base === parcel.from.base;
      if (fits && !isOvertaken) put(games, trees, stored, parcel);
    });
    writeItem("localStorage", key, null);
  }
}

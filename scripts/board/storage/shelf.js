// The list of games, in IndexedDB.

/** @import { Game } from "../game/game.js" */
/** @import { Entry } from "./format.js" */

import { newId } from "../game/game.js";
import { toNodes } from "../game/record.js";
import { stateOf, toGame } from "./format.js";
import { VERSION } from "./settings.js";

/** @type {Promise<IDBDatabase> | undefined} */
let database;

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
const result = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

async function connect() {
  const request = indexedDB.open("wuzi");
  request.onupgradeneeded = () => {
    request.result.createObjectStore("games", { keyPath: "id" });
    request.result.createObjectStore("trees");
  };
  return result(request);
}

/**
 * @template T
 * @param {(games: IDBObjectStore, trees: IDBObjectStore) => Promise<T>} work
 * @returns {Promise<T>} Fulfilled once the work is on disk.
 */
async function transact(work) {
  database ??= connect();
  const transaction = (await database).transaction(["games", "trees"], "readwrite");
  const ended = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
  const done = work(transaction.objectStore("games"), transaction.objectStore("trees"));
  return (await Promise.all([done, ended]))[0];
}

/** The latest comes first. Those of a later version are left alone. */
export async function entries() {
  /** @type {Entry[]} */
  const all = await transact((games) => result(games.getAll()));
  return all.filter(({ version }) => version === VERSION).sort((a, b) => b.changed - a.changed);
}

/** @param {string} id */
export const fetchGame = (id) =>
  transact(async (games, trees) => {
    const [entry, tree] = await Promise.all([result(games.get(id)), result(trees.get(id))]);
    return entry?.version === VERSION ? toGame(entry, tree) : undefined;
  });

/** @param {string} id */
export const discard = (id) =>
  transact(async (...stores) => {
    for (const store of stores) store.delete(id);
  });

/**
 * If another tab has changed the stored game, an edit goes to a copy, and anything less is dropped.
 * @param {Game} game @param {boolean} isEdited
 */
export const store = (game, isEdited) =>
  transact(async (games, trees) => {
    /** @type {Entry | undefined} */
    const stored = await result(games.get(game.id));
    if (stored && stored.revision !== game.revision) {
      if (!isEdited) return;
      game.id = newId();
    }
    const isWritten = isEdited || !stored;
    if (isWritten) {
      game.revision++;
      trees.put(toNodes(game.root), game.id);
    }
    const changed = isWritten ? Date.now() : stored.changed;
    games.put({ ...stateOf(game), id: game.id, revision: game.revision, changed });
  });

// The connection to IndexedDB. It is made anew after any trouble.

/** @type {Promise<IDBDatabase> | undefined} */
let database;

/** Has the event "lost" when the browser takes the database away, as when the site's data is cleared. */
export const connection = new EventTarget();

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
export const result = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

function disconnect() {
  database?.then((open) => open.close()).catch(() => {});
  database = undefined;
}

async function connect() {
  const request = indexedDB.open("wuzi");
  request.onupgradeneeded = () => {
    request.result.createObjectStore("games", { keyPath: "id" });
    request.result.createObjectStore("trees");
  };
  const open = await result(request);
  open.onclose = open.onversionchange = () => {
    disconnect();
    connection.dispatchEvent(new Event("lost"));
  };
  return open;
}

/**
 * @template T
 * @param {(games: IDBObjectStore, trees: IDBObjectStore) => Promise<T>} work
 * @returns {Promise<T>} Fulfilled once the work is on disk. If it fails, none of it is.
 */
export async function transact(work) {
  try {
    database ??= connect();
    const transaction = (await database).transaction(["games", "trees"], "readwrite");
    const ended = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    const done = work(transaction.objectStore("games"), transaction.objectStore("trees"));
    done.catch(() => transaction.abort()).catch(() => {});
    return (await Promise.all([done, ended]))[0];
  } catch (error) {
    disconnect();
    throw error;
  }
}

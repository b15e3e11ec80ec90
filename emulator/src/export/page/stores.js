// The browser's storage. It only moves bytes: the console decides what is kept where.
import { bundle, isEmbedded } from "./document.js";
import { showNotice } from "./notices.js";

const MUTED_KEY = "axel8/1/muted";
const STATES_TABLE = "states";

/** Why storage failed, in a player's words. @param {unknown} error */
function reasonFor(error) {
  const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
  return isFull ? "this browser's storage is full" : "this browser denies the page storage";
}

/**
 * @template T
 * @param {(storage: Storage) => T} action
 */
function withLocalStorage(action) {
  try {
    return action(localStorage);
  } catch (error) {
    throw new Error(reasonFor(error), { cause: error });
  }
}

/** Safari gives a frame from another site storage that works, and lasts only until it quits. */
function isForgetful() {
  if (!isEmbedded || !navigator.vendor.startsWith("Apple")) return false;
  return location.ancestorOrigins[location.ancestorOrigins.length - 1] !== origin;
}
let mustWarnOfForgetting = isForgetful();

/** @type {import("./runtime.js").Store} */
export const saveStore = {
  get(key) {
    const text = withLocalStorage((storage) => storage.getItem(key));
    return text === null ? null : new TextEncoder().encode(text);
  },
  set(key, value) {
    withLocalStorage((storage) => storage.setItem(key, new TextDecoder().decode(value)));
    if (mustWarnOfForgetting) showNotice("this browser forgets an embedded game's save when it quits", true);
    mustWarnOfForgetting = false;
  },
};

/** Being muted is a convenience, so where it cannot be remembered nothing is said. */
export function wasMuted() {
  try {
    return localStorage.getItem(MUTED_KEY) === "true";
  } catch {
    return false;
  }
}

/** @param {boolean} muted */
export function rememberMuted(muted) {
  try {
    localStorage.setItem(MUTED_KEY, String(muted));
  } catch {
    // As above.
  }
}

/** @type {Map<string, Uint8Array>} This game's states. IndexedDB answers too late for the console. */
const states = new Map();
let areStatesRead = false;

/**
 * Runs one transaction on the table of states.
 * @param {IDBTransactionMode} mode
 * @param {(table: IDBObjectStore) => void} action
 * @returns {Promise<unknown>}
 */
const withStates = (mode, action) =>
  new Promise((resolve, reject) => {
    const opening = indexedDB.open("axel8", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore(STATES_TABLE);
    opening.onerror = () => reject(opening.error);
    opening.onsuccess = () => {
      const transaction = opening.result.transaction(STATES_TABLE, mode);
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
      action(transaction.objectStore(STATES_TABLE));
      opening.result.close();
    };
  });

/** Takes in what earlier visits and other tabs have saved. */
export async function readStates() {
  const reading = withStates("readonly", (table) => {
    const listing = table.getAllKeys();
    listing.onsuccess = () => {
      for (const key of listing.result.map(String).filter((key) => key.endsWith(`/${bundle.stateOwner}`))) {
        const state = table.get(key);
        state.onsuccess = () => states.set(key, state.result);
      }
    };
  });
  // Where there is no storage there are no states, and saving one says so.
  await reading.catch(() => {});
  areStatesRead = true;
}

function checkStatesAreRead() {
  if (!areStatesRead) throw new Error("the states are still being read: try again in a moment");
}

/** @type {import("./runtime.js").Store} */
export const stateStore = {
  get(key) {
    checkStatesAreRead();
    return states.get(key) ?? null;
  },
  set(key, value) {
    checkStatesAreRead();
    const state = value.slice();
    states.set(key, state);
    withStates("readwrite", (table) => table.put(state, key)).catch((error) =>
      showNotice(`the state lasts only until this page closes: ${reasonFor(error)}`, true),
    );
  },
};

// Save memory, kept in the browser's storage. docs/sharing.md gives the layout.
import { bundle, fromBase64 } from "./document.js";

const SAVE_KEY = `axel8/1/save/${bundle.saveId}`;
const BACKUP_KEY = `axel8/1/backup/${bundle.saveId}`;

/** @param {Uint8Array} bytes */
const toBase64 = (bytes) => btoa(String.fromCharCode(...bytes));

export class Saves {
  /** What this page last loaded or stored. Only a change is written, so an idle tab loses nothing. */
  #known;
  #backedUp = false;
  #warned = false;

  /** Fills the machine's save memory. @param {import("./machine.js").Machine} machine */
  constructor(machine) {
    this.machine = machine;
    this.#attempt(() => machine.saveMemory().set(fromBase64(localStorage.getItem(SAVE_KEY) ?? "")));
    this.#known = toBase64(machine.saveMemory());
  }

  store() {
    const save = toBase64(this.machine.saveMemory());
    if (save === this.#known) return;
    this.#attempt(() => {
      const previous = localStorage.getItem(SAVE_KEY);
      if (previous !== null && !this.#backedUp) localStorage.setItem(BACKUP_KEY, previous);
      this.#backedUp = true;
      localStorage.setItem(SAVE_KEY, save);
      this.#known = save;
    });
  }

  /** Storage may be denied or full, and the game goes on without it. @param {() => void} action */
  #attempt(action) {
    try {
      if (bundle.saveId !== null) action();
    } catch (error) {
      if (!this.#warned) console.warn(`Saves may not last: ${error}`);
      this.#warned = true;
    }
  }
}

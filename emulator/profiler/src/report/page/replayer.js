// Replays the picture that is asked for. The crate `axel8-profiler-web` does the work, in a worker,
// so that the page still answers meanwhile.

import { unpack } from "./format.js";
/** @import { Breakdown, Replay } from "./data" */

/** How many details are kept, for going back and forth. */
const KEPT_DETAILS = 8;

/** The worker's whole script. It can use nothing else in this file. */
function serveReplays() {
  /** @type {Record<string, (...values: number[]) => number>} */
  let exported;
  /** @type {WebAssembly.Memory} */
  let memory;
  let session = 0;

  /** @param {number} length */
  function message(length) {
    // Memory moves when it grows, so its buffer is taken after the call.
    const address = exported.message(session, length) >>> 0;
    return new Uint8Array(memory.buffer, address, length);
  }

  /** @param {{ module?: ArrayBuffer, bytes: ArrayBuffer, offset: number }} request */
  async function answer({ module, bytes, offset }) {
    if (module) {
      const { instance } = await WebAssembly.instantiate(module);
      exported = /** @type {typeof exported} */ (instance.exports);
      memory = /** @type {WebAssembly.Memory} */ (instance.exports.memory);
      session = exported.session_new();
    }
    message(bytes.byteLength).set(new Uint8Array(bytes));
    const length = module ? exported.open_run(session) : exported.replay(session, offset);
    if (length === 0) throw new Error("the page's data is damaged");
    return module ? "" : new TextDecoder().decode(message(length));
  }

  onmessage = ({ data }) => answer(data).then((json) => postMessage({ json }), (error) => postMessage({ error: `${error}` }));
}

export class Replayer {
  /** @type {Map<number, Breakdown>} */
  #details = new Map();
  #worker = new Worker(URL.createObjectURL(new Blob([`(${serveReplays})()`], { type: "text/javascript" })));

  /** @param {Replay} replay */
  constructor({ module, run, stages }) {
    this.stages = stages;
    const parts = Promise.all([module, run].map((packed) => unpack(packed).arrayBuffer()));
    this.opened = parts.then(([module, bytes]) => this.#ask({ module, bytes }));
    // Its failure is told when a picture is asked for.
    this.opened.catch(() => {});
  }

  /** Ask for one at a time. @param {number} picture */
  async detail(picture) {
    const known = this.#details.get(picture);
    if (known) return known;
    const [first, stage] = this.stages.findLast(([first]) => first <= picture) ?? this.stages[0];
    const bytes = await unpack(stage).arrayBuffer();
    await this.opened;
    /** @type {Breakdown} */
    const detail = JSON.parse(await this.#ask({ bytes, offset: picture - first }));
    if (this.#details.size === KEPT_DETAILS) this.#details.delete([...this.#details.keys()][0]);
    this.#details.set(picture, detail);
    return detail;
  }

  /** @param {object} request @returns {Promise<string>} */
  #ask(request) {
    return new Promise((resolve, reject) => {
      this.#worker.onmessage = ({ data }) => ("error" in data ? reject(new Error(data.error)) : resolve(data.json));
      this.#worker.onerror = () => reject(new Error("its worker did not start"));
      this.#worker.postMessage(request);
    });
  }
}

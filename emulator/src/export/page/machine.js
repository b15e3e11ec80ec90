// The machine, in WebAssembly. The crate `axel8-web` defines the functions called here.
import { bundle, spec, unpack } from "./document.js";

/**
 * @typedef {object} Input What the player does during one frame.
 * @property {number[]} pads
 * @property {{x: number, y: number, buttons: number}} pointer
 */

export class Machine {
  static async boot() {
    const { instance } = await WebAssembly.instantiate(await unpack(bundle.runtime));
    const data = bundle.data === null ? null : await unpack(bundle.data);
    return new Machine(instance.exports, await unpack(bundle.cartridge), data);
  }

  /**
   * @param {WebAssembly.Exports} exports
   * @param {Uint8Array} cartridge
   * @param {Uint8Array | null} data
   */
  constructor(exports, cartridge, data) {
    this.memory = /** @type {WebAssembly.Memory} */ (exports.memory);
    this.runtime = /** @type {Record<string, (...values: number[]) => number>} */ (exports);
    this.running = true;
    const parameter = this.#give(new TextEncoder().encode(bundle.parameter));
    this.handle = this.runtime.boot(this.#give(cartridge), data ? this.#give(data) : 0, parameter);
    if (!this.handle) throw new Error("the cartridge is damaged");
  }

  reset() {
    this.runtime.reset(this.handle);
    this.running = true;
  }

  /** @param {Input} input */
  runFrame({ pads, pointer }) {
    pads.forEach((buttons, pad) => this.runtime.set_pad(this.handle, pad, buttons));
    this.runtime.set_pointer(this.handle, pointer.x, pointer.y, pointer.buttons);
    this.running = this.runtime.run_frame(this.handle) !== 0;
  }

  // Memory moves when it grows, so each of these views is good only until the next call.

  picture() {
    const address = this.runtime.pixels(this.handle);
    const pixels = new Uint8ClampedArray(this.memory.buffer, address, spec.width * spec.height * 4);
    return new ImageData(pixels, spec.width);
  }

  samples() {
    const length = spec.sampleRate / spec.framesPerSecond;
    const addresses = [0, 1].map((side) => this.runtime.samples(this.handle, side));
    return addresses.map((address) => new Float32Array(this.memory.buffer, address, length));
  }

  log() {
    return this.#bytes(this.runtime.frame_log(this.handle));
  }

  saveMemory() {
    const address = this.runtime.save_memory(this.handle);
    return new Uint8Array(this.memory.buffer, address, spec.saveBytes);
  }

  /** @param {number} buffer */
  #bytes(buffer) {
    const address = this.runtime.buffer_address(buffer);
    return new Uint8Array(this.memory.buffer, address, this.runtime.buffer_length(buffer));
  }

  /** @param {Uint8Array} bytes */
  #give(bytes) {
    const buffer = this.runtime.buffer_new(bytes.length);
    this.#bytes(buffer).set(bytes);
    return buffer;
  }
}

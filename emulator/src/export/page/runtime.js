// The console, in WebAssembly. The crate `axel8-web` defines both sides of these calls.
import { bundle, hasTouchScreen, unpack } from "./document.js";

const FLAGS = /** @type {const} */ (["paused", "showsMenu", "muted", "unfocused", "exited", "stopped"]);

/**
 * @typedef {Record<typeof FLAGS[number], boolean> & {condition: string, slot: number}} Status
 *
 * @typedef {object} Store
 * @property {(key: string) => Uint8Array | null} get
 * @property {(key: string, value: Uint8Array) => void} set
 *
 * @typedef {object} Imports What the console asks of the page. Bytes are good only during the call.
 * @property {(picture: ImageData) => void} showPicture
 * @property {(samples: Int16Array, gain: number) => void} playSound
 * @property {(bytes: Uint8Array) => void} printLog
 * @property {(text: string, isWarning: boolean) => void} showNotice
 * @property {(status: Status) => void} showStatus
 * @property {(file: Uint8Array, copy: number) => void} offerSave
 * @property {Store[]} stores For saves, and for states. They throw errors that a player can read.
 */

/** @type {Record<string, (...values: number[]) => number>} */
let exported;
/** @type {WebAssembly.Memory} */
let memory;
let handle = 0;

/** The bytes of a `Lent`. @param {number} lent */
function bytesOf(lent) {
  const [address, length] = new Uint32Array(memory.buffer, lent, 2);
  return new Uint8Array(memory.buffer, address, length);
}

/** @param {number} lent */
const textOf = (lent) => new TextDecoder().decode(bytesOf(lent));

/** A value as the runtime takes it. @param {number | boolean | string | Uint8Array | null} value */
function give(value) {
  const bytes = typeof value === "string" ? new TextEncoder().encode(value) : value;
  if (!(bytes instanceof Uint8Array)) return Number(bytes);
  const buffer = exported.buffer_new(bytes.length);
  new Uint8Array(memory.buffer).set(bytes, exported.buffer_address(buffer) >>> 0);
  return buffer;
}

/** @param {unknown} error */
const giveFailure = (error) => give(error instanceof Error ? error.message : String(error));

/**
 * @param {Imports} page
 * @returns {Record<string, (...values: number[]) => unknown>}
 */
function importsFor(page) {
  return {
    show_picture(lent) {
      const { buffer, byteOffset, length } = bytesOf(lent);
      page.showPicture(new ImageData(new Uint8ClampedArray(buffer, byteOffset, length), bundle.width));
    },
    play_sound: (address, count, gain) => page.playSound(new Int16Array(memory.buffer, address, 2 * count), gain),
    print_log: (lent) => page.printLog(bytesOf(lent)),
    show_notice: (lent, isWarning) => page.showNotice(textOf(lent), isWarning !== 0),
    show_status(lent, bits, slot) {
      const flags = Object.fromEntries(FLAGS.map((name, bit) => [name, (bits >> bit) % 2 === 1]));
      page.showStatus(/** @type {Status} */ ({ ...flags, condition: textOf(lent), slot }));
    },
    offer_save: (lent, copy) => page.offerSave(bytesOf(lent), copy),
    get_stored(store, key, failure) {
      try {
        return give(page.stores[store].get(textOf(key)));
      } catch (error) {
        const words = giveFailure(error);
        new Uint32Array(memory.buffer, failure, 1)[0] = words;
        return 0;
      }
    },
    set_stored(store, key, value) {
      try {
        page.stores[store].set(textOf(key), bytesOf(value));
        return 0;
      } catch (error) {
        return giveFailure(error);
      }
    },
  };
}

/**
 * @param {Imports} page
 * @param {boolean} muted
 */
export async function boot(page, muted) {
  const { instance } = await WebAssembly.instantiate(await unpack(bundle.runtime), { page: importsFor(page) });
  exported = /** @type {typeof exported} */ (instance.exports);
  memory = /** @type {WebAssembly.Memory} */ (instance.exports.memory);
  const data = bundle.data === null ? null : await unpack(bundle.data);
  const cartridge = [await unpack(bundle.cartridge), data, bundle.title, bundle.saveId];
  handle = exported.boot(...[...cartridge, bundle.parameter, muted, hasTouchScreen()].map(give));
  if (!handle) throw new Error("the cartridge is damaged");
}

/**
 * Calls a function of the console, once it has booted. The page hears of the result at `report`.
 * @param {string} name
 * @param {Parameters<typeof give>[0][]} values
 */
export function call(name, ...values) {
  if (handle) exported[name](handle, ...values.map(give));
}

/**
 * @param {string} control
 * @param {boolean} down
 */
export const hold = (control, down) => call("button", bundle.controls.indexOf(control.toUpperCase()), down);

/** @param {string} control */
export function press(control) {
  hold(control, true);
  hold(control, false);
  call("report");
}

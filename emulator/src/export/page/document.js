// What the exporter wrote into the page.

/**
 * @typedef {object} Bundle Files are gzipped, in base 64.
 * @property {number} width
 * @property {number} height
 * @property {number} sampleRate
 * @property {string[]} controls Their names. The runtime knows each by its place here.
 * @property {string[]} keys Those that the console takes from the browser.
 * @property {string} name The game's, as a file name.
 * @property {string} title
 * @property {string | null} saveId
 * @property {string} stateOwner
 * @property {string} parameter
 * @property {string} runtime
 * @property {string} cartridge
 * @property {string | null} data
 */

/** @param {string} id */
export const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {Bundle} */
export const bundle = JSON.parse(element("bundle").textContent ?? "");

export const isEmbedded = window !== window.top;
export const hasTouchScreen = () => matchMedia("(pointer: coarse)").matches;

/** @param {string} text */
export function fromBase64(text) {
  const characters = atob(text);
  return new Uint8Array(characters.length).map((_, index) => characters.charCodeAt(index));
}

/** @param {Uint8Array} bytes */
export const toBase64 = (bytes) => btoa(String.fromCharCode(...bytes));

/** @param {string} file One of the bundle's. */
export async function unpack(file) {
  const stream = new Blob([fromBase64(file)]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

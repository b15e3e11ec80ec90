// What the exporter wrote into the page.

/**
 * @typedef {object} Spec The machine's numbers, from the SDK.
 * @property {number} width
 * @property {number} height
 * @property {number} framesPerSecond
 * @property {number} sampleRate
 * @property {number} saveBytes
 * @property {number} pads
 * @property {Record<string, number>} buttons Each button's bit, by name.
 *
 * @typedef {object} Bundle Files are gzipped, in base 64.
 * @property {Spec} spec
 * @property {string | null} saveId
 * @property {string} parameter
 * @property {string} runtime
 * @property {string} cartridge
 * @property {string | null} data
 */

/** @param {string} id */
export const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {Bundle} */
export const bundle = JSON.parse(element("bundle").textContent ?? "");
export const { spec } = bundle;

/** @param {string} text */
export function fromBase64(text) {
  const characters = atob(text);
  return new Uint8Array(characters.length).map((_, index) => characters.charCodeAt(index));
}

/** @param {string} file One of the bundle's. */
export async function unpack(file) {
  const stream = new Blob([fromBase64(file)]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

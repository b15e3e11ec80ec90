// Puts an exported page on a clock that the test turns, and records what it logs and plays.

import { preludes } from "./chromium.js";

/**
 * @typedef {object} Rig
 * @property {(count: number, milliseconds?: number) => string[]} refresh
 *   Lets the display refresh so many times, and gives the lines logged meanwhile.
 * @property {() => boolean} started
 * @property {() => string | undefined} audioState
 * @property {() => number[]} pixels
 * @property {number[]} samples Left and right in turn, as 16-bit numbers.
 * @property {number[]} starts The sample at which each frame's sound was to start.
 *
 * @typedef {import("playwright-core").Page | import("playwright-core").Frame} Place
 * @typedef {typeof globalThis & {rig: Rig}} Rigged
 */

/** Runs in the page, before its script. */
function install() {
  let now = 0;
  /** @type {FrameRequestCallback | undefined} */
  let next;
  /** @type {AudioContext | undefined} */
  let audio;
  /** @type {OffscreenCanvas | undefined} */
  let surface;
  /** @type {string[]} */
  const lines = [];
  /** @type {Rig} */
  const rig = {
    refresh(count, milliseconds = 1000 / 60) {
      for (let done = 0; done < count; done++) next?.((now += milliseconds));
      return lines.splice(0);
    },
    started: () => next !== undefined,
    audioState: () => audio?.state,
    pixels: () => [...(surface?.getContext("2d")?.getImageData(0, 0, surface.width, surface.height).data ?? [])],
    samples: [],
    starts: [],
  };
  Object.assign(globalThis, { rig });
  window.requestAnimationFrame = (callback) => ((next = callback), 0);
  console.log = (_, text) => lines.push(...text.split("\n"));
  window.AudioContext = new Proxy(AudioContext, { construct: (Real, [options]) => (audio = new Real(options)) });
  const { transferControlToOffscreen } = HTMLCanvasElement.prototype;
  HTMLCanvasElement.prototype.transferControlToOffscreen = function () {
    return (surface = transferControlToOffscreen.call(this));
  };
  Object.defineProperty(BaseAudioContext.prototype, "currentTime", { get: () => now / 1000 });
  AudioBufferSourceNode.prototype.start = function (when = 0) {
    const buffer = /** @type {AudioBuffer} */ (this.buffer);
    const [left, right] = [0, 1].map((side) => buffer.getChannelData(side));
    left.forEach((level, index) => rig.samples.push(level * 32768, right[index] * 32768));
    rig.starts.push(Math.round(when * buffer.sampleRate));
  };
}

// Even the first load is rigged, or it would run in real time for a moment, and might save.
preludes.push(install);

/**
 * Reloads the page, waits until it is ready for its first frame, and gives the game's own frame.
 * @param {import("playwright-core").Page} page
 */
export async function reload(page) {
  // Chromium passes writes to its storage in the background, and a reload could overtake them.
  await page.waitForTimeout(250);
  await page.reload();
  const game = page.frames()[1] ?? page;
  await game.waitForFunction(() => /** @type {Rigged} */ (globalThis).rig.started(), null, { polling: 20 });
  return game;
}

/**
 * @param {Place} game
 * @param {number} count
 */
export const refresh = (game, count, milliseconds = 1000 / 60) =>
  game.evaluate(([count, each]) => /** @type {Rigged} */ (globalThis).rig.refresh(count, each), [count, milliseconds]);

/** The canvas's red, green, blue and alpha. @param {Place} game */
export const pixels = (game) =>
  game.evaluate(() => /** @type {Rigged} */ (globalThis).rig.pixels());

/** Clicks without waiting for a refresh of the display, as Playwright would. @param {Place} game @param {string} selector */
export async function click(game, selector) {
  if (!(await game.isVisible(selector))) throw new Error(`${selector} is not on show`);
  await game.locator(selector).evaluate((/** @type {HTMLElement} */ element) => element.click());
}

/** The words in a part of the page, or null if it is not on show. @param {Place} game @param {string} selector */
export const words = async (game, selector) => ((await game.isVisible(selector)) ? game.textContent(selector) : null);

/** Waits until `condition` holds in the page. @param {Place} game @param {() => unknown} condition */
export const until = (game, condition) => game.waitForFunction(condition, null, { polling: 20 });

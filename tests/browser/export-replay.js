// Plays a replay on the keyboard, then reloads. It reports picture and sound at one frame, and the
// saves at the end.

import { readFileSync } from "node:fs";
import { withPage } from "./chromium.js";
import { pixels, refresh, reload, rigUp } from "./export-rig.js";

/** @typedef {import("./export-rig.js").Rigged} Rigged */

/** @type {Record<string, string>} */
const KEYS = {
  Up: "ArrowUp", Down: "KeyS", Left: "KeyA", Right: "ArrowRight", A: "KeyZ", B: "KeyX", X: "KeyC", Y: "KeyV",
  L: "KeyQ", R: "KeyE", Start: "Enter", Select: "Backspace",
};

/**
 * @param {import("playwright-core").Page} page
 * @param {string} replay
 * @param {number[]} frames The first, and the one after the last.
 */
async function play(page, replay, [frame, end]) {
  /** @type {string[]} */
  let held = [];
  for (const [, from, buttons] of replay.matchAll(/\(frame: (\d+), buttons: \[(.*?)\]/g)) {
    if (Number(from) >= end) break;
    if (Number(from) < frame) {
      held = keysOf(buttons);
      continue;
    }
    await refresh(page, Number(from) - frame);
    frame = Number(from);
    const keys = keysOf(buttons);
    for (const key of held.filter((key) => !keys.includes(key))) await page.keyboard.up(key);
    for (const key of keys.filter((key) => !held.includes(key))) await page.keyboard.down(key);
    held = keys;
  }
  await refresh(page, end - frame);
}

/** @param {string} buttons */
const keysOf = (buttons) => (buttons.match(/\w+/g) ?? []).map((button) => KEYS[button]);

await withPage(async (page, file, ...frames) => {
  const replay = readFileSync(file, "utf8");
  const [compared, last, afterReload] = frames.map(Number);
  await rigUp(page);
  const audioBeforeGesture = await page.evaluate(() => /** @type {Rigged} */ (globalThis).rig.audioState());
  await page.keyboard.press("KeyM");
  await page.waitForFunction(() => /** @type {Rigged} */ (globalThis).rig.audioState() === "running", null, { polling: 20 });

  await play(page, replay, [0, compared]);
  const picture = await pixels(page);
  const sound = await page.evaluate(() => {
    const { samples, starts } = /** @type {Rigged} */ (globalThis).rig;
    return JSON.stringify({ samples, starts });
  });
  await play(page, replay, [compared, last]);

  await reload(page);
  await play(page, replay, [0, afterReload]);
  return { audioBeforeGesture, picture, ...JSON.parse(sound), pictureAfterReload: await pixels(page) };
});

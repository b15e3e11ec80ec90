// Plays a race on the keyboard, then reloads. It reports picture and sound at one frame, and the
// picture at another after the reload.

import { readFileSync } from "node:fs";
import { withPage } from "./chromium.js";
import { pixels, refresh, reload, until } from "./export-rig.js";

/** @typedef {import("./export-rig.js").Rigged} Rigged */

/** A key for each of the pad's bits. */
const KEYS = ["ArrowUp", "KeyS", "KeyA", "ArrowRight", "KeyZ", "KeyX", "KeyC", "KeyV", "KeyQ", "KeyE", "Enter", "Backspace"];

/**
 * @param {import("playwright-core").Page} page
 * @param {number[]} pad The pad's bits in each frame.
 * @param {number} first
 * @param {number} end
 */
async function play(page, pad, first, end) {
  for (let frame = first; frame < end; ) {
    const changed = pad[frame] ^ (pad[frame - 1] ?? 0);
    for (const [bit, key] of KEYS.entries()) {
      if ((changed >> bit) & 1) await page.keyboard[(pad[frame] >> bit) & 1 ? "down" : "up"](key);
    }
    const start = frame;
    while (frame < end && pad[frame] === pad[start]) frame++;
    await refresh(page, frame - start);
  }
}

await withPage(async (page, file, ...frames) => {
  const pad = JSON.parse(readFileSync(file, "utf8"));
  const [compared, afterReload] = frames.map(Number);
  await reload(page);
  const audioBeforeGesture = await page.evaluate(() => /** @type {Rigged} */ (globalThis).rig.audioState());
  await page.keyboard.press("KeyB");
  await until(page, () => /** @type {Rigged} */ (globalThis).rig.audioState() === "running");

  await play(page, pad, 0, compared);
  const picture = await pixels(page);
  const sound = await page.evaluate(() => {
    const { samples, starts } = /** @type {Rigged} */ (globalThis).rig;
    return JSON.stringify({ samples, starts });
  });
  await play(page, pad, compared, pad.length);

  await reload(page);
  await play(page, pad, 0, afterReload);
  return { audioBeforeGesture, picture, ...JSON.parse(sound), pictureAfterReload: await pixels(page) };
});

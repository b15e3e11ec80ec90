// Plays a race on a gamepad. It reports a hash of each picture, and one of all the sound.

import { readFileSync } from "node:fs";
import { withPage } from "./chromium.js";
import { reload, until } from "./export-rig.js";

/** @typedef {import("./export-rig.js").Rigged} Rigged */

await withPage(async (page, file) => {
  await reload(page);
  await page.keyboard.press("KeyB");
  await until(page, () => /** @type {Rigged} */ (globalThis).rig.audioState() === "running");
  return page.evaluate(async (/** @type {number[]} */ frames) => {
    const { rig } = /** @type {Rigged} */ (globalThis);
    /** @param {BufferSource} bytes */
    const hash = async (bytes) => [...new Uint8Array(await crypto.subtle.digest("SHA-256", bytes))];
    /** The standard gamepad's button for each of the pad's bits. */
    const BUTTONS = [12, 13, 14, 15, 0, 1, 2, 3, 4, 5, 9, 8];
    const gamepad = { axes: [], buttons: Array.from({ length: 17 }, () => ({ pressed: false })) };
    Object.assign(navigator, { getGamepads: () => [gamepad] });
    dispatchEvent(new Event("gamepadconnected"));

    const pictures = [];
    for (const bits of frames) {
      BUTTONS.forEach((button, bit) => (gamepad.buttons[button].pressed = (bits >> bit) % 2 === 1));
      rig.refresh(1);
      pictures.push(await hash(new Uint8Array(rig.pixels())));
    }
    return { pictures, sound: await hash(new Int16Array(rig.samples)) };
  }, JSON.parse(readFileSync(file, "utf8")));
});

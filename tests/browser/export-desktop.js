// Tries the keyboard, the mouse, gamepads, displays of several rates, saves and a crash on `echo`.

import { withPage } from "./chromium.js";
import { click, pixels, refresh, reload, until } from "./export-rig.js";

/** @param {import("playwright-core").Page} page */
async function controls(page) {
  await page.keyboard.press("Space");
  const tap = await refresh(page, 2);
  await page.keyboard.down("ShiftRight");
  const held = await refresh(page, 2);
  await page.evaluate(() => dispatchEvent(new Event("blur")));
  const blurred = await refresh(page, 1);
  await page.keyboard.up("ShiftRight");
  await page.evaluate(() => dispatchEvent(new Event("focus")));
  const refocused = await refresh(page, 1);

  await page.evaluate(() => {
    const pads = [{ buttons: [{ pressed: true }], axes: [0.2, -1] }, null, { buttons: [], axes: [1, 0] }];
    // At each look one more has been unplugged.
    let looks = 0;
    Object.assign(navigator, { getGamepads: () => (looks++, pads.map((pad, index) => (index < 2 * (looks - 1) ? null : pad))) });
    dispatchEvent(new Event("gamepadconnected"));
  });
  const gamepads = await refresh(page, 3);

  const box = await page.evaluate(() => document.querySelector("canvas")?.getBoundingClientRect().toJSON());
  await page.mouse.click(box.right - 1, box.bottom - 1, { button: "right" });
  return { tap, held, blurred, refocused, gamepads, corner: await refresh(page, 2), width: box.width };
}

/** Frames that run in ten seconds at each rate, after a stall, and while hidden. @param {import("playwright-core").Page} page */
async function frames(page) {
  const atRates = [];
  for (const hertz of [30, 60, 75, 144]) atRates.push((await refresh(page, 10 * hertz, 1000 / hertz)).length);
  const afterStall = (await refresh(page, 1, 5000)).length;
  await page.evaluate(() => {
    Object.defineProperty(document, "hidden", { value: true });
    document.dispatchEvent(new Event("visibilitychange"));
  });
  return { atRates, afterStall, whileHidden: (await refresh(page, 60)).length };
}

await withPage(
  async (page) => {
    await reload(page);
    const titles = [await page.title(), await page.textContent("h1")];
    const [start] = await refresh(page, 5);
    const found = { titles, start, ...(await controls(page)), ...(await frames(page)) };

    await reload(page);
    const [startAfterReload] = await refresh(page, 5);
    await page.keyboard.press("KeyQ");
    await page.keyboard.press("KeyE");
    const crash = { crashLog: await refresh(page, 5), crashScreen: await pixels(page) };
    await click(page, "#again");
    const [startAfterReset] = await refresh(page, 5);
    await click(page, "#fullscreen");
    await until(page, () => document.fullscreenElement !== null);
    return { ...found, startAfterReload, ...crash, startAfterReset };
  },
  { viewport: { width: 1000, height: 700 }, deviceScaleFactor: 1.25 },
);

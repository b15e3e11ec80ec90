// Measures the picture and the buttons on a phone of the given size.

import { withPage } from "./chromium.js";
import { refresh, reload } from "./export-rig.js";

const [width, height] = process.argv.slice(3).map(Number);

await withPage(
  async (page) => {
    const game = await reload(page);
    await refresh(game, 1);
    await game.waitForFunction(() => document.querySelector("canvas")?.style.width, null, { polling: 20 });
    const found = await game.evaluate(() => {
      const picture = /** @type {Element} */ (document.querySelector("canvas")).getBoundingClientRect();
      const buttons = [...document.querySelectorAll("header button:not([hidden]), .touch b")].map((it) => it.getBoundingClientRect());
      /** @param {DOMRect} box */
      const isCut = (box) => box.left < 0 || box.top < 0 || box.right > innerWidth || box.bottom > innerHeight;
      /** @param {DOMRect} box */
      const covers = (box) => box.left < picture.right && box.right > picture.left && box.top < picture.bottom && box.bottom > picture.top;
      return {
        picture: [picture.width, picture.height].map(Math.round),
        cutOff: [picture, ...buttons].filter(isCut).length,
        overThePicture: buttons.filter(covers).length,
        tooSmall: buttons.filter((box) => Math.min(box.width, box.height) < 30).length,
      };
    });
    return { ...found, overflows: (await page.evaluate(() => document.documentElement.scrollWidth)) > width };
  },
  { viewport: { width, height }, hasTouch: true, isMobile: true, deviceScaleFactor: 2 },
);

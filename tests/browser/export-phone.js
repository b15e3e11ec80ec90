// Puts two fingers on the buttons of `echo`, in an iframe that denies it storage and gamepads.

import { withPage } from "./chromium.js";
import { refresh, reload, until } from "./export-rig.js";

await withPage(
  async (page) => {
    const game = await reload(page);
    const beforeTap = await refresh(game, 5);
    const session = await page.context().newCDPSession(page);
    await page.touchscreen.tap(195, 350);
    await until(game, () => document.hasFocus());
    const [start] = await refresh(game, 40);
    /** @param {"touchStart" | "touchMove" | "touchEnd"} type @param {string[]} buttons */
    async function touch(type, buttons) {
      const touchPoints = await game.evaluate(
        (buttons) => buttons.map((name, id) => {
          const box = /** @type {Element} */ (document.querySelector(`[data-buttons="${name}"]`)).getBoundingClientRect();
          return { x: box.x + box.width / 2, y: box.y + box.height / 2, id };
        }),
        buttons,
      );
      await session.send("Input.dispatchTouchEvent", { type, touchPoints });
      // Touches arrive in their own time, and light the buttons when they do.
      const lit = buttons.flatMap((names) => names.split(" ")).length;
      await game.waitForFunction((lit) => document.querySelectorAll(".down").length === lit, lit, { polling: 20 });
      return (await refresh(game, 2))[1];
    }
    const pressed = await touch("touchStart", ["UP", "A"]);
    const slid = await touch("touchMove", ["DOWN LEFT", "A"]);
    return { beforeTap, start, pressed, slid, lifted: await touch("touchEnd", []) };
  },
  { viewport: { width: 390, height: 780 }, hasTouch: true, isMobile: true },
);

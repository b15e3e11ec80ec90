// Tries what a page has of a console's own: pausing, help, rewinding, states, mute and its messages.

import { withPage } from "./chromium.js";
import { click, refresh, reload, until, words } from "./export-rig.js";

/** @typedef {import("playwright-core").Page} Page */

/** The frames that `playground` counts in so many refreshes. @param {import("./export-rig.js").Place} game */
async function counted(game, refreshes = 1) {
  const lines = await refresh(game, refreshes);
  return lines.filter((line) => line.startsWith("frame ")).map((line) => Number(line.slice(6)));
}

/** @type {Record<string, (page: Page, ...rest: string[]) => Promise<unknown>>} */
const SCENARIOS = {
  async help(page) {
    await reload(page);
    await refresh(page, 10);
    const visits = [];
    for (const close of [() => page.keyboard.press("F1"), () => page.keyboard.press("Escape"), () => click(page, "#resume")]) {
      await page.keyboard.press("F1");
      const namesKeys = (await words(page, "#menu"))?.includes("Z, Space");
      const behind = await counted(page, 5);
      await close();
      visits.push({ namesKeys, behind, after: await counted(page), isOpen: await page.isVisible("#menu") });
    }
    // No button of the bar, however it is reached, starts the game again.
    const logged = [];
    for (let button = 0; button < 6; button++) {
      await page.keyboard.press("Tab");
      await page.keyboard.press("Space");
      logged.push(...(await refresh(page, 2)));
      if (await page.isVisible("#menu")) await page.keyboard.press("Space");
    }
    return { visits, restarts: logged.filter((line) => line === "score 0").length };
  },

  async timeTravel(page) {
    await reload(page);
    await refresh(page, 50);
    await click(page, "#pause");
    const paused = [await counted(page, 5), await words(page, "#condition")];
    await page.keyboard.press("KeyP");
    await page.keyboard.down("KeyR");
    await refresh(page, 10);
    await page.keyboard.up("KeyR");
    const afterKey = await counted(page);
    const button = await page.locator("#rewind").boundingBox();
    await page.mouse.move((button?.x ?? 0) + 9, (button?.y ?? 0) + 9);
    await page.mouse.down();
    await refresh(page, 5);
    await page.mouse.up();
    const afterButton = await counted(page);

    await page.keyboard.press("F5");
    await refresh(page, 20);
    await page.keyboard.press("F9");
    const afterLoading = await counted(page);
    await page.keyboard.press("KeyM");
    await page.waitForFunction(isStateStored, null, { polling: 20 });
    await reload(page);
    await refresh(page, 1);
    do {
      await page.keyboard.press("F1");
      await click(page, "#load-state");
    } while ((await words(page, "#brief")) !== "Loaded state 1");
    const muted = await page.getAttribute("#mute", "aria-pressed");
    return { paused, afterKey, afterButton, afterLoading, afterReload: await counted(page), muted };
  },

  async exit(page) {
    await reload(page);
    await refresh(page, 60);
    return words(page, "#reason");
  },

  async lacking(page, feature) {
    await page.addInitScript((feature) => {
      if (feature === "tail calls") WebAssembly.validate = () => false;
      else Reflect.deleteProperty(window, feature);
    }, feature);
    await page.reload();
    return words(page, "#problem");
  },

  async embedded(page) {
    const game = await reload(page);
    const look = async () => [(await counted(game, 3)).length, await words(game, "#cover")];
    const atFirst = await look();
    await page.mouse.click(300, 300);
    await until(game, () => document.hasFocus());
    await page.keyboard.press("ArrowDown");
    await page.keyboard.press("Space");
    const afterClick = await look();
    const scrolled = await page.evaluate(() => scrollY);
    await page.mouse.click(900, 300);
    await until(game, () => !document.hasFocus());
    return { atFirst, afterClick, scrolled, afterLeaving: await look() };
  },

  async embeddedInSafari(page) {
    await page.addInitScript(() => Object.defineProperty(navigator, "vendor", { value: "Apple Computer, Inc." }));
    await page.addInitScript(() => Object.defineProperty(window, "origin", { value: "https://games.example" }));
    const game = await reload(page);
    await page.mouse.click(300, 300);
    await until(game, () => document.hasFocus());
    await page.keyboard.press("KeyZ");
    await refresh(game, 2);
    return words(game, "#warning-text");
  },
};

/** Runs in the page. It is true once an earlier look has found a state in IndexedDB. */
function isStateStored() {
  const opening = indexedDB.open("axel8");
  opening.onsuccess = () => {
    const counting = opening.result.transaction("states").objectStore("states").count();
    counting.onsuccess = () => Reflect.set(window, "stateCount", counting.result);
  };
  return Reflect.get(window, "stateCount") > 0;
}

await withPage((page, scenario, ...rest) => SCENARIOS[scenario](page, ...rest));

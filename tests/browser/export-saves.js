// Tries one of the ways in which a page could lose a save.

import { readFileSync } from "node:fs";
import { withPage } from "./chromium.js";
import { click, refresh, reload, until, words } from "./export-rig.js";

/** @typedef {import("playwright-core").Page} Page */

/** Scores points in `playground`, and waits until they are due in storage. @param {Page} page @param {number} points */
async function score(page, points) {
  for (let point = 0; point < points; point++) {
    await page.keyboard.press("KeyZ");
    await refresh(page, 2);
  }
  await refresh(page, 31);
}

/** The first line that the cartridge logs as it starts. @param {Page} page */
const firstLine = async (page) => (await refresh(page, 1))[0];

/** @param {Page} page */
const afterReload = async (page) => (await reload(page), firstLine(page));

/** The first byte of each save in storage, by its role. @param {Page} page */
const stored = (page) =>
  page.evaluate(() => Object.fromEntries(Object.entries(localStorage).map(([key, text]) => [key.split("/")[2], atob(text).charCodeAt(0)])));

/** @type {Record<string, (page: Page, ...rest: string[]) => Promise<unknown>>} */
const SCENARIOS = {
  async twoTabs(page) {
    const other = await page.context().newPage();
    await other.goto(page.url());
    await reload(other);
    await score(page, 3);
    await until(other, () => localStorage.length > 0);
    await score(other, 1);
    const warning = await words(other, "#warning-text");
    await reload(other);
    await score(other, 1);
    const inStorage = await stored(other);
    await other.keyboard.press("F1");
    await click(other, "text=Restore copy 1");
    return { warning, inStorage, restored: await firstLine(other), afterRestoring: await stored(other) };
  },

  async cutBetweenFrames(page) {
    const starts = [];
    for (let frames = 1; frames <= 8; frames++) {
      await refresh(page, frames);
      starts.push(await afterReload(page));
      await refresh(page, 30 + frames);
      await page.keyboard.press("F7");
      starts.push(await firstLine(page));
    }
    return starts;
  },

  async damaged(page) {
    await score(page, 1);
    await reload(page);
    await score(page, 1);
    await page.evaluate(() => {
      const key = Object.keys(localStorage).find((key) => key.includes("/save/")) ?? "";
      localStorage[key] = localStorage[key].slice(0, 100);
    });
    const start = await afterReload(page);
    const warning = await words(page, "#warning-text");
    await score(page, 4);
    return { start, warning, inStorage: await stored(page) };
  },

  async full(page, downloaded) {
    await page.evaluate(() => {
      for (let size = 1 << 22; size > 0; size >>= 1) {
        try {
          localStorage.filler = (localStorage.filler ?? "") + "x".repeat(size);
        } catch {
          // A smaller piece may still fit.
        }
      }
    });
    await score(page, 2);
    const warning = await words(page, "#warning-text");
    await click(page, "#warning-saves");
    const [download] = await Promise.all([page.waitForEvent("download"), click(page, "#download")]);
    await download.saveAs(downloaded);

    const lost = await afterReload(page);
    await until(page, () => localStorage.filler !== undefined);
    await page.evaluate(() => localStorage.removeItem("filler"));
    await page.keyboard.press("F1");
    await page.setInputFiles("#save-picker", { name: "a.sav", mimeType: "text/plain", buffer: Buffer.from("notes") });
    await until(page, () => !document.querySelector("dialog")?.open);
    const refusal = await words(page, "#warning-text");
    await page.keyboard.press("F1");
    await page.setInputFiles("#save-picker", downloaded);
    await until(page, () => !document.querySelector("dialog")?.open);
    const restored = await firstLine(page);
    return { warning, name: download.suggestedFilename(), lost, refusal, restored, inStorage: await stored(page) };
  },

  async denied(page) {
    await page.addInitScript(() => {
      const deny = () => {
        throw new DOMException("no", "SecurityError");
      };
      for (const name of ["localStorage", "indexedDB"]) Object.defineProperty(window, name, { get: deny });
    });
    await reload(page);
    await score(page, 2);
    const warning = await words(page, "#warning-text");
    await page.keyboard.press("F1");
    const text = await page.inputValue("#save-text");
    await reload(page);
    await page.keyboard.press("F1");
    await click(page, "text=As text");
    await page.locator("#save-text").evaluate((area, text) => Object.assign(area, { value: `${text}\n` }), text);
    await click(page, "#restore-text");
    return { warning, restored: await firstLine(page) };
  },

  async firstVersion(page, storage) {
    await page.evaluate((entries) => Object.assign(localStorage, entries), JSON.parse(readFileSync(storage, "utf8")));
    return { start: await afterReload(page), warning: await words(page, "#warning-text"), inStorage: await stored(page) };
  },
};

await withPage(async (page, scenario, ...rest) => {
  await reload(page);
  return SCENARIOS[scenario](page, ...rest);
});

// What the scripts about a profile's page share.

/** @import { Page } from "playwright-core" */

/** Waits until the page shows what was chosen. @param {Page} page @param {string | number} [picture] */
export const settled = (page, picture) =>
  page.waitForSelector(`#view[aria-busy="false"][data-picture${picture === undefined ? "" : `="${picture}"`}]`);

/** @param {Page} page @param {string | number} picture A number, or "overall". */
export async function choose(page, picture) {
  if (picture === "overall") await page.locator("#shortcuts button").first().click();
  else await page.fill("#number", `${picture}`).then(() => page.press("#number", "Enter"));
  await settled(page, picture);
}

/** @param {Page} page @param {string} selector */
export const textOf = async (page, selector) => (await page.locator(selector).first().textContent()) ?? "";

/** Where the timeline's bar of a late picture is, if it has one. @param {Page} page */
export const findLateBar = (page) =>
  page.evaluate(() => {
    const canvas = /** @type {HTMLCanvasElement} */ (document.getElementById("timeline"));
    const y = Math.floor(canvas.height / 2);
    const row = canvas.getContext("2d")?.getImageData(0, y, canvas.width, 1).data;
    const red = row?.findIndex((value, index) => index % 4 === 0 && value === 255 && row[index + 1] === 107) ?? -1;
    return red < 0 ? null : { x: red / 4 + 2, y };
  });

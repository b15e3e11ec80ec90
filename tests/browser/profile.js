// Chooses each picture that the arguments name (or "focus") in a profile's page, and tells what it shows.

import { withPage } from "./chromium.js";

/** @param {import("playwright-core").Page} page @param {string} picture */
async function choose(page, picture) {
  if (picture === "focus") await page.click("#show-focus");
  else await page.fill("#number", picture).then(() => page.press("#number", "Enter"));
  await page.waitForSelector(`#view[data-picture="${picture}"]`);
}

function readView() {
  const ids = ["viewing", "functions", "lines", "zones", "source", "disassembly"];
  const boxes = [...document.querySelectorAll("#flame div")].filter((box) => box.clientWidth > 0);
  const canvas = /** @type {HTMLCanvasElement} */ (document.getElementById("screenshot"));
  const bytes = canvas.getContext("2d")?.getImageData(0, 0, canvas.width, canvas.height).data ?? [];
  const colors = new Set();
  for (let start = 0; start < bytes.length; start += 4) colors.add(bytes.slice(start, start + 3).join());
  return {
    ...Object.fromEntries(ids.map((id) => [id, document.getElementById(id)?.textContent])),
    flame: boxes.map((box) => box.getAttribute("title")).join("\n"),
    colors: [...colors],
  };
}

/** Where the timeline's bar of a late picture is, if it has one. */
function findLateBar() {
  const canvas = /** @type {HTMLCanvasElement} */ (document.getElementById("timeline"));
  const y = Math.floor(canvas.height / 2);
  const row = canvas.getContext("2d")?.getImageData(0, y, canvas.width, 1).data;
  const red = row?.findIndex((value, index) => index % 4 === 0 && value === 255 && row[index + 1] === 107) ?? -1;
  return red < 0 ? null : { x: red / 4 + 2, y };
}

await withPage(async (page, ...pictures) => {
  await page.waitForSelector("#view[data-picture]");
  const views = [];
  for (const picture of pictures) {
    await choose(page, picture);
    views.push(await page.evaluate(readView));
  }
  await page.locator("#flame div").first().click();
  await page.locator("#functions tr.clickable").first().click();

  await choose(page, "focus");
  const position = await page.evaluate(findLateBar);
  if (position) await page.click("#timeline", { position });
  return {
    title: await page.textContent("#title"),
    injected: await page.locator("img, main b").count(),
    clicked: await page.inputValue("#number"),
    views,
  };
});

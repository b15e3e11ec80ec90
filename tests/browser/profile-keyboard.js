// Uses every part of the page of `gunship` with no pointer, in a window as wide as the argument.

import assert from "node:assert/strict";
import { withPage } from "./chromium.js";
import { settled, textOf } from "./profile-rig.js";
/** @import { Page } from "playwright-core" */

const MAX_TAB_STOPS = 80;

/** @param {Page} page @param {string[]} keys */
async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

/** Presses Tab until such an element has the focus. @param {Page} page @param {string} selector */
async function tabTo(page, selector) {
  for (let stops = 0; stops < MAX_TAB_STOPS; stops++) {
    if (await page.evaluate((selector) => document.activeElement?.matches(selector), selector)) return;
    await press(page, "Tab");
  }
  assert.fail(`Tab never reaches ${selector}`);
}

/** Checks that an element's text lies wholly across the window. @param {Page} page @param {string} selector */
async function assertReadable(page, selector) {
  const isWhole = (/** @type {Element} */ it) => it.scrollWidth <= it.clientWidth && it.getBoundingClientRect().right <= innerWidth;
  assert.ok(await page.locator(selector).first().evaluate(isWhole), selector);
}

/** All that should outlast a change of picture, and a reload. @param {Page} page */
const choices = async (page) => ({
  zoomed: await page.isVisible("#whole-run"),
  flame: await textOf(page, "#flame-out"),
  sort: await textOf(page, "#functions [aria-sort]"),
  source: await textOf(page, "#source .chosen td:last-child"),
  scale: await textOf(page, "#cost-legend"),
});

/** @param {Page} page */
async function useTimelineAndMaps(page) {
  await tabTo(page, "#timeline");
  await press(page, "Home", "ArrowRight", "ArrowRight", "ArrowLeft");
  await settled(page, 1);
  await press(page, "+");
  assert.ok(await page.isVisible("#whole-run"));
  await assertReadable(page, "#timeline-readout");

  await tabTo(page, "#hints button");
  const hinted = (await textOf(page, ":focus")).split(":")[1];
  await press(page, "Enter");
  assert.equal(await textOf(page, "#source tr:focus td:nth-child(3)"), hinted);

  await tabTo(page, "#overdraw");
  await press(page, "ArrowLeft", "Shift+ArrowDown");
  assert.match(await textOf(page, "#pixel-readout"), /^\(79, 70\): in picture 1, colour \d+, writes [1-9]/);
  await assertReadable(page, "#pixel-readout");
}

/** @param {Page} page */
async function useFlameAndTables(page) {
  await tabTo(page, "#flame div");
  await press(page, "ArrowDown");
  const callee = (await textOf(page, "#flame-readout")).match(/^gunship::(\S+): /)?.[1] ?? "";
  assert.match(callee, /::/);
  await assertReadable(page, "#flame-readout");
  await press(page, "Enter");
  assert.ok(callee.endsWith((await textOf(page, "#flame-out")).replace("Zoom out of ", "")));
  await press(page, "Escape");
  assert.ok(await page.isHidden("#flame-out"));
  await press(page, "Enter");

  await tabTo(page, '#functions th button[data-key="total"]');
  await press(page, "Enter");
  await tabTo(page, "#functions tr.item");
  assert.match(await textOf(page, "#functions tr:focus"), /gunship::main$/);
  await assertReadable(page, "#functions tr.item td:last-child");
  await press(page, "ArrowDown", "Enter");
  assert.match(await textOf(page, "#functions tr:focus"), /view::draw$/);
  assert.equal(await page.inputValue("#file"), "src/view.rs");

  await tabTo(page, "#source tr.item");
  await press(page, "ArrowRight");
  await page.waitForFunction(() => document.getElementById("source")?.scrollLeft);
  assert.equal(await page.inputValue("#number"), "1", "Right scrolls the source, and keeps the picture");
  for (const part of ["#disassembly tr", "#zones button", "#deepest tr", "#frames tr", "#rom"]) await tabTo(page, part);
}

await withPage(async (page, width) => {
  await page.setViewportSize({ width: Number(width), height: 800 });
  await settled(page);
  await useTimelineAndMaps(page);
  await useFlameAndTables(page);

  const chosen = await choices(page);
  await tabTo(page, "#number");
  await press(page, "Control+a", "7", "Enter");
  await settled(page, 7);
  assert.deepEqual(await choices(page), chosen);
  await page.waitForURL(/picture=7/);
  await page.reload();
  await settled(page, 7);
  assert.deepEqual(await choices(page), chosen);

  await tabTo(page, "#against");
  await press(page, "End");
  await page.waitForSelector("#other-flame div");
  await tabTo(page, "#libraries");
  await press(page, "Space");
  await page.waitForSelector('#flame div[title^="_start"]');
  await assertReadable(page, "html");
});

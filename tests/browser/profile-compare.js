// Compares the cured `fireflies.rs` with a baseline that uses floats, and then two of its own pictures.

import assert from "node:assert/strict";
import { withPage } from "./chromium.js";
import { choose, settled, textOf } from "./profile-rig.js";
/** @import { Page } from "playwright-core" */

/** The change in each row of the functions. @param {Page} page */
async function changes(page) {
  const cells = await page.locator("#functions tr.item td:nth-child(3)").allTextContents();
  return cells.map((cell) => Number(cell.replaceAll(",", "")));
}

/** Red less blue, of a function's box. @param {Page} page @param {string} graph @param {string} name */
async function redness(page, graph, name) {
  const color = await page.locator(`#${graph} div[title^="${name}:"]`).evaluate((box) => getComputedStyle(box).backgroundColor);
  const [red, , blue] = color.match(/[\d.]+/g)?.map(Number) ?? [];
  return red - blue;
}

await withPage(async (page) => {
  await settled(page, "overall");
  assert.match(await textOf(page, "#differences"), /boot parameter was "0"/);
  assert.match(await textOf(page, "#functions tr.item"), /fireflies::glow$/);
  const againstBaseline = await changes(page);
  assert.deepEqual(againstBaseline, againstBaseline.toSorted((a, b) => Math.abs(b) - Math.abs(a)));
  assert.ok(againstBaseline[0] < -10_000_000);
  assert.ok((await redness(page, "other-flame", "fireflies::glow")) < 0, "what has gone is blue");

  await page.selectOption("#against", { index: 3 });
  await choose(page, 1);
  assert.match(await textOf(page, "#viewing"), /Against the baseline's picture \d+: -/);
  assert.equal(await page.locator("#maps canvas").count(), 6);
  assert.equal(await page.locator("#cost-legend").count(), 1);

  await page.selectOption("#against", "picture");
  await page.fill("#against-number", "1");
  await page.press("#against-number", "Enter");
  await choose(page, 19);
  const difference = Number((await textOf(page, "#viewing")).match(/Against picture 1: (\S+)/)?.[1].replaceAll(",", ""));
  assert.ok(difference > 0);
  assert.equal((await changes(page)).reduce((sum, change) => sum + change), difference);
  assert.ok((await redness(page, "flame", "fireflies::main")) > 0, "what has grown is red");
});

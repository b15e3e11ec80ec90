// Uses the timeline of a long run at 30 pictures a second, in which the argument is the one late picture.

import assert from "node:assert/strict";
import { withPage } from "./chromium.js";
import { choose, findLateBar, settled, textOf } from "./profile-rig.js";

/** Runs in the page. It has the timeline drawn again, and tells the height of each label. */
function labelHeights() {
  /** @type {[string, number][]} */
  const labels = [];
  CanvasRenderingContext2D.prototype.fillText = (text, _, y) => void labels.push([text, y]);
  document.getElementById("timeline")?.dispatchEvent(new KeyboardEvent("keydown", { key: "Escape" }));
  return labels;
}

await withPage(async (page, spike) => {
  await settled(page, spike);
  assert.match(await textOf(page, "#overdraw-legend"), /16$/);
  const labels = await page.evaluate(labelHeights);
  const heights = (/** @type {string} */ wanted) => labels.filter(([text]) => text === wanted).map(([, y]) => y);
  assert.deepEqual(heights("budget"), heights("2 M"));
  assert.equal(heights("budget").length, 1);

  await choose(page, 5);
  const position = await findLateBar(page);
  assert.ok(position);
  await page.click("#timeline", { position });
  await settled(page, spike);

  const canvas = await page.locator("#timeline").boundingBox();
  assert.ok(canvas);
  await page.mouse.move(canvas.x + 200, canvas.y + 50);
  await page.mouse.down();
  await page.mouse.move(canvas.x + 400, canvas.y + 50);
  await page.mouse.up();
  await page.waitForSelector("#whole-run");
  await page.dblclick("#timeline", { delay: 20 });
  await page.waitForSelector("#whole-run", { state: "hidden" });
  await page.waitForTimeout(500);
  assert.equal(await page.inputValue("#number"), spike, "a double click only zooms out");

  for (const number of ["5000", "-1", "2.5"]) {
    await page.fill("#number", number);
    await page.press("#number", "Enter");
    assert.equal(await textOf(page, "#trouble"), `There is no picture ${number}: the run has pictures 0 to 4999.`);
  }
});

// Follows functions and blamed lines to their code, in the page of `gunship`.

import assert from "node:assert/strict";
import { withPage } from "./chromium.js";
import { choose, settled, textOf } from "./profile-rig.js";

/** Runs in the page. It clicks every box of the flame graph, and tells what each opens. */
function clickEveryBox() {
  /** @param {string} selector */
  const all = (selector) => /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);
  const boxes = new Map(all("#flame div").map((box) => [box.title.split(": ")[0], box]));
  return [...boxes].map(([name, box]) => {
    box.click();
    return {
      name,
      file: /** @type {HTMLSelectElement} */ (all("#file")[0]).value,
      line: Number(all("#source .chosen td")[2]?.textContent),
      holder: all("#disassembled")[0].textContent,
      marked: all("#disassembly .chosen").length,
      listed: all("#disassembly td:first-child").length,
    };
  });
}

await withPage(async (page, spikeLine) => {
  await settled(page);
  await page.getByRole("button", { name: "Spike, one in 64" }).click();
  await page.locator("#hints button", { hasText: spikeLine }).first().click();
  assert.match(await textOf(page, "#source .chosen"), /Mistake: spike/);

  await page.check("#libraries");
  await choose(page, "overall");
  assert.match(await textOf(page, "#lines p"), /first 200 of/);
  await page.locator("#lines").getByRole("button", { name: "Show all" }).click();
  assert.ok((await page.locator("#lines tr.item").count()) > 200);

  const opened = await page.evaluate(clickEveryBox);
  // A function that is no method lies in the file of its module, or of one around that.
  const plain = opened.filter(({ name }) => /^(gunship|axel8_\w+)::[a-z_:]+::[a-z_]+$/.test(name));
  assert.ok(plain.length > 10);
  for (const { name, file, line } of plain) {
    assert.match(file, new RegExp(`(${name.split("::").slice(1, -1).join("|")})(/mod)?\\.rs$`), name);
    assert.ok(line > 1, name);
  }
  const inlined = plain.filter(({ name, holder }) => name !== holder);
  assert.ok(inlined.filter(({ marked, listed }) => marked > 0 && marked < listed).length > 3);
  assert.deepEqual(inlined.filter(({ marked, listed }) => marked === 0 && listed > 0), []);
});

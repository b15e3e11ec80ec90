// Chooses each picture that the arguments name (or "overall") in a profile's page, and tells what it shows.

import { withPage } from "./chromium.js";
import { choose, findLateBar, settled } from "./profile-rig.js";

function readView() {
  const ids = ["viewing", "functions", "lines", "zones", "source", "disassembly"];
  const boxes = [...document.querySelectorAll("#flame div")].filter((box) => box.clientWidth > 0);
  const canvas = /** @type {HTMLCanvasElement} */ (document.getElementById("screenshot"));
  const bytes = canvas?.getContext("2d")?.getImageData(0, 0, canvas.width, canvas.height).data ?? [];
  const colors = new Set();
  for (let start = 0; start < bytes.length; start += 4) colors.add(bytes.slice(start, start + 3).join());
  return {
    ...Object.fromEntries(ids.map((id) => [id, document.getElementById(id)?.textContent])),
    flame: boxes.map((box) => box.getAttribute("title")).join("\n"),
    colors: [...colors],
  };
}

await withPage(async (page, ...pictures) => {
  await settled(page);
  await page.check("#libraries");
  const views = [];
  for (const picture of pictures) {
    await choose(page, picture);
    views.push(await page.evaluate(readView));
  }
  await page.locator("#flame div").first().click();
  await page.locator("#functions tr.item").first().click();

  await choose(page, "overall");
  const position = await findLateBar(page);
  if (position) {
    await page.click("#timeline", { position });
    await page.waitForSelector('#view:not([data-picture="overall"])');
  }
  return {
    title: await page.textContent("#title"),
    injected: await page.locator("img, main b").count(),
    clicked: await page.inputValue("#number"),
    views,
  };
});

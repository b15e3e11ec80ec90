// Tells how many milliseconds a profile's page takes to show its first flame graph.

import { withPage } from "./chromium.js";

await withPage(async (page) => {
  await page.waitForSelector("#view[data-picture]");
  return page.evaluate(() => Math.round(performance.now()));
});

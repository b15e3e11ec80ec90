// Lets a page play in real time, and measures what Chromium's processes spend.

import { withPage } from "./chromium.js";

await withPage(async (page, seconds) => {
  const browser = /** @type {import("playwright-core").Browser} */ (page.context().browser());
  const session = await browser.newBrowserCDPSession();
  await page.evaluate(() => {
    // The page plays one buffer a frame.
    const { start } = AudioBufferSourceNode.prototype;
    AudioBufferSourceNode.prototype.start = function (when) {
      performance.mark("frame");
      start.call(this, when);
    };
  });
  async function totals() {
    const { processInfo } = await session.send("SystemInfo.getProcessInfo");
    /** @param {typeof processInfo} processes */
    const spent = (processes) => processes.reduce((sum, { cpuTime }) => sum + cpuTime, 0);
    const frames = await page.evaluate(() => performance.getEntriesByName("frame").length);
    return [performance.now() / 1000, frames, spent(processInfo.filter(({ type }) => type === "renderer")), spent(processInfo)];
  }
  await page.keyboard.down("KeyZ");
  // Past start-up, and the browser's compiling of the runtime.
  await page.waitForFunction(() => performance.getEntriesByName("frame").length > 240, null, { polling: 200 });
  const before = await totals();
  await page.waitForTimeout(Number(seconds) * 1000);
  const [elapsed, ...spent] = (await totals()).map((total, index) => total - before[index]);
  const [framesPerSecond, pageCores, allCores] = spent.map((amount) => amount / elapsed);
  return { framesPerSecond, pageCores, allCores };
});

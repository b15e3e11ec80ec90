// Opens a page in the Chromium on PATH, for the scripts that tests/src/browser.rs runs.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

/** Long enough for a loaded machine. */
const TIMEOUT_MS = 120_000;

/** @type {(() => void)[]} What runs in each page before its own script. */
export const preludes = [];

function findChromium() {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const found = folders.map((folder) => join(folder, "chromium")).find(existsSync);
  if (!found) throw new Error("there is no chromium on PATH");
  return found;
}

/**
 * Opens the file that the first argument names, and prints what `visit` returns as JSON.
 * It fails on a console error, an exception, a dialog, or a request that would leave the page.
 *
 * @param {(page: import("playwright-core").Page, ...rest: string[]) => Promise<unknown>} visit
 *   Gets the other arguments too.
 * @param {import("playwright-core").BrowserContextOptions} [options]
 */
export async function withPage(visit, options = {}) {
  const [file, ...rest] = process.argv.slice(2);
  const address = pathToFileURL(file).href;
  const browser = await chromium.launch({ executablePath: findChromium(), timeout: TIMEOUT_MS });
  try {
    const context = await browser.newContext({ offline: true, ...options });
    context.setDefaultTimeout(TIMEOUT_MS);
    for (const prelude of preludes) await context.addInitScript(prelude);
    const page = await context.newPage();
    /** @type {string[]} */
    const problems = [];
    page.on("console", (message) => message.type() === "error" && problems.push(message.text()));
    page.on("pageerror", (error) => problems.push(error.stack ?? error.message));
    page.on("dialog", (dialog) => {
      problems.push(`a dialog said: ${dialog.message()}`);
      return dialog.dismiss();
    });
    page.on("request", (request) => {
      const url = request.url();
      if (!url.startsWith(address) && !/^(data|blob):/.test(url)) problems.push(`asked for ${url}`);
    });
    await page.goto(address);
    const result = await visit(page, ...rest).finally(() => problems.forEach((it) => console.error(it)));
    if (problems.length > 0) process.exitCode = 1;
    console.log(JSON.stringify(result ?? null));
  } finally {
    await browser.close();
  }
}

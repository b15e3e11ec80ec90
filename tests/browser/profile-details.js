// Chooses each picture that the arguments name, and tells all that its replay gave the page.

import { withPage } from "./chromium.js";
import { choose, settled } from "./profile-rig.js";

await withPage(async (page, ...pictures) => {
  await page.addInitScript(() => {
    const { parse } = JSON;
    /** @type {Record<number, string>} */
    const replayed = {};
    Object.assign(window, { replayed });
    JSON.parse = (text) => {
      const value = parse(text);
      if (value?.screen) replayed[value.picture] = text;
      return value;
    };
  });
  await page.reload();
  await settled(page);
  const details = [];
  for (const picture of pictures) {
    await choose(page, picture);
    details.push(JSON.parse(await page.evaluate(`replayed[${picture}]`)));
  }
  return details;
});

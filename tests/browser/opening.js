// Tells how many milliseconds a profile's page takes to show its first picture, and then each of the
// pictures that the arguments name.

import { withPage } from "./chromium.js";
import { settled } from "./profile-rig.js";

/** Runs in the page, so that only its own time counts. @param {string} picture @returns {Promise<number>} */
function timeChoice(picture) {
  const field = /** @type {HTMLInputElement} */ (document.getElementById("number"));
  const start = performance.now();
  field.value = picture;
  field.dispatchEvent(new Event("change"));
  return new Promise((resolve) => {
    const isShown = () => document.querySelector(`#view[data-picture="${picture}"]`);
    const look = () => (isShown() ? resolve(Math.round(performance.now() - start)) : requestAnimationFrame(look));
    requestAnimationFrame(look);
  });
}

await withPage(async (page, ...pictures) => {
  await settled(page);
  const opening = await page.evaluate(() => Math.round(performance.now()));
  const choices = [];
  for (const picture of pictures) choices.push(await page.evaluate(timeChoice, picture));
  return { opening, choices };
});

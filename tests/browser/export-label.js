// Reports what an embedded page shows of its author and its label before the first click.

import { withPage } from "./chromium.js";

await withPage(async (page) => {
  const game = page.frames()[1];
  await game.waitForSelector("#cover img");
  return game.evaluate(async () => {
    const cover = /** @type {HTMLImageElement} */ (document.querySelector("#cover img"));
    const icon = new Image();
    icon.src = /** @type {HTMLLinkElement} */ (document.querySelector("link[rel=icon]")).href;
    await Promise.all([cover.decode(), icon.decode()]);
    const { naturalWidth: width, naturalHeight: height } = cover;
    const canvas = /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(width, height).getContext("2d"));
    canvas.drawImage(cover, 0, 0);
    return {
      byline: document.getElementById("byline")?.textContent,
      cover: [...canvas.getImageData(0, 0, width, height).data],
      iconSide: icon.naturalWidth,
    };
  });
});

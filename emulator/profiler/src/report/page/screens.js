// A picture, with heat maps of its overdraw and its cost.

import { canvasContext, element, fill, grouped, patch } from "./elements.js";
/** @import { Screen } from "./data" */

/** For pixels written 0, 1, 2, 3, 4, and 5 or more times. */
const OVERDRAW_COLORS = [[12, 13, 20], [38, 84, 124], [79, 184, 165], [255, 200, 87], [255, 132, 66], [255, 70, 90]];
/** From cheap to dear, growing lighter all the way. */
const COST_COLORS = [[12, 13, 20], [66, 20, 104], [160, 42, 99], [232, 98, 40], [250, 190, 50], [252, 255, 190]];
const PIXEL_HELP = "Point at a pixel to see its figures.";

/** @param {number[]} color */
const css = (color) => `rgb(${color.join(" ")})`;

/** @param {number} heat From 0 to 1. */
function costColor(heat) {
  const place = Math.min(1, heat) * (COST_COLORS.length - 1);
  const [low, high] = [Math.floor(place), Math.ceil(place)].map((index) => COST_COLORS[index]);
  return low.map((channel, index) => channel + (high[index] - channel) * (place % 1));
}

/**
 * @param {Screen} screen
 * @param {[number, number]} size
 */
export function showScreens({ palette, pixels, writes, cycles }, [width, height]) {
  // The first write of a picture pays for all the logic before it, and must not set the scale.
  const top = Math.max(8, cycles.toSorted((a, b) => a - b)[Math.floor(cycles.length * 0.995)]);
  /** @type {Record<string, (pixel: number) => number[]>} */
  const maps = {
    screenshot: (pixel) => palette.slice(3 * pixels[pixel], 3 * pixels[pixel] + 3),
    overdraw: (pixel) => OVERDRAW_COLORS[Math.min(writes[pixel], OVERDRAW_COLORS.length - 1)],
    cost: (pixel) => costColor(Math.sqrt(cycles[pixel] / top)),
  };
  for (const [id, color] of Object.entries(maps)) {
    const context = canvasContext(id);
    const { canvas } = context;
    [canvas.width, canvas.height] = [width, height];
    const image = context.createImageData(width, height);
    pixels.forEach((_, pixel) => image.data.set([...color(pixel), 255], 4 * pixel));
    context.putImageData(image, 0, 0);
    canvas.onpointerleave = () => fill("pixel-readout", PIXEL_HELP);
    canvas.onpointermove = ({ offsetX, offsetY }) => {
      const [x, y] = [offsetX, offsetY].map((offset) => Math.floor((offset * width) / canvas.clientWidth));
      const pixel = y * width + x;
      if (!(pixel in pixels)) return;
      const figures = `writes ${grouped(writes[pixel])}, cycles ${grouped(cycles[pixel])}`;
      fill("pixel-readout", `(${x}, ${y}): colour ${pixels[pixel]}, ${figures}`);
    };
  }

  const mean = writes.reduce((sum, count) => sum + count) / writes.length;
  const swatches = OVERDRAW_COLORS.map((color, count) =>
    element("span", "", patch("swatch", css(color)), count === OVERDRAW_COLORS.length - 1 ? `${count}+` : `${count}`),
  );
  fill("pixel-readout", PIXEL_HELP);
  fill("overdraw-legend", `mean ${mean.toFixed(2)}`, ...swatches);
  const stops = COST_COLORS.map((color, index) => `${css(color)} ${100 * (index / (COST_COLORS.length - 1)) ** 2}%`);
  fill("cost-legend", "0", patch("ramp", `linear-gradient(90deg, ${stops.join()})`), `${grouped(top)}+`);
}

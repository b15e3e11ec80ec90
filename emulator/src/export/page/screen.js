// The canvas, as large and as sharp as the room allows.
import { bundle, element, hasTouchScreen } from "./document.js";

/** A whole scale is sharpest. It is given up where the picture would lose more of its width than this. */
const MOST_WIDTH_LOST = 0.15;

export const canvas = /** @type {HTMLCanvasElement} */ (element("screen"));
canvas.width = bundle.width;
canvas.height = bundle.height;
// An offscreen canvas sends each picture straight to the display, without repainting the page.
const surface = canvas.transferControlToOffscreen();
const context = /** @type {OffscreenCanvasRenderingContext2D} */ (surface.getContext("2d", { alpha: false }));

/** @param {ImageData} picture */
export function showPicture(picture) {
  context.putImageData(picture, 0, 0);
}

function fit() {
  const room = element("stage").getBoundingClientRect();
  const most = Math.min(room.width / bundle.width, room.height / bundle.height) * devicePixelRatio;
  const whole = Math.floor(most);
  // A phone has no width to spare, and pixels too small for uneven ones to show.
  const isWhole = !hasTouchScreen() && whole >= most * (1 - MOST_WIDTH_LOST);
  const scale = (isWhole ? whole : most) / devicePixelRatio;
  canvas.style.width = `${bundle.width * scale}px`;
  canvas.style.height = `${bundle.height * scale}px`;
}
new ResizeObserver(fit).observe(element("stage"));

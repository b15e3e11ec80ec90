// A picture, with heat maps of its overdraw and its cost. The scales are the same for every picture
// of every run, so any two can be compared by eye.

import { byId, element, fill, patch } from "./elements.js";
import { capitalised, grouped, largest } from "./format.js";
/** @import { Scene, Screen } from "./data" */

/** The least number of writes that each colour stands for. @type {[number, number[]][]} */
const OVERDRAW_STEPS = [
  [0, [12, 13, 20]], [1, [38, 84, 124]], [2, [79, 184, 165]], [3, [190, 220, 100]], [4, [255, 200, 87]],
  [6, [255, 132, 66]], [8, [255, 70, 90]], [12, [224, 90, 230]], [16, [255, 200, 255]], [32, [255, 255, 255]],
];
/** From cheap to dear, growing lighter all the way. Each is for four times the cycles of the one before. */
const COST_COLORS = [[12, 13, 20], [40, 16, 78], [120, 28, 109], [222, 82, 56], [250, 190, 50], [252, 255, 190]];
const COST_RATIO = 4;
const PIXEL_HELP = "Point at a pixel, or move to one with the arrow keys (faster with Shift), to see its figures.";
/** @type {Record<string, number[]>} */
const CURSOR_STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {number[]} color */
const css = (color) => `rgb(${color.join(" ")})`;

/** @param {number} cycles */
function costColor(cycles) {
  const place = Math.min(Math.log(Math.max(1, cycles)) / Math.log(COST_RATIO), COST_COLORS.length - 1);
  const [low, high] = [Math.floor(place), Math.ceil(place)].map((index) => COST_COLORS[index]);
  return low.map((channel, index) => channel + (high[index] - channel) * (place % 1));
}

/** @param {Screen[]} screens */
function overdrawLegend(screens) {
  const most = largest(screens.map((screen) => largest(screen.writes)));
  return OVERDRAW_STEPS.filter(([least]) => least <= most).map(([least, color], index) => {
    const greatest = Math.min(most, (OVERDRAW_STEPS[index + 1]?.[0] ?? Infinity) - 1);
    return element("span", "", patch("swatch", css(color)), least === greatest ? `${least}` : `${least}–${grouped(greatest)}`);
  });
}

function costLegend() {
  const labels = COST_COLORS.map((_, index) => grouped(COST_RATIO ** index) + (index === COST_COLORS.length - 1 ? "+" : ""));
  const ramp = patch("ramp", `linear-gradient(90deg, ${COST_COLORS.map(css).join()})`);
  return [ramp, ...labels.map((label) => element("span", "", label))];
}

/**
 * @typedef {object} MapKind
 * @property {string} name
 * @property {string} note
 * @property {(screen: Screen, pixel: number) => number[]} color
 * @property {(screens: Screen[]) => Node[]} legend
 */

/** @type {MapKind[]} */
const MAP_KINDS = [
  {
    name: "screenshot",
    note: "",
    color: ({ palette, pixels }, pixel) => palette.slice(3 * pixels[pixel], 3 * pixels[pixel] + 3),
    legend: () => [],
  },
  {
    name: "overdraw",
    note: "writes to each pixel",
    color: ({ writes }, pixel) => (OVERDRAW_STEPS.findLast(([least]) => least <= writes[pixel]) ?? OVERDRAW_STEPS[0])[1],
    legend: overdrawLegend,
  },
  { name: "cost", note: "cycles before each pixel's writes", color: ({ cycles }, pixel) => costColor(cycles[pixel]), legend: costLegend },
];

export class Screens {
  /** @type {{ name: string, screen: Screen }[]} */
  shown = [];

  /** @param {[number, number]} size */
  constructor([width, height]) {
    this.width = width;
    this.height = height;
    this.x = width / 2;
    this.y = height / 2;
  }

  /** @param {Scene} scene */
  show({ subject, reference }) {
    this.shown = [subject, reference].flatMap((it) => (it?.screen ? [{ name: it.name, screen: it.screen }] : []));
    byId("screens").hidden = this.shown.length === 0;
    const figure = (/** @type {MapKind} */ kind) => {
      const maps = this.shown.flatMap(({ name, screen }, side) => [
        element("h3", "", reference ? capitalised(name) : ""),
        this.map(side === 0 ? kind.name : `other-${kind.name}`, `${kind.name} of ${name}`, (pixel) => kind.color(screen, pixel)),
      ]);
      const legend = element("figcaption", "", ...kind.legend(this.shown.map((it) => it.screen)));
      legend.id = `${kind.name}-legend`;
      return element("figure", "", element("h2", "", capitalised(kind.name), element("small", "", kind.note)), ...maps, legend);
    };
    fill("pixel-readout", PIXEL_HELP);
    fill("maps", ...MAP_KINDS.map(figure));
  }

  /** @param {string} id @param {string} label @param {(pixel: number) => number[]} color */
  map(id, label, color) {
    const { width, height } = this;
    const canvas = Object.assign(document.createElement("canvas"), { id, width, height, tabIndex: 0, role: "img", ariaLabel: label });
    canvas.dataset.key = id;
    const image = new ImageData(width, height);
    image.data.fill(255);
    for (let pixel = 0; pixel < width * height; pixel++) image.data.set(color(pixel), 4 * pixel);
    canvas.getContext("2d")?.putImageData(image, 0, 0);

    canvas.onfocus = () => this.point(this.x, this.y);
    canvas.onpointermove = canvas.onpointerdown = ({ offsetX, offsetY }) => {
      const scale = width / canvas.clientWidth;
      this.point(Math.floor(offsetX * scale), Math.floor(offsetY * scale));
    };
    canvas.onkeydown = (event) => {
      if (event.altKey || !(event.key in CURSOR_STEPS)) return;
      event.preventDefault();
      const [right, down] = CURSOR_STEPS[event.key].map((step) => step * (event.shiftKey ? 10 : 1));
      this.point(this.x + right, this.y + down);
    };
    const cursor = element("span", "cursor");
    cursor.hidden = true;
    return element("div", "map", canvas, cursor);
  }

  /** Marks a pixel on every map, and tells its figures. @param {number} x @param {number} y */
  point(x, y) {
    this.x = Math.max(0, Math.min(this.width - 1, x));
    this.y = Math.max(0, Math.min(this.height - 1, y));
    for (const cursor of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".cursor"))) {
      cursor.hidden = false;
      cursor.style.left = `${(100 * (this.x + 0.5)) / this.width}%`;
      cursor.style.top = `${(100 * (this.y + 0.5)) / this.height}%`;
    }
    const pixel = this.y * this.width + this.x;
    const figures = this.shown.map(({ name, screen: { pixels, writes, cycles } }) =>
      `in ${name}, colour ${pixels[pixel]}, writes ${grouped(writes[pixel])}, cycles ${grouped(cycles[pixel])}`);
    fill("pixel-readout", `(${this.x}, ${this.y}): ${figures.join("; ")}`);
  }
}

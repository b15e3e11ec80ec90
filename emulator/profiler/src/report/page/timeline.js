// Every picture's cycles against its budget. A bar that stands for several shows their mean,
// and the dearest dimly behind it.

import { canvasContext, fill, grouped, percent } from "./elements.js";
/** @import { Summary } from "./data" */

const AXIS_WIDTH = 52;
const FOOT_HEIGHT = 26;
const HEAD_HEIGHT = 8;
/** A shorter drag is a click. */
const DRAG_PIXELS = 6;
const TIMELINE_HELP = "Click to choose one; those with a dot have detail. Drag to zoom, double-click to go back.";

export class Timeline {
  /** @type {number | null} */
  chosen = null;
  /** @type {[number, number] | null} */
  drag = null;
  context = canvasContext("timeline");

  /**
   * @param {Summary} summary
   * @param {number[]} detailed The pictures that have detail, in order.
   * @param {(picture: number) => void} choose
   */
  constructor(summary, detailed, choose) {
    this.summary = summary;
    this.detailed = detailed;
    this.start = summary.timeline.first;
    this.count = summary.pictures;
    const canvas = this.context.canvas;
    canvas.onpointerdown = ({ offsetX, pointerId }) => {
      canvas.setPointerCapture(pointerId);
      this.drag = [offsetX, offsetX];
    };
    canvas.onpointermove = ({ offsetX }) => {
      fill("timeline-readout", this.describe(this.pictureNear(offsetX)));
      if (!this.drag) return;
      this.drag[1] = offsetX;
      this.draw();
    };
    canvas.onpointerup = ({ offsetX }) => {
      const [left, right] = [this.drag?.[0] ?? offsetX, offsetX].sort((a, b) => a - b);
      this.drag = null;
      if (right - left < DRAG_PIXELS) choose(this.pictureNear(offsetX));
      else this.zoom(this.pictureAt(left), this.pictureAt(right) - this.pictureAt(left) + 1);
    };
    canvas.onpointerleave = () => fill("timeline-readout", TIMELINE_HELP);
    canvas.ondblclick = () => this.zoom(summary.timeline.first, summary.pictures);
    fill("timeline-readout", TIMELINE_HELP);
    new ResizeObserver(() => this.draw()).observe(canvas);
  }

  /** @param {number} picture */
  cost(picture) {
    const { timeline, budget } = this.summary;
    const cycles = timeline.cycles[picture - timeline.first];
    const allowed = budget * timeline.rates[picture - timeline.first];
    return { cycles, allowed, late: picture > 0 && cycles > allowed };
  }

  /** @param {number} picture */
  describe(picture) {
    const { cycles, allowed, late } = this.cost(picture);
    const verdict = picture === 0 ? "start-up" : `${percent(cycles / allowed)} of the budget`;
    return `Picture ${picture}: ${grouped(cycles)} cycles, ${verdict}${late ? ", late" : ""}`;
  }

  /** @param {number} start @param {number} count */
  zoom(start, count) {
    [this.start, this.count] = [start, count];
    this.draw();
  }

  get step() {
    return (this.context.canvas.clientWidth - AXIS_WIDTH) / this.count;
  }

  /** @param {number} x */
  pictureAt(x) {
    return this.start + Math.max(0, Math.min(this.count - 1, Math.floor((x - AXIS_WIDTH) / this.step)));
  }

  /** The dearest picture with detail that is close to `x`, or else the nearest. @param {number} x */
  pictureNear(x) {
    const [left, here, right] = [-4, 0, 4].map((offset) => this.pictureAt(x + offset));
    const close = this.detailed.filter((picture) => picture >= left && picture <= right);
    if (close.length > 0) return close.sort((a, b) => this.cost(b).cycles - this.cost(a).cycles)[0];
    const nearest = this.detailed.toSorted((a, b) => Math.abs(a - here) - Math.abs(b - here))[0];
    return Math.abs(nearest - here) * this.step < 16 ? nearest : here;
  }

  /** The dearest picture of each bar. */
  bars() {
    const perBar = Math.ceil(1 / this.step);
    const bars = [];
    for (let first = this.start; first < this.start + this.count; first += perBar) {
      const end = Math.min(first + perBar, this.start + this.count);
      let [picture, sum] = [first, this.cost(first).cycles];
      for (let other = first + 1; other < end; other++) {
        sum += this.cost(other).cycles;
        if (picture === 0 || this.cost(other).cycles > this.cost(picture).cycles) picture = other;
      }
      const mean = sum / (end - first);
      bars.push({ picture, mean, x: this.left(first), width: (end - first) * this.step, ...this.cost(picture) });
    }
    return bars;
  }

  /** @param {number} picture */
  left(picture) {
    return AXIS_WIDTH + (picture - this.start) * this.step;
  }

  draw() {
    const { context } = this;
    const { clientWidth: width, clientHeight: height } = context.canvas;
    if (width <= AXIS_WIDTH || this.count === 0) return;
    [context.canvas.width, context.canvas.height] = [width * devicePixelRatio, height * devicePixelRatio];
    context.scale(devicePixelRatio, devicePixelRatio);
    context.font = "11px system-ui, sans-serif";
    const bars = this.bars();
    // Start-up may be far dearer than the rest, and does not set the scale.
    const top = 1.1 * Math.max(...bars.map((bar) => Math.max(bar.allowed, bar.picture && bar.cycles)));
    const floor = height - FOOT_HEIGHT;
    /** @param {number} cycles */
    const y = (cycles) => floor - (floor - HEAD_HEIGHT) * Math.min(1, cycles / top);

    this.drawAxes(top, y);
    for (const { picture, x, width, cycles, mean, allowed } of bars) {
      const [left, right] = [x, x + width].map(Math.round);
      for (const [cost, opacity] of [[cycles, 0.45], [Math.min(mean, cycles), 1]]) {
        this.paint(picture === 0 ? "--faint" : cost > allowed ? "--late" : "--good").globalAlpha = opacity;
        context.fillRect(left, y(cost), Math.max(1, right - left - (width > 4 ? 1 : 0)), floor - y(cost));
      }
    }
    this.paint("--text");
    context.setLineDash([5, 4]);
    context.beginPath();
    for (const bar of bars) [bar.x, bar.x + bar.width].forEach((x) => context.lineTo(x, Math.round(y(bar.allowed)) + 0.5));
    context.stroke();
    context.textAlign = "right";
    const level = y(bars[0].allowed);
    context.clearRect(0, level - 7, AXIS_WIDTH - 2, 14);
    context.fillText("budget", AXIS_WIDTH - 8, level);
    this.drawMarks(floor);
  }

  /** @param {number} top @param {(cycles: number) => number} y */
  drawAxes(top, y) {
    const { context } = this;
    /** The round number that divides a range into a few parts. @param {number} range */
    const tick = (range) => {
      const power = 10 ** Math.floor(Math.log10(range));
      return Math.max(1, power * ([0.2, 0.5, 1].find((factor) => range / (power * factor) <= 6) ?? 2));
    };
    [context.textAlign, context.textBaseline] = ["right", "middle"];
    for (let cycles = 0; cycles < top; cycles += tick(top)) {
      this.paint("--rule").fillRect(AXIS_WIDTH, Math.round(y(cycles)), context.canvas.clientWidth, 1);
      this.paint("--faint").fillText(`${cycles / 1e6} M`, AXIS_WIDTH - 8, y(cycles));
    }
    context.textAlign = "left";
    const every = tick(this.count);
    for (let picture = Math.ceil(this.start / every) * every; picture < this.start + this.count; picture += every) {
      context.fillText(grouped(picture), this.left(picture), y(0) + FOOT_HEIGHT - 6);
    }
  }

  /** @param {number} floor */
  drawMarks(floor) {
    /** @param {number} picture */
    const middle = (picture) => this.left(picture) + this.step / 2;
    for (const picture of this.detailed.filter((picture) => picture >= this.start)) {
      this.paint("--faint").fillRect(Math.round(middle(picture)) - 1, floor + 5, 3, 3);
    }
    if (this.chosen !== null && this.chosen >= this.start) {
      const x = Math.round(middle(this.chosen));
      this.paint("--accent").fillRect(x, 0, 1, floor + 4);
      this.context.fillRect(x - 3, floor + 3, 7, 7);
    }
    if (this.drag) {
      this.context.globalAlpha = 0.2;
      this.paint("--accent").fillRect(this.drag[0], 0, this.drag[1] - this.drag[0], floor);
    }
  }

  /** @param {string} color The name of a colour in the style sheet. */
  paint(color) {
    const value = getComputedStyle(document.body).getPropertyValue(color);
    this.context.fillStyle = this.context.strokeStyle = value;
    return this.context;
  }
}

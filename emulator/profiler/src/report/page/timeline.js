// Every picture's cycles against its budget. A bar that stands for several shows the worst of them.

import { byId, fill } from "./elements.js";
import { grouped, largest, percent } from "./format.js";
import { recallList, remember } from "./state.js";
/** @import { Summary } from "./data" */

const AXIS_WIDTH = 52;
const FOOT_HEIGHT = 24;
const HEAD_HEIGHT = 8;
/** A shorter drag is a click. */
const DRAG_PIXELS = 6;
/** Where bars are thinner than this, a click takes the worst picture as near as this. */
const AIM_PIXELS = 3;
/** While zoomed in, a click waits this long, in case it is half of a double click. */
const DOUBLE_CLICK_MS = 250;
const FEWEST_PICTURES = 8;
const TIMELINE_HELP =
  "Click to choose, drag to zoom, double-click to zoom out. Keys: ← → step, Page Up and Down find spikes, + and − zoom.";

export class Timeline {
  /** @type {number | null} */
  chosen = null;
  /** @type {[number, number] | null} */
  drag = null;
  canvas = /** @type {HTMLCanvasElement} */ (byId("timeline"));
  context = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext("2d"));

  /**
   * @param {Summary} summary
   * @param {(picture: number | null) => void} choose
   */
  constructor(summary, choose) {
    this.summary = summary;
    this.choose = choose;
    this.first = summary.timeline.first;
    this.last = this.first + summary.pictures - 1;
    this.start = this.first;
    this.count = summary.pictures;
    const [start, count] = recallList("span").map(Number);
    if (Number.isInteger(start) && Number.isInteger(count)) this.zoom(start, count);

    this.canvas.ariaValueMin = `${this.first}`;
    this.canvas.ariaValueMax = `${this.last}`;
    this.canvas.onkeydown = (event) => this.press(event);
    byId("whole-run").onclick = () => {
      this.zoomOut();
      this.canvas.focus();
    };
    this.followPointer();
    fill("timeline-readout", TIMELINE_HELP);
    new ResizeObserver(() => this.draw()).observe(this.canvas);
  }

  followPointer() {
    const { canvas } = this;
    let waiting = 0;
    let beforeClicks = this.chosen;
    let dragged = false;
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
      dragged = right - left >= DRAG_PIXELS;
      if (dragged) this.zoom(this.pictureAt(left), this.pictureAt(right) - this.pictureAt(left) + 1);
    };
    canvas.onpointercancel = () => {
      this.drag = null;
      this.draw();
    };
    canvas.onclick = ({ offsetX, detail }) => {
      if (dragged || detail > 1) return;
      const picture = this.pictureNear(offsetX);
      beforeClicks = this.chosen;
      waiting = window.setTimeout(() => this.choose(picture), this.isZoomed ? DOUBLE_CLICK_MS : 0);
    };
    canvas.ondblclick = () => {
      if (!this.isZoomed) return;
      window.clearTimeout(waiting);
      if (this.chosen !== beforeClicks) this.choose(beforeClicks);
      this.zoomOut();
    };
    canvas.onpointerleave = () => fill("timeline-readout", TIMELINE_HELP);
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const middle = this.chosen ?? this.start + this.count / 2;
    /** @param {number} count */
    const zoomTo = (count) => this.zoom(Math.round(middle - count / 2), Math.round(count));
    /** @type {Record<string, () => void>} */
    const actions = {
      ArrowLeft: () => this.stepBy(-1),
      ArrowRight: () => this.stepBy(1),
      PageUp: () => this.leap(-1),
      PageDown: () => this.leap(1),
      Home: () => this.choose(this.first),
      End: () => this.choose(this.last),
      "+": () => zoomTo(this.count / 2),
      "=": () => zoomTo(this.count / 2),
      "-": () => zoomTo(this.count * 2),
      Escape: () => this.zoomOut(),
    };
    if (event.altKey || event.ctrlKey || event.metaKey || !(event.key in actions)) return;
    event.preventDefault();
    actions[event.key]();
  }

  /** @param {number} step */
  stepBy(step) {
    const picture = this.chosen === null ? this.start : this.chosen + step;
    if (this.has(picture)) this.choose(picture);
  }

  /** Goes to the worst picture in the next twentieth of those on show. @param {1 | -1} direction */
  leap(direction) {
    const from = this.chosen ?? this.start;
    const ends = [from + direction, from + direction * Math.ceil(this.count / 20)].sort((a, b) => a - b);
    if (this.has(from + direction)) this.choose(this.worstOf(Math.max(this.first, ends[0]), Math.min(this.last, ends[1])));
  }

  /** @param {number} picture */
  has(picture) {
    return Number.isInteger(picture) && picture >= this.first && picture <= this.last;
  }

  /** Marks a picture, and keeps it in sight. @param {number | null} picture */
  mark(picture) {
    const hasMoved = this.chosen !== null && picture !== this.chosen;
    this.chosen = picture;
    if (picture !== null) {
      this.canvas.ariaValueNow = `${picture}`;
      this.canvas.ariaValueText = this.describe(picture);
      const isInSight = picture >= this.start && picture < this.start + this.count;
      if (hasMoved && !isInSight) this.zoom(picture - Math.floor(this.count / 2), this.count);
    }
    this.draw();
  }

  /** @param {number} picture */
  cost(picture) {
    const { timeline, budget } = this.summary;
    const index = picture - this.first;
    const cycles = timeline.cycles[index];
    const allowed = budget * timeline.rates[index];
    return { cycles, allowed, fixed: cycles - (timeline.filling[index] ?? 0), late: picture > 0 && cycles > allowed };
  }

  /** @param {number} picture */
  describe(picture) {
    const { cycles, allowed, fixed, late } = this.cost(picture);
    const parts = [`${grouped(cycles)} cycles`, picture === 0 ? "start-up" : `${percent(cycles / allowed)} of the budget`];
    if (late) parts.push("late");
    if (fixed < cycles) parts.push(`fixed work ${percent(fixed / allowed)}`);
    return `Picture ${picture}: ${parts.join(", ")}`;
  }

  /**
   * The picture that is latest for its budget or, if none is late, has the most fixed work for it.
   * @param {number} first
   * @param {number} last
   */
  worstOf(first, last) {
    /** @param {number} picture */
    const badness = (picture) => {
      const { cycles, allowed, fixed, late } = this.cost(picture);
      return picture === 0 ? -1 : (late ? cycles : fixed) / allowed;
    };
    let worst = first;
    for (let picture = first + 1; picture <= last; picture++) {
      if (badness(picture) > badness(worst)) worst = picture;
    }
    return worst;
  }

  get isZoomed() {
    return this.count < this.summary.pictures;
  }

  /** @param {number} start @param {number} count */
  zoom(start, count) {
    this.count = Math.min(this.summary.pictures, Math.max(FEWEST_PICTURES, count));
    this.start = Math.max(this.first, Math.min(start, this.last + 1 - this.count));
    remember("span", this.isZoomed ? [this.start, this.count] : null);
    byId("whole-run").hidden = !this.isZoomed;
    this.draw();
  }

  zoomOut() {
    this.zoom(this.first, this.summary.pictures);
  }

  /** The width of one picture, in pixels. */
  get step() {
    return (this.canvas.clientWidth - AXIS_WIDTH) / this.count;
  }

  /** @param {number} picture */
  left(picture) {
    return AXIS_WIDTH + (picture - this.start) * this.step;
  }

  /** @param {number} x */
  pictureAt(x) {
    return this.start + Math.max(0, Math.min(this.count - 1, Math.floor((x - AXIS_WIDTH) / this.step)));
  }

  /** @param {number} x */
  pictureNear(x) {
    const aim = this.step < AIM_PIXELS ? AIM_PIXELS : 0;
    return this.worstOf(this.pictureAt(x - aim), this.pictureAt(x + aim));
  }

  bars() {
    const { step } = this;
    const perBar = Math.ceil(1 / step);
    const bars = [];
    for (let first = this.start; first < this.start + this.count; first += perBar) {
      const end = Math.min(first + perBar, this.start + this.count);
      const picture = this.worstOf(first, end - 1);
      const x = AXIS_WIDTH + (first - this.start) * step;
      bars.push({ picture, x, width: (end - first) * step, ...this.cost(picture) });
    }
    return bars;
  }

  draw() {
    const { canvas, context } = this;
    const { clientWidth: width, clientHeight: height } = canvas;
    if (width <= AXIS_WIDTH || this.count === 0) return;
    canvas.width = width * devicePixelRatio;
    canvas.height = height * devicePixelRatio;
    context.scale(devicePixelRatio, devicePixelRatio);
    context.font = "11px system-ui, sans-serif";
    const bars = this.bars();
    // Start-up has no budget, and may be far dearer than the rest, so it does not set the scale.
    const budgeted = bars.length > 1 ? bars.filter((bar) => bar.picture > 0) : bars;
    const top = 1.1 * largest(budgeted.map((bar) => Math.max(bar.allowed, bar.cycles)));
    const floor = height - FOOT_HEIGHT;
    /** @param {number} cycles */
    const y = (cycles) => floor - (floor - HEAD_HEIGHT) * Math.min(1, cycles / top);

    this.drawAxes(top, y);
    for (const { picture, x, width, cycles, fixed, late } of bars) {
      const [left, right] = [x, x + width].map(Math.round);
      this.paint(picture === 0 ? "--faint" : late ? "--late" : "--good");
      // What only fills the time left is dim.
      for (const [cost, opacity] of [[cycles, late ? 0.75 : 0.35], [fixed, 1]]) {
        context.globalAlpha = opacity;
        context.fillRect(left, y(cost), Math.max(1, right - left - (width > 4 ? 1 : 0)), floor - y(cost));
      }
    }
    this.drawBudget(budgeted, y);
    this.drawMarks(floor);
  }

  /** @param {ReturnType<Timeline["bars"]>} bars @param {(cycles: number) => number} y */
  drawBudget(bars, y) {
    const context = this.paint("--text");
    context.setLineDash([5, 4]);
    context.beginPath();
    for (const bar of bars) [bar.x, bar.x + bar.width].forEach((x) => context.lineTo(x, Math.round(y(bar.allowed)) + 0.5));
    context.stroke();
    context.textAlign = "right";
    for (const allowed of new Set(bars.map((bar) => bar.allowed))) {
      context.clearRect(0, y(allowed) - 9, AXIS_WIDTH - 2, 18);
      context.fillText("budget", AXIS_WIDTH - 8, y(allowed));
    }
  }

  /** @param {number} top @param {(cycles: number) => number} y */
  drawAxes(top, y) {
    const { context } = this;
    /** The round number that divides a range into at most so many parts. @param {number} range @param {number} parts */
    const tick = (range, parts) => {
      const power = 10 ** Math.floor(Math.log10(range / parts));
      return Math.max(1, power * ([1, 2, 5].find((factor) => range / (power * factor) <= parts) ?? 10));
    };
    context.textAlign = "right";
    context.textBaseline = "middle";
    for (let cycles = 0; cycles < top; cycles += tick(top, 5)) {
      this.paint("--rule").fillRect(AXIS_WIDTH, Math.round(y(cycles)), this.canvas.clientWidth, 1);
      this.paint("--faint").fillText(`${cycles / 1e6} M`, AXIS_WIDTH - 8, y(cycles));
    }
    context.textAlign = "left";
    const every = tick(this.count, Math.min(10, this.canvas.clientWidth / 80));
    for (let picture = Math.ceil(this.start / every) * every; picture < this.start + this.count; picture += every) {
      context.fillText(grouped(picture), this.left(picture), y(0) + FOOT_HEIGHT - 6);
    }
  }

  /** @param {number} floor */
  drawMarks(floor) {
    if (this.chosen !== null && this.chosen >= this.start) {
      const x = Math.round(this.left(this.chosen) + this.step / 2);
      this.paint("--accent").fillRect(x - 3, floor + 2, 7, 7);
      this.context.fillRect(x, 0, 1, HEAD_HEIGHT);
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

// The flame graph: each function lies under its caller, as wide as its cycles. In a comparison there
// are two, coloured by the difference.

import { byId, element, fill, patch, rove, tell } from "./elements.js";
import { capitalised, grouped, largest, percent, shortName, signed } from "./format.js";
import { recallList, remember } from "./state.js";
import { growTree } from "./tree.js";
/** @import { Scene } from "./data" */
/** @import { Branch } from "./tree.js" */

const LEVEL_HEIGHT = 22;
const LETTER_PIXELS = 7.3;
/** Narrower boxes, as a share of the graph, are left out. */
const NARROWEST = 0.001;
/** A box with room for fewer letters has no label. */
const FEWEST_LETTERS = 4;
const FLAME_HELP = "Click or press Enter to zoom in and see the code. The arrow keys move, and Escape zooms out.";

/**
 * @typedef {object} Box
 * @property {Branch} branch
 * @property {string[]} path The names that lead to it.
 * @property {number} left As a share of the graph, like its width.
 * @property {number} width
 * @property {number} parent Its index among the boxes.
 * @property {number} change The subject's cycles less the reference's.
 */

/** The same warm colour for a name in every picture. @param {Branch} branch */
function usualColor({ name, own, inlined }) {
  const hash = [...name].reduce((hash, letter) => (hash * 31 + letter.charCodeAt(0)) % 9973, 7);
  return own ? `hsl(${8 + (hash % 46)} ${inlined ? "60% 76%" : "88% 62%"})` : `hsl(${200 + (hash % 30)} 28% ${inlined ? 78 : 68}%)`;
}

/** @param {number} change From -1 to 1. */
const changeColor = (change) =>
  `color-mix(in srgb, rgb(var(--${change > 0 ? "dearer" : "cheaper"})) ${100 * Math.sqrt(Math.abs(change))}%, #c9ccd6)`;

/** The longest form of a name that fits. @param {string} name @param {number} pixels */
function labelFor(name, pixels) {
  const letters = pixels / LETTER_PIXELS - 1;
  const last = name.split("::").at(-1) ?? name;
  return letters < FEWEST_LETTERS ? "" : ([name, shortName(name)].find((form) => form.length <= letters) ?? last);
}

/** @param {Branch} branch */
const isFilling = (branch) => branch.filling > branch.total / 2;

/** @param {Branch[]} branches */
const fixedWorkFirst = (branches) => branches.sort((a, b) => Number(isFilling(a)) - Number(isFilling(b)));

/**
 * The boxes of a tree, zoomed to as much of a path as it has.
 * @param {Branch} root
 * @param {Branch | undefined} twinRoot The same in the other tree.
 * @param {string[]} zoom
 * @param {1 | -1} sign Whether this tree is the subject's.
 */
function layOut(root, twinRoot, zoom, sign) {
  /** @type {Box[]} */
  const boxes = [];
  /** @param {Branch} branch @param {Branch | undefined} twin @param {Omit<Box, "branch" | "change">} place */
  function add(branch, twin, place) {
    const { path, width } = place;
    const parent = path.length === 0 ? -1 : boxes.push({ ...place, branch, change: sign * (branch.total - (twin?.total ?? 0)) }) - 1;
    const isOnTheWay = path.every((name, depth) => name === zoom[depth]);
    const zoomed = isOnTheWay ? branch.children.get(zoom[path.length]) : undefined;
    let { left } = place;
    for (const child of zoomed ? [zoomed] : fixedWorkFirst([...branch.children.values()])) {
      const childWidth = zoomed ? width : (width * child.total) / branch.total;
      if (childWidth > NARROWEST) add(child, twin?.children.get(child.name), { path: [...path, child.name], left, width: childWidth, parent });
      left += childWidth;
    }
  }
  add(root, twinRoot, { path: [], left: 0, width: 1, parent: -1 });
  return boxes;
}

/** The box that a key goes to. @param {Box[]} boxes @param {string} key @param {number} index */
function neighbour(boxes, key, index) {
  /** @param {Box} box */
  const isLevel = (box) => box.path.length === boxes[index].path.length;
  /** @type {Record<string, () => number>} */
  const moves = {
    ArrowUp: () => boxes[index].parent,
    ArrowDown: () => boxes.findIndex((box) => box.parent === index),
    ArrowLeft: () => boxes.findLastIndex((box, other) => other < index && isLevel(box)),
    ArrowRight: () => boxes.findIndex((box, other) => other > index && isLevel(box)),
  };
  const found = moves[key]?.();
  return found === -1 ? index : found;
}

export class Flame {
  /** The subject's tree, and then the reference's if there is one. @type {Branch[]} */
  trees = [];

  /** @param {(name: string) => void} showFunction */
  constructor(showFunction) {
    this.showFunction = showFunction;
    byId("flame-out").onclick = () => {
      this.zoom([]);
      byId("flame").querySelector("div")?.focus();
    };
    for (const graph of ["flame", "other-flame"].map(byId)) {
      graph.onpointerleave = () => fill("flame-readout", FLAME_HELP);
      graph.onkeydown = ({ key }) => key === "Escape" ? this.zoom([]) : undefined;
    }
    window.addEventListener("resize", () => this.draw());
  }

  /** @param {Scene} scene */
  show({ subject, reference, opensLibraries }) {
    this.trees = [subject, ...(reference ? [reference] : [])].map((costs) => growTree(costs, opensLibraries));
    byId("other-side").hidden = !reference;
    fill("flame-name", reference ? capitalised(subject.name) : "");
    fill("other-flame-name", capitalised(reference?.name ?? ""));
    const legend = reference
      ? [patch("swatch", changeColor(1)), `Dearer in ${subject.name}, or `, patch("swatch", changeColor(-1)), "cheaper."]
      : ["Warm is your code, and grey a library. Pale is inlined."];
    fill("flame-legend", ...legend, subject.filling_cycles > 0 ? " Striped work fills the time left." : "");
    fill("flame-readout", FLAME_HELP);
    this.draw();
  }

  /** @param {string[]} path */
  zoom(path) {
    remember("flame", path);
    this.draw();
  }

  draw() {
    const zoom = recallList("flame");
    tell("flame-out", zoom.length > 0 ? `Zoom out of ${shortName(zoom.at(-1) ?? "")}` : null);
    const graphs = this.trees.map((tree, side) => layOut(tree, this.trees[1 - side], zoom, side === 0 ? 1 : -1));
    const greatestChange = largest(graphs.flat().map((box) => Math.abs(box.change))) || 1;
    graphs.forEach((boxes, side) => {
      const id = side === 0 ? "flame" : "other-flame";
      const pixels = byId(id).clientWidth;
      const elements = boxes.map((box) => this.boxElement(box, pixels, this.trees[side].total, greatestChange));
      rove(elements, 0, (key, index) => neighbour(boxes, key, index));
      fill(id, ...elements);
      byId(id).style.height = `${largest(boxes.map((box) => box.path.length)) * LEVEL_HEIGHT}px`;
    });
  }

  /** @param {Box} box @param {number} graphPixels @param {number} allCycles @param {number} greatestChange */
  boxElement({ branch, path, left, width, change }, graphPixels, allCycles, greatestChange) {
    const isCompared = this.trees.length > 1;
    const made = element("div", isFilling(branch) && !branch.own ? "filling" : "", labelFor(branch.name, width * graphPixels));
    made.style.left = `${100 * left}%`;
    made.style.width = `${100 * width}%`;
    made.style.top = `${(path.length - 1) * LEVEL_HEIGHT}px`;
    made.style.backgroundColor = isCompared ? changeColor(change / greatestChange) : usualColor(branch);
    const figures = [`${grouped(branch.total)} cycles (${percent(branch.total / allCycles)})`];
    if (branch.filling > 0) figures.push(`${grouped(branch.filling)} of them filling the time left`);
    if (isCompared) figures.push(`a change of ${signed(change)}`);
    made.title = made.ariaLabel = `${branch.name}: ${figures.join(", ")}`;
    made.role = "button";
    made.dataset.key = path.join("\n");
    made.onpointerenter = made.onfocus = () => fill("flame-readout", made.title);
    made.onclick = () => {
      this.zoom(path.length > 1 ? path : []);
      this.showFunction(branch.name);
    };
    return made;
  }
}

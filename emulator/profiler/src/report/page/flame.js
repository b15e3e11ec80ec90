// The flame graph: each function lies under its caller, as wide as its cycles.

import { amount, byId, element, fill, shortName } from "./elements.js";
/** @import { View } from "./data" */

const LEVEL_HEIGHT = 22;
/** Narrower boxes, as a share of the graph, are left out. */
const NARROWEST = 0.001;
const FLAME_HELP = "Click a function to zoom in and see its code. Pale ones are inlined.";

/** The same warm colour for a name in every picture. @param {string} name */
const hueOf = (name) => [...name].reduce((hash, letter) => (hash * 31 + letter.charCodeAt(0)) % 9973, 7) % 46;

/**
 * @param {View} view
 * @param {(name: string) => void} showFunction
 */
export function showFlame(view, showFunction) {
  /** Where the next box of each depth begins. */
  const next = [0];
  const boxes = view.call_tree.map((node) => {
    const start = next[node.depth];
    [next[node.depth], next[node.depth + 1]] = [start + node.total, start];
    return { ...node, start };
  });

  /** Draws the cycles from `left` on, `span` of them across. @param {number} left @param {number} span */
  function draw(left, span) {
    const overlap = (/** @type {typeof boxes[0]} */ box) =>
      Math.min(box.start + box.total, left + span) - Math.max(box.start, left);
    const visible = boxes.filter((box) => overlap(box) > span * NARROWEST);
    const elements = visible.map((box) => {
      const share = overlap(box) / span;
      const made = element("div", "", share > 0.02 ? (share > 0.4 ? box.name : shortName(box.name)) : "");
      made.style.left = `${(100 * Math.max(0, box.start - left)) / span}%`;
      made.style.width = `${100 * share}%`;
      made.style.top = `${box.depth * LEVEL_HEIGHT}px`;
      made.style.background = `hsl(${8 + hueOf(box.name)} ${box.inlined ? "55% 78%" : "88% 62%"})`;
      const [total, part] = amount(view, box.total);
      made.title = `${total} cycles (${part}), ${amount(view, box.self)[0]} of them its own: ${box.name}`;
      made.onpointerenter = () => fill("flame-readout", made.title);
      made.onclick = () => {
        draw(box.start, box.total);
        showFunction(box.name);
      };
      return made;
    });
    fill("flame", ...elements);
    byId("flame").style.height = `${Math.max(0, ...visible.map((box) => box.depth + 1)) * LEVEL_HEIGHT}px`;
  }

  byId("flame").onpointerleave = () => fill("flame-readout", FLAME_HELP);
  fill("flame-readout", FLAME_HELP);
  draw(0, view.total_cycles);
}

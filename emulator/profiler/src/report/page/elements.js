// Making elements and numbers. Strings only ever become text nodes, never markup.

/** @import { SourceLine, View } from "./data" */

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * @param {string} tag
 * @param {string} className
 * @param {(string | Node)[]} children
 */
export function element(tag, className = "", ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

/**
 * An empty element in one colour or gradient.
 * @param {string} className
 * @param {string} background
 */
export function patch(className, background) {
  const made = element("span", className);
  made.style.background = background;
  return made;
}

/**
 * @param {string} id
 * @param {(string | Node)[]} children
 */
export const fill = (id, ...children) => byId(id).replaceChildren(...children);

/** @param {string} id */
export function canvasContext(id) {
  const canvas = /** @type {HTMLCanvasElement} */ (byId(id));
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
}

const WHOLE = new Intl.NumberFormat("en", { maximumFractionDigits: 0 });

/** @param {number} number */
export const grouped = (number) =>
  number < 9.995 && !Number.isInteger(number) ? number.toFixed(2) : WHOLE.format(number);

/** @param {number} fraction */
export const percent = (fraction) => `${(100 * (fraction || 0)).toFixed(1)}%`;

/**
 * Cycles as those of one picture, and as a share of the view.
 * @param {View} view
 * @param {number} cycles
 */
export const amount = (view, cycles) => [
  grouped(cycles / view.pictures),
  percent(cycles / view.total_cycles),
];

/** A function's name with each path cut to the parts that tell it from others. @param {string} name */
export const shortName = (name) => name.replace(/\b(?:\w+::)+(?=\w+::\w)/g, "");

/** @param {SourceLine} place */
export const shortPlace = ({ file, line }) =>
  (file.match(/([^/\\]+[/\\](src[/\\])?(mod|lib)\.rs|[^/\\]*)$/)?.[0] ?? "") + (line ? `:${line}` : "");

/**
 * @typedef {object} Row
 * @property {(string | Node)[]} cells
 * @property {number} [heat] From 0 to 1.
 * @property {string} [className]
 * @property {string} [title]
 * @property {() => void} [choose]
 */

/**
 * Puts a table in an element: columns of figures, and then one of text.
 * @param {string} id
 * @param {string[]} headings
 * @param {Row[]} rows
 * @param {string} whenEmpty
 */
export function fillTable(id, headings, rows, whenEmpty = "None.") {
  const table = element("table", "", element("tr", "", ...headings.map((it) => element("th", "", it))));
  for (const { cells, heat, className, title, choose } of rows) {
    const row = element("tr", className, ...cells.map((cell) => element("td", "", cell)));
    if (heat) row.style.background = `rgb(var(--heat) / ${0.34 * heat})`;
    if (choose) row.classList.add("clickable");
    row.onclick = choose ?? null;
    row.title = title ?? "";
    table.append(row);
  }
  fill(id, rows.length > 0 ? table : element("span", "faint", whenEmpty));
}

/** @param {number[]} numbers */
export const largest = (numbers) => numbers.reduce((a, b) => Math.max(a, b), 0);

/**
 * Opens what `pack` in mod.rs made.
 * @param {string} packed
 * @returns {Promise<unknown>}
 */
export function unpack(packed) {
  const bytes = Uint8Array.from(atob(packed), (character) => character.charCodeAt(0));
  const json = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate-raw"));
  return new Response(json).json();
}

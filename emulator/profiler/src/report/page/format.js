// Numbers and names as text, and opening what is packed.

/** @import { Reference, SourceLine } from "./data" */

const WHOLE = new Intl.NumberFormat("en", { maximumFractionDigits: 0 });

/** @param {number} number */
export const grouped = (number) =>
  Math.abs(number) < 9.995 && !Number.isInteger(number) ? number.toFixed(2) : WHOLE.format(number);

/** @param {number} number */
export const signed = (number) => (number > 0 ? "+" : "") + grouped(number);

/** @param {number} fraction */
export const percent = (fraction) => `${(100 * (fraction || 0)).toFixed(1)}%`;

/**
 * Cycles as those of one picture, and as a share of all.
 * @param {Reference} costs
 * @param {number} cycles
 */
export const amount = (costs, cycles) => [grouped(cycles / costs.pictures), percent(cycles / costs.total_cycles)];

/** A function's name, with only the last two parts of its path. @param {string} name */
export const shortName = (name) => name.replace(/\b(?:\w+::)+(?=\w+::\w)/g, "");

/** @param {SourceLine} place */
export const shortPlace = ({ file, line }) =>
  (file.match(/([^/]+\/(src\/)?(mod|lib)\.rs|[^/]*)$/)?.[0] ?? "") + (line ? `:${line}` : "");

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {number[]} numbers */
export const largest = (numbers) => numbers.reduce((a, b) => Math.max(a, b), 0);

/** Opens what `pack` in mod.rs made. @param {string} packed */
export function unpack(packed) {
  const text = atob(packed);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate-raw")));
}

// The lists: functions, lines, zones, classes and memory.

import { amount, byId, element, fill, fillTable, grouped, largest, patch, shortName, shortPlace } from "./elements.js";
/** @import { CodeView } from "./code.js" */
/** @import { Cost, Memory, View } from "./data" */

/** For operands of 1, 2, 3 and 4 bytes. */
const WIDTH_COLORS = ["#4fb8a5", "#a9cf6e", "#ffc857", "#ff8442"];
const MAX_ROWS = 200;

/**
 * A table of self and total cycles, which either heading sorts.
 * @template {Cost} Item
 * @param {View} view
 * @param {{ id: string, headings: string[], items: Item[], whenEmpty?: string,
 *   cells: (item: Item) => (string | Node)[], title?: (item: Item) => string, choose?: (item: Item) => void }} table
 * @param {keyof Cost} order
 */
function showCosts(view, table, order = "self") {
  const { id, headings, cells, title, choose } = table;
  const items = table.items.filter((item) => item[order] > 0).sort((a, b) => b[order] - a[order]);
  const rows = items.slice(0, MAX_ROWS).map((item) => ({
    cells: [...amount(view, item.self), ...amount(view, item.total), ...cells(item)],
    heat: item[order] / items[0][order],
    title: title?.(item),
    choose: choose && (() => choose(item)),
  }));
  fillTable(id, ["self", "", "total", "", ...headings], rows, table.whenEmpty);
  for (const heading of byId(id).querySelectorAll("th")) {
    const column = heading.textContent;
    if (column !== "self" && column !== "total") continue;
    heading.className = column === order ? "sorted" : "clickable";
    heading.onclick = () => showCosts(view, table, column);
  }
}

/** @param {View} view @param {CodeView} code */
export function showTables(view, code) {
  showCosts(view, {
    id: "functions",
    headings: ["calls", "function"],
    items: view.functions,
    cells: ({ name, calls, inlined }) => [inlined && !calls ? "inlined" : grouped(calls / view.pictures), shortName(name)],
    title: ({ name }) => name,
    choose: ({ name }) => code.showFunction(name),
  });
  showCosts(view, {
    id: "lines",
    headings: ["line"],
    items: view.lines,
    whenEmpty: "The cartridge has no debug information.",
    cells: (line) => [element("span", "", shortPlace(line), element("span", "faint", `  ${shortName(line.function)}`))],
    title: (line) => `${line.file}:${line.line}, in ${line.function}`,
    choose: (line) => code.showLine(line),
  });
  showCosts(view, {
    id: "zones",
    headings: ["entries", "zone"],
    items: view.zones,
    whenEmpty: 'None. Name a stretch of code with let _zone = Zone::enter(c"physics");',
    cells: ({ name, entries }) => [grouped(entries / view.pictures), name],
  }, "total");
  showClasses(view);
}

/** @param {View} view */
function showClasses(view) {
  const rows = view.classes.map(({ name, cycles, by_width }) => {
    const parts = by_width.map((part, index) => {
      const made = patch("", WIDTH_COLORS[index]);
      made.style.width = `${(100 * part) / view.classes[0].cycles}%`;
      made.title = `${index + 1}-byte operands: ${amount(view, part).join(" cycles, ")}`;
      return made;
    });
    return { cells: [name, ...amount(view, cycles), element("div", "bar", ...parts)] };
  });
  fillTable("classes", ["class", "cycles", "", "by operand width"], rows);
  fill("widths", ...WIDTH_COLORS.flatMap((color, index) => [patch("swatch", color), index ? `${index + 1} bytes` : "1 byte"]));
}

/** @param {Memory} memory */
export function showMemory({ statics, stack, free, rom, code, largest_in_ram, largest_in_rom }) {
  fill("ram-use", `${grouped(statics)} bytes of statics, ${grouped(stack)} of stack at most, ${grouped(free)} free`);
  fill("rom-use", `${grouped(rom)} bytes, of which ${grouped(code)} are code`);
  for (const [id, items] of Object.entries({ ram: largest_in_ram, rom: largest_in_rom })) {
    const most = largest(items.map((item) => item.bytes));
    const rows = items.map(({ name, bytes }) => ({ cells: [grouped(bytes), name], title: name, heat: bytes / most }));
    fillTable(id, ["bytes", "symbol"], rows, "Nothing here has a symbol.");
  }
}

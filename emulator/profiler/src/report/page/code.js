// Source and disassembly, side by side, annotated with cycles.

import { amount, byId, element, fill, fillTable, grouped, largest, shortPlace } from "./elements.js";
/** @import { Code, SourceLine, View } from "./data" */

/** Longer listings show the part around what was chosen. */
const MAX_LISTED = 2000;

/** @param {SourceLine | null} a @param {SourceLine | null} b */
const isSameLine = (a, b) => a !== null && a.file === b?.file && a.line === b.line;

/** @template Item @param {Item[]} items @param {number} index */
function around(items, index) {
  const first = Math.max(0, index - MAX_LISTED / 2);
  return items.slice(first, first + MAX_LISTED);
}

/** Scrolls a list, and not the page, to a row. @param {string} id @param {number} index */
function reveal(id, index) {
  const list = byId(id);
  list.scrollTop = (list.querySelectorAll("tr")[index + 1]?.offsetTop ?? 0) - list.clientHeight / 2;
}

export class CodeView {
  /** @param {Code} code @param {View} view */
  constructor(code, view) {
    this.view = view;
    this.sources = new Map(code.sources);
    const costs = new Map(view.instructions.map((cost) => [cost.address, cost]));
    this.instructions = code.instructions.flatMap((instruction) => {
      const cost = costs.get(instruction.address);
      return cost ? [{ ...instruction, ...cost }] : [];
    });

    this.chooser = /** @type {HTMLSelectElement} */ (byId("file"));
    const files = [...new Set(view.lines.map((line) => line.file))];
    this.chooser.replaceChildren(...files.map((file) => new Option(file, file)));
    this.chooser.hidden = files.length === 0;
    this.chooser.onchange = () => this.showLine(view.lines[view.lines.findIndex((line) => line.file === this.chooser.value)]);
    if (view.lines.length > 0) this.showLine(view.lines[0]);
    else this.showFunction(view.functions[0]?.name ?? "");
  }

  /** @param {string} name */
  showFunction(name) {
    const line = this.view.lines.find((line) => line.function === name);
    this.showSource(line ?? this.instructions.find(({ functions }) => functions.at(-1) === name)?.source ?? null);
    this.showInstructions(({ functions }) => functions.includes(name), false);
  }

  /** @param {SourceLine} place @param {boolean} scroll */
  showLine(place, scroll = true) {
    this.showSource(place, scroll);
    this.showInstructions(({ source }) => isSameLine(source, place), true);
  }

  /** Without the file's text, it lists the lines that ran. @param {SourceLine | null} place */
  showSource(place, scroll = true) {
    if (!place) return fillTable("source", [], [], "There are no source lines for this code.");
    const { view } = this;
    const { file } = place;
    this.chooser.value = file;
    const costs = new Map(view.lines.filter((line) => line.file === file).map((line) => [line.line, line]));
    const text = this.sources.get(file)?.split(/\r?\n/);
    const all = text?.map((_, index) => index + 1) ?? [...costs.keys()].sort((a, b) => a - b);
    const numbers = around(all, all.indexOf(place.line));
    const most = largest([...costs.values()].map((cost) => cost.self));
    const rows = numbers.map((line) => {
      const cost = costs.get(line);
      const figures = [cost?.self, cost?.total].map((cycles) => (cycles ? amount(view, cycles)[0] : ""));
      const shown = text?.[line - 1] ?? element("span", "faint", `in ${cost?.function}`);
      return {
        cells: [...figures, element("span", "faint", `${line}`), shown],
        heat: (cost?.self ?? 0) / most,
        className: line === place.line ? "chosen" : "",
        choose: cost && (() => this.showLine(cost, false)),
      };
    });
    const scrolled = byId("source").scrollTop;
    fillTable("source", ["self", "total", "line", text ? "" : "(the file is not at hand)"], rows);
    if (scroll) reveal("source", numbers.indexOf(place.line));
    else byId("source").scrollTop = scrolled;
  }

  /**
   * Lists the function that holds the dearest of the wanted instructions.
   * @param {(instruction: Code["instructions"][0]) => boolean} isWanted
   * @param {boolean} marked Whether the wanted ones stand out.
   */
  showInstructions(isWanted, marked) {
    const { view } = this;
    const dearest = this.instructions.filter(isWanted).sort((a, b) => b.cycles - a.cycles).at(0);
    const holder = dearest?.functions[0];
    const all = this.instructions.filter(({ functions }) => functions[0] === holder);
    const listed = around(all, all.findIndex((instruction) => instruction === dearest));
    const most = largest(listed.map(({ cycles }) => cycles));
    const rows = listed.map((instruction, index) => {
      const { address, text, source, runs, cycles } = instruction;
      const place = source && !isSameLine(source, listed[index - 1]?.source) ? shortPlace(source) : "";
      const follows = index === 0 || listed[index - 1].address === address - 4;
      return {
        cells: [
          amount(view, cycles)[0],
          grouped(runs / view.pictures),
          (cycles / runs).toFixed(1),
          element("span", "faint", address.toString(16)),
          element("span", "", text.padEnd(28), element("span", "faint", ` ${place}`)),
        ],
        heat: cycles / most,
        className: `${marked && isWanted(instruction) ? "chosen" : ""} ${follows ? "" : "after-gap"}`,
        choose: source ? () => this.showSource(source) : undefined,
      };
    });
    fill("disassembled", holder ?? "");
    fillTable("disassembly", ["cycles", "runs", "each", "address", ""], rows, "Its cycles are all in what it calls.");
    reveal("disassembly", listed.findIndex((instruction) => instruction === dearest));
  }
}

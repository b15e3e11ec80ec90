// Source and disassembly, side by side, annotated with cycles.

import { byId, element, fill, fillTable } from "./elements.js";
import { amount, grouped, largest, shortPlace } from "./format.js";
import { recallList, remember } from "./state.js";
/** @import { Code, Place, Scene, SourceLine } from "./data" */

/** Longer listings show the part around what was chosen. */
const MAX_LISTED = 2000;

/** @param {SourceLine | null | undefined} a @param {SourceLine | null | undefined} b */
const isSameLine = (a, b) => !!a && a.file === b?.file && a.line === b.line;

/**
 * The items around one of them, and a note if that is not all.
 * @template Item
 * @param {Item[]} items
 * @param {number} index
 */
function around(items, index) {
  const first = Math.max(0, Math.min(index - MAX_LISTED / 2, items.length - MAX_LISTED));
  const note = `These are the ${grouped(MAX_LISTED)} around the chosen one, of ${grouped(items.length)}.`;
  return { listed: items.slice(first, first + MAX_LISTED), note: items.length > MAX_LISTED ? [note] : [] };
}

/** Scrolls a list, and not the page, to a row. @param {string} id @param {number} index */
function reveal(id, index) {
  const list = byId(id);
  list.scrollTop = (list.querySelectorAll("tr")[index + 1]?.offsetTop ?? 0) - list.clientHeight / 2;
}

export class CodePanels {
  /** @type {Scene | null} */
  scene = null;
  chooser = /** @type {HTMLSelectElement} */ (byId("file"));

  /** @param {Code} code */
  constructor({ functions, lines, instructions, sources }) {
    this.sources = new Map(sources);
    this.instructions = instructions.map((instruction) => {
      const scopes = instruction.scopes.map(([name, line]) => ({ function: functions[name], source: line === null ? null : lines[line] }));
      return { ...instruction, scopes };
    });
    this.chooser.onchange = () => {
      const line = this.scene?.subject.lines.find(({ file, line }) => file === this.chooser.value && line > 0);
      this.choose({ function: line?.function ?? "", source: line ?? { file: this.chooser.value, line: 1 } });
    };
  }

  /** Stays with what the reader has chosen, and otherwise shows the dearest line. @param {Scene} scene */
  show(scene) {
    const isFirst = this.scene === null;
    this.scene = scene;
    const [name, file, line] = recallList("code");
    const { lines, functions } = scene.subject;
    const dearest = lines.find((it) => it.line > 0 && it.filling < it.self / 2) ?? lines.at(0);
    const usual = { function: dearest?.function ?? functions.at(0)?.name ?? "", source: dearest ?? null };
    const chosen = { function: name, source: file ? { file, line: Number(line) } : null };
    this.draw(name === undefined ? usual : chosen, isFirst || name === undefined);
  }

  /** @param {Place} place A line or, without one, a function. */
  choose(place, scrollsSource = true) {
    const { source } = place;
    remember("code", [place.function, ...(source ? [source.file, source.line] : [])]);
    this.draw(place, true, scrollsSource);
  }

  /** Brings the reader there too. @param {Place} place */
  goTo(place) {
    this.choose(place);
    byId("source").parentElement?.scrollIntoView({ block: "nearest" });
    const row = /** @type {HTMLElement | null} */ (byId("source").querySelector(".chosen.item"));
    (row ?? byId("source")).focus({ preventScroll: true });
  }

  /** @param {Place} place @param {boolean} scrolls */
  draw({ function: name, source }, scrolls, scrollsSource = scrolls) {
    if (!this.scene) return;
    const line = source?.line ? source : null;
    this.drawSource(this.scene, line ?? this.dearestLineOf(this.scene, name), scrollsSource);
    this.drawInstructions(this.scene, (scope) => (line ? isSameLine(scope.source, line) : scope.function === name), scrolls);
  }

  /** Line 0 is no line, however many cycles it has. @param {Scene} scene @param {string} name */
  dearestLineOf({ subject }, name) {
    const scopes = this.instructions.flatMap(({ scopes }) => scopes.filter((scope) => scope.function === name));
    const own = new Set(scopes.flatMap(({ source }) => (source?.line ? [source] : [])));
    const totals = new Map(subject.lines.map(({ file, line, total }) => [`${line} ${file}`, total]));
    const total = (/** @type {SourceLine} */ { file, line }) => totals.get(`${line} ${file}`) ?? 0;
    return [...own].sort((a, b) => total(b) - total(a)).at(0) ?? null;
  }

  /**
   * Without the file's text, it lists the lines that ran.
   * @param {Scene} scene
   * @param {SourceLine | null} place
   * @param {boolean} scrolls
   */
  drawSource({ subject, opensLibraries }, place, scrolls) {
    const offered = subject.lines.filter((line) => opensLibraries || line.own || line.self > 0).map((line) => line.file);
    const files = [...new Set([...offered, ...(place ? [place.file] : [])])];
    this.chooser.replaceChildren(...files.map((file) => new Option(file, file)));
    this.chooser.hidden = files.length === 0;
    this.chooser.value = place?.file ?? "";
    if (!place) return fillTable("source", [], [], "There are no source lines for this code.");

    const lines = subject.lines.filter(({ file, line }) => file === place.file && line > 0);
    const costs = new Map(lines.map((line) => [line.line, { ...line, self: opensLibraries ? line.direct : line.self }]));
    const text = this.sources.get(place.file)?.split(/\r?\n/);
    const all = text?.map((_, index) => index + 1) ?? [...new Set([...costs.keys(), place.line])].sort((a, b) => a - b);
    const { listed, note } = around(all, all.indexOf(place.line));
    const most = largest([...costs.values()].map((cost) => cost.self - cost.filling));
    const rows = listed.map((line) => {
      const cost = costs.get(line);
      const figures = [cost?.self, cost?.total].map((cycles) => (cycles ? amount(subject, cycles)[0] : ""));
      const shown = text?.[line - 1] ?? element("span", "faint", cost ? `in ${cost.function}` : "");
      return {
        key: `${line}`,
        cells: [...figures, element("span", "faint", `${line}`), shown],
        heat: cost ? Math.max(0, cost.self - cost.filling) / most : 0,
        className: line === place.line ? "chosen" : "",
        choose: cost && (() => this.choose({ function: cost.function, source: cost }, false)),
      };
    });
    const columns = [{ name: "self" }, { name: "total", minor: true }, { name: "line" }, { name: text ? "" : "(the file is not at hand)" }];
    fillTable("source", columns, rows, ...note);
    if (scrolls) reveal("source", listed.indexOf(place.line));
  }

  /**
   * Lists the function that holds the dearest of the wanted instructions, and marks them.
   * @param {Scene} scene
   * @param {(scope: Place) => boolean} isWanted
   * @param {boolean} scrolls
   */
  drawInstructions(scene, isWanted, scrolls) {
    const { subject, opensLibraries } = scene;
    const costs = new Map(subject.instructions.map((cost) => [cost.address, cost]));
    const ran = this.instructions.flatMap(({ address, text, scopes, charged }) => {
      const cost = costs.get(address);
      const place = scopes[opensLibraries ? scopes.length - 1 : charged];
      return cost ? [{ ...cost, text, place, holder: scopes[0].function, isMarked: scopes.some(isWanted) }] : [];
    });
    const dearest = ran.filter((it) => it.isMarked).sort((a, b) => b.cycles - a.cycles).at(0);
    const all = ran.filter(({ holder }) => holder === dearest?.holder);
    const { listed, note } = around(all, all.findIndex((it) => it === dearest));
    const most = largest(listed.map(({ cycles }) => cycles));
    const isWhole = !!dearest && isWanted({ function: dearest.holder, source: null });
    const rows = listed.map(({ address, text, place, runs, cycles, isMarked }, index) => {
      const before = index > 0 ? listed[index - 1] : undefined;
      const { source } = place;
      const line = source && !isSameLine(source, before?.place.source) ? shortPlace(source) : "";
      const follows = !before || before.address === address - 4;
      return {
        key: `${address}`,
        cells: [
          amount(subject, cycles)[0],
          grouped(runs / subject.pictures),
          (cycles / runs).toFixed(1),
          element("span", "faint", address.toString(16)),
          element("span", "", text.padEnd(28), element("span", "faint", ` ${line}`)),
        ],
        heat: cycles / most,
        className: `${isMarked && !isWhole ? "chosen" : ""} ${follows ? "" : "after-gap"}`,
        choose: source?.line ? () => {
          remember("code", [place.function, source.file, source.line]);
          this.draw(place, false, true);
        } : undefined,
      };
    });
    fill("disassembled", dearest?.holder ?? "");
    const columns = [{ name: "cycles" }, ...["runs", "each", "address"].map((name) => ({ name, minor: name !== "each" })), { name: "" }];
    fillTable("disassembly", columns, rows, ...(dearest ? note : [`None of it ran in ${subject.name}.`]));
    if (scrolls) reveal("disassembly", listed.findIndex((it) => it === dearest));
  }
}

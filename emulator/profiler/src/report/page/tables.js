// The lists of a picture: lines, functions, zones and classes.

import { button, element, fill, fillTable, patch } from "./elements.js";
import { amount, grouped, largest, percent, shortName, shortPlace, signed } from "./format.js";
import { recall, remember } from "./state.js";
/** @import { Place, Reference, Scene } from "./data" */
/** @import { Column } from "./elements.js" */

/** For operands of 1, 2, 3 and 4 bytes. */
const WIDTH_COLORS = ["#4fb8a5", "#a9cf6e", "#ffc857", "#ff8442"];
/** Rows that a list shows until all are asked for. */
const FIRST_ROWS = 200;

/**
 * A line, function or zone. Its cycles are those of one picture.
 * @typedef {object} Entry
 * @property {string} key
 * @property {string} name
 * @property {string} note
 * @property {number} self
 * @property {number} total
 * @property {boolean} fillsTime
 * @property {string} [count]
 * @property {Place} [place]
 *
 * @typedef {object} List
 * @property {string} id
 * @property {string} heading
 * @property {string} [countHeading]
 * @property {string} whenEmpty
 * @property {(costs: Reference, opensLibraries: boolean, showsFillingApart: boolean) => Entry[] | undefined} entries
 */

/** @type {List[]} */
const LISTS = [
  {
    id: "lines",
    heading: "line",
    whenEmpty: "The cartridge has no debug information.",
    entries: ({ lines, pictures }, opensLibraries) =>
      lines?.filter((line) => opensLibraries || line.own || line.self > 0).map((line) => ({
        key: `${line.file}:${line.line}, in ${line.function}`,
        name: shortPlace(line),
        note: shortName(line.function) + (line.callee && !opensLibraries ? `, in ${shortName(line.callee)}` : ""),
        self: (opensLibraries ? line.direct : line.self) / pictures,
        total: line.total / pictures,
        fillsTime: !opensLibraries && line.filling > line.self / 2,
        place: { function: line.function, source: line },
      })),
  },
  {
    id: "functions",
    heading: "function",
    countHeading: "calls",
    whenEmpty: "None.",
    entries: ({ functions, pictures }, opensLibraries, showsFillingApart) =>
      functions.filter((it) => opensLibraries || it.own || it.charged > 0).map((it) => ({
        key: it.name,
        name: shortName(it.name),
        note: "",
        self: (opensLibraries ? it.self : it.charged - (showsFillingApart ? it.filling : 0)) / pictures,
        total: it.total / pictures,
        fillsTime: false,
        count: it.inlined && !it.calls ? "inlined" : grouped((it.calls ?? 0) / pictures),
        place: { function: it.name, source: null },
      })),
  },
  {
    id: "zones",
    heading: "zone",
    countHeading: "entries",
    whenEmpty: 'None. Name a stretch of code with let _zone = Zone::enter(c"physics");',
    entries: ({ zones, pictures }) =>
      zones.map((zone) => ({
        key: zone.name,
        name: zone.name,
        note: "",
        self: zone.self / pictures,
        total: zone.total / pictures,
        fillsTime: zone.fills_time ?? false,
        count: grouped((zone.entries ?? 0) / pictures),
      })),
  },
];

/** @param {Scene} scene @param {(place: Place) => void} showPlace */
export function showTables(scene, showPlace) {
  LISTS.forEach((list) => showList(list, scene, showPlace));
  const isUncompared = scene.reference && !scene.reference.lines;
  const usual = scene.opensLibraries ? "" : "with the library code that they use";
  fill("lines-note", isUncompared ? "not compared, since lines move from one build to the next" : usual);
  showClasses(scene.subject);
}

/**
 * Each entry of either side, with its cycles `before`.
 * @param {Entry[]} entries
 * @param {Entry[]} earlier
 * @param {"self" | "total"} measure
 */
function pairUp(entries, earlier, measure) {
  const pairs = new Map(entries.map((entry) => [entry.key, { ...entry, before: 0 }]));
  for (const entry of earlier) {
    const pair = pairs.get(entry.key) ?? { ...entry, self: 0, total: 0, before: 0 };
    pair.before += entry[measure];
    pairs.set(entry.key, pair);
  }
  return [...pairs.values()];
}

/** @param {List} list @param {Scene} scene @param {(place: Place) => void} showPlace */
function showList(list, scene, showPlace) {
  const { id, heading, countHeading } = list;
  const { subject, reference, opensLibraries } = scene;
  const measure = (recall(`${id}-by`) ?? (id === "zones" ? "total" : "self")) === "total" ? "total" : "self";
  // A baseline may be from before its work was marked as filling the time.
  const showsFillingApart = !reference || reference.filling_cycles > 0;
  const earlier = reference && list.entries(reference, opensLibraries, showsFillingApart);
  /** @param {Entry & { before: number }} entry */
  const change = (entry) => entry[measure] - entry.before;
  const paired = pairUp(list.entries(subject, opensLibraries, showsFillingApart) ?? [], earlier ?? [], measure);
  const entries = paired.filter((entry) => entry[measure] + entry.before > 0);
  entries.sort((a, b) => Math.abs(change(b)) - Math.abs(change(a)));
  // What fills the time left would make all the fixed work look cold.
  const hottest = largest(entries.filter((entry) => !entry.fillsTime).map((entry) => Math.abs(change(entry))));
  const allCycles = subject.total_cycles / subject.pictures;

  /** @param {string} name @param {string} value */
  const chooser = (name, value) => () => {
    remember(`${id}-${name}`, value);
    showList(list, scene, showPlace);
  };
  /** @param {"self" | "total"} by @param {string} name */
  const sortable = (by, name = by) => ({ name, sorted: by === measure, sort: chooser("by", by) });
  const otherMeasure = measure === "self" ? "total" : "self";
  /** @type {Column[]} */
  const columns = earlier
    ? [{ name: "other", minor: true }, { name: "this" }, { name: `change in ${measure}`, sorted: true, sort: chooser("by", otherMeasure) }]
    : [sortable("self"), { name: "", minor: true }, sortable("total"), { name: "", minor: true }];
  if (countHeading && !earlier) columns.push({ name: countHeading, minor: true });

  const shown = recall(`${id}-rows`) === "all" ? entries : entries.slice(0, FIRST_ROWS);
  const rows = shown.map((entry) => {
    const { key, name, note, self, total, before, count, place, fillsTime } = entry;
    const figures = earlier
      ? [grouped(before), grouped(entry[measure]), signed(change(entry))]
      : [...[self, total].flatMap((cycles) => [grouped(cycles), percent(cycles / allCycles)]), ...(count ? [count] : [])];
    const notes = [note, fillsTime ? "(fills the time left)" : ""].filter(Boolean).map((it) => `  ${it}`);
    return {
      key,
      title: key,
      cells: [...figures, element("span", "", name, element("span", "faint", ...notes))],
      heat: fillsTime ? 0 : Math.abs(change(entry)) / hottest,
      color: !earlier ? "heat" : change(entry) > 0 ? "dearer" : "cheaper",
      className: fillsTime ? "faint" : "",
      choose: place && (() => showPlace(place)),
    };
  });
  const more = [`These are the first ${FIRST_ROWS} of ${grouped(entries.length)}. `, button("Show all", chooser("rows", "all"), "link")];
  const note = entries.length === 0 ? [list.whenEmpty] : shown.length < entries.length ? more : [];
  fillTable(id, [...columns, { name: heading }], rows, ...note);
}

/** @param {Scene["subject"]} subject */
function showClasses(subject) {
  const rows = subject.classes.map(({ name, cycles, by_width }) => {
    const parts = by_width.map((part, index) => {
      const made = patch("", WIDTH_COLORS[index]);
      made.style.width = `${(100 * part) / subject.classes[0].cycles}%`;
      return made;
    });
    const shares = by_width.map((part) => percent(part / subject.total_cycles));
    const bar = element("div", "bar", ...parts);
    bar.role = "img";
    bar.title = bar.ariaLabel = shares.map((share, index) => `${index + 1}-byte operands: ${share}`).join(", ");
    return { cells: [name, ...amount(subject, cycles), bar] };
  });
  fillTable("classes", [{ name: "class" }, { name: "cycles" }, { name: "", minor: true }, { name: "by operand width" }], rows);
  fill("widths", ...WIDTH_COLORS.map((color, index) => element("span", "key", patch("swatch", color), index ? `${index + 1} bytes` : "1 byte")));
}

// The page as a whole: which picture is on show, and what it is compared with.

import { CodePanels } from "./code.js";
import { button, byId, fill, inputById, tell } from "./elements.js";
import { Flame } from "./flame.js";
import { capitalised, grouped, signed, unpack } from "./format.js";
import { showHints, showMemory, showRun } from "./overview.js";
import { Replayer } from "./replayer.js";
import { Screens } from "./screens.js";
import { recall, recallList, remember } from "./state.js";
import { showTables } from "./tables.js";
import { Timeline } from "./timeline.js";
/** @import { Baseline, Code, Data, Focus, Reference, Scene, Subject } from "./data" */

/** @type {Data} */
const data = JSON.parse(byId("data").textContent ?? "");
const { summary } = data;
const replayer = new Replayer(data.replay);
/** @type {[Focus, Code, Baseline | null]} */
const [focus, listing, baseline] = await Promise.all([
  unpack(data.focus).json(),
  unpack(data.code).json(),
  data.baseline === null ? null : unpack(data.baseline).json(),
]);
/** The mean picture or, if the cartridge is stuck, the one that it never finished. @type {Subject} */
const overall = { ...focus.breakdown, name: `the ${focus.name}`, pictures: focus.pictures };

const timeline = new Timeline(summary, choosePicture);
const screens = new Screens(data.screen_size);
const code = new CodePanels(listing);
const flame = new Flame((name) => code.choose({ function: name, source: null }));
const against = /** @type {HTMLSelectElement} */ (byId("against"));

/** What can be compared with that needs no replay, by its name in the address. @type {Map<string, Reference>} */
const references = new Map([["overall", overall]]);
if (baseline) {
  const pictures = baseline.after_startup.total_cycles / baseline.cycles.mean;
  references.set("baseline", { ...baseline.after_startup, name: "the baseline's mean picture", pictures });
  for (const detail of baseline.details) {
    references.set(`baseline-${detail.picture}`, { ...detail, name: `the baseline's picture ${detail.picture}`, pictures: 1 });
  }
}

/** The picture that the reader chose, or null for `overall`. */
function chosenPicture() {
  const chosen = recall("picture");
  if (chosen !== null) return timeline.has(Number(chosen)) ? Number(chosen) : null;
  return focus.name === "mean picture" && !baseline ? (summary.worst_by_budget?.picture ?? null) : null;
}

/** What the reader chose to compare with: "nothing", a name in `references`, or "picture" and its number. */
function chosenReference() {
  const [kind = baseline ? "baseline" : "nothing", number] = recallList("against");
  const picture = kind === "picture" && timeline.has(Number(number)) ? Number(number) : null;
  return { kind: picture !== null || references.has(kind) ? kind : "nothing", picture };
}

/** @param {number | null} picture */
function choosePicture(picture) {
  remember("picture", picture ?? "overall");
  update();
}

/** @param {number} picture @returns {Promise<Subject>} */
async function replay(picture) {
  const detail = await replayer.detail(picture);
  if (detail.total_cycles !== timeline.cost(picture).cycles) throw new Error("it did not cost the same again");
  return { ...detail, name: `picture ${picture}`, pictures: 1 };
}

let isReplaying = false;
let isOutOfDate = false;

/** Shows what is chosen. Choices that are made during a replay wait for it, and only the last is shown. */
async function update() {
  markChoices();
  isOutOfDate = true;
  if (isReplaying) return;
  isReplaying = true;
  byId("view").ariaBusy = "true";
  while (isOutOfDate) {
    isOutOfDate = false;
    const scene = await chosenScene();
    if (!isOutOfDate) showScene(scene);
  }
  isReplaying = false;
  byId("view").ariaBusy = "false";
}

/** @returns {Promise<Scene>} */
async function chosenScene() {
  const picture = chosenPicture();
  const other = chosenReference();
  const opensLibraries = recall("libraries") !== null;
  try {
    const subject = picture === null ? overall : await replay(picture);
    const reference = other.picture === null ? (references.get(other.kind) ?? null) : await replay(other.picture);
    return { subject, reference, opensLibraries };
  } catch (error) {
    tell("trouble", `This is ${overall.name}, as the chosen one could not be replayed in this browser. ${error}`);
    return { subject: overall, reference: null, opensLibraries };
  }
}

/** @param {Scene} scene */
function showScene(scene) {
  const { subject, reference } = scene;
  const picture = subject.picture ?? null;
  const cycles = subject.total_cycles / subject.pictures;
  const sentences = [picture === null ? `${capitalised(subject.name)}: ${grouped(cycles)} cycles` : timeline.describe(picture)];
  if (reference) {
    const fixed = (/** @type {Reference} */ costs) => (costs.total_cycles - costs.filling_cycles) / costs.pictures;
    const bothFill = subject.filling_cycles > 0 && reference.filling_cycles > 0;
    const ofFixed = bothFill ? `, and ${signed(fixed(subject) - fixed(reference))} of fixed work` : "";
    sentences.push(`Against ${reference.name}: ${signed(cycles - reference.total_cycles / reference.pictures)} cycles${ofFixed}`);
  }
  fill("viewing", sentences.join(". "));
  byId("viewing").className = picture !== null && timeline.cost(picture).late ? "late" : "";
  showHints(summary, subject, (place) => code.goTo(place));
  screens.show(scene);
  flame.show(scene);
  showTables(scene, (place) => code.choose(place));
  code.show(scene);
  byId("view").dataset.picture = `${picture ?? "overall"}`;
}

/** Makes the controls say what is chosen. */
function markChoices() {
  const picture = chosenPicture();
  const other = chosenReference();
  timeline.mark(picture);
  tell("trouble", null);
  inputById("number").value = `${picture ?? ""}`;
  against.value = other.kind;
  inputById("against-number").hidden = other.picture === null;
  inputById("against-number").value = `${other.picture ?? ""}`;
  inputById("libraries").checked = recall("libraries") !== null;

  /** @type {[string, number | null | undefined][]} */
  const shortcuts = [
    [capitalised(focus.name), null],
    ["Worst", summary.worst_by_budget?.picture],
    ["Most fixed work", summary.fixed_work?.worst.picture],
  ];
  for (const { period, example } of summary.spikes) shortcuts.push([`Spike, one in ${period}`, example.picture]);
  fill("shortcuts", ...shortcuts.flatMap(([name, target]) =>
    target === undefined ? [] : Object.assign(button(name, () => choosePicture(target)), { ariaPressed: `${target === picture}` })));
}

/** @param {string} id @param {(picture: number) => void} choose */
function connectNumber(id, choose) {
  const field = inputById(id);
  field.min = `${timeline.first}`;
  field.max = `${timeline.last}`;
  field.onchange = () => {
    if (timeline.has(field.valueAsNumber)) return choose(field.valueAsNumber);
    const asked = field.value ? `There is no picture ${field.value}` : "That is not a number";
    tell("trouble", `${asked}: the run has pictures ${timeline.first} to ${timeline.last}.`);
  };
}

function connectControls() {
  /** @param {string} name @param {Parameters<typeof remember>[1]} value */
  const change = (name, value) => {
    remember(name, value);
    update();
  };
  const options = [...references].map(([kind, { name }]) => new Option(name, kind));
  against.append(new Option("nothing", "nothing"), ...options, ...(summary.pictures > 0 ? [new Option("picture…", "picture")] : []));
  against.onchange = () => {
    const before = Math.max(timeline.first, (timeline.chosen ?? timeline.last + 1) - 1);
    change("against", against.value === "picture" ? ["picture", before] : against.value);
  };
  connectNumber("number", choosePicture);
  connectNumber("against-number", (picture) => change("against", ["picture", picture]));
  byId("libraries").onchange = () => change("libraries", inputById("libraries").checked ? "open" : null);
  byId("previous").onclick = () => timeline.stepBy(-1);
  byId("next").onclick = () => timeline.stepBy(1);
  byId("pictures").hidden = byId("chooser").hidden = summary.pictures === 0;
  // Wherever else the focus is, these keys belong to that part of the page.
  document.onkeydown = (event) => {
    const isFree = event.target === document.body || event.target instanceof HTMLButtonElement && event.target.closest("nav");
    if (isFree && (event.key === "ArrowLeft" || event.key === "ArrowRight")) timeline.press(event);
  };
}

showRun(summary);
tell("differences", data.differences);
showMemory(summary.memory, (place) => code.goTo(place));
connectControls();
await update();

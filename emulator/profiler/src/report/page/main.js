// The page as a whole: its figures, and which picture is on show.

import { CodeView } from "./code.js";
import { byId, element, fill, grouped, percent, unpack } from "./elements.js";
import { showFlame } from "./flame.js";
import { showScreens } from "./screens.js";
import { showMemory, showTables } from "./tables.js";
import { Timeline } from "./timeline.js";
/** @import { Code, Data, Detail, View } from "./data" */

/** @type {Data} */
const data = JSON.parse(byId("data").textContent ?? "");
const { summary } = data;
const listing = /** @type {Code} */ (await unpack(data.code));
const detailed = Object.keys(data.details).map(Number);
const timeline = new Timeline(summary, detailed, choosePicture);
const numberField = /** @type {HTMLInputElement} */ (byId("number"));

function showSummary() {
  const { title, parameter, cycles, worst_picture: worst, first_frame, frames } = summary;
  document.title = `${title}: AXEL-8 profile`;
  fill("title", title);
  fill("run", [parameter, `frames ${grouped(first_frame)} to ${grouped(first_frame + frames - 1)}`].filter(Boolean).join(" · "));
  fill("stopped", `Stopped early by ${summary.stopped}`);
  byId("stopped").hidden = summary.stopped === null;
  const allowed = worst === null ? summary.budget : timeline.cost(worst).allowed;
  /** @param {string} name @param {string} figure @param {string} note */
  const tile = (name, figure, note, late = false) => element("div", "", name, element("b", late ? "late" : "", figure), note);
  /** @param {string} name @param {number} cost */
  const costTile = (name, cost) => tile(name, grouped(cost), `${percent(cost / allowed)} of the budget`, cost > allowed);
  const costs = Object.entries({ Mean: cycles.mean, Median: cycles.median, "99th percentile": cycles.p99, Worst: cycles.max });
  fill(
    "figures",
    tile("Pictures", grouped(summary.pictures), `${percent(summary.sleep_cycles / (frames * summary.budget))} asleep`),
    tile("Late", grouped(summary.late), `${percent(summary.late / summary.pictures)} of pictures`, summary.late > 0),
    ...(worst === null ? [] : costs.map(([name, cost]) => costTile(name, cost))),
    ...(summary.startup_cycles === 0 ? [] : [tile("Start-up", grouped(summary.startup_cycles), "cycles in picture 0")]),
  );
  showMemory(summary.memory);
}

/** @param {View} view @param {number | null} picture */
function showView(view, picture) {
  const excesses = picture !== null && picture === summary.worst_picture ? summary.worst_lines : [];
  const hints = [
    ...excesses.map((it) => [`${grouped(it.cycles)} cycles more than the mean at ${it.place}.`, `In ${it.function}.`]),
    ...view.hints.map(({ finding, advice }) => [`${finding.replaceAll("`", "")}.`, advice]),
  ];
  fill("hints", ...hints.map(([finding, advice]) => element("p", "", finding, element("small", "", advice))));
  byId("screens").hidden = picture === null;
  byId("view").hidden = false;
  const code = new CodeView(listing, view);
  showFlame(view, (name) => code.showFunction(name));
  showTables(view, code);
  byId("view").dataset.picture = `${picture ?? "focus"}`;
}

/** @param {number | null} picture @param {string} description */
function markChoice(picture, description) {
  timeline.chosen = picture;
  timeline.draw();
  numberField.value = `${picture ?? ""}`;
  fill("viewing", description);
  byId("viewing").className = picture !== null && timeline.cost(picture).late ? "late" : "";
  byId("show-focus").ariaPressed = `${picture === null}`;
  byId("show-worst").ariaPressed = `${picture !== null && picture === summary.worst_picture}`;
  byId("no-detail").hidden = picture === null || picture in data.details;
}

function chooseFocus() {
  const { breakdown, pictures } = data.focus;
  markChoice(null, `${grouped(breakdown.total_cycles / pictures)} cycles`);
  showView({ ...breakdown, pictures }, null);
}

/** @param {number} picture */
async function choosePicture(picture) {
  if (!((picture - summary.timeline.first) in summary.timeline.cycles)) return;
  markChoice(picture, timeline.describe(picture));
  if (!(picture in data.details)) {
    fill("no-detail", `This page has only the total of this picture. The arrows lead to the nearest with detail, and "axel8 profile --picture ${picture}" adds this one.`);
    byId("view").hidden = true;
    return;
  }
  const detail = /** @type {Detail} */ (await unpack(data.details[picture]));
  if (timeline.chosen !== picture) return;
  showScreens(detail.screen, data.screen_size);
  showView({ ...detail, pictures: 1 }, picture);
}

function connectControls() {
  const previous = () => choosePicture(detailed.findLast((it) => it < (timeline.chosen ?? Infinity)) ?? NaN);
  const next = () => choosePicture(detailed.find((it) => it > (timeline.chosen ?? -1)) ?? NaN);
  fill("show-focus", data.focus.name);
  byId("show-focus").onclick = chooseFocus;
  byId("show-worst").onclick = () => choosePicture(summary.worst_picture ?? NaN);
  byId("show-worst").hidden = summary.worst_picture === null;
  byId("pictures").hidden = byId("chooser").hidden = summary.pictures === 0;
  byId("previous").onclick = previous;
  byId("next").onclick = next;
  numberField.onchange = () => choosePicture(numberField.valueAsNumber);
  document.onkeydown = ({ key, target, altKey }) => {
    if (altKey || target instanceof HTMLInputElement || target instanceof HTMLSelectElement) return;
    if (key === "ArrowLeft") previous();
    if (key === "ArrowRight") next();
  };
}

showSummary();
connectControls();
if (summary.worst_picture === null || data.focus.name !== "mean picture") chooseFocus();
else await choosePicture(summary.worst_picture);

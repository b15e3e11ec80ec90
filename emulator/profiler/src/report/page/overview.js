// What is told in words and single figures: the run, its memory, and what to change.

import { button, element, fill, fillTable, tell } from "./elements.js";
import { amount, grouped, largest, percent, shortName, shortPlace } from "./format.js";
/** @import { Memory, Place, StackFrame, Subject, Summary } from "./data" */

/** @param {Summary} summary */
export function showRun(summary) {
  const { title, parameter, cycles, budget_share: shares, worst_by_budget: worst, fixed_work: fixed, first_frame, frames } = summary;
  document.title = `${title}: AXEL-8 profile`;
  fill("title", title);
  fill("run", [parameter, `frames ${grouped(first_frame)} to ${grouped(first_frame + frames - 1)}`].filter(Boolean).join(" · "));
  tell("stopped", summary.stopped && `Stopped early by ${summary.stopped}`);

  /** @param {string} name @param {string} figure @param {string} note */
  const tile = (name, figure, note, late = false) => element("div", "", name, element("b", late ? "late" : "", figure), note);
  /** @param {string} name @param {number} cost @param {number} share */
  const costTile = (name, cost, share) => tile(name, grouped(cost), `${percent(share)} of budget`, share > 1);
  const tiles = [
    tile("Pictures", grouped(summary.pictures), `${percent(summary.sleep_cycles / (frames * summary.budget))} asleep`),
    tile("Late", grouped(summary.late), `${percent(summary.late / summary.pictures)} of pictures`, summary.late > 0),
  ];
  if (worst) {
    const worstCycles = summary.timeline.cycles[worst.picture - summary.timeline.first];
    // With several rates, the picture of a percentile by cycles is not the one by share.
    const hasOneRate = new Set(summary.timeline.rates.slice(summary.startup_cycles > 0 ? 1 : 0)).size === 1;
    /** @param {string} name @param {"median" | "p99"} rank */
    const rankTile = (name, rank) =>
      hasOneRate ? costTile(name, cycles[rank], shares[rank]) : tile(name, percent(shares[rank]), "of its own budget", shares[rank] > 1);
    tiles.push(costTile("Mean", cycles.mean, shares.mean), rankTile("Median", "median"));
    tiles.push(rankTile("99th percentile", "p99"), costTile("Worst", worstCycles, shares.max));
  }
  if (fixed) {
    const [mean, least] = [fixed.budget_share.mean, fixed.budget_share.max].map((share) => percent(Math.max(0, 1 - share)));
    tiles.push(tile("Left by fixed work", mean, `${least} at worst`));
  }
  if (summary.startup_cycles > 0) tiles.push(tile("Start-up", grouped(summary.startup_cycles), "cycles in picture 0"));
  fill("figures", ...tiles);
}

/** @param {Summary} summary @param {Subject} subject @param {(place: Place) => void} goTo */
export function showHints(summary, subject, goTo) {
  /** @param {Place & { place: string }} place @param {string} finding @param {string} note */
  const sentence = (place, finding, note) =>
    element("p", "", button(place.place, () => goTo(place), "link"), `: ${finding}.`, element("small", "", note));
  const blames = [...summary.spikes.map((it) => it.example), summary.worst_by_budget, summary.fixed_work?.worst];
  const blame = blames.find((it) => it && it.picture === subject.picture);
  const usual = typeof blame?.compared_with === "number" ? `picture ${blame.compared_with}` : "the mean";
  const excesses = (blame?.lines ?? []).map((it) => sentence(it, `${grouped(it.cycles)} cycles more than ${usual}`, `In ${it.function}.`));
  const hints = subject.hints.map((hint) =>
    sentence(hint, hint.finding.replaceAll("`", ""), `${hint.advice.replaceAll("`", "")} Saves about ${amount(subject, hint.saving)[0]} cycles.`));
  fill("hints", ...excesses, ...hints);
}

/** @param {Memory} memory @param {(place: Place) => void} goTo */
export function showMemory(memory, goTo) {
  const { statics, stack, free, rom, code } = memory;
  fill("stack-use", `${grouped(stack)} bytes of stack`);
  fill("ram-use", `${grouped(statics)} bytes of statics, ${grouped(stack)} of stack at most, ${grouped(free)} free`);
  fill("rom-use", `${grouped(rom)} bytes, of which ${grouped(code)} are code`);
  /** @type {Record<string, (Pick<StackFrame, "name" | "bytes"> & Partial<StackFrame>)[]>} */
  const lists = { deepest: memory.deepest_calls, frames: memory.largest_frames, ram: memory.largest_in_ram, rom: memory.largest_in_rom };
  for (const [id, items] of Object.entries(lists)) {
    const most = largest(items.map((item) => item.bytes));
    const rows = items.map(({ name, bytes, source }, index) => ({
      key: `${index}`,
      cells: [grouped(bytes), source ? element("span", "", shortName(name), element("span", "faint", `  ${shortPlace(source)}`)) : name],
      title: name,
      heat: bytes / most,
      choose: source ? () => goTo({ function: name, source }) : undefined,
    }));
    fillTable(id, [{ name: "bytes" }, { name: "name" }], rows, ...(rows.length === 0 ? ["None."] : []));
  }
}

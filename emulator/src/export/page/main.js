// Runs the machine at its own rate, whatever the display's.
import { element, spec } from "./document.js";
import { Machine } from "./machine.js";
import { show } from "./screen.js";
import { takeInput } from "./controls.js";
import { pace, play } from "./speaker.js";
import { Saves } from "./saves.js";

/** The most frames run for one refresh of the display. Time lost in a longer stall stays lost. */
const MOST_FRAMES_OWED = 4;
const FRAMES_BETWEEN_SAVES = 30;
const LONGEST_LOG_LINE = 4096;

const logDecoder = new TextDecoder();
let unfinishedLine = "";

/** Prints the cartridge's log on the browser's console. @param {Uint8Array} bytes */
function printLog(bytes) {
  const text = unfinishedLine + logDecoder.decode(bytes, { stream: true });
  const end = text.length > LONGEST_LOG_LINE ? text.length : text.lastIndexOf("\n") + 1;
  if (end > 0) console.log("%s", text.slice(0, end).trimEnd());
  unfinishedLine = text.slice(end);
}

/** @param {Machine} machine */
function run(machine) {
  const saves = new Saves(machine);
  let frames = 0;
  // Starting half-way between two frames keeps a 60 Hz display's jitter from doubling or dropping any.
  let owed = 0.5;
  /** @type {number | undefined} */
  let lastTime;

  function runFrame() {
    machine.runFrame(takeInput());
    play(machine.samples());
    printLog(machine.log());
    if (++frames % FRAMES_BETWEEN_SAVES === 0 || !machine.running) saves.store();
  }

  /** @param {number} time In milliseconds. */
  function refresh(time) {
    requestAnimationFrame(refresh);
    owed += ((time - (lastTime ?? time)) / 1000) * spec.framesPerSecond * pace();
    lastTime = time;
    if (owed >= MOST_FRAMES_OWED + 1) owed = 1.5;
    const due = Math.floor(owed);
    owed -= due;
    if (due === 0 || document.hidden || !machine.running) return;
    for (let frame = 0; frame < due && machine.running; frame++) runFrame();
    show(machine.picture());
  }

  element("reset").onclick = () => machine.reset();
  document.addEventListener("visibilitychange", () => saves.store());
  addEventListener("pagehide", () => saves.store());
  requestAnimationFrame(refresh);
}

Machine.boot().then(run, (error) => {
  element("problem").textContent = `This game cannot start: ${error}`;
});

// Sound: each frame's samples, queued end to end.
import { element, spec } from "./document.js";

/** Seconds of sound kept queued: more survives longer stalls, and less is heard sooner. */
const LEAD = 0.06;

/** @type {AudioContext | undefined} */
let audio;
/** The sample at which the queue ends, on the context's clock. */
let queueEnd = 0;
let muted = false;

/** Browsers allow sound only after a gesture. */
function wake() {
  if (navigator.userActivation?.hasBeenActive === false) return;
  audio ??= new AudioContext({ sampleRate: spec.sampleRate });
  if (audio.state !== "running") audio.resume();
}
for (const gesture of ["keydown", "pointerdown", "pointerup"]) addEventListener(gesture, wake);
document.addEventListener("visibilitychange", () => (document.hidden ? audio?.suspend() : audio?.resume()));

element("mute").onclick = () => {
  muted = !muted;
  element("mute").setAttribute("aria-pressed", String(muted));
};

/** Seconds of sound queued. Negative if the queue has run dry, or nothing plays. */
const queued = () => (audio?.state === "running" ? queueEnd / spec.sampleRate - audio.currentTime : -1);

/** @param {Float32Array<ArrayBuffer>[]} sides A frame's samples, left and right. */
export function play(sides) {
  if (muted || audio?.state !== "running" || queued() > 3 * LEAD) return;
  if (queued() <= 0) queueEnd = Math.ceil((audio.currentTime + LEAD) * spec.sampleRate);
  const buffer = audio.createBuffer(sides.length, sides[0].length, spec.sampleRate);
  sides.forEach((samples, side) => buffer.copyToChannel(samples, side));
  const source = new AudioBufferSourceNode(audio, { buffer });
  source.connect(audio.destination);
  source.start(queueEnd / spec.sampleRate);
  queueEnd += buffer.length;
}

/** How fast the machine should run, near 1, to keep step with a sound card whose clock is off. */
export function pace() {
  if (queued() <= 0) return 1;
  if (queued() < LEAD / 2) return 1.01;
  return queued() > 2 * LEAD ? 0.99 : 1;
}

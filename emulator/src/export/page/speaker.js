// Sound: each frame's samples, queued end to end.
import { bundle } from "./document.js";

/** Seconds of sound kept queued: more survives longer stalls, and less is heard sooner. */
const LEAD = 0.06;
const FULL_SCALE = 32768;

/** @type {AudioContext | undefined} */
let audio;
/** The sample at which the queue ends, on the context's clock. */
let queueEnd = 0;

/** Browsers allow sound only after a gesture. */
function wake() {
  if (navigator.userActivation?.hasBeenActive === false) return;
  audio ??= new AudioContext({ sampleRate: bundle.sampleRate });
  if (audio.state !== "running") audio.resume();
}
for (const gesture of ["keydown", "pointerdown", "pointerup"]) addEventListener(gesture, wake);
document.addEventListener("visibilitychange", () => (document.hidden ? audio?.suspend() : audio?.resume()));

/** Seconds of sound queued. Negative if the queue has run dry, or nothing plays. */
const queued = () => (audio?.state === "running" ? queueEnd / bundle.sampleRate - audio.currentTime : -1);

/**
 * @param {Int16Array} samples A frame's, left and right in turn.
 * @param {number} gain
 */
export function playSound(samples, gain) {
  if (gain === 0 || audio?.state !== "running" || queued() > 3 * LEAD) return;
  if (queued() <= 0) queueEnd = Math.ceil((audio.currentTime + LEAD) * bundle.sampleRate);
  const buffer = audio.createBuffer(2, samples.length / 2, bundle.sampleRate);
  for (const side of [0, 1]) {
    const levels = buffer.getChannelData(side);
    for (let index = 0; index < levels.length; index++) levels[index] = (samples[2 * index + side] * gain) / FULL_SCALE;
  }
  const source = new AudioBufferSourceNode(audio, { buffer });
  source.connect(audio.destination);
  source.start(queueEnd / bundle.sampleRate);
  queueEnd += buffer.length;
}

/** How fast the console's clock should run, near 1, to keep step with a sound card whose clock is off. */
export function pace() {
  if (queued() <= 0) return 1;
  if (queued() < LEAD / 2) return 1.01;
  return queued() > 2 * LEAD ? 0.99 : 1;
}

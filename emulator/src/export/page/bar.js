// The buttons above the picture and the words over it, which follow the console.
import { element } from "./document.js";
import { showMenu } from "./menu.js";
import { lastWords } from "./notices.js";
import { hold, press } from "./runtime.js";
import { rememberMuted } from "./stores.js";

/** @type {import("./runtime.js").Status | undefined} */
let shown;

/** @param {import("./runtime.js").Status} status */
export function showStatus(status) {
  if (JSON.stringify(status) === JSON.stringify(shown)) return;
  if (shown && shown.muted !== status.muted) rememberMuted(status.muted);
  shown = status;
  element("pause").setAttribute("aria-pressed", String(status.paused));
  element("mute").setAttribute("aria-pressed", String(status.muted));
  element("condition").textContent = status.unfocused || status.exited ? "" : status.condition;
  element("cover").hidden = !status.unfocused;
  element("ending").hidden = !status.stopped;
  element("reason").textContent = status.exited ? `${status.condition}\n${lastWords()}`.trim() : "";
  showMenu(status);
}

for (const [id, control] of [["pause", "Pause"], ["mute", "Mute"], ["help", "Help"], ["again", "Reset"]]) {
  element(id).onclick = () => press(control);
}

const rewind = element("rewind");
rewind.onpointerdown = (event) => {
  rewind.setPointerCapture(event.pointerId);
  hold("Rewind", true);
};
rewind.addEventListener("keydown", (event) => ["Enter", "Space"].includes(event.code) && hold("Rewind", true));
rewind.onlostpointercapture = rewind.onkeyup = rewind.onblur = () => hold("Rewind", false);

element("fullscreen").hidden = !document.fullscreenEnabled;
element("fullscreen").onclick = () =>
  document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();

element("dismiss").onclick = () => (element("warning").hidden = true);
element("warning-saves").onclick = () => {
  element("warning").hidden = true;
  press("Help");
};

// A clicked button that kept the focus would take Enter and Space from the game.
addEventListener("click", ({ target, detail }) => {
  if (detail > 0 && target instanceof Element && !target.closest("dialog")) target.closest("button")?.blur();
});

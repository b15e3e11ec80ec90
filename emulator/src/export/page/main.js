// Starts the console, and gives it the time at each refresh of the display.
import { showStatus } from "./bar.js";
import { isEmbedded } from "./document.js";
import { pollGamepads } from "./gamepads.js";
import "./input.js";
import { offerSave } from "./menu.js";
import { printLog, showNotice, showProblem } from "./notices.js";
import { boot, call } from "./runtime.js";
import { showPicture } from "./screen.js";
import { pace, playSound } from "./speaker.js";
import { readStates, saveStore, stateStore, wasMuted } from "./stores.js";

/** The console's clock, in milliseconds. It follows the sound card's. */
let clock = 0;
/** @type {number | undefined} */
let lastRefresh;

/** @param {number} time */
function refresh(time) {
  clock += (time - (lastRefresh ?? time)) * pace();
  lastRefresh = time;
  try {
    pollGamepads();
    call("tick", clock);
    call("report");
    requestAnimationFrame(refresh);
  } catch (error) {
    showProblem(`The console has stopped, and the page must be reloaded: ${error}`);
  }
}

function start() {
  // Until it has the focus, an embedded game would run on while its keys scrolled the page around it.
  call("set_focus", !isEmbedded || document.hasFocus());
  document.addEventListener("visibilitychange", () => call("set_hidden", document.hidden));
  addEventListener("pagehide", () => call("set_hidden", true));
  addEventListener("pageshow", () => call("set_hidden", document.hidden));
  addEventListener("focus", readStates);
  requestAnimationFrame(refresh);
}

readStates();
const stores = [saveStore, stateStore];
boot({ showPicture, playSound, printLog, showNotice, showStatus, offerSave, stores }, wasMuted()).then(start, (error) =>
  showProblem(`This game cannot start: ${error}`),
);

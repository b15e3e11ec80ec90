// Words for the player, and the cartridge's log.
import { element } from "./document.js";

const BRIEF_MILLISECONDS = 2000;
const LONGEST_LOG_LINE = 4096;
/** How much of the log is kept to show when the cartridge exits. */
const LOG_TAIL_CHARACTERS = 400;
const LOG_TAIL_LINES = 4;

let briefTimer = 0;

/**
 * A confirmation goes after a moment. A warning stays until the player has dealt with it.
 * @param {string} text
 * @param {boolean} isWarning
 */
export function showNotice(text, isWarning) {
  if (isWarning) {
    element("warning-text").textContent = `${text[0].toUpperCase()}${text.slice(1)}.`;
    element("warning").hidden = false;
  } else {
    element("brief").textContent = text;
    clearTimeout(briefTimer);
    briefTimer = window.setTimeout(() => (element("brief").textContent = ""), BRIEF_MILLISECONDS);
  }
}

/** @param {string} text */
export function showProblem(text) {
  element("problem").textContent = text;
}

const logDecoder = new TextDecoder();
let unfinishedLine = "";
let logTail = "";

/** Prints the cartridge's log on the browser's console. @param {Uint8Array} bytes */
export function printLog(bytes) {
  const added = logDecoder.decode(bytes, { stream: true });
  logTail = (logTail + added).slice(-LOG_TAIL_CHARACTERS);
  const text = unfinishedLine + added;
  const end = text.length > LONGEST_LOG_LINE ? text.length : text.lastIndexOf("\n") + 1;
  if (end > 0) console.log("%s", text.slice(0, end).trimEnd());
  unfinishedLine = text.slice(end);
}

/** The log's last lines, where a cartridge that exits says why. */
export const lastWords = () => logTail.trimEnd().split("\n").slice(-LOG_TAIL_LINES).join("\n");

// Passes on the keyboard, the buttons on the page, the pointer and the focus.
import { bundle, element } from "./document.js";
import { call, hold } from "./runtime.js";
import { canvas } from "./screen.js";

/** Whether a key belongs to the browser, or to the part of the page that has the focus. @param {KeyboardEvent} event */
function isForThePage({ code, target, ctrlKey, metaKey, altKey }) {
  if (!bundle.keys.includes(code) || ctrlKey || metaKey || altKey) return true;
  if (element("menu").hasAttribute("open")) return code !== "F1";
  return target instanceof HTMLButtonElement && ["Enter", "Space"].includes(code);
}

addEventListener("keydown", (event) => {
  if (isForThePage(event)) return;
  event.preventDefault();
  if (!event.repeat) call("key", event.code, true);
  call("report");
});
addEventListener("keyup", (event) => call("key", event.code, false));

/** @type {Map<number, string[]>} The controls that each finger is on. */
const fingers = new Map();

/** @param {Element | null} target */
const controlsOn = (target) => target?.closest("[data-buttons]")?.getAttribute("data-buttons")?.split(" ") ?? [];

/**
 * @param {number} finger
 * @param {string[] | null} controls Null when it lifts.
 */
function moveFinger(finger, controls) {
  const before = new Set([...fingers.values()].flat());
  if (controls) fingers.set(finger, controls);
  else fingers.delete(finger);
  const after = new Set([...fingers.values()].flat());
  for (const control of new Set([...before, ...after])) hold(control, after.has(control));
  for (const button of document.querySelectorAll(".touch b")) {
    button.classList.toggle("down", controlsOn(button).some((control) => after.has(control)));
  }
}

/** A finger may slide from one button to the next. @param {PointerEvent} event */
function touch({ pointerId, clientX, clientY }) {
  const target = document.elementFromPoint(clientX, clientY);
  moveFinger(pointerId, target?.closest(".touch") ? controlsOn(target) : []);
}

addEventListener("pointerdown", (event) => {
  // A touch does not give an iframe the focus by itself.
  focus();
  call("set_focus", true);
  if (event.target instanceof Element && event.target.closest(".touch")) touch(event);
});
addEventListener("pointermove", (event) => fingers.has(event.pointerId) && touch(event));
addEventListener("pointerup", (event) => moveFinger(event.pointerId, null));
addEventListener("pointercancel", (event) => moveFinger(event.pointerId, null));
addEventListener("contextmenu", (event) => {
  if (event.target instanceof Element && event.target.closest("canvas, .touch, #rewind")) event.preventDefault();
});

addEventListener("focus", () => call("set_focus", true));
addEventListener("blur", () => {
  for (const finger of fingers.keys()) moveFinger(finger, null);
  call("set_focus", false);
});

/** @param {PointerEvent} event */
function point({ clientX, clientY, buttons }) {
  const box = canvas.getBoundingClientRect();
  /** @type {(share: number, size: number) => number} */
  const pixel = (share, size) => Math.max(0, Math.min(size - 1, Math.floor(share * size)));
  const x = pixel((clientX - box.left) / box.width, bundle.width);
  const y = pixel((clientY - box.top) / box.height, bundle.height);
  // The browser numbers left, right and middle as the machine does.
  call("point", x, y, buttons);
}
canvas.onpointerdown = (event) => {
  canvas.setPointerCapture(event.pointerId);
  point(event);
};
canvas.onpointermove = canvas.onpointerup = canvas.onpointercancel = point;

// Passes on what changes on each gamepad. The console decides which pad each one plays.
import { call } from "./runtime.js";

/** The console's names for the standard gamepad's buttons, in order. The triggers double the shoulders. */
const GAMEPAD_BUTTONS = [
  "South", "East", "West", "North", "LeftTrigger", "RightTrigger", "LeftTrigger", "RightTrigger",
  "Select", "Start", "LeftThumb", "RightThumb", "DPadUp", "DPadDown", "DPadLeft", "DPadRight", "Mode",
];

/** @type {Map<number, string[]>} The buttons that were down on each gamepad, by the browser's number for it. */
const wereDown = new Map();

// Asking for gamepads is slow, and throws in an iframe that forbids them, where none ever connects.
let hasSeenGamepad = false;
addEventListener("gamepadconnected", () => (hasSeenGamepad = true));

export function pollGamepads() {
  if (!hasSeenGamepad) return;
  const gamepads = navigator.getGamepads();
  for (const number of wereDown.keys()) {
    if (gamepads[number]) continue;
    wereDown.delete(number);
    call("gamepad_unplugged", number);
  }
  gamepads.forEach((gamepad, number) => {
    if (!gamepad) return;
    const before = wereDown.get(number) ?? [];
    const down = GAMEPAD_BUTTONS.filter((_, index) => gamepad.buttons[index]?.pressed);
    for (const name of new Set(GAMEPAD_BUTTONS)) {
      if (before.includes(name) !== down.includes(name)) call("gamepad_button", number, name, down.includes(name));
    }
    wereDown.set(number, down);
    const [right = 0, towardsPlayer = 0] = gamepad.axes;
    call("gamepad_stick", number, right, -towardsPlayer);
  });
}

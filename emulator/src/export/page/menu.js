// The menu: help, states, and downloading and restoring saves. The game waits behind it.
import { bundle, element, fromBase64, toBase64 } from "./document.js";
import { showNotice } from "./notices.js";
import { call, press } from "./runtime.js";

/** A save file is far smaller. More than this is not read. */
const MOST_SAVE_BYTES = 64 << 10;

const menu = /** @type {HTMLDialogElement} */ (element("menu"));
const slots = /** @type {HTMLSelectElement} */ (element("slot"));
const picker = /** @type {HTMLInputElement} */ (element("save-picker"));
const saveText = /** @type {HTMLTextAreaElement} */ (element("save-text"));

/** @param {import("./runtime.js").Status} status */
export function showMenu({ showsMenu, slot }) {
  if (showsMenu === menu.open) return;
  if (showsMenu) {
    slots.value = String(slot);
    element("copies").replaceChildren();
    menu.showModal();
    // The console is in the middle of a call, and takes only one at a time.
    queueMicrotask(() => call("list_saves"));
  } else {
    menu.close();
    // A button that got the focus back would take Enter and Space from the game.
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  }
}

function goOn() {
  call("go_on");
  call("report");
}

/** @param {Uint8Array} file */
function restore(file) {
  call("restore_save", file);
  call("report");
}

/**
 * @param {Uint8Array} file
 * @param {number} copy
 */
export function offerSave(file, copy) {
  const text = toBase64(file);
  if (copy === 0) {
    const link = /** @type {HTMLAnchorElement} */ (element("download"));
    link.href = `data:application/octet-stream;base64,${text}`;
    link.download = `${bundle.name}.sav`;
    saveText.value = text;
    element("saves").hidden = false;
  } else {
    const button = document.createElement("button");
    button.textContent = `Restore copy ${copy}`;
    button.onclick = () => restore(fromBase64(text));
    element("copies").append(button);
  }
}

menu.oncancel = (event) => {
  // The file picker's own `cancel` passes through here too.
  if (event.target !== menu) return;
  event.preventDefault();
  goOn();
};
menu.addEventListener("click", (event) => event.target === menu && goOn());
element("resume").onclick = goOn;
slots.onchange = () => call("set_slot", Number(slots.value));
for (const [id, control] of [["save-state", "SaveState"], ["load-state", "LoadState"], ["reset", "Reset"]]) {
  element(id).onclick = () => {
    press(control);
    goOn();
  };
}

element("restore").onclick = () => picker.click();
picker.onchange = async () => {
  const file = picker.files?.[0];
  if (file) restore(new Uint8Array(await file.slice(0, MOST_SAVE_BYTES).arrayBuffer()));
  picker.value = "";
};
saveText.onfocus = () => saveText.select();
element("restore-text").onclick = () => {
  try {
    restore(fromBase64(saveText.value));
  } catch {
    showNotice("that text is not a save: copy all of it, and nothing else", true);
    goOn();
  }
};

// What the reader has chosen. It is kept in the address, so it outlasts a reload and can be linked to.

/** Browsers refuse to change the address many times a second. */
const WRITE_DELAY_MS = 100;

const choices = new URLSearchParams(location.hash.slice(1));
let pendingWrite = 0;

/** @param {string} name */
export const recall = (name) => choices.get(name);

/** Texts that were remembered together. @param {string} name */
export const recallList = (name) => recall(name)?.split("\n") ?? [];

/**
 * @param {string} name
 * @param {string | number | (string | number)[] | null} value Null or an empty list forgets it.
 */
export function remember(name, value) {
  const parts = value === null ? [] : [value].flat();
  if (parts.length === 0) choices.delete(name);
  else choices.set(name, parts.join("\n"));
  window.clearTimeout(pendingWrite);
  pendingWrite = window.setTimeout(() => history.replaceState(null, "", `#${choices}`), WRITE_DELAY_MS);
}

// Only an address that the reader has typed or followed changes this way.
window.addEventListener("hashchange", () => location.reload());

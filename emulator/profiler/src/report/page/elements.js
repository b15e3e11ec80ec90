// Making elements. Strings only ever become text nodes, never markup.

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} id */
export const inputById = (id) => /** @type {HTMLInputElement} */ (byId(id));

/**
 * @param {string} tag
 * @param {string} className
 * @param {(string | Node)[]} children
 */
export function element(tag, className = "", ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

/**
 * @param {string} text
 * @param {() => void} press
 */
export function button(text, press, className = "") {
  const made = element("button", className, text);
  made.dataset.key = text;
  made.onclick = press;
  return made;
}

/**
 * An empty element in one colour or gradient.
 * @param {string} className
 * @param {string} background
 */
export function patch(className, background) {
  const made = element("span", className);
  made.style.background = background;
  return made;
}

/**
 * Replaces what an element holds. The focus stays with whatever has the same `data-key`.
 * @param {string} id
 * @param {(string | Node)[]} children
 */
export function fill(id, ...children) {
  const holder = byId(id);
  const focused = document.activeElement;
  const key = focused instanceof HTMLElement && holder.contains(focused) ? focused.dataset.key : undefined;
  holder.replaceChildren(...children);
  if (key === undefined) return;
  const keyed = /** @type {HTMLElement[]} */ ([...holder.querySelectorAll("[data-key]")]);
  (keyed.find((it) => it.dataset.key === key) ?? keyed[0])?.focus({ preventScroll: true });
}

/** Shows a line of text, or hides its element if there is none. @param {string} id @param {string | null} text */
export function tell(id, text) {
  fill(id, text ?? "");
  byId(id).hidden = !text;
}

/**
 * Makes many items one stop of the Tab key. Enter and Space click the one that has the focus.
 * @param {HTMLElement[]} items
 * @param {number} first The one that Tab stops at, until another has had the focus.
 * @param {(key: string, index: number) => number | undefined} move Which one a key goes to.
 */
export function rove(items, first, move) {
  let stop = items[first];
  items.forEach((item, index) => {
    item.tabIndex = item === stop ? 0 : -1;
    item.addEventListener("focus", () => {
      stop.tabIndex = -1;
      stop = item;
      stop.tabIndex = 0;
    });
    item.onkeydown = (event) => {
      const next = move(event.key, index);
      if (next !== undefined) items[Math.max(0, Math.min(items.length - 1, next))].focus();
      else if (event.key === "Enter" || event.key === " ") item.click();
      else return;
      event.preventDefault();
    };
  });
}

/**
 * @typedef {object} Column
 * @property {string} name
 * @property {boolean} [minor] Whether a narrow window does without it.
 * @property {boolean} [sorted]
 * @property {() => void} [sort]
 *
 * @typedef {object} Row
 * @property {(string | Node)[]} cells
 * @property {string} [key] Tells it from the others when the table is filled again.
 * @property {number} [heat] Its colour's strength, up to 1.
 * @property {string} [color] The name of that colour in the style sheet.
 * @property {string} [className]
 * @property {string} [title]
 * @property {() => void} [choose]
 */

/** @type {Record<string, number>} */
const ROW_STEPS = { ArrowUp: -1, ArrowDown: 1, PageUp: -12, PageDown: 12, Home: -Infinity, End: Infinity };

/**
 * Puts a table in an element: columns of figures, and then one of text.
 * @param {string} id
 * @param {Column[]} columns
 * @param {Row[]} rows
 * @param {(string | Node)[]} note Goes under the rows.
 */
export function fillTable(id, columns, rows, ...note) {
  /** @param {string} tag @param {number} column @param {string | Node} content */
  const cell = (tag, column, content) => element(tag, columns[column].minor ? "minor" : "", content);
  const headings = columns.map(({ name, sort, sorted }, column) => {
    const heading = cell("th", column, sort ? button(name, sort) : name);
    if (sorted) heading.ariaSort = "descending";
    return heading;
  });
  const table = element("table", "", element("tr", "", ...headings));
  /** @type {HTMLElement[]} */
  const items = [];
  for (const { cells, key, heat, color = "heat", className, title, choose } of rows) {
    const row = element("tr", className, ...cells.map((content, column) => cell("td", column, content)));
    if (heat) row.style.backgroundColor = `rgb(var(--${color}) / ${0.34 * heat})`;
    if (title) row.title = title;
    table.append(row);
    if (!choose) continue;
    row.classList.add("item");
    row.dataset.key = `row ${key}`;
    row.onclick = choose;
    items.push(row);
  }
  const chosen = Math.max(0, items.findIndex((row) => row.classList.contains("chosen")));
  rove(items, chosen, (key, index) => (key in ROW_STEPS ? index + ROW_STEPS[key] : undefined));

  const list = byId(id);
  const { scrollTop, scrollLeft } = list;
  fill(id, ...(rows.length > 0 ? [table] : []), ...(note.length > 0 ? [element("p", "", ...note)] : []));
  list.scrollTo(scrollLeft, scrollTop);
  // The arrow keys scroll a list that has the focus, or holds the row that has it.
  list.tabIndex = items.length === 0 && rows.length > 0 ? 0 : -1;
}

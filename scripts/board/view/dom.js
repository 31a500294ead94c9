// Building elements. Text always goes in as text, never as markup.

/** @typedef {Record<string, string | number | boolean>} Attributes */

/** @template {Element} T @param {string} selector @param {new () => T} kind @returns {T} */
export function find(selector, kind) {
  const element = document.querySelector(selector);
  if (element instanceof kind) return element;
  throw new Error(`the page has no ${kind.name} at ${selector}`);
}

/** @param {string} id */
export const byId = (id) => find(`#${id}`, HTMLElement);

/** @param {string} id */
export const button = (id) => find(`#${id}`, HTMLButtonElement);

/** @template {Element} T @param {T} element @param {Attributes} attributes @param {(Node | string)[]} children */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  element.append(...children);
  return element;
}

/** @template {keyof HTMLElementTagNameMap} Tag @param {Tag} tag @param {Attributes} attributes @param {(Node | string)[]} children */
export const html = (tag, attributes = {}, ...children) =>
  fill(document.createElement(tag), attributes, children);

/** @param {string} tag @param {Attributes} attributes @param {(Node | string)[]} children */
export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** @param {() => void} onClick @param {Attributes} attributes @param {(Node | string)[]} children */
export function newButton(onClick, attributes, ...children) {
  const made = html("button", { type: "button", ...attributes }, ...children);
  made.addEventListener("click", onClick);
  return made;
}

/** @param {string} name One of the page's symbols. */
export const icon = (name) =>
  svg("svg", { "aria-hidden": true }, svg("use", { href: `#icon-${name}` }));

/** Leaves unchanged text alone, so that a screen reader does not repeat it. @param {Element} element @param {string} text */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** @template {string | number} T @param {HTMLSelectElement} select @param {T[]} values @param {(value: T) => string} name */
export function offer(select, values, name) {
  select.replaceChildren(...values.map((value) => new Option(name(value), `${value}`)));
}

/**
 * Like `offer`, for a field that is drawn again and again.
 * @template {string | number} T
 * @param {HTMLSelectElement} select @param {T[]} values @param {(value: T) => string} name @param {T} chosen
 */
export function drawSelect(select, values, name, chosen) {
  redraw(select, values, () => values.map((value) => new Option(name(value), `${value}`)));
  if (select.value !== `${chosen}`) select.value = `${chosen}`;
}

/** @type {WeakMap<Element, string>} */
const drawn = new WeakMap();

/**
 * Rebuilds the children only when `data` or the language has changed, so that focus and clicks are
 * not lost.
 * @param {Element} element @param {unknown} data @param {() => Node[]} build
 */
export function redraw(element, data, build) {
  const key = JSON.stringify([document.documentElement.lang, data]);
  if (drawn.get(element) === key) return;
  drawn.set(element, key);
  element.replaceChildren(...build());
}

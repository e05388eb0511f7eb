/** @file Builds elements. A string always becomes a text node, never markup. */

/** @typedef {Record<string, string | number | boolean | undefined | ((event: any) => void)>} Attributes */
/** @typedef {Node | string | false | undefined} Child */

/**
 * @template {Element} E
 * @param {E} target
 * @param {Attributes} attributes a function listens to the event of that name
 * @param {Child[]} children
 */
function fill(target, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") {
      target.addEventListener(name, value);
    } else if (value !== false && value !== undefined) {
      target.setAttribute(name, value === true ? "" : String(value));
    }
  }
  target.append(...children.filter((child) => child !== false && child !== undefined));
  return target;
}

/**
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function element(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} T
 * @param {T} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function shape(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {string} id */
export function inputById(id) {
  return /** @type {HTMLInputElement} */ (byId(id));
}

/**
 * Replaces the children. The focus passes to the element with the same `data-key`.
 * @param {HTMLElement} parent
 * @param {Node[]} children
 */
export function redraw(parent, children) {
  const focused = document.activeElement;
  const key = parent.contains(focused) && focused?.getAttribute("data-key");
  parent.replaceChildren(...children);
  if (key) {
    focusKey(parent, key);
  }
}

/**
 * @param {HTMLElement} parent
 * @param {string} key
 */
export function focusKey(parent, key) {
  /** @type {HTMLElement | null} */ (parent.querySelector(`[data-key="${key}"]`))?.focus();
}

/**
 * Shows a popover under an element, within the window.
 * @param {HTMLElement} popup
 * @param {HTMLElement} anchor
 */
export function showUnder(popup, anchor) {
  const { left, bottom } = anchor.getBoundingClientRect();
  popup.showPopover();
  popup.style.top = `${bottom + 6}px`;
  popup.style.maxHeight = `${innerHeight - bottom - 14}px`;
  popup.style.left = `${Math.max(8, Math.min(left, innerWidth - popup.offsetWidth - 8))}px`;
  /** @type {HTMLElement | null} */ (popup.querySelector("input, select, button:enabled"))?.focus();
}

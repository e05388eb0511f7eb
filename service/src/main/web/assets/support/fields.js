/** @file The controls of small forms. */
/** @import {Attributes} from "./dom.js" */
import { element } from "./dom.js";

/**
 * @param {string} name
 * @param {string} description
 * @param {HTMLElement} control
 */
export function field(name, description, control) {
  const texts = element("span", {}, element("b", {}, name), element("small", {}, description));
  return element("label", { class: "field" }, texts, control);
}

/**
 * @param {boolean} checked
 * @param {(checked: boolean) => void} changed
 * @param {Attributes} attributes
 */
export function checkbox(checked, changed, attributes = {}) {
  const box = element("input", { type: "checkbox", checked, ...attributes });
  box.addEventListener("change", () => changed(box.checked));
  return box;
}

/**
 * @param {string[]} words
 * @param {string} chosen
 * @param {(word: string) => void} changed
 */
export function choice(words, chosen, changed) {
  const options = words.map((word) => element("option", { selected: word === chosen }, word));
  const select = element("select", {}, ...options);
  select.addEventListener("change", () => changed(select.value));
  return select;
}

/**
 * @param {Attributes} attributes
 * @param {string} text
 * @param {(text: string) => void} changed is not called with what the attributes forbid
 */
export function entry(attributes, text, changed) {
  const input = element("input", attributes);
  input.value = text;
  let known = text;
  const commit = () => input.value !== known && changed((known = input.value));
  input.addEventListener("change", () => input.reportValidity() && commit());
  // A change at the loss of focus would redraw the page under the click that takes the focus.
  if (attributes.type === "number") {
    input.addEventListener("input", () => input.checkValidity() && commit());
  }
  return input;
}

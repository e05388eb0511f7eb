/** @file Finds a pass by its name or description, and adds it. */
/** @import {Pass} from "../api/types.js" */
import { catalog, language } from "../state.js";
import { byId, element, inputById, showUnder } from "../support/dom.js";
import { addStep } from "./edits.js";

/** @type {Pass[]} */
let found = [];
let active = 0;

export function mountPicker() {
  const input = inputById("pass-search");
  byId("add-pass").addEventListener("click", () => {
    input.value = "";
    search("");
    showUnder(byId("picker"), byId("add-pass"));
  });
  input.addEventListener("input", () => search(input.value));
  input.addEventListener("keydown", (event) => {
    const direction = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (found.length > 0 && (direction || event.key === "Enter")) {
      event.preventDefault();
      return direction
        ? activate((active + direction + found.length) % found.length)
        : choose(found[active]);
    }
  });
}

/** @param {string} query */
function search(query) {
  const words = query.toLowerCase().split(/\s+/);
  /** @param {string} text */
  const matches = (text) => words.every((word) => text.toLowerCase().includes(word));
  /** @param {Pass} pass */
  const rank = (pass) =>
    4 * Number(!applies(pass)) + 2 * Number(!matches(pass.name)) + Number(pass.name !== query);
  found = catalog.value
    .filter((pass) => matches(`${pass.name} ${pass.description}`))
    .sort((first, second) => rank(first) - rank(second));
  const nothing = element("li", { class: "muted" }, "No pass matches.");
  byId("pass-list").replaceChildren(...(found.length > 0 ? found.map(row) : [nothing]));
  activate(0);
}

/** @param {Pass} pass */
function applies(pass) {
  return pass.languages.includes(language.value);
}

/**
 * @param {Pass} pass
 * @param {number} index
 */
function row(pass, index) {
  return element(
    "li",
    {
      id: `pass-${index}`,
      role: "option",
      class: applies(pass) ? "" : "foreign",
      click: () => choose(pass),
    },
    element("b", {}, pass.name),
    ...pass.languages.map((each) => element("span", { class: "tag" }, each)),
    element("small", {}, pass.description),
  );
}

/** @param {number} index */
function activate(index) {
  active = index;
  found.forEach((_, at) => (byId(`pass-${at}`).ariaSelected = String(at === index)));
  byId("pass-search").setAttribute("aria-activedescendant", `pass-${index}`);
  byId("pass-list").children[index].scrollIntoView({ block: "nearest" });
}

/** @param {Pass} pass */
function choose(pass) {
  byId("picker").hidePopover();
  addStep(pass.name);
}

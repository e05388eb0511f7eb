/** @file One pass of the pipeline: what it does, its parameters and its place. */
/** @import {Parameter} from "../api/types.js" */
import { catalog } from "../state.js";
import { byId, element, focusKey, showUnder } from "../support/dom.js";
import { checkbox, choice, entry, field } from "../support/fields.js";
import { changeStep, currentSteps, moveStep, removeStep } from "./edits.js";

/**
 * @param {number} at
 * @param {HTMLElement} anchor
 */
export function showDetails(at, anchor) {
  const popup = byId("step-details");
  const { name, groups } = currentSteps()[at];
  const pass = catalog.value.find((each) => each.name === name);
  let place = at;
  /** @type {(label: string, act: () => void) => HTMLElement} */
  const action = (label, act) =>
    element("button", { click: () => (act(), popup.hidePopover()) }, label);
  popup.replaceChildren(
    element("h2", {}, name),
    element("p", {}, pass?.description ?? "There is no such pass."),
    ...(groups.length > 0
      ? [element("p", { class: "muted" }, `Inside ${groups.join(" › ")}.`)]
      : []),
    ...(pass?.parameters ?? []).map((each) =>
      field(each.name, each.description, control(each, at)),
    ),
    element(
      "div",
      { class: "actions" },
      action("← Earlier", () => (place = moveStep(at, at - 1))),
      action("Later →", () => (place = moveStep(at, at + 1))),
      action("Remove", () => removeStep(at)),
    ),
  );
  // An edit draws the row anew, so the browser cannot give the focus back by itself.
  popup.ontoggle = (event) => {
    const isLost =
      document.activeElement === document.body || popup.contains(document.activeElement);
    if (event.newState === "closed" && isLost) {
      focusKey(byId("steps"), `name-${Math.min(place, currentSteps().length - 1)}`);
    }
  };
  showUnder(popup, anchor);
}

/**
 * @param {Parameter} parameter
 * @param {number} at
 */
function control(parameter, at) {
  const value = valueOf(parameter, currentSteps()[at].settings);
  /** @param {string | boolean} next */
  const set = (next) =>
    changeStep(at, { settings: withValue(parameter, String(next), currentSteps()[at].settings) });
  if (parameter.type === "boolean") {
    return checkbox(value === "true" || value === "1", set);
  }
  return parameter.choices
    ? choice(parameter.choices, value, set)
    : entry({ type: "number", required: true }, value, set);
}

/**
 * @param {Parameter} parameter
 * @param {string} setting
 */
function isFor({ name }, setting) {
  return setting.split("=")[0] === name || setting === `no-${name}`;
}

/**
 * @param {Parameter} parameter
 * @param {string[]} settings
 */
function valueOf(parameter, settings) {
  const setting = settings.findLast((each) => isFor(parameter, each));
  return setting
    ? (setting.split("=")[1] ?? String(setting === parameter.name))
    : String(parameter.defaultValue);
}

/**
 * A default is left out.
 * @param {Parameter} parameter
 * @param {string} value
 * @param {string[]} settings
 */
function withValue(parameter, value, settings) {
  const { name, type, defaultValue } = parameter;
  const others = settings.filter((each) => !isFor(parameter, each));
  const asSwitch = value === "true" ? name : `no-${name}`;
  return value === String(defaultValue)
    ? others
    : [...others, type === "boolean" ? asSwitch : `${name}=${value}`];
}

/** @file The options of a request, and the API key. */
/** @import {Language} from "../api/types.js" */
import { apiKey } from "../api/client.js";
import { edit, work } from "../state.js";
import { byId, element, showUnder } from "../support/dom.js";
import { checkbox, choice, entry, field } from "../support/fields.js";

const DETECTED = "detect";

const OPTIONS = {
  verifyEach: "Verify after every pass.",
  generic: "Print MLIR in the generic form.",
  debugInfo: "Print MLIR with its locations.",
  splitInputFile: "Compile each chunk of MLIR between // ----- lines alone.",
};

export function mountSettings() {
  byId("settings-button").addEventListener("click", () => openSettings());
}

/** @param {"api-key" | "timeout"} [focus] */
export function openSettings(focus) {
  byId("settings").replaceChildren(
    element("h2", {}, "Settings"),
    languageField(),
    ...Object.entries(OPTIONS).map(([name, description]) => optionField(name, description)),
    timeoutField(),
    keyField(),
  );
  showUnder(byId("settings"), byId("settings-button"));
  if (focus) {
    byId(focus).focus();
  }
}

function languageField() {
  const control = choice([DETECTED, "llvm", "mlir"], work.value.language ?? DETECTED, (word) =>
    edit({ language: word === DETECTED ? undefined : /** @type {Language} */ (word) }),
  );
  return field("language", "How to read the input.", control);
}

/**
 * @param {string} name
 * @param {string} description
 */
function optionField(name, description) {
  const control = checkbox(work.value.options.includes(name), (isOn) => {
    const others = work.value.options.filter((option) => option !== name);
    edit({ options: isOn ? [...others, name] : others });
  });
  return field(name, description, control);
}

function timeoutField() {
  const attributes = { id: "timeout", type: "number", min: 1, placeholder: "default" };
  const control = entry(attributes, String(work.value.timeoutMs ?? ""), (text) =>
    edit({ timeoutMs: text ? Number(text) : undefined }),
  );
  return field("timeoutMs", "The deadline, in milliseconds.", control);
}

function keyField() {
  // A header can hold nothing but visible ASCII.
  const attributes = {
    id: "api-key",
    type: "password",
    pattern: " *[!-~]* *",
    autocomplete: "off",
  };
  const control = entry(attributes, apiKey.value, (key) => apiKey.set(key.trim()));
  return field("API key", "Kept until this tab closes, and never put into a link.", control);
}

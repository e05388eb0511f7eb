/** @file Messages about the page as a whole. */
/** @import {Failure} from "../api/client.js" */
import { byId, element } from "../support/dom.js";
import { openSettings } from "./settings.js";

/** @typedef {{label: string, run: () => void}} Remedy */

/** @type {Remedy} */
export const reload = { label: "Reload", run: () => location.reload() };

/** @type {Map<string, HTMLElement>} */
const shown = new Map();
let toastTimer = 0;

/**
 * @param {string} topic a message replaces the last one on its topic
 * @param {string} message
 * @param {Remedy} [remedy]
 */
export function showNotice(topic, message, remedy) {
  hideNotice(topic);
  const line = element(
    "p",
    {},
    element("span", {}, message),
    remedy && element("button", { click: remedy.run }, remedy.label),
    element(
      "button",
      { class: "quiet", "aria-label": "Dismiss", click: () => hideNotice(topic) },
      "×",
    ),
  );
  shown.set(topic, line);
  byId("notice").append(line);
}

/** @param {string} topic */
export function hideNotice(topic) {
  shown.get(topic)?.remove();
  shown.delete(topic);
}

/**
 * The caller tries again by itself if the failure is a passing one.
 * @param {string} topic
 * @param {Failure} failure
 * @param {() => void} retry
 */
export function showFailure(topic, failure, retry) {
  /** @type {Record<number, Remedy>} */
  const remedies = {
    401: { label: "Enter a key", run: () => openSettings("api-key") },
    504: { label: "Allow more time", run: () => openSettings("timeout") },
  };
  if (failure.isPassing) {
    const message = `${failure.message} Trying again in ${failure.retrySeconds} s.`;
    showNotice(topic, message, { label: "Try now", run: retry });
  } else {
    showNotice(topic, failure.message, remedies[failure.status]);
  }
}

/** @param {string} message says for a moment that something was done */
export function toast(message) {
  byId("toast").textContent = message;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => byId("toast").replaceChildren(), 4000);
}

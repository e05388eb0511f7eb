/** @file The tabs of the result. Only the one in front is kept up to date. */
/** @import {Monaco} from "../editor/monaco.js" */
/** @import {Compilation} from "./compilation.js" */
import { Failure, apiKey } from "../api/client.js";
import { controlFlowView } from "../graph/control-flow.js";
import { dependenceView } from "../graph/dependences.js";
import { loopsView } from "../loops/view.js";
import { openSettings } from "../shell/settings.js";
import { compilation, hasFailed, stage, view } from "../state.js";
import { watchAll } from "../support/cell.js";
import { byId, element } from "../support/dom.js";
import { roveWithArrows } from "../support/keys.js";
import { Latest } from "../support/latest.js";
import { checkView } from "./check.js";
import { compareView } from "./compare.js";
import { diffView } from "./diff.js";
import { irView, outputView } from "./text-views.js";

/**
 * Fills a panel. An error's message is shown in place of the content.
 * @callback Show
 * @param {Compilation} current
 * @param {number} stage
 * @param {AbortSignal} signal says that something newer is to be shown
 * @returns {Promise<void>}
 */

/** @typedef {{body: HTMLElement, tools: HTMLElement, monaco: Monaco, refresh: () => void}} Panel */

/** @type {[string, string, (panel: Panel) => Show][]} links hold the first of each three */
const VIEWS = [
  ["ir", "IR", irView],
  ["diff", "Diff", diffView],
  ["output", "Output", outputView],
  ["control-flow", "Control flow", controlFlowView],
  ["dependences", "Dependences", dependenceView],
  ["loops", "Loops", loopsView],
  ["compare", "Compare", compareView],
  ["check", "Check", checkView],
];

const latest = new Latest();

/** @param {Monaco} monaco */
export function mountViews(monaco) {
  const tabs = VIEWS.map(([id, label, create]) => new Tab(id, label, create, monaco));
  roveWithArrows(byId("tabs"), true);
  watchAll([compilation, hasFailed, apiKey, stage, view], () => {
    const front = tabs.find(({ id }) => id === view.value) ?? tabs[0];
    tabs.forEach((tab) => tab.setInFront(tab === front));
    front.refresh();
  });
}

class Tab {
  #button;
  #root;
  #message = element("p", { class: "message", role: "status" });
  #show;

  /**
   * @param {string} id
   * @param {string} label
   * @param {(panel: Panel) => Show} create
   * @param {Monaco} monaco
   */
  constructor(id, label, create, monaco) {
    const tools = element("div", { class: "tools" });
    const body = element("div", { class: "body" });
    this.id = id;
    this.#button = element(
      "button",
      { id: `tab-${id}`, role: "tab", "aria-controls": `view-${id}`, click: () => view.set(id) },
      label,
    );
    this.#root = element(
      "div",
      { id: `view-${id}`, class: "view", role: "tabpanel", "aria-labelledby": `tab-${id}` },
      tools,
      this.#message,
      body,
    );
    byId("tabs").append(this.#button);
    byId("views").append(this.#root);
    this.#show = create({ body, tools, monaco, refresh: () => this.refresh() });
  }

  /** @param {boolean} isInFront */
  setInFront(isInFront) {
    this.#button.ariaSelected = String(isInFront);
    this.#button.tabIndex = isInFront ? 0 : -1;
    this.#root.hidden = !isInFront;
  }

  async refresh() {
    const signal = latest.restart();
    this.#root.ariaBusy = "true";
    const message = await this.#fill(signal);
    if (!signal.aborted) {
      this.#root.ariaBusy = "false";
      this.#message.replaceChildren(...message);
    }
  }

  /** @param {AbortSignal} signal */
  async #fill(signal) {
    if (!compilation.value) {
      return ["The result appears here once the input compiles."];
    }
    try {
      await this.#show(compilation.value, stage.value, signal);
      return [];
    } catch (error) {
      const { message } = /** @type {Error} */ (error);
      return error instanceof Failure ? [message, this.#remedy(error, signal)] : [message];
    }
  }

  /**
   * @param {Failure} failure
   * @param {AbortSignal} signal
   */
  #remedy(failure, signal) {
    if (failure.isPassing) {
      setTimeout(() => signal.aborted || this.refresh(), 1000 * failure.retrySeconds);
    }
    return failure.status === 401
      ? element("button", { click: () => openSettings("api-key") }, "Enter a key")
      : element("button", { click: () => this.refresh() }, "Try again");
  }
}

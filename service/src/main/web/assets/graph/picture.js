/** @import {Panel} from "../results/views.js" */
/** @import {Compilation} from "../results/compilation.js" */
/** @import {Graph} from "./graph.js" */
import { INPUT, WHOLE, chosenFunction, stage } from "../state.js";
import { element } from "../support/dom.js";
import { Menu } from "../support/menu.js";
import { draw } from "./draw.js";
import { layOut } from "./layout.js";
import { Viewport } from "./viewport.js";

/** What the views with a graph share: the choice of a stage and a function, and the drawing. */
export class Picture {
  #stages = element("select", {
    "aria-label": "Stage",
    change: () => stage.set(Number(this.#stages.value)),
  });
  #functions;
  #viewport;
  #subject = "";

  /**
   * @param {Panel} panel
   * @param {HTMLElement} control the view's own
   */
  constructor({ tools, body, refresh }, control) {
    this.#functions = new Menu("Function", refresh, chosenFunction);
    this.#viewport = new Viewport(body);
    tools.append(this.#stages, this.#functions.select, control, this.#viewport.buttons);
  }

  /**
   * @param {Compilation} current
   * @param {number} shown a stage
   * @param {AbortSignal} signal
   * @returns {Promise<(passes: string) => Promise<any[]>>} analyses the chosen function
   */
  async chooseFunction(current, shown, signal) {
    /** @param {number} each */
    const label = (each) =>
      ({ [INPUT]: "Input", [WHOLE]: "Result" })[each] ??
      `After ${each + 1}. ${current.nameOf(each)}`;
    this.#stages.replaceChildren(
      ...current.stages.map((value) =>
        element("option", { value, selected: value === shown }, label(value)),
      ),
    );
    const inspector = await current.inspectorAfter(shown);
    const functions = await inspector.functions();
    signal.throwIfAborted();
    const names = functions.map(({ name }) => `@${name}`);
    const chosen =
      functions[
        this.#functions.offer(
          names,
          functions.findIndex(({ hasLoops }) => hasLoops),
        )
      ];
    if (!chosen) {
      throw new Error("The module defines no function.");
    }
    return (passes) => inspector.analyse(chosen, passes);
  }

  /**
   * @param {Graph} graph
   * @param {AbortSignal} signal
   */
  async show(graph, signal) {
    const layout = await layOut(graph, signal);
    signal.throwIfAborted();
    const subject = JSON.stringify([
      this.#functions.select.value,
      graph.nodes.map(({ title, lines }) => [title, lines.length > 0]),
    ]);
    this.#viewport.show(draw(graph, layout), subject === this.#subject);
    this.#subject = subject;
  }
}

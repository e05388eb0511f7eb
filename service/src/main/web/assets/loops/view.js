/** @file The Loops view: each nest of one function before and after `polly-opt`. */
/** @import {Compilation} from "../results/compilation.js" */
/** @import {Panel, Show} from "../results/views.js" */
/** @import {FunctionNests} from "./report.js" */
import { chosenFunction, edit } from "../state.js";
import { element } from "../support/dom.js";
import { remembered } from "../support/latest.js";
import { Menu } from "../support/menu.js";
import { nestCard } from "./nest.js";
import { OPTIMIZER, hasOptimizer, nestsOf } from "./report.js";
import { SpacePicture } from "./space.js";

/**
 * @param {Panel} panel
 * @returns {Show}
 */
export function loopsView({ body, tools, monaco, refresh }) {
  const functions = new Menu("Function", refresh, chosenFunction);
  const summary = element("span", { class: "muted" });
  const list = element("div", {
    class: "nests",
    tabindex: 0,
    role: "region",
    "aria-label": "Nests",
  });
  tools.append(functions.select, summary);
  body.append(list);

  /** @type {WeakMap<Compilation, (spaceOf: string | undefined) => Promise<FunctionNests[]>>} */
  const answers = new WeakMap();

  /** By the place of their nests, so that a picture stays open while the user edits. */
  const pictures = /** @type {SpacePicture[]} */ ([]);

  /** @param {number} lineNumber */
  const jumpTo = (lineNumber) => {
    const input = monaco.editor
      .getEditors()
      .find((each) => each.getContainerDomNode().id === "input");
    input?.setPosition({ lineNumber, column: 1 });
    input?.revealLineInCenterIfOutsideViewport(lineNumber);
    input?.focus();
  };

  return async (current, _stage, signal) => {
    if (!hasOptimizer(current.work)) {
      functions.offer([]);
      summary.textContent = "";
      list.replaceChildren(invitation(current.work.passes));
      return;
    }
    const ask = answers.get(current) ?? remembered((spaceOf) => nestsOf(current.work, spaceOf));
    answers.set(current, ask);
    const all = (await ask(undefined)).filter(({ nests }) => nests.length > 0);
    signal.throwIfAborted();
    const chosen = all[functions.offer(all.map(({ name }) => `@${name}`))];
    summary.textContent = chosen ? tally(all) : "";
    if (!chosen) {
      throw new Error(`${OPTIMIZER} finds no loops here that it has not optimised before.`);
    }
    const cards = chosen.nests.map((nest, index) => {
      pictures[index] ??= new SpacePicture();
      pictures[index].setSource(async () => {
        const same = (await ask(chosen.name)).find(({ line }) => line === chosen.line);
        return same?.nests[index].space;
      });
      return nestCard(nest, pictures[index].root, jumpTo);
    });
    list.replaceChildren(...cards);
  };
}

/** @param {FunctionNests[]} all */
function tally(all) {
  const nests = all.flatMap((each) => each.nests);
  const changed = nests.filter(({ after }) => after).length;
  return `In the module: ${changed} optimised, ${nests.length - changed} left alone`;
}

/** @param {string} passes */
function invitation(passes) {
  const added = passes.includes("polly-canonicalize")
    ? [OPTIMIZER]
    : ["polly-canonicalize", OPTIMIZER];
  const click = () => edit({ passes: [passes.trim(), ...added].filter(Boolean).join(",") });
  return element(
    "p",
    { class: "invitation" },
    `This view shows what ${OPTIMIZER} does to each loop nest, and the pipeline does not have that pass. `,
    element("button", { click }, `Add ${added.join(" and ")}`),
  );
}

/** @file Runs the functions before and after the passes, or on both sides of a comparison. */
/** @import {FunctionVerdict, Validation} from "../api/types.js" */
/** @import {Work} from "../state.js" */
/** @import {Compilation} from "./compilation.js" */
/** @import {Panel, Show} from "./views.js" */
import { Failure, call, compile } from "../api/client.js";
import { hasFailed, second, view } from "../state.js";
import { byId, element } from "../support/dom.js";
import { counted, grouped } from "../support/format.js";
import { onShortcut } from "../support/keys.js";
import { counterexample } from "./counterexample.js";
import { compileSecond } from "./second.js";

const VERDICTS = ["differs", "inconclusive", "agreed"];
const TONES = { agreed: "good", differs: "bad", inconclusive: "doubtful" };
const MOST_ROWS = 300;
/** What is set side by side, for each kind of comparison. */
const SIDES = {
  none: ["Before", "After"],
  pipeline: ["First pipeline", "Second pipeline"],
  module: ["Input", "Second module"],
};

/**
 * @param {Panel} panel
 * @returns {Show}
 */
export function checkView({ body, refresh }) {
  const check = () => (view.value === "check" ? refresh() : view.set("check"));
  byId("check").addEventListener("click", check);
  onShortcut("Enter", check);
  body.classList.add("report");
  body.tabIndex = 0;
  return async (current, _, signal) => {
    if (hasFailed.value) {
      body.replaceChildren();
      throw new Error("The latest change was not compiled, so there is nothing to check.");
    }
    body.replaceChildren(element("p", { class: "muted" }, "Running the functions on both sides…"));
    const { kind } = second.value;
    const { validation, texts } = await (kind === "none" ? checkPasses : checkSides)(
      current,
      signal,
    );
    const worstFirst = validation.functions.toSorted(
      (one, other) => VERDICTS.indexOf(one.verdict) - VERDICTS.indexOf(other.verdict),
    );
    const shown = await counterexample(worstFirst[0], texts, SIDES[kind], signal);
    signal.throwIfAborted();
    const subject = `This checks the two sides of Compare. "Before" is the first ${kind}, and "after" is the second.`;
    body.replaceChildren(
      ...(kind === "none" ? [] : [element("p", { class: "muted" }, subject)]),
      banner(validation),
      ...shown,
      ...table(worstFirst),
    );
  };
}

/**
 * @param {Compilation} current
 * @param {AbortSignal} signal
 */
async function checkPasses({ work, reply }, signal) {
  if (!reply.metrics.passes.some(({ changed }) => changed)) {
    throw new Error("No pass changed the IR, so there is nothing to check.");
  }
  return { validation: await validate(work, signal), texts: [work.ir, reply.ir] };
}

/**
 * @param {Compilation} current
 * @param {AbortSignal} signal
 */
async function checkSides(current, signal) {
  const { texts } = await compileSecond(current, second.value, signal);
  const [before, after] = texts;
  const { timeoutMs } = current.work;
  /** @type {Validation} */
  const validation = await call("v1/compare", { before, after, timeoutMs }, signal);
  return { validation, texts };
}

/**
 * @param {Work} work
 * @param {AbortSignal} signal
 */
async function validate(work, signal) {
  try {
    return /** @type {Validation} */ (
      (await compile(work, { validate: true }, { signal })).validation
    );
  } catch (error) {
    if (error instanceof Failure && error.problem.validation) {
      return error.problem.validation;
    }
    throw error;
  }
}

/** @param {Validation} validation */
function agreement({ proved, runs, functions }) {
  if (proved) {
    return ["Agreed and proved", "A solver showed that no input makes before and after differ."];
  }
  const tested = `Before and after behave alike on ${counted(runs, "generated input")}.`;
  const proofs = functions.filter((each) => each.proved).length;
  const caveat = proofs
    ? `A solver proved ${grouped(proofs)} of ${counted(functions.length, "function")}. For the rest, this is testing, not proof.`
    : "This is testing, not proof.";
  return ["Agreed", `${tested} ${caveat}`];
}

/** @param {Validation} validation */
function banner(validation) {
  const { verdict, reason = "", pass = "The second side", runs, functions } = validation;
  const hasCompared = runs > 0 || functions.some(({ proved }) => proved);
  const doubt = hasCompared
    ? "No difference was found, but not all could be compared"
    : "Nothing could be compared";
  const [headline, explanation] = {
    agreed: agreement(validation),
    differs: ["Differs", `${pass} changes what the program does, in ${reason}.`],
    inconclusive: ["Inconclusive", `${doubt}: ${reason}.`],
  }[verdict];
  return element(
    "div",
    { class: `verdict ${TONES[verdict]}`, role: "status" },
    element("h2", {}, headline),
    element("p", {}, explanation),
  );
}

/** @param {FunctionVerdict[]} functions */
function table(functions) {
  const heads = ["Function", "Verdict", "Runs", "Blocks reached", "Reason"].map((text) =>
    element("th", {}, text),
  );
  return [
    element("table", {}, element("tr", {}, ...heads), ...functions.slice(0, MOST_ROWS).map(row)),
    ...(functions.length > MOST_ROWS
      ? [element("p", {}, `And ${grouped(functions.length - MOST_ROWS)} more.`)]
      : []),
  ];
}

/** @param {FunctionVerdict} found */
function row({ name, verdict, proved, runs, blocks, reason = "" }) {
  const cells = [
    element("code", {}, name),
    element("b", { class: TONES[verdict] }, proved ? "agreed, proved" : verdict),
    grouped(runs),
    blocks.total ? `${blocks.covered} of ${blocks.total}` : "",
    reason,
  ];
  return element("tr", {}, ...cells.map((cell) => element("td", {}, cell)));
}

/** @file Runs the changed functions before and after the passes, and shows the verdict. */
/** @import {FunctionVerdict, Validation} from "../api/types.js" */
/** @import {Work} from "../state.js" */
/** @import {Panel, Show} from "./views.js" */
import { Failure, compile } from "../api/client.js";
import { view } from "../state.js";
import { byId, element } from "../support/dom.js";
import { counted, grouped, shortened } from "../support/format.js";
import { onShortcut } from "../support/keys.js";

const VERDICTS = ["differs", "inconclusive", "agreed"];
const TONES = { agreed: "good", differs: "bad", inconclusive: "doubtful" };
const MOST_ROWS = 300;
const LONGEST_INPUT = 100_000;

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
  return async ({ work, reply }, _, signal) => {
    if (!reply.metrics.passes.some(({ changed }) => changed)) {
      throw new Error("No pass changed the IR, so there is nothing to check.");
    }
    body.replaceChildren(
      element("p", { class: "muted" }, "Running the functions before and after…"),
    );
    const validation = await validate(work, signal);
    signal.throwIfAborted();
    body.replaceChildren(...report(validation));
  };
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
function report(validation) {
  const { verdict, reason = "", pass, functions } = validation;
  const [headline, explanation] = {
    agreed: agreement(validation),
    differs: ["Differs", `${pass} changes what the program does, in ${reason}.`],
    inconclusive: [
      "Inconclusive",
      `No difference was found, but not all could be compared: ${reason}.`,
    ],
  }[verdict];
  const worstFirst = functions.toSorted(
    (first, second) => VERDICTS.indexOf(first.verdict) - VERDICTS.indexOf(second.verdict),
  );
  const heads = ["Function", "Verdict", "Runs", "Blocks reached", "Reason"].map((text) =>
    element("th", {}, text),
  );
  return [
    element(
      "div",
      { class: `verdict ${TONES[verdict]}`, role: "status" },
      element("h2", {}, headline),
      element("p", {}, explanation),
    ),
    ...counterexample(worstFirst[0]),
    element("table", {}, element("tr", {}, ...heads), ...worstFirst.slice(0, MOST_ROWS).map(row)),
    ...(functions.length > MOST_ROWS
      ? [element("p", {}, `And ${grouped(functions.length - MOST_ROWS)} more.`)]
      : []),
  ];
}

/** @param {FunctionVerdict | undefined} worst */
function counterexample(worst) {
  if (!worst?.input) {
    return [];
  }
  const buffers = worst.input.buffers.map((buffer) => `\n  ${JSON.stringify(buffer)}`);
  const json = `{"function": ${JSON.stringify(worst.name)},\n "arguments": ${JSON.stringify(worst.input.arguments)},\n "buffers": [${buffers}]}`;
  return [
    element("h2", {}, "Counterexample, as /v1/run takes it"),
    element("pre", {}, shortened(json, LONGEST_INPUT)),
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

/** @file Asks what the pipeline's `polly-opt` does to each nest. The types are the data of `print<polly-nests>`. */
/** @import {Work} from "../state.js" */
import { compile } from "../api/client.js";
import { parse, print } from "../pipeline/syntax.js";

/** @typedef {{line?: number, source?: string}} Place */
/** @typedef {Place & {text: string}} Line */

/**
 * @typedef {object} NestParts
 * @property {Line[]} reasons why it is left alone
 * @property {string[]} [arrays]
 * @property {Line[]} [before] is missing if it has no model
 * @property {Line[]} [after]
 * @property {(Line & {kind: string})[]} [steps]
 * @property {{text: string, condition?: string}[]} [check]
 * @property {Space | {missing: string}} [space]
 */

/** @typedef {Place & NestParts} Nest */
/** @typedef {{size: number, parameters: string[], assumed: boolean, planes: Plane[]}} Space */

/**
 * @typedef {object} Plane
 * @property {Place & {name: string}} outer
 * @property {Place & {name: string}} inner
 * @property {[number, number][]} points in the old order
 * @property {[string, number, number][]} dependences each a kind and two indices of points
 * @property {number[]} [order] the indices of points in the new order
 * @property {number[]} [tiles] the tile of each entry of `order`
 */

/** @typedef {{name: string, line?: number, nests: Nest[]}} FunctionNests */

export const OPTIMIZER = "polly-opt";
const PRINTER = "print<polly-nests>";

/** The one parameter of the optimiser that decides nothing, and that the printer lacks. */
const REPORT_CHECKS = /^(no-)?report-checks\b/;

/** @param {Work} work */
export function hasOptimizer({ passes }) {
  return parse(passes)?.some(({ name }) => name === OPTIMIZER) ?? false;
}

/**
 * Runs the pipeline with the printer in place of the optimiser, so that lines are those of the input.
 * @param {Work} work
 * @param {string} [spaceOf] the function whose iteration spaces are wanted
 * @returns {Promise<FunctionNests[]>}
 */
export async function nestsOf(work, spaceOf) {
  const steps = parse(work.passes) ?? [];
  const at = steps.findIndex(({ name }) => name === OPTIMIZER);
  const settings = steps[at].settings.filter((each) => !REPORT_CHECKS.test(each));
  const passes = print([
    ...steps.slice(0, at).filter(({ name }) => !name.startsWith("print<")),
    {
      ...steps[at],
      name: PRINTER,
      settings: spaceOf ? [...settings, "iteration-space"] : settings,
    },
  ]);
  const reply = await compile(
    { ...work, passes },
    { structured: true },
    { printFunction: spaceOf },
  );
  return reply.analyses.map((each) => ({
    name: each.function,
    line: each.line,
    nests: each.data.nests,
  }));
}

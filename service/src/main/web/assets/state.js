/** @file What the parts of the page share. */
/** @import {Diagnostic, Example, Language, Pass} from "./api/types.js" */
/** @import {Compilation} from "./results/compilation.js" */
import { Cell } from "./support/cell.js";

/**
 * What the user has written. Links hold it, so a change to its fields needs a new format there.
 * @typedef {object} Work
 * @property {string} ir
 * @property {string} name
 * @property {string} passes
 * @property {{at: number, pass: string}[]} off the passes that are switched off, and their places among all
 * @property {string[]} options those that are on
 * @property {Language} [language]
 * @property {number} [timeoutMs]
 */

/** @type {Work} */
export const NO_WORK = { ir: "", name: "input", passes: "", off: [], options: [] };

/** Besides these two, a stage is the index of a pass. */
export const INPUT = -1;
export const WHOLE = -2;

export const work = new Cell(NO_WORK);
export const view = new Cell("ir");
export const stage = new Cell(WHOLE);

/** The example that the work began as. */
export const example = new Cell(/** @type {Example | undefined} */ (undefined));
export const examples = new Cell(/** @type {Example[]} */ ([]));
export const catalog = new Cell(/** @type {Pass[]} */ ([]));

/** The last one that succeeded. Its work may be older than the current. */
export const compilation = new Cell(/** @type {Compilation | undefined} */ (undefined));
export const diagnostics = new Cell(/** @type {Diagnostic[]} */ ([]));
export const language = new Cell(/** @type {Language} */ ("llvm"));

/** @param {Partial<Work>} changes */
export function edit(changes) {
  work.set({ ...work.value, ...changes });
}

/**
 * @param {Work} next
 * @param {{view?: string, stage?: number, example?: Example}} start
 */
export function open(next, start) {
  example.set(start.example);
  compilation.set(undefined);
  diagnostics.set([]);
  view.set(start.view ?? view.value);
  stage.set(start.stage ?? WHOLE);
  work.set(next);
}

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

/**
 * What the work is compared with. Both texts are kept, whichever is in use.
 * @typedef {{kind: "none" | "pipeline" | "module", passes: string, ir: string}} Second
 */

/**
 * All that a link, a reload or Undo brings back.
 * @typedef {object} Session
 * @property {Work} work
 * @property {string} view
 * @property {number} stage
 * @property {string} chosenFunction
 * @property {Second} second
 */

/** @type {Second} */
export const NO_SECOND = { kind: "none", passes: "", ir: "" };

/** @type {Work} */
export const NO_WORK = { ir: "", name: "input", passes: "", off: [], options: [] };

/** Besides these two, a stage is the index of a pass. */
export const INPUT = -1;
export const WHOLE = -2;

export const work = new Cell(NO_WORK);
export const view = new Cell("ir");
export const stage = new Cell(WHOLE);
/** It is a name with its `@`, or empty until the user chooses. */
export const chosenFunction = new Cell("");
export const second = new Cell(NO_SECOND);
export const SESSION_CELLS = [work, view, stage, chosenFunction, second];

/** The user's own work that something else has replaced, the latest last. */
export const replaced = new Cell(/** @type {Session[]} */ ([]));
const MOST_REPLACED = 20;

/** The example that the work began as. */
export const example = new Cell(/** @type {Example | undefined} */ (undefined));
export const examples = new Cell(/** @type {Example[]} */ ([]));
export const catalog = new Cell(/** @type {Pass[]} */ ([]));

/** The last one that succeeded. Its work may be older than the current. */
export const compilation = new Cell(/** @type {Compilation | undefined} */ (undefined));
/** Whether the newest attempt to compile has failed. */
export const hasFailed = new Cell(false);
export const diagnostics = new Cell(/** @type {Diagnostic[]} */ ([]));
export const language = new Cell(/** @type {Language} */ ("llvm"));

/** @param {Partial<Work>} changes */
export function edit(changes) {
  work.set({ ...work.value, ...changes });
}

/** @returns {Session} */
export function session() {
  return {
    work: work.value,
    view: view.value,
    stage: stage.value,
    chosenFunction: chosenFunction.value,
    second: second.value,
  };
}

export function isIntactExample() {
  return example.value?.ir === work.value.ir && example.value.passes === work.value.passes;
}

/**
 * Replaces the work, and keeps the old one for Undo.
 * @param {Partial<Session> & {work: Work}} next
 * @param {Example} [origin]
 */
export function open(next, origin) {
  const kept = worthKeeping(next);
  if (kept.length > 0) {
    replaced.set([...replaced.value, ...kept].slice(-MOST_REPLACED));
  }
  load(next, origin);
}

/** Brings back the latest replaced work. The present one goes to the far end, so none is lost. */
export function undo() {
  const latest = replaced.value.at(-1);
  if (latest) {
    replaced.set([...worthKeeping(latest), ...replaced.value.slice(0, -1)]);
    load(latest, undefined);
  }
}

/** @param {Partial<Session>} next */
function worthKeeping(next) {
  /** @param {Partial<Session>} each */
  const written = (each) => JSON.stringify([each.work, each.second ?? NO_SECOND]);
  const { off, options, timeoutMs } = work.value;
  const hasExtras = off.length + options.length > 0 || timeoutMs || second.value !== NO_SECOND;
  const isOwn = work.value !== NO_WORK && (hasExtras || !isIntactExample());
  return isOwn && written(session()) !== written(next) ? [session()] : [];
}

/**
 * @param {Partial<Session> & {work: Work}} next
 * @param {Example | undefined} origin
 */
function load(next, origin) {
  example.set(origin);
  compilation.set(undefined);
  diagnostics.set([]);
  view.set(next.view ?? view.value);
  stage.set(next.stage ?? WHOLE);
  chosenFunction.set(next.chosenFunction ?? "");
  second.set(next.second ?? NO_SECOND);
  work.set({ ...next.work });
}

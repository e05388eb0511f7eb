/** @file The changes that the builder makes to the pipeline. */
/** @import {Step} from "./syntax.js" */
import { edit, work } from "../state.js";
import { asWork, stepsOf } from "./syntax.js";

export function currentSteps() {
  return stepsOf(work.value) ?? [];
}

/** @param {string} name */
export function addStep(name) {
  edit(asWork([...currentSteps(), { name, settings: [], groups: [], isOn: true }]));
}

/**
 * @param {number} at
 * @param {Partial<Step>} changes
 */
export function changeStep(at, changes) {
  const steps = currentSteps();
  edit(asWork(steps.with(at, { ...steps[at], ...changes })));
}

/** @param {number} at */
export function removeStep(at) {
  edit(asWork(currentSteps().toSpliced(at, 1)));
}

/**
 * @param {number} from
 * @param {number} to
 * @returns {number} where it is now
 */
export function moveStep(from, to) {
  const steps = currentSteps();
  if (!steps[to]) {
    return from;
  }
  edit(asWork(steps.toSpliced(from, 1).toSpliced(to, 0, steps[from])));
  return to;
}

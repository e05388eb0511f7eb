/** @file Between a pipeline's text and its list of steps. The service is the judge of the text. */
/** @import {Work} from "../state.js" */
import { WHOLE } from "../state.js";

/**
 * @typedef {object} Step
 * @property {string} name
 * @property {string[]} settings each is `name`, `no-name` or `name=value`
 * @property {string[]} groups those around it, such as `func.func`, the outermost first
 * @property {boolean} isOn
 */

/** A pass or the opening of a group, then the groups that end there, then a comma. */
const ITEM = /\s*(print\s*<[^>]*>|[^\s,()<>{}]+)\s*(<[^>]*>|\{[^}]*\})?\s*(\()?([\s)]*)(,)?/gy;

/**
 * @param {string} text
 * @returns {Step[] | undefined} nothing if it is malformed
 */
export function parse(text) {
  /** @type {Step[]} */
  const steps = [];
  /** @type {string[]} */
  const groups = [];
  let length = 0;
  for (const [item, name, settings = "", opens, ends, comma] of text.matchAll(ITEM)) {
    length += item.length;
    if (opens) {
      groups.push(name + settings);
    } else {
      steps.push({
        name: name.replace(/\s/g, ""),
        settings: split(settings),
        groups: [...groups],
        isOn: true,
      });
    }
    const closed = ends.split(")").length - 1;
    const needsComma = length < text.length && (!opens || closed > 0);
    if (closed > groups.length || groups.length > 256 || (needsComma && !comma)) {
      return undefined;
    }
    groups.length -= closed;
  }
  return groups.length === 0 && !text.slice(length).trim() ? steps : undefined;
}

/** @param {string} settings with their brackets */
function split(settings) {
  const parts = settings.slice(1, -1).split(settings.startsWith("<") ? ";" : /\s/);
  return parts.map((part) => part.replace(/\s/g, "")).filter(Boolean);
}

/** @param {Step[]} steps */
export function print(steps) {
  const opened = steps.map((step, at) => sharedDepth(step, steps[at - 1]));
  const items = steps.map(({ name, settings, groups }, at) => {
    const openings = groups.slice(opened[at]).map((group) => `${group}(`);
    const endings = ")".repeat(groups.length - (opened[at + 1] ?? 0));
    return openings.join("") + name + (settings.length ? `<${settings.join(";")}>` : "") + endings;
  });
  return items.join(",");
}

/**
 * @param {Step} step
 * @param {Step | undefined} previous
 */
function sharedDepth(step, previous) {
  const first = step.groups.findIndex((group, depth) => group !== previous?.groups[depth]);
  return first < 0 ? step.groups.length : first;
}

/**
 * With those that are switched off.
 * @param {Work} work
 */
export function stepsOf({ passes, off }) {
  const steps = parse(passes);
  for (const { at, pass } of off) {
    steps?.splice(at, 0, ...(parse(pass) ?? []).map((step) => ({ ...step, isOn: false })));
  }
  return steps;
}

/**
 * @param {Step[]} steps
 * @returns {Pick<Work, "passes" | "off">}
 */
export function asWork(steps) {
  return {
    passes: print(steps.filter((step) => step.isOn)),
    off: steps.flatMap((step, at) => (step.isOn ? [] : [{ at, pass: print([step]) }])),
  };
}

/** @param {{name: string} | undefined} pass */
export function isPrinting(pass) {
  return pass?.name.startsWith("print<") ?? false;
}

/**
 * The pipeline whose plain-text reply is what a stage shows. A printing pass turns that reply from
 * the IR into a listing, so only those that are asked for stay.
 * @param {string} passes
 * @param {number} stage
 * @param {boolean} prints whether the listing is wanted
 */
export function upTo(passes, stage, prints) {
  const all = parse(passes) ?? [];
  const run = stage === WHOLE ? all : all.slice(0, stage + 1);
  const isOnlyLast = isPrinting(all[stage]);
  const kept = run.filter(
    (step, at) => !isPrinting(step) || (prints && (!isOnlyLast || at === stage)),
  );
  return kept.length === all.length ? passes : print(kept);
}

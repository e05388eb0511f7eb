/** @file Says what the arrows of a dependence graph mean. */
/** @import {Dependence} from "./direction.js" */
import { element } from "../support/dom.js";
import { shortened } from "../support/format.js";

const MOST_REASONS = 3;

const KINDS = [
  ["flow", "flow: write, then read"],
  ["anti", "anti: read, then write"],
  ["output", "output: two writes"],
  ["assumed", "assumed: not ruled out"],
];

/** @param {Dependence[]} dependences */
export function legendOf(dependences) {
  const reasons = [...new Set(dependences.flatMap(({ unproved }) => unproved ?? []))];
  return [
    ...KINDS.map(([kind, words]) => element("span", { class: `key ${kind}` }, words)),
    element("span", {}, "Select a loop to highlight the dependences that it carries."),
    ...reasons
      .slice(0, MOST_REASONS)
      .map((why) => element("span", { class: "reason" }, `Assumed, as ${shortened(why, 200)}.`)),
    ...(reasons.length > MOST_REASONS
      ? [element("span", { class: "reason" }, "Point at an arrow for its own reason.")]
      : []),
  ];
}

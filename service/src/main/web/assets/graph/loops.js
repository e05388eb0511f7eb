/** @import {FlowChart} from "../api/types.js" */
import { shortened } from "../support/format.js";

/**
 * Loops of MLIR that stand side by side may have the same counter, so those get their lines too.
 * @param {FlowChart} chart
 * @returns {string[]} a different name for each loop
 */
export function loopNames({ loops }) {
  const names = loops.map(({ name }) => shortened(name, 40));
  const placed = distinguished(names, (loop) => `in line ${loops[loop].line}`);
  return distinguished(placed, (loop) => `(${loop + 1})`);
}

/**
 * @param {string[]} names
 * @param {(index: number) => string} suffix for a name that is there more than once
 */
function distinguished(names, suffix) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  names.forEach((name) => counts.set(name, (counts.get(name) ?? 0) + 1));
  return names.map((name, index) => (counts.get(name) === 1 ? name : `${name} ${suffix(index)}`));
}

/**
 * @param {FlowChart} chart
 * @returns {number[][]} for each loop, the nodes in it and in the loops inside it
 */
export function loopMembers({ nodes, loops }) {
  /** @type {number[][]} */
  const members = loops.map(() => []);
  nodes.forEach((node, index) => {
    for (let loop = node.loop; loop !== undefined; loop = loops[loop].parent) {
      members[loop].push(index);
    }
  });
  return members;
}

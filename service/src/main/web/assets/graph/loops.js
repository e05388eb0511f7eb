/** @import {FlowChart} from "../api/types.js" */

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

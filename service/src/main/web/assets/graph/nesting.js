/** @import {Box} from "./graph.js" */

/** @typedef {Box & {members: number[]}} Group */

/**
 * Nests groups of nodes by what they hold. Of two equal ones the earlier is outside, and one that
 * cuts across a larger one is left out, since boxes cannot overlap.
 * @param {Group[]} groups
 * @returns {{boxes: Box[], boxOf: (number | undefined)[]}} with the innermost box of each node
 */
export function nest(groups) {
  /** @type {Box[]} */
  const boxes = [];
  /** @type {(number | undefined)[]} */
  const boxOf = [];
  for (const { members, ...box } of groups.toSorted(
    (first, second) => second.members.length - first.members.length,
  )) {
    const parent = boxOf[members[0]];
    if (members.length > 0 && members.every((member) => boxOf[member] === parent)) {
      members.forEach((member) => (boxOf[member] = boxes.length));
      boxes.push({ ...box, parent });
    }
  }
  return { boxes, boxOf };
}

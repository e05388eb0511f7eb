/**
 * @file Finds the regions that the polyhedral passes have regenerated, by the names of their blocks
 * in LLVM IR and by their attributes in MLIR.
 */
/** @import {FlowNode} from "../api/types.js" */
/** @import {Group} from "./nesting.js" */

const SPLIT = /^%polly\.split_new_and_old/;
const MERGE = /^%polly\.merge_new_and_old/;
const FALLBACK = /\.pre_entry_bb\d*"?$/;
const VERSIONED = /[{ ]polly\.versioned[,}]/;
const GENERATED = /[{ ]polly\.generated[,}]/;

/**
 * @param {FlowNode[]} nodes
 * @returns {Group[]} the check, the new code and the original of each
 */
export function regeneratedRegions(nodes) {
  const successors = nodes.map((node) => node.successors.map((edge) => edge.node));
  return nodes.flatMap(({ name, operations }, index) => {
    const last = operations.at(-1) ?? "";
    if (FALLBACK.test(name)) {
      const check = checkBefore(index, nodes, successors);
      return check.length > 0 ? versions(check, index, successors) : [];
    } else if (VERSIONED.test(last) && successors[index].length === 2) {
      return versions([index], successors[index][1], successors);
    } else if (GENERATED.test(last)) {
      const members = inside(index, nodes, successors);
      return [{ label: "new code, which needs no check", kind: "generated", members }];
    }
    return [];
  });
}

/**
 * The blocks that may still fall back on the original. There are none if a later pass has merged
 * the first of them with other code.
 * @param {number} fallback
 * @param {FlowNode[]} nodes
 * @param {number[][]} successors
 */
function checkBefore(fallback, nodes, successors) {
  /** @param {number} node */
  const predecessors = (node) =>
    [...nodes.keys()].filter((each) => successors[each].includes(node));
  const check = [
    ...reached(predecessors(fallback), (node) =>
      SPLIT.test(nodes[node].name) ? [] : predecessors(node),
    ),
  ];
  return check.some((node) => node === 0 || MERGE.test(nodes[node].name)) ? [] : check;
}

/**
 * A version is what only one outcome of the check leads to.
 * @param {number[]} check
 * @param {number} fallback
 * @param {number[][]} successors
 * @returns {Group[]}
 */
function versions(check, fallback, successors) {
  /** @param {number} node */
  const onward = (node) => successors[node].filter((each) => !check.includes(each));
  const passed = reached(
    check.flatMap(onward).filter((node) => node !== fallback),
    onward,
  );
  const failed = reached([fallback], onward);
  return [
    { label: "run-time check", kind: "check", members: check },
    {
      label: "new code",
      kind: "generated",
      members: [...passed].filter((node) => !failed.has(node)),
    },
    {
      label: "original code",
      kind: "original",
      members: [...failed].filter((node) => !passed.has(node)),
    },
  ];
}

/**
 * @param {number[]} starts
 * @param {(node: number) => number[]} next
 */
function reached(starts, next) {
  const found = new Set(starts);
  found.forEach((node) => next(node).forEach((each) => found.add(each)));
  return found;
}

/**
 * The nodes in the regions of a node's last operation. They follow it, up to the rest of its block.
 * @param {number} owner
 * @param {FlowNode[]} nodes
 * @param {number[][]} successors
 */
function inside(owner, nodes, successors) {
  const members = [];
  let farthest = Math.max(...successors[owner]);
  for (let node = owner + 1; node <= farthest; node++) {
    if (node === farthest && nodes[node].name.endsWith(", continued")) {
      break;
    }
    members.push(node);
    farthest = Math.max(farthest, ...successors[node]);
  }
  return members;
}

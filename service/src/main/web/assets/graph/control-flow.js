/** @file The control-flow graph, with boxes for loops, static control parts and non-affine subregions. */
/** @import {FlowChart, FlowNode} from "../api/types.js" */
/** @import {Panel, Show} from "../results/views.js" */
/** @import {Edge, Graph} from "./graph.js" */
/** @import {Group} from "./nesting.js" */
import { element } from "../support/dom.js";
import { checkbox } from "../support/fields.js";
import { counted, shortened } from "../support/format.js";
import { tooLarge } from "./graph.js";
import { loopMembers, loopNames } from "./loops.js";
import { nest } from "./nesting.js";
import { Picture } from "./picture.js";
import { regeneratedRegions } from "./regenerated.js";

/** @typedef {{blocks: string[]} | {nodes: number[]}} Part LLVM IR names its blocks, and MLIR numbers its nodes. */
/** @typedef {Part & {subregions: Part[]}} Scop */

const MOST_NODES = 300;
const MOST_EDGES = 600;
const MOST_LINES = 14;
const LONGEST_LINE = 64;

/**
 * @param {Panel} panel
 * @returns {Show}
 */
export function controlFlowView(panel) {
  const showsOperations = checkbox(true, panel.refresh);
  const picture = new Picture(panel, element("label", {}, showsOperations, "Operations"));
  return async (current, stage, signal) => {
    const analyse = await picture.chooseFunction(current, stage, signal);
    /** @type {FlowChart[]} */
    const [chart] = await analyse("print<cfg><posted-names>");
    const edges = chart.nodes.reduce((sum, { successors }) => sum + successors.length, 0);
    if (chart.nodes.length > MOST_NODES || edges > MOST_EDGES) {
      throw tooLarge(
        `${counted(chart.nodes.length, "block")} and ${counted(edges, "edge")}`,
        "print<cfg> lists it as text.",
      );
    }
    const parameter = /[<;{ ]process-unprofitable(?!=false|=0)/.test(current.work.passes)
      ? "<process-unprofitable>"
      : "";
    const [detected] = await analyse(`print<polly-detect>${parameter}`);
    await picture.show(asGraph(chart, detected?.scops ?? [], showsOperations.checked), signal);
  };
}

/**
 * @param {FlowChart} chart
 * @param {Scop[]} scops
 * @param {boolean} showsOperations
 * @returns {Graph}
 */
function asGraph(chart, scops, showsOperations) {
  const { boxes, boxOf } = nest(groups(chart, scops));
  const nodes = chart.nodes.map(({ name, operations }, index) => ({
    title: shortened(name, LONGEST_LINE),
    lines: showsOperations ? abridged(operations).map((line) => shortened(line, LONGEST_LINE)) : [],
    tooltip: shortened(operations.join("\n"), 4000),
    kind: "block",
    box: boxOf[index],
  }));
  return { nodes, edges: edgesOf(chart.nodes), boxes };
}

/**
 * @param {FlowChart} chart
 * @param {Scop[]} scops
 * @returns {Group[]}
 */
function groups(chart, scops) {
  const indices = new Map(chart.nodes.map(({ name }, index) => [name, index]));
  /** @param {Part} part */
  const membersOf = (part) =>
    "nodes" in part ? part.nodes : part.blocks.flatMap((block) => indices.get(block) ?? []);
  const names = loopNames(chart);
  return [
    ...regeneratedRegions(chart.nodes),
    ...scops.map((scop) => ({
      label: "static control part",
      kind: "scop",
      members: membersOf(scop),
    })),
    ...loopMembers(chart).map((members, loop) => ({
      label: `loop ${names[loop]}`,
      kind: "loop",
      members,
    })),
    ...scops.flatMap(({ subregions }) =>
      subregions.map((each) => ({
        label: "non-affine subregion",
        kind: "subregion",
        members: membersOf(each),
      })),
    ),
  ];
}

/** @param {string[]} operations */
function abridged(operations) {
  const lines = operations.map((text) => text.replace(/\s*\n\s*/g, " "));
  const omitted = lines.length - MOST_LINES + 1;
  return omitted > 1 ? lines.toSpliced(MOST_LINES - 4, omitted, `… ${omitted} more`) : lines;
}

/**
 * The cases of a switch that lead to the same node share an edge.
 * @param {FlowNode["successors"]} successors
 * @returns {FlowNode["successors"]}
 */
function withJoinedCases(successors) {
  if (successors[0]?.case === undefined) {
    return successors;
  }
  return [...new Set(successors.map(({ node }) => node))].map((node) => ({
    node,
    case: successors.flatMap((each) => (each.node === node ? each.case : [])).join(", "),
  }));
}

/**
 * An edge leads up if it closes a cycle in a search from the entry.
 * @param {FlowNode[]} nodes
 */
function edgesOf(nodes) {
  /** @type {Edge[]} */
  const edges = [];
  /** @type {Map<number, "open" | "done">} */
  const states = new Map();
  /** @param {number} from */
  const visit = (from) => {
    if (!states.has(from)) {
      states.set(from, "open");
      for (const { node: to, when, case: label = "" } of withJoinedCases(nodes[from].successors)) {
        const leadsUp = states.get(to) === "open";
        const mark = when === undefined ? undefined : when ? "T" : "F";
        edges.push({
          from,
          to,
          label: shortened(label, 32),
          mark,
          kind: leadsUp ? "back" : "",
          leadsUp,
        });
        visit(to);
      }
      states.set(from, "done");
    }
  };
  nodes.forEach((_, index) => visit(index));
  return edges;
}

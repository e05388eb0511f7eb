/** @file The dependence graph of one loop nest: its accesses in their loops, and an arrow for each dependence. */
/** @import {Access, FlowChart} from "../api/types.js" */
/** @import {Panel, Show} from "../results/views.js" */
/** @import {Dependence} from "./direction.js" */
/** @import {Graph} from "./graph.js" */
import { place } from "../editor/facts.js";
import { counted, shortened } from "../support/format.js";
import { Menu } from "../support/menu.js";
import { asEdge } from "./direction.js";
import { tooLarge } from "./graph.js";
import { loopMembers } from "./loops.js";
import { nest } from "./nesting.js";
import { Picture } from "./picture.js";

/** @typedef {{name: string, parallel?: boolean, carries?: number[], carriedValues?: string[]}} Loop */
/** @typedef {{accesses: Access[], dependences: Dependence[], loops: Loop[]}} Report the data of `print<da>` */

const MOST_ACCESSES = 80;
const MOST_DEPENDENCES = 250;
const ADVICE = "Choose an inner loop, or run mem2reg first. print<da> lists it as text.";

/**
 * @param {Panel} panel
 * @returns {Show}
 */
export function dependenceView(panel) {
  const menu = new Menu("Loop nest", panel.refresh);
  const picture = new Picture(panel, menu.select);
  return async (current, stage, signal) => {
    const analyse = await picture.chooseFunction(current, stage, signal);
    const nests = nestsOf((await analyse("print<cfg>"))[0]);
    signal.throwIfAborted();
    const chosen = nests[menu.offer(nests.map(({ label }) => label))];
    if (!chosen) {
      throw new Error("This function has no loop that touches memory.");
    } else if (chosen.accesses > MOST_ACCESSES) {
      throw tooLarge(counted(chosen.accesses, "access", "accesses"), ADVICE);
    }
    /** @type {Report[]} */
    const [report] = await analyse(`print<da><loop=${chosen.loop}>`);
    if (report.dependences.length > MOST_DEPENDENCES) {
      throw tooLarge(counted(report.dependences.length, "dependence"), ADVICE);
    }
    await picture.show(asGraph(report), signal);
  };
}

/**
 * The loops that have accesses, in the order of the text.
 * @param {FlowChart} chart
 */
function nestsOf(chart) {
  return loopMembers(chart)
    .map((members, loop) => ({
      loop,
      first: members[0],
      label: `${chart.loops[loop].parent === undefined ? "Nest" : "Inner loop"} ${chart.loops[loop].name}`,
      accesses: members.reduce((sum, member) => sum + chart.nodes[member].accesses, 0),
    }))
    .filter(({ accesses }) => accesses > 0)
    .sort((one, other) => one.first - other.first);
}

/**
 * @param {Report} report
 * @returns {Graph}
 */
function asGraph({ accesses, dependences, loops }) {
  const groups = loops.map((loop, index) => ({
    label: shortened(`loop ${loop.name}${verdictOn(loop)}`, 72),
    kind: loop.parallel ? "parallel" : "loop",
    members: [...accesses.keys()].filter((access) => accesses[access].loops.includes(index)),
  }));
  const { boxes, boxOf } = nest(groups);
  const nodes = accesses.map((access, index) => ({
    title: shortened(`${index + 1}. ${access.operation}`, 56),
    lines: [shortened(place(access), 56)],
    tooltip: `${place(access)}\nLine ${access.line} of the IR at this stage`,
    kind: access.writes ? "write" : "read",
    box: boxOf[index],
  }));
  return { nodes, edges: dependences.map(asEdge), boxes };
}

/** @param {Loop} loop one around the chosen loop has no verdict */
function verdictOn({ parallel, carries, carriedValues = [] }) {
  if (!carries) {
    return "";
  }
  const carried = [
    ...(carries.length > 0 ? [counted(carries.length, "dependence")] : []),
    ...carriedValues,
  ];
  return parallel ? ": parallel" : `: carries ${carried.join(", ")}`;
}

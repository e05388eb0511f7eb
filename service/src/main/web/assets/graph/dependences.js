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
const ADVICE = "Choose an inner loop, or run mem2reg first. print<da><no-pairs> judges each loop.";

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
    }
    /** @type {Report[]} */
    const [whole] =
      chosen.accesses <= MOST_ACCESSES ? await analyse(`print<da><loop=${chosen.loop}>`) : [];
    const graph =
      whole && whole.dependences.length <= MOST_DEPENDENCES
        ? asGraph(whole, true)
        : asSummary((await analyse(`print<da><loop=${chosen.loop};no-pairs>`))[0]);
    await picture.show(graph, signal);
  };
}

/**
 * For a nest that is too large to draw whole: each loop with its first access, and with one
 * dependence that it carries.
 * @param {Report} report made without all pairs
 */
function asSummary({ accesses, dependences, loops }) {
  /** @type {Map<number | undefined, number>} */
  const firstIn = new Map();
  accesses.forEach(({ loops: around }, index) => {
    firstIn.set(around.at(-1), firstIn.get(around.at(-1)) ?? index);
  });
  const ends = dependences.flatMap(({ source, target }) => [source, target]);
  const kept = [...new Set([...firstIn.values(), ...ends])].sort((one, other) => one - other);
  if (kept.length > MOST_ACCESSES) {
    throw tooLarge(counted(accesses.length, "access", "accesses"), ADVICE);
  }
  return asGraph(
    {
      accesses: kept.map((index) => accesses[index]),
      dependences: dependences.map((dependence) => ({
        ...dependence,
        source: kept.indexOf(dependence.source),
        target: kept.indexOf(dependence.target),
      })),
      loops,
    },
    false,
  );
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
 * @param {boolean} isWhole whether it has all accesses and dependences
 * @returns {Graph}
 */
function asGraph({ accesses, dependences, loops }, isWhole) {
  const extent = isWhole ? "" : " (in part)";
  const groups = loops.map((loop, index) => ({
    label: shortened(`loop ${loop.name}${extent}${verdictOn(loop, isWhole)}`, 72),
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

/**
 * @param {Loop} loop one around the chosen loop has no verdict
 * @param {boolean} isWhole
 */
function verdictOn({ parallel, carries, carriedValues = [] }, isWhole) {
  if (!carries) {
    return "";
  }
  const dependences = `${isWhole ? "" : "at least "}${counted(carries.length, "dependence")}`;
  const carried = [...(carries.length > 0 ? [dependences] : []), ...carriedValues];
  return parallel ? ": parallel" : `: carries ${carried.join(", ")}`;
}

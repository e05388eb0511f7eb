/** @file The dependence graph of one loop nest: its accesses in their loops, and an arrow for each dependence. */
/** @import {Access, FlowChart} from "../api/types.js" */
/** @import {Panel, Show} from "../results/views.js" */
/** @import {Dependence} from "./direction.js" */
/** @import {Graph} from "./graph.js" */
import { place, shapeOf } from "../editor/facts.js";
import { element } from "../support/dom.js";
import { counted, shortened } from "../support/format.js";
import { Menu } from "../support/menu.js";
import { asEdge } from "./direction.js";
import { tooLarge } from "./graph.js";
import { legendOf } from "./legend.js";
import { loopMembers, loopNames } from "./loops.js";
import { nest } from "./nesting.js";
import { Picture } from "./picture.js";

/** @typedef {{parallel?: boolean, earlyExit?: boolean, carries?: number[], carriedValues?: string[]}} Loop */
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
  const legend = element("div", { class: "legend" });
  panel.tools.append(legend);
  return async (current, stage, signal) => {
    const analyse = await picture.chooseFunction(current, stage, signal);
    /** @type {FlowChart[]} */
    const [chart] = await analyse("print<cfg><posted-names>");
    const nests = nestsOf(chart);
    signal.throwIfAborted();
    const chosen = nests[menu.offer(nests.map(({ label }) => label))];
    if (!chosen) {
      legend.replaceChildren();
      throw new Error("This function has no loop that touches memory.");
    }
    const parameters = `posted-names;loop=${chosen.loop}`;
    /** @type {Report[]} */
    const [whole] =
      chosen.accesses <= MOST_ACCESSES ? await analyse(`print<da><${parameters}>`) : [];
    const isWhole = whole !== undefined && whole.dependences.length <= MOST_DEPENDENCES;
    const report = withRowsAssumed(
      isWhole ? whole : summarised((await analyse(`print<da><${parameters};no-pairs>`))[0]),
    );
    const text = current.isAsPosted(stage) ? "the input" : "the IR at this stage";
    signal.throwIfAborted();
    legend.replaceChildren(...legendOf(report.dependences));
    await picture.show(asGraph(report, isWhole, loopNames(chart), text), signal);
  };
}

/**
 * The analysis compares addresses, so for `a[i][j]` it also counts what happens only where `j` runs
 * past the end of its row. Unless that is ruled out, only constant distances are taken as facts.
 * @param {Report} report
 * @returns {Report}
 */
function withRowsAssumed(report) {
  const dependences = report.dependences.map((dependence) => {
    const { source, target, vector = [], assumed } = dependence;
    const doubtful = [source, target]
      .map((end) => report.accesses[end])
      .find(({ sizes = [], valid }) => sizes.length > 0 && !valid);
    return doubtful && !assumed && vector.some((entry) => !/\d/.test(entry))
      ? {
          ...dependence,
          assumed: true,
          unproved: `a subscript of ${doubtful.base} may leave its row`,
        }
      : dependence;
  });
  return { ...report, dependences };
}

/**
 * For a nest that is too large to draw whole: each loop with its first access, and with one
 * dependence that it carries.
 * @param {Report} report made without all pairs
 * @returns {Report}
 */
function summarised({ accesses, dependences, loops }) {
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
  return {
    accesses: kept.map((index) => accesses[index]),
    dependences: dependences.map((dependence) => ({
      ...dependence,
      source: kept.indexOf(dependence.source),
      target: kept.indexOf(dependence.target),
    })),
    loops,
  };
}

/**
 * The loops that have accesses, in the order of the text.
 * @param {FlowChart} chart
 */
function nestsOf(chart) {
  const names = loopNames(chart);
  return loopMembers(chart)
    .map((members, loop) => ({
      loop,
      first: members[0],
      label: `${chart.loops[loop].parent === undefined ? "Nest" : "Inner loop"} ${names[loop]}`,
      accesses: members.reduce((sum, member) => sum + chart.nodes[member].accesses, 0),
    }))
    .filter(({ accesses }) => accesses > 0)
    .sort((one, other) => one.first - other.first);
}

/**
 * @param {Report} report
 * @param {boolean} isWhole whether it has all accesses and dependences
 * @param {string[]} names of the loops
 * @param {string} text what the lines are counted in
 * @returns {Graph}
 */
function asGraph({ accesses, dependences, loops }, isWhole, names, text) {
  const extent = isWhole ? "" : " (in part)";
  const groups = loops.map((loop, index) => ({
    label: `loop ${names[index]}${extent}${verdictOn(loop, dependences, isWhole)}`,
    kind: loop.parallel && !loop.earlyExit ? "parallel" : "loop",
    edges: loop.carries,
    members: [...accesses.keys()].filter((access) => accesses[access].loops.includes(index)),
  }));
  const { boxes, boxOf } = nest(groups);
  const nodes = accesses.map((access, index) => ({
    title: shortened(`${index + 1}. ${access.operation}`, 56),
    lines: [shortened(place(access), 56)],
    tooltip: [
      place(access),
      ...(access.sizes ? shapeOf(access) : []),
      `Line ${access.line} of ${text}`,
    ].join("\n"),
    kind: access.writes ? "write" : "read",
    box: boxOf[index],
  }));
  return { nodes, edges: dependences.map(asEdge), boxes };
}

/**
 * @param {Loop} loop one around the chosen loop has no verdict
 * @param {Dependence[]} dependences
 * @param {boolean} isWhole
 */
function verdictOn({ parallel, earlyExit, carries, carriedValues = [] }, dependences, isWhole) {
  if (!carries) {
    return "";
  } else if (parallel) {
    return earlyExit ? ": carries no dependence, but may exit early" : ": parallel";
  }
  const assumed = carries.filter((index) => dependences[index].assumed).length;
  /**
   * @param {number} count
   * @param {string} noun
   */
  const some = (count, noun) =>
    count > 0 ? [`${isWhole ? "" : "at least "}${counted(count, noun)}`] : [];
  const carried = [...some(carries.length - assumed, "dependence"), ...carriedValues];
  const parts = [
    ...(carried.length > 0 ? [`carries ${shortened(carried.join(", "), 48)}`] : []),
    ...some(assumed, "assumed dependence").map((words) => `may carry ${words}`),
  ];
  return `: ${parts.join("; ")}`;
}

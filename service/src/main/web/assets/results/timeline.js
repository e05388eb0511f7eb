/** @file The passes that ran, with their times, their effect on the size and their counters. */
/** @import {PassRun} from "../api/types.js" */
/** @import {Compilation} from "./compilation.js" */
import { isPrinting } from "../pipeline/syntax.js";
import { INPUT, WHOLE, compilation, stage, view } from "../state.js";
import { watchAll } from "../support/cell.js";
import { byId, element, redraw } from "../support/dom.js";
import { counted, duration, grouped } from "../support/format.js";
import { roveWithArrows } from "../support/keys.js";

export function mountTimeline() {
  roveWithArrows(byId("timeline"), true);
  watchAll([compilation, stage], () => {
    const current = compilation.value;
    const passes = current?.reply.metrics.passes ?? [];
    const total = passes.reduce((sum, { micros }) => sum + micros, 0);
    redraw(byId("timeline"), current?.stages.map((each) => card(current, each, total)) ?? []);
    reveal(byId("timeline"));
    byId("counters").replaceChildren(...(current ? summary(passes) : []));
  });
}

/**
 * Brings the selected stage to the middle, without scrolling the page.
 * @param {HTMLElement} timeline
 */
function reveal(timeline) {
  const selected = timeline.querySelector('[aria-pressed="true"]')?.getBoundingClientRect();
  const frame = timeline.getBoundingClientRect();
  if (selected && (selected.left < frame.left || selected.right > frame.right)) {
    timeline.scrollBy(selected.left + selected.width / 2 - frame.left - frame.width / 2, 0);
  }
}

/**
 * @param {Compilation} current
 * @param {number} shown a stage
 * @param {number} total the time of all passes
 */
function card(current, shown, total) {
  const { passes, parseMicros, operationsBefore, operationsAfter } = current.reply.metrics;
  const pass = passes[shown];
  const micros = pass?.micros ?? (shown === INPUT ? parseMicros : total);
  const growth =
    (pass?.operationsAfter ?? operationsAfter) -
    (passes[shown - 1]?.operationsAfter ?? operationsBefore);
  const isSelected = shown === stage.value;
  const share = element("i");
  share.style.width = `${pass ? (100 * micros) / Math.max(total, 1) : 0}%`;
  return element(
    "button",
    {
      class: pass ? `stage${pass.changed ? "" : " idle"}` : "stage end",
      "data-key": shown,
      "aria-pressed": String(isSelected),
      tabindex: isSelected ? 0 : -1,
      click: () => select(shown, pass),
    },
    element("b", {}, current.nameOf(shown)),
    element(
      "span",
      {},
      element("span", { title: shown === INPUT ? "Time to parse" : "Time" }, duration(micros)),
      shown === INPUT
        ? element("span", {}, counted(operationsBefore, "op"))
        : change(growth, pass?.changed ?? true),
    ),
    share,
  );
}

/**
 * @param {number} growth
 * @param {boolean} changed
 */
function change(growth, changed) {
  const [sign, tone] = growth === 0 ? ["±", ""] : growth < 0 ? ["−", "good"] : ["+", "doubtful"];
  return element(
    "span",
    { class: tone },
    changed ? sign + counted(Math.abs(growth), "op") : "no change",
  );
}

/**
 * @param {number} chosen
 * @param {PassRun | undefined} pass
 */
function select(chosen, pass) {
  stage.set(chosen);
  view.set(chosen === INPUT ? "ir" : isPrinting(pass) ? "output" : "diff");
}

/** @param {PassRun[]} passes */
function summary(passes) {
  if (stage.value === INPUT) {
    return ["The input as it prints, before any pass."];
  }
  const chosen = stage.value === WHOLE ? passes : [passes[stage.value]];
  const all = [
    ...sums(chosen.map(({ counters }) => counters)).map((each) => counter(each, "")),
    ...sums(chosen.map(({ declined }) => declined)).map((each) => counter(each, "declined")),
  ];
  return all.length > 0 ? all : ["Nothing was counted."];
}

/** @param {Record<string, number>[]} tables */
function sums(tables) {
  /** @type {Map<string, number>} */
  const totals = new Map();
  tables
    .flatMap(Object.entries)
    .forEach(([name, count]) => totals.set(name, (totals.get(name) ?? 0) + count));
  return [...totals].filter(([, count]) => count > 0);
}

/**
 * @param {[string, number]} entry
 * @param {"" | "declined"} kind
 */
function counter([name, count], kind) {
  return element(
    "span",
    { class: `counter ${kind}` },
    element("b", {}, grouped(count)),
    kind ? ` left alone: ${name}` : ` ${name}`,
  );
}

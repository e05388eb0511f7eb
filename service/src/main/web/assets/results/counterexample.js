/** @file The input on which two modules differ, and what each of them does with it. */
/** @import {FunctionVerdict, Run, RunBuffer} from "../api/types.js" */
import { call } from "../api/client.js";
import { element } from "../support/dom.js";
import { shortened } from "../support/format.js";

const LONGEST_INPUT = 100_000;
const LONGEST_VALUE = 600;

/**
 * @param {FunctionVerdict | undefined} worst
 * @param {string[]} modules before and after
 * @param {string[]} heads their names
 * @param {AbortSignal} signal
 */
export async function counterexample(worst, modules, heads, signal) {
  if (!worst?.input) {
    return [];
  }
  const { name, input } = worst;
  const runs = await Promise.all(
    // The verdict is worth showing even if a side cannot be run alone.
    modules.map((ir) =>
      call("v1/run", { ir, function: name, ...input }, signal).then(
        facts,
        (failure) => new Map([["Outcome", String(failure.message)]]),
      ),
    ),
  );
  const buffers = input.buffers.map((buffer) => `\n  ${JSON.stringify(buffer)}`);
  const json = `{"function": ${JSON.stringify(name)},\n "arguments": ${JSON.stringify(input.arguments)},\n "buffers": [${buffers}]}`;
  const given = [
    `@${name}(${input.arguments.map(valueText).join(", ")})`,
    ...input.buffers.map((buffer) => `${buffer.name} = ${contents(buffer)}`),
  ];
  return [
    element("h2", {}, "Input"),
    element("pre", { class: "given" }, shortened(given.join("\n"), LONGEST_INPUT)),
    ...outcomes(runs, heads),
    element("h2", {}, "The input, as /v1/run takes it"),
    element("pre", {}, shortened(json, LONGEST_INPUT)),
  ];
}

/**
 * @param {Map<string, string>[]} runs
 * @param {string[]} heads
 */
function outcomes(runs, heads) {
  const rows = [...new Set(runs.flatMap((run) => [...run.keys()]))].map((label) => {
    const values = runs.map((run) => run.get(label) ?? "");
    const cells = values.map((value) =>
      element("td", {}, element("code", {}, shortened(value, LONGEST_VALUE))),
    );
    return element(
      "tr",
      { class: values[0] !== values[1] && "bad" },
      element("th", {}, label),
      ...cells,
    );
  });
  const head = element("tr", {}, ...["", ...heads].map((text) => element("th", {}, text)));
  const note = "A plain run of each side does not show this difference. The reason above names it.";
  return [
    element("table", { class: "outcomes" }, head, ...rows),
    ...(rows.some((row) => row.className) ? [] : [element("p", { class: "muted" }, note)]),
  ];
}

/** @param {Run} run */
function facts({ outcome, detail, results, output, buffers }) {
  /** @type {[string, string][]} */
  const all = [
    ["Outcome", outcome === "returned" ? outcome : `${outcome}: ${detail}`],
    ["Result", results.map(valueText).join(", ")],
    ["Printed", output],
    ...buffers.map((each) => /** @type {[string, string]} */ ([each.name, contents(each)])),
  ];
  return new Map(all.filter(([, text]) => text));
}

/** @param {RunBuffer} buffer */
function contents({ type, values, size, cells = [] }) {
  if (values) {
    return `${type} ${valueText(values)}`;
  }
  const known = cells.map((cell) => `${cell.type} ${valueText(cell.value)} at byte ${cell.offset}`);
  return known.length > 0 ? known.join(", ") : `${size} bytes of undef`;
}

/**
 * @param {any} value
 * @returns {string}
 */
function valueText(value) {
  if (Array.isArray(value)) {
    return `[${value.map(valueText).join(", ")}]`;
  } else if (value?.buffer !== undefined) {
    const sizes = value.sizes ? ` as ${value.sizes.join("x")}` : "";
    return `${value.buffer}${value.offset ? ` + ${value.offset}` : ""}${sizes}`;
  }
  return typeof value === "string" ? value : JSON.stringify(value);
}

/** @file Puts the data of the analyses into words. A title is ours; the lines may quote the IR. */
/** @import {Access} from "../api/types.js" */

/** @typedef {{title: string, lines: string[]}} Fact */

/**
 * The data of `print<scalar-evolution>`.
 * @typedef {object} Evolution
 * @property {{value: string, line?: number, expression: string, signed: string[], unsigned: string[], loop?: number, exitValue?: string}[]} values
 * @property {{name: string, count?: string, trips?: string, reason?: string}[]} loops
 */

/**
 * @param {Evolution} evolution
 * @param {string} name
 * @param {number} line where it is mentioned
 * @returns {Fact[]}
 */
export function describeValue({ values, loops }, name, line) {
  // Regions of MLIR that stand side by side may use the same names.
  const named = values.filter(({ value }) => value === name);
  const found = named.findLast((each) => (each.line ?? 0) <= line) ?? named[0];
  if (!found) {
    return [];
  }
  const loop = found.loop === undefined ? undefined : loops[found.loop];
  const lines = [
    found.expression === name ? `${name} has no closed form` : `${name} = ${found.expression}`,
    `signed range    [${found.signed.join(", ")}]`,
    `unsigned range  [${found.unsigned.join(", ")}]`,
    ...(found.exitValue ? [`after the loop  ${found.exitValue}`] : []),
    ...(loop ? [countOf(loop)] : []),
  ];
  return [{ title: "Scalar evolution", lines }];
}

/** @param {Evolution["loops"][number]} loop */
function countOf({ trips, count, reason }) {
  return trips ? `iterations      ${trips}` : `back edges      ${count ?? `not known (${reason})`}`;
}

/**
 * @param {Access[]} accesses
 * @param {number} line
 * @returns {Fact[]}
 */
export function describeAccess(accesses, line) {
  return accesses
    .filter((access) => access.line === line)
    .map((access) => ({ title: "Subscripts", lines: [place(access), ...shapeOf(access)] }));
}

/**
 * As `%A[{0,+,1}<%i>]`, or else as a base and an offset in bytes.
 * @param {Access} access
 */
export function place({ base = "unknown memory", offset, subscripts }) {
  if (subscripts) {
    return base + brackets(subscripts);
  }
  return offset && offset !== "0" ? `${base} + ${offset} bytes` : base;
}

/** @param {Access} access */
export function shapeOf({ sizes, elementSize, valid, guessed }) {
  if (!sizes) {
    return ["the steps of its address give no shape"];
  }
  return [
    `${guessed ? "as if in" : "in"} an array of ${brackets(["?", ...sizes])}${elementSize ? ` elements of ${elementSize} bytes` : ""}`,
    ...(guessed
      ? ["the shape is guessed from the steps of the address, and may not be the declared one"]
      : []),
    ...(valid ? [] : ["not proved: a subscript may leave its row, or the offset overflow"]),
  ];
}

/** @param {string[]} parts */
function brackets(parts) {
  return parts.map((part) => `[${part}]`).join("");
}

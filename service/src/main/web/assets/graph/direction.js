/** @file Turns a dependence, which the service gives in the order of the text, the way that time runs. */
/** @import {Edge} from "./graph.js" */

/** @typedef {{source: number, target: number, kind: string, vector?: string[], withinIteration?: boolean, reason?: string, assumed?: boolean, unproved?: string}} Dependence */

/** @type {Record<string, string>} */
const MIRRORED = {
  flow: "anti",
  anti: "flow",
  "<": ">",
  ">": "<",
  "<=": ">=",
  ">=": "<=",
  "=>": "<=",
};

/**
 * @param {Dependence} dependence
 * @returns {Edge}
 */
export function asEdge(dependence) {
  const edge = directed(dependence);
  return dependence.assumed
    ? {
        ...edge,
        label: `assumed: ${edge.label}`,
        kind: `${edge.kind} assumed`,
        tooltip: `It is only assumed, as ${dependence.unproved}.`,
      }
    : edge;
}

/**
 * @param {Dependence} dependence
 * @returns {Edge}
 */
function directed({ source, target, kind, vector, withinIteration = false, reason = "" }) {
  if (!vector) {
    return { from: source, to: target, label: reason, kind, isTwoWay: source !== target };
  }
  const forward = withinIteration || mayLeadWith("<", vector);
  const backward = source !== target && mayLeadWith(">", vector);
  if (backward && !forward) {
    const turned = mirrored(kind);
    return {
      from: target,
      to: source,
      label: label(turned, vector.map(mirrored)),
      kind: turned,
      leadsUp: true,
    };
  }
  return { from: source, to: target, label: label(kind, vector), kind, isTwoWay: backward };
}

/**
 * @param {string} kind
 * @param {string[]} vector
 */
function label(kind, vector) {
  return `${kind} [${vector.join(" ")}]`;
}

/**
 * Whether the first distance that is not 0 may have a sign.
 * @param {"<" | ">"} sign
 * @param {string[]} vector
 */
function mayLeadWith(sign, vector) {
  const all = vector.map(signsOf);
  const last = all.findIndex((signs) => !signs.includes("="));
  return all.slice(0, last < 0 ? undefined : last + 1).some((signs) => signs.includes(sign));
}

/** @param {string} entry a distance, or its signs */
function signsOf(entry) {
  return entry === "*" ? "<=>" : ([">", "=", "<"][Math.sign(Number(entry)) + 1] ?? entry);
}

/** @param {string} word */
function mirrored(word) {
  return /\d/.test(word) ? String(-BigInt(word)) : (MIRRORED[word] ?? word);
}

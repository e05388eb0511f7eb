/**
 * @file Places a graph with Graphviz, in a worker. Graphviz is told sizes and numbers only, so no
 * text of the user's passes through its languages.
 */
/** @import {Edge, Graph} from "./graph.js" */
import Viz from "../vendor/viz.js/viz.es.js";
import { TEXT, sizeOf, widthOf } from "./graph.js";

/** @typedef {{x: number, y: number}} Point */
/** @typedef {{corner: Point, width: number, height: number}} Rectangle */

/**
 * @typedef {object} Route
 * @property {Point[]} curve a start, then three points for each piece
 * @property {Point} [startTip] of an arrow's head
 * @property {Point} [endTip]
 * @property {Point} [label]
 */

/** @typedef {{whole: Rectangle, nodes: Point[], boxes: Rectangle[], routes: Route[]}} Layout */

const PIXELS_PER_INCH = 72;
const MOST_MILLIS = 15_000;
const RENDERER = new URL("../vendor/viz.js/lite.render.js", import.meta.url);

/** @typedef {{worker: Worker, viz: Viz}} Engine */

/** One that has nothing to do. */
let idle = /** @type {Engine | undefined} */ (undefined);

/** @returns {Engine} */
function startEngine() {
  const worker = new Worker(RENDERER);
  return { worker, viz: new Viz({ worker }) };
}

/**
 * @param {Graph} graph
 * @param {AbortSignal} signal
 * @returns {Promise<Layout>}
 */
export async function layOut(graph, signal) {
  signal.throwIfAborted();
  const { worker, viz } = idle ?? startEngine();
  idle = undefined;
  const stop = AbortSignal.any([signal, AbortSignal.timeout(MOST_MILLIS)]);
  try {
    const placed = await new Promise((resolve, reject) => {
      stop.onabort = reject;
      worker.onerror = reject;
      viz.renderJSONObject(asDot(graph), { format: "json0" }).then(resolve, reject);
    });
    idle = { worker, viz };
    return read(placed);
  } catch {
    worker.terminate();
    throw new Error(
      stop.aborted
        ? "This graph is too large to draw: placing it takes too long."
        : "This graph could not be laid out.",
    );
  }
}

/** @param {Graph} graph */
function asDot(graph) {
  const font = `fontname=Courier, fontsize=${TEXT.size}`;
  const nodes = graph.nodes
    .map(sizeOf)
    .map(
      ({ width, height }, index) =>
        `n${index} [width=${width / PIXELS_PER_INCH}, height=${height / PIXELS_PER_INCH}];`,
    );
  return `digraph {
    graph [${font}, labeljust=l, nodesep=0.35, ranksep=0.4];
    node [shape=box, fixedsize=true, label=""];
    edge [${font}, arrowsize=0.7];
    ${nodes.join("")} ${clusters(graph, undefined)} ${graph.edges.map(asArc).join("")}
  }`;
}

/**
 * @param {Graph} graph
 * @param {number | undefined} outer
 * @returns {string}
 */
function clusters(graph, outer) {
  const inner = [...graph.boxes.keys()].filter((box) => graph.boxes[box].parent === outer);
  const texts = inner.map((box) => {
    const members = graph.nodes.flatMap((node, index) => (node.box === box ? [`n${index};`] : []));
    return `subgraph cluster${box} { margin=10; label=${filler(graph.boxes[box].label)}; ${members.join("")} ${clusters(graph, box)} }`;
  });
  return texts.join("");
}

/**
 * @param {Edge} edge
 * @param {number} index
 */
function asArc({ from, to, label, leadsUp, isTwoWay }, index) {
  const ends = leadsUp ? `n${to} -> n${from}` : `n${from} -> n${to}`;
  const direction = isTwoWay ? "both" : leadsUp ? "back" : "forward";
  return `${ends} [id=${index}, dir=${direction}${label && `, label=${filler(label)}`}];`;
}

/**
 * Takes up as much room in Courier as a text does in the picture.
 * @param {string} text
 */
function filler(text) {
  return "x".repeat(Math.ceil(widthOf(text) / (0.6 * TEXT.size)) + 1);
}

/**
 * @param {{bb: string, objects: Record<string, string>[], edges?: Record<string, string>[]}} placed
 * @returns {Layout}
 */
function read({ bb, objects, edges = [] }) {
  /** @type {Layout} */
  const layout = { whole: rectangle(bb), nodes: [], boxes: [], routes: [] };
  for (const object of objects) {
    const index = Number(object.name.replace(/\D+/, ""));
    if (object.pos) {
      layout.nodes[index] = point(object.pos);
    } else if (object.bb) {
      layout.boxes[index] = rectangle(object.bb);
    }
  }
  for (const { id, pos, lp } of edges) {
    const words = pos.split(" ");
    const [startTip, endTip] = ["s", "e"].map(
      (end) => words.filter((word) => word[0] === end).map(point)[0],
    );
    const curve = words.filter((word) => !/^[se]/.test(word)).map(point);
    layout.routes[Number(id)] = { curve, startTip, endTip, label: lp ? point(lp) : undefined };
  }
  return layout;
}

/**
 * Graphviz counts upwards.
 * @param {string} text
 */
function point(text) {
  const [x, y] = text.split(",").slice(-2).map(Number);
  return { x, y: -y };
}

/** @param {string} text */
function rectangle(text) {
  const [left, bottom, right, top] = text.split(",").map(Number);
  return { corner: { x: left, y: -top }, width: right - left, height: top - bottom };
}

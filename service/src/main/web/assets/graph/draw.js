/** @file Draws a placed graph as SVG. */
/** @import {Box, Edge, Graph, GraphNode} from "./graph.js" */
/** @import {Layout, Point, Rectangle, Route} from "./layout.js" */
import { shape } from "../support/dom.js";
import { FONT, TEXT, sizeOf } from "./graph.js";
import { offerSelection } from "./selection.js";

const MARGIN = 12;

/**
 * @param {Graph} graph whose boxes come after those around them
 * @param {Layout} layout
 */
export function draw(graph, layout) {
  const { corner, width, height } = layout.whole;
  const boxes = graph.boxes.map(
    (box, index) => layout.boxes[index] && drawBox(box, layout.boxes[index]),
  );
  const edges = graph.edges.map((edge, index) => drawEdge(edge, layout.routes[index]));
  offerSelection(graph.boxes, boxes, edges);
  const picture = shape(
    "svg",
    {
      class: "graph",
      viewBox: [corner.x - MARGIN, corner.y - MARGIN, width + 2 * MARGIN, height + 2 * MARGIN].join(
        " ",
      ),
    },
    ...boxes,
    ...edges,
    ...graph.nodes.map((node, index) => drawNode(node, layout.nodes[index])),
  );
  picture.style.font = FONT;
  return picture;
}

/**
 * @param {Box} box
 * @param {Rectangle} place
 */
function drawBox({ label, kind }, { corner, width, height }) {
  return shape(
    "g",
    { class: `box ${kind}` },
    shape("rect", { ...corner, width, height, rx: 8 }),
    shape("text", { x: corner.x + TEXT.padding, y: corner.y + TEXT.line }, label),
  );
}

/**
 * @param {Edge} edge
 * @param {Route} route
 */
function drawEdge(
  { label, kind, mark, leadsUp, tooltip },
  { curve, startTip, endTip, label: middle },
) {
  const [start, ...rest] = curve.map(({ x, y }) => `${x},${y}`);
  return shape(
    "g",
    { class: `edge ${kind}` },
    tooltip && shape("title", {}, tooltip),
    shape("path", { d: `M${start}C${rest.join(" ")}` }),
    startTip && head(curve[0], startTip),
    endTip && head(curve[curve.length - 1], endTip),
    middle && shape("text", middle, label),
    mark && shape("text", besideStart(leadsUp ? curve.toReversed() : curve), mark),
  );
}

/** @param {Point[]} curve */
function besideStart([start, next]) {
  const angle = Math.atan2(next.y - start.y, next.x - start.x);
  const side = next.x < start.x ? -1 : 1;
  return {
    x: start.x + 9 * Math.cos(angle) + 8 * side,
    y: start.y + 9 * Math.sign(Math.sin(angle) || 1),
  };
}

/**
 * @param {Point} base
 * @param {Point} tip
 */
function head(base, tip) {
  const across = { x: 0.5 * (base.y - tip.y), y: 0.5 * (tip.x - base.x) };
  const corners = [
    tip.x,
    tip.y,
    base.x + across.x,
    base.y + across.y,
    base.x - across.x,
    base.y - across.y,
  ];
  return shape("polygon", { points: corners.join(" ") });
}

/**
 * @param {GraphNode} node
 * @param {Point} middle
 */
function drawNode(node, middle) {
  const { width, height } = sizeOf(node);
  const heading = TEXT.line + TEXT.padding;
  return shape(
    "g",
    {
      class: `node ${node.kind}`,
      transform: `translate(${middle.x - width / 2} ${middle.y - height / 2})`,
    },
    shape("title", {}, node.tooltip),
    shape("rect", { width, height, rx: 5 }),
    node.lines.length > 0 && shape("path", { d: `M0 ${heading}h${width}` }),
    shape("text", { class: "title", x: TEXT.padding, y: TEXT.line }, node.title),
    ...node.lines.map((line, index) =>
      shape(
        "text",
        { x: TEXT.padding, y: heading + (index + 1) * TEXT.line },
        ...highlighted(line),
      ),
    ),
  );
}

/** @param {string} line */
function highlighted(line) {
  return line
    .split(/(%[-\w$.]+)/)
    .map((part, index) => (index % 2 ? shape("tspan", {}, part) : part));
}

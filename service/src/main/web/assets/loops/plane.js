/** @file Draws the points of two loops, the outer downwards and the inner across. */
/** @import {Plane} from "./report.js" */
import { shape } from "../support/dom.js";

/** In pixels. */
const CELL = 36;
const RADIUS = 9;
const MARGIN = 36;

const SHADES = 6;

/** Arrows of two kinds between the same points bend by different amounts. */
const BENDS = /** @type {Record<string, number>} */ ({ RAW: 0, WAR: 9, WAW: -9 });

/**
 * @param {Plane} plane
 * @param {number[]} order indices of points
 * @param {number[]} tiles that of each entry of the order
 * @param {number} reached how many points have run
 */
export function drawPlane({ outer, inner, points, dependences }, order, tiles, reached) {
  const [rows, columns] = [0, 1].map((axis) => Math.max(...points.map((each) => each[axis])) + 1);
  const centres = points.map(([row, column]) => ({ x: centre(column), y: centre(row) }));
  const [width, height] = [columns, rows].map((count) => MARGIN + count * CELL + 4);
  const shades = (new Set(tiles).size > 1 ? tiles : []).map((tile, rank) => {
    const { x, y } = centres[order[rank]];
    const corner = { x: x - CELL / 2, y: y - CELL / 2, width: CELL, height: CELL };
    return shape("rect", { ...corner, class: `tile shade-${tile % SHADES}` });
  });
  const dots = order.map((point, rank) => {
    const { x, y } = centres[point];
    return shape(
      "g",
      { class: rank < reached ? "point reached" : "point" },
      shape("circle", { cx: x, cy: y, r: RADIUS }),
      shape("text", { x, y }, String(rank + 1)),
    );
  });
  return shape(
    "svg",
    {
      viewBox: `0 0 ${width} ${height}`,
      width,
      role: "img",
      "aria-label": `The order of the iterations of ${outer.name} and ${inner.name}`,
    },
    ...shades,
    shape("path", {
      class: "border",
      d: borders(
        order.map((point) => centres[point]),
        tiles,
      ),
    }),
    shape("text", { class: "axis", x: MARGIN, y: 8 }, `iteration of ${inner.name} →`),
    shape(
      "text",
      { class: "axis", transform: `translate(8 ${MARGIN}) rotate(90)` },
      `iteration of ${outer.name} →`,
    ),
    ...ticks(columns, (at) => ({ x: at, y: MARGIN - 9 })),
    ...ticks(rows, (at) => ({ x: MARGIN - 9, y: at })),
    ...dependences.map(([kind, from, to]) => arrow(kind, centres[from], centres[to])),
    ...dots,
  );
}

/**
 * The path that runs between neighbours in different tiles.
 * @param {{x: number, y: number}[]} centres
 * @param {number[]} tiles that of each centre
 */
function borders(centres, tiles) {
  const tileAt = new Map(centres.map(({ x, y }, rank) => [`${x} ${y}`, tiles[rank]]));
  const lines = centres.flatMap(({ x, y }, rank) => {
    /** @param {string} place */
    const differs = (place) => (tileAt.get(place) ?? tiles[rank]) !== tiles[rank];
    const corner = `M${x + CELL / 2} ${y + CELL / 2}`;
    return [
      differs(`${x + CELL} ${y}`) ? `${corner}v${-CELL}` : "",
      differs(`${x} ${y + CELL}`) ? `${corner}h${-CELL}` : "",
    ];
  });
  return lines.join("");
}

/** @param {number} counter */
function centre(counter) {
  return MARGIN + (counter + 0.5) * CELL;
}

/**
 * @param {number} count
 * @param {(at: number) => {x: number, y: number}} place
 */
function ticks(count, place) {
  return Array.from({ length: count }, (_, counter) =>
    shape("text", { class: "tick", ...place(centre(counter)) }, String(counter)),
  );
}

/**
 * A long arrow bends, or it would seem to end at the points that it passes.
 * @param {string} kind
 * @param {{x: number, y: number}} from
 * @param {{x: number, y: number}} to
 */
function arrow(kind, from, to) {
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  const degrees = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
  const bend = BENDS[kind] + (length > 1.5 * CELL ? CELL * 0.7 : 0);
  const [side, tip] = [BENDS[kind] / 2, length - RADIUS];
  return shape("path", {
    class: `dependence ${kind}`,
    transform: `translate(${from.x} ${from.y}) rotate(${degrees})`,
    d: `M${RADIUS} ${side}Q${length / 2} ${bend} ${tip} ${side}m-4 -2.5l4 2.5l-4 2.5`,
  });
}

/** @file What a picture shows, and how much room its texts take. */

/**
 * @typedef {object} GraphNode
 * @property {string} title
 * @property {string[]} lines
 * @property {string} tooltip
 * @property {string} kind a class for the style sheet
 * @property {number} [box] the innermost around it
 */

/**
 * @typedef {object} Edge
 * @property {number} from
 * @property {number} to
 * @property {string} label
 * @property {string} kind
 * @property {string} [mark] a letter beside its start, which unlike a label takes up no room
 * @property {boolean} [leadsUp] whether its target is to stand above its source
 * @property {boolean} [isTwoWay]
 * @property {string} [tooltip]
 */

/**
 * @typedef {object} Box
 * @property {string} label
 * @property {string} kind
 * @property {number} [parent]
 * @property {number[]} [edges] those that stand out when it is selected; without them it cannot be
 */

/** @typedef {{nodes: GraphNode[], edges: Edge[], boxes: Box[]}} Graph */

/** In pixels. */
export const TEXT = { size: 11, line: 15, padding: 8 };

export const FONT = `${TEXT.size}px ${getComputedStyle(document.documentElement).getPropertyValue("--code")}`;

const ruler = /** @type {CanvasRenderingContext2D} */ (
  document.createElement("canvas").getContext("2d")
);
ruler.font = FONT;

/** @param {string} text */
export function widthOf(text) {
  return ruler.measureText(text).width;
}

/** @param {GraphNode} node */
export function sizeOf({ title, lines }) {
  return {
    width: Math.max(...[title, ...lines].map(widthOf)) + 2 * TEXT.padding,
    height: (lines.length + 1) * TEXT.line + (lines.length > 0 ? 2 : 1) * TEXT.padding,
  };
}

/**
 * @param {string} size what there is too much of
 * @param {string} instead where to look
 */
export function tooLarge(size, instead) {
  return new Error(`This graph is too large to draw: it has ${size}. ${instead}`);
}

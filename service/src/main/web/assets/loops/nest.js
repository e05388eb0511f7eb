/** @file One nest: its loops before and after, the steps, the check, or why it is left alone. */
/** @import {Line, Nest, Place} from "./report.js" */
import { element } from "../support/dom.js";

/** @typedef {(line: number) => void} JumpTo */

/** A comment, a keyword or a number. The groups keep what they match in the result of `split`. */
const TOKEN = /(\/\/.*|\/\*.*\*\/)|\b(for|if|else)\b|\b(\d[\w.]*)/;
const CLASSES = [undefined, "comment", "keyword", "number"];

/**
 * @param {Nest} nest
 * @param {HTMLElement} picture of its iteration space
 * @param {JumpTo} jumpTo
 */
export function nestCard(nest, picture, jumpTo) {
  const { before, after, steps = [], check = [], arrays = [], reasons } = nest;
  /** @param {Line} line */
  const sentence = ({ text, ...place }) =>
    element("li", {}, `${text[0].toUpperCase()}${text.slice(1)}. `, link(place, jumpTo));
  return element(
    "article",
    { class: "nest" },
    element(
      "header",
      {},
      element("h2", {}, nest.line || nest.source ? "Nest at " : "Nest", link(nest, jumpTo)),
      element(
        "span",
        { class: after ? "outcome changed" : "outcome" },
        after ? "Optimised" : "Left alone",
      ),
    ),
    element(
      "div",
      { class: "columns" },
      reasons.length > 0 && part("reasons", "Why", element("ul", {}, ...reasons.map(sentence))),
      after && part("steps", "Steps", listOr(steps.map(sentence), "The order stays as it is.")),
      after && part("check", "Run-time check", ...checkInWords(check)),
    ),
    arrays.length > 0 &&
      element("small", {}, `Subscripts are those of the model, which infers ${arrays.join(", ")}.`),
    before &&
      element(
        "div",
        { class: "columns" },
        part("before", after ? "Before" : "Loops", listing(before, jumpTo)),
        after && part("after", "After", listing(after, jumpTo)),
      ),
    before && picture,
  );
}

/**
 * @param {string} name
 * @param {string} title
 * @param {HTMLElement[]} content
 */
function part(name, title, ...content) {
  return element("section", { class: `nest-${name}` }, element("h3", {}, title), ...content);
}

/**
 * @param {HTMLElement[]} items
 * @param {string} otherwise
 */
function listOr(items, otherwise) {
  return items.length > 0 ? element("ul", {}, ...items) : element("p", {}, otherwise);
}

/** @param {NonNullable<Nest["check"]>} check */
function checkInWords(check) {
  const items = check.map(({ text, condition }) =>
    element(
      "li",
      {},
      condition
        ? element("details", {}, element("summary", {}, text), element("code", {}, condition))
        : text,
    ),
  );
  const otherwise = element("small", {}, "If any of this fails, the original loops run.");
  return [listOr(items, "None is needed."), ...(items.length > 0 ? [otherwise] : [])];
}

/**
 * @param {Line[]} lines
 * @param {JumpTo} jumpTo
 */
function listing(lines, jumpTo) {
  const rows = lines.flatMap(({ text, ...place }) => [
    element("span", { class: "place" }, link(place, jumpTo)),
    element("code", {}, ...coloured(text)),
  ]);
  return element("div", { class: "listing", tabindex: 0 }, ...rows);
}

/** @param {string} text */
function coloured(text) {
  return text.split(TOKEN).map((piece, index) => {
    const kind = CLASSES[index % CLASSES.length];
    return kind && piece ? element("span", { class: kind }, piece) : piece;
  });
}

/**
 * It shows the line of the source where the IR has one, and leads to that of the input.
 * @param {Place} place
 * @param {JumpTo} jumpTo
 */
function link({ line, source }, jumpTo) {
  if (!line) {
    return source;
  }
  const title = `Go to line ${line} of the input`;
  return element(
    "button",
    { class: "line-link", title, click: () => jumpTo(line) },
    source ?? `line ${line}`,
  );
}

/** @file The iteration space of a nest, with the choice of its two loops. It is fetched once it is opened. */
/** @import {Nest, Plane, Space} from "./report.js" */
import { element } from "../support/dom.js";
import { Latest } from "../support/latest.js";
import { Menu } from "../support/menu.js";
import { drawPlane } from "./plane.js";

const KINDS = { RAW: "read after write", WAR: "write after read", WAW: "write after write" };

export class SpacePicture {
  #content = element("div");
  #planes = new Menu("Two loops", () => this.#refresh());
  #latest = new Latest();
  #source = async () => /** @type {Nest["space"]} */ (undefined);

  root = element(
    "details",
    { class: "space", toggle: () => this.#refresh() },
    element("summary", {}, "Iteration space"),
    this.#planes.select,
    this.#content,
  );

  /** @param {() => Promise<Nest["space"]>} source */
  setSource(source) {
    this.#source = source;
    this.#refresh();
  }

  async #refresh() {
    const signal = this.#latest.restart();
    this.#content.replaceChildren();
    if (!this.root.open) {
      return;
    }
    const space = await this.#source().catch((error) => ({ missing: String(error.message) }));
    if (signal.aborted || !space) {
      return;
    }
    const planes = "planes" in space ? space.planes : [];
    const plane = planes[this.#planes.offer(planes.map(labelOf))];
    if ("missing" in space) {
      this.#content.append(element("p", {}, space.missing));
    } else if (plane) {
      this.#content.append(...figures(plane, space));
    } else {
      const text = `No loop runs inside another when each parameter is ${space.size}.`;
      this.#content.append(element("p", {}, text));
    }
  }
}

/** @param {Plane} plane */
function labelOf({ outer, inner }) {
  const place = inner.source ?? (inner.line && `line ${inner.line}`);
  return `${outer.name} and ${inner.name}${place ? ` (${place})` : ""}`;
}

/**
 * @param {Plane} plane
 * @param {Space} space
 */
function figures(plane, { size, parameters, assumed }) {
  const { points, order, tiles = [], dependences } = plane;
  const path = element("input", {
    type: "range",
    min: 1,
    max: points.length,
    value: points.length,
  });
  const pictures = element("div", { class: "columns" });
  const draw = () =>
    pictures.replaceChildren(
      figure(
        order ? "Before" : "Order",
        drawPlane(plane, [...points.keys()], [], path.valueAsNumber),
      ),
      ...(order ? [figure("After", drawPlane(plane, order, tiles, path.valueAsNumber))] : []),
    );
  path.addEventListener("input", draw);
  draw();
  const kinds = Object.entries(KINDS).filter(([kind]) =>
    dependences.some(([each]) => each === kind),
  );
  const notes = [
    `At most the first ${size} iterations of each loop are shown, counted from 0${parameters.length > 0 ? `, with ${parameters.join(", ")}` : ""}.`,
    "A point stands for all that runs at these two counters, and its number says when it is first reached.",
    kinds.length > 0
      ? "Arrows are direct dependences through arrays; those through scalars are not drawn."
      : "No dependence through an array joins two of these points.",
    assumed && "An access under a branch on data is assumed to happen.",
    order &&
      (new Set(tiles).size > 1
        ? "Lines part the tiles or strips, whose shades repeat."
        : "No edge of a tile lies among these points; a small tile-size may bring one into sight."),
  ];
  return [
    pictures,
    element(
      "p",
      { class: "space-legend" },
      element("label", {}, "Run up to ", path),
      ...kinds.map(([kind, words]) => element("span", { class: kind }, `→ ${words}`)),
    ),
    element("small", {}, notes.filter(Boolean).join(" ")),
  ];
}

/**
 * @param {string} caption
 * @param {SVGElement} picture
 */
function figure(caption, picture) {
  return element("figure", {}, element("figcaption", {}, caption), picture);
}

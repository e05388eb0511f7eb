/** @file Shows what the analyses know of the value or the access under the pointer, in any editor. */
/** @import {IPosition, editor} from "monaco-editor" */
/** @import {Monaco} from "./monaco.js" */
import { Failure } from "../api/client.js";
import { Inspector } from "../api/inspector.js";
import { work } from "../state.js";
import { describeAccess, describeValue } from "./facts.js";

const PASSES = "print<scalar-evolution><posted-names>,print<delinearization><posted-names>";
const VALUE = /%(?:[-\w$.]+|"[^"]*")(?:#\d+)?/g;

/** @type {WeakMap<editor.ITextModel, {version: number, inspector: Inspector, linesBefore: number}>} */
const modules = new WeakMap();

/**
 * Says which module a model shows, or shows a part of. Any other model is taken for a whole one.
 * @param {editor.ITextModel} model
 * @param {string} ir
 * @param {number} linesBefore
 */
export function placeIn(model, ir, linesBefore) {
  const place = {
    version: model.getVersionId(),
    inspector: new Inspector({ ...work.value, ir }),
    linesBefore,
  };
  modules.set(model, place);
  return place;
}

/** @param {Monaco} monaco */
export function provideHovers(monaco) {
  monaco.languages.registerHoverProvider(["llvm", "mlir"], {
    async provideHover(model, position) {
      const facts = await factsAt(model, position).catch((error) =>
        // Text that does not parse has its own marker.
        error instanceof Failure && error.status !== 422
          ? [{ title: "No analysis", lines: [error.message] }]
          : [],
      );
      return {
        contents: facts.map(({ title, lines }) => ({ value: `**${title}**\n\n${fenced(lines)}` })),
      };
    },
  });
}

/**
 * @param {editor.ITextModel} model
 * @param {IPosition} position
 */
async function factsAt(model, { lineNumber, column }) {
  const value = [...model.getLineContent(lineNumber).matchAll(VALUE)].find(
    (match) => match.index < column && column <= match.index + match[0].length + 1,
  );
  const { inspector, linesBefore } = placeOf(model);
  const line = linesBefore + lineNumber;
  const around = (await inspector.functions()).findLast((each) => each.line <= line);
  if (!around) {
    return [];
  }
  const [evolution, shapes] = await inspector.analyse(around, PASSES);
  return [
    ...(value ? describeValue(evolution, value[0].replace(/#0$/, ""), line) : []),
    ...describeAccess(shapes.accesses, line),
  ];
}

/** @param {editor.ITextModel} model */
function placeOf(model) {
  const known = modules.get(model);
  return known?.version === model.getVersionId() ? known : placeIn(model, model.getValue(), 0);
}

/**
 * Markdown leaves alone what is in a fence longer than any run of backticks inside it.
 * @param {string[]} lines
 */
function fenced(lines) {
  const text = lines.join("\n");
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = "`".repeat(longest + 1);
  return `${fence}listing\n${text}\n${fence}`;
}

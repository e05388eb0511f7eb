/** @file The editor of the input, with its diagnostics in place. */
/** @import {editor} from "monaco-editor" */
/** @import {Diagnostic} from "../api/types.js" */
/** @import {Monaco} from "./monaco.js" */
import { NO_WORK, diagnostics, edit, example, language, work } from "../state.js";
import { byId } from "../support/dom.js";
import { EDITOR_OPTIONS } from "./monaco.js";

/** Monaco draws no more. */
const MOST_MARKERS = 500;
/** A change that removes this share of the text makes it another module. */
const NEARLY_ALL = 0.9;

/**
 * @param {Monaco} monaco
 * @returns {(diagnostic: Diagnostic) => void} puts the cursor there
 */
export function mountInput(monaco) {
  const model = monaco.editor.createModel(work.value.ir, language.value);
  const input = monaco.editor.create(byId("input"), {
    ...EDITOR_OPTIONS,
    model,
    ariaLabel: "Input IR",
  });
  keepInStep(input, model);
  language.watch((current) => {
    monaco.editor.setModelLanguage(model, current);
    byId("language").textContent = current;
  });
  diagnostics.watch((all) => {
    const placed = all.filter(({ line }) => line).slice(0, MOST_MARKERS);
    monaco.editor.setModelMarkers(
      model,
      "stride",
      placed.map((each) => marker(monaco, model, each)),
    );
  });
  return (diagnostic) => {
    const { startLineNumber: lineNumber, startColumn: column } = rangeOf(model, diagnostic);
    input.setPosition({ lineNumber, column });
    input.revealPositionInCenterIfOutsideViewport({ lineNumber, column });
    input.focus();
  };
}

/**
 * @param {editor.ICodeEditor} input
 * @param {editor.ITextModel} model
 */
function keepInStep(input, model) {
  let shown = work.value.ir;
  let isReplacing = false;
  model.onDidChangeContent(({ changes }) => {
    if (!isReplacing) {
      const removed = changes.reduce((sum, { rangeLength }) => sum + rangeLength, 0);
      const isAnother = removed > NEARLY_ALL * shown.length;
      shown = model.getValue();
      example.set(isAnother ? undefined : example.value);
      edit({ ir: shown, name: isAnother ? NO_WORK.name : work.value.name });
    }
  });
  work.watch(({ ir, name }) => {
    byId("file-name").textContent = name;
    if (ir !== shown) {
      shown = ir;
      isReplacing = true;
      model.setValue(ir);
      isReplacing = false;
      input.setPosition({ lineNumber: 1, column: 1 });
      input.setScrollPosition({ scrollTop: 0, scrollLeft: 0 });
    }
  });
}

/**
 * @param {Monaco} monaco
 * @param {editor.ITextModel} model
 * @param {Diagnostic} diagnostic
 * @returns {editor.IMarkerData}
 */
function marker({ MarkerSeverity }, model, diagnostic) {
  const { severity, message, pass, code } = diagnostic;
  const severities = {
    error: MarkerSeverity.Error,
    warning: MarkerSeverity.Warning,
    remark: MarkerSeverity.Info,
  };
  return {
    ...rangeOf(model, diagnostic),
    severity: severities[severity],
    message,
    code,
    source: pass,
  };
}

/**
 * The token at a position. The service counts characters, and Monaco units of UTF-16.
 * @param {editor.ITextModel} model
 * @param {Diagnostic} diagnostic
 */
function rangeOf(model, { line = 1, column = 1 }) {
  const lineNumber = Math.min(line, model.getLineCount());
  const text = model.getLineContent(lineNumber);
  let start = 0;
  for (let passed = 1; passed < column && start < text.length; passed++) {
    start += (text.codePointAt(start) ?? 0) > 0xffff ? 2 : 1;
  }
  const length =
    /^[%@^!#]?(?:"[^"]*"|[-\w$.]+)/.exec(text.slice(start, start + 200))?.[0].length ?? 1;
  return {
    startLineNumber: lineNumber,
    startColumn: start + 1,
    endLineNumber: lineNumber,
    endColumn: start + length + 1,
  };
}

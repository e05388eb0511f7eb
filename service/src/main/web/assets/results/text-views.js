/** @file The views that are text: the IR of a stage, and what the passes printed. */
/** @import {editor} from "monaco-editor" */
/** @import {Panel, Show} from "./views.js" */
import { ModelHolder } from "../editor/models.js";
import { READ_ONLY } from "../editor/monaco.js";

/**
 * @param {Panel} panel
 * @returns {Show}
 */
export function irView(panel) {
  const display = viewer(panel, "Resulting IR");
  return async (current, stage, signal) => {
    const text = await current.after(stage);
    signal.throwIfAborted();
    display(text, current.reply.language);
  };
}

/**
 * @param {Panel} panel
 * @returns {Show}
 */
export function outputView(panel) {
  const display = viewer(panel, "Printed output");
  return async (current, stage, signal) => {
    const listing = await current.listing(stage);
    signal.throwIfAborted();
    if (!listing) {
      throw new Error("Nothing was printed. Add a pass such as print<scalar-evolution>.");
    }
    display(listing, "listing");
  };
}

/**
 * @param {Panel} panel
 * @param {string} ariaLabel
 * @returns {(text: string, language: string) => void} keeps the place in the text
 */
function viewer({ body, monaco }, ariaLabel) {
  const holder = new ModelHolder(monaco);
  /** @type {editor.ICodeEditor | undefined} */
  let shown;
  return (text, language) => {
    shown ??= monaco.editor.create(body, { ...READ_ONLY, model: null, ariaLabel });
    const place = shown.saveViewState();
    shown.setModel(holder.modelOf(text, language));
    shown.restoreViewState(place);
  };
}

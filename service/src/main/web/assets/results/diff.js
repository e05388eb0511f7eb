/** @file The IR before and after a stage. */
/** @import {Panel, Show} from "./views.js" */
import { INPUT, WHOLE } from "../state.js";
import { sideBySide } from "./side-by-side.js";

/** @type {Record<number, string>} */
const NO_CHANGE = {
  [INPUT]: "Select a pass to see what it changes.",
  [WHOLE]: "No pass changed the IR.",
};

/**
 * @param {Panel} panel
 * @returns {Show}
 */
export function diffView(panel) {
  const display = sideBySide(panel);
  return async (current, stage, signal) => {
    const [before, after] = await Promise.all([current.before(stage), current.after(stage)]);
    signal.throwIfAborted();
    display([before, after], current.reply.language, `${current.work.name} ${stage}`);
    if (before === after) {
      throw new Error(NO_CHANGE[stage] ?? `${current.nameOf(stage)} did not change the IR.`);
    }
  };
}

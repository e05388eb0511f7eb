/** @file The button that brings back work which an example, a file or a link has replaced. */
import { replaced, undo } from "../state.js";
import { byId } from "../support/dom.js";
import { shortened } from "../support/format.js";

export function mountUndo() {
  const button = byId("undo");
  button.addEventListener("click", undo);
  replaced.watch((all) => {
    button.hidden = all.length === 0;
    button.textContent = `Undo: back to ${shortened(all.at(-1)?.work.name ?? "", 20)}`;
  });
}

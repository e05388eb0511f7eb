/** @file Opens a file that is chosen or dropped. The pipeline stays. */
import { open, second, work } from "../state.js";
import { byId, inputById } from "../support/dom.js";
import { onShortcut } from "../support/keys.js";
import { hideNotice, showNotice } from "./notice.js";

export const MOST_BYTES = 64 << 20;

export function mountFiles() {
  const chooser = inputById("file");
  byId("open").addEventListener("click", () => chooser.click());
  onShortcut("o", () => chooser.click());
  chooser.addEventListener("change", () => {
    openFiles([...(chooser.files ?? [])]);
    chooser.value = "";
  });
  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    addEventListener(type, onDrag, { capture: true });
  }
}

/** @param {DragEvent} event */
function onDrag(event) {
  if (event.dataTransfer?.types.includes("Files")) {
    event.preventDefault();
    event.stopPropagation();
    document.body.classList.toggle("dropping", event.type === "dragover");
    if (event.type === "drop") {
      openFiles([...event.dataTransfer.files]);
    }
  }
}

/** @param {File[]} files */
async function openFiles([file, ...others]) {
  hideNotice("work");
  if (others.length > 0) {
    showNotice("work", "Drop one file at a time.");
    return;
  }
  const ir = file && (await readText(file));
  if (ir !== undefined) {
    open({
      work: { ...work.value, ir, name: file.name, language: undefined },
      second: second.value,
    });
  }
}

/**
 * Gives nothing, and tells the user why, if the file cannot be read.
 * @param {File} file
 */
export async function readText(file) {
  if (file.size > MOST_BYTES) {
    showNotice("work", `${file.name} is larger than 64 MiB, which is the most that can be opened.`);
    return undefined;
  }
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(await file.arrayBuffer());
  } catch {
    const advice = "Save it as UTF-8, or turn bitcode into text with llvm-dis or mlir-opt.";
    showNotice("work", `${file.name} cannot be read as UTF-8 text. ${advice}`);
    return undefined;
  }
}

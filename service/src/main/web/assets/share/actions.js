/** @file The buttons that take the work elsewhere. */
/** @import {Compilation} from "../results/compilation.js" */
import { apiKey } from "../api/client.js";
import { isPrinting, parse, upTo } from "../pipeline/syntax.js";
import { showNotice, toast } from "../shell/notice.js";
import { INPUT, WHOLE, compilation, stage, view, work } from "../state.js";
import { watchAll } from "../support/cell.js";
import { byId, element, inputById } from "../support/dom.js";
import { grouped } from "../support/format.js";
import { onShortcut } from "../support/keys.js";
import { curlCommand } from "./curl.js";
import { makeLink } from "./restore.js";

const LONG_LINK = 8000;

export function mountSharing() {
  byId("share").addEventListener("click", share);
  onShortcut("s", share);
  byId("curl").addEventListener("click", copyCommand);
  byId("download").addEventListener(
    "click",
    () => compilation.value && download(compilation.value),
  );
  watchAll([work, compilation], () => {
    inputById("download").disabled = compilation.value?.work !== work.value;
  });
}

/** The command prints what is on show: the IR after the selected stage, or the listing. */
function copyCommand() {
  const steps = parse(work.value.passes) ?? [];
  const prints = view.value === "output" && steps.some(isPrinting);
  const shown = prints && !isPrinting(steps[stage.value]) ? WHOLE : stage.value;
  const passes = upTo(work.value.passes, shown, prints);
  const what = prints ? "the listing" : describe(shown, steps[shown]?.name);
  const key = apiKey.value ? " Set STRIDE_API_KEY to your key before you run it." : "";
  const command = curlCommand({ ...work.value, passes }, location.href, Boolean(apiKey.value));
  return copy(command, `The command is copied. It prints ${what}.${key}`);
}

/**
 * @param {number} shown a stage
 * @param {string | undefined} pass
 */
function describe(shown, pass) {
  return shown === INPUT ? "the IR before any pass" : `the IR after ${pass ?? "all passes"}`;
}

async function share() {
  const link = await makeLink();
  if (link === undefined) {
    showNotice("work", "This module is too large for a link. Share its file instead.");
    return;
  }
  const warning = ` It has ${grouped(link.length)} characters, and some programs cut long links.`;
  await copy(link, `The link is copied.${link.length > LONG_LINK ? warning : ""}`);
}

/**
 * @param {string} text
 * @param {string} confirmation
 */
async function copy(text, confirmation) {
  try {
    await navigator.clipboard.writeText(text);
    toast(confirmation);
  } catch {
    // A page that came over plain HTTP has no clipboard.
    inputById("copy-text").value = text;
    /** @type {HTMLDialogElement} */ (byId("copy-dialog")).showModal();
    inputById("copy-text").select();
  }
}

/** @param {Compilation} finished */
async function download(finished) {
  const shown = stage.value;
  const { language, metrics } = finished.reply;
  const infix = { [INPUT]: "input", [WHOLE]: "opt" }[shown] ?? `after-${shown + 1}`;
  const name = `${finished.work.name.replace(/\.\w+$/, "")}.${infix}.${language === "llvm" ? "ll" : "mlir"}`;
  try {
    const href = URL.createObjectURL(
      new Blob([await finished.after(shown)], { type: "text/plain" }),
    );
    element("a", { href, download: name }).click();
    URL.revokeObjectURL(href);
    toast(`${name} holds ${describe(shown, metrics.passes[shown]?.name)}.`);
  } catch (error) {
    showNotice("work", /** @type {Error} */ (error).message);
  }
}

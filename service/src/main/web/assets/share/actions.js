/** @file The buttons that take the work elsewhere. */
/** @import {Compilation} from "../results/compilation.js" */
import { apiKey } from "../api/client.js";
import { showNotice, toast } from "../shell/notice.js";
import { compilation, work } from "../state.js";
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
  byId("curl").addEventListener("click", () =>
    copy(curlCommand(work.value, location.href, Boolean(apiKey.value)), "The command is copied."),
  );
  byId("download").addEventListener(
    "click",
    () => compilation.value && download(compilation.value),
  );
  watchAll([work, compilation], () => {
    inputById("download").disabled = compilation.value?.work !== work.value;
  });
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
function download({ work: { name }, reply }) {
  const extension = reply.language === "llvm" ? "ll" : "mlir";
  const href = URL.createObjectURL(new Blob([reply.ir], { type: "text/plain" }));
  element("a", { href, download: `${name.replace(/\.\w+$/, "")}.opt.${extension}` }).click();
  URL.revokeObjectURL(href);
}

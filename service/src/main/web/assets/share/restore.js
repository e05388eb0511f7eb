/** @file Opens the link in the address, or else what this tab held before it was reloaded. */
import { hideNotice, showNotice } from "../shell/notice.js";
import { NO_WORK, open, stage, view, work } from "../state.js";
import { watchAll } from "../support/cell.js";
import { Latest } from "../support/latest.js";
import { recall, remember } from "../support/storage.js";
import { decode, encode } from "./link.js";

const DRAFT_PAUSE_MILLIS = 700;
/** Firefox opens no longer address. */
const LONGEST_LINK = 1_000_000;

/** The work that the address stands for. */
let linked = NO_WORK;

export async function restoreWork() {
  await openLink(location.hash.slice(1) || recall("sessionStorage", "draft"));
  addEventListener("hashchange", () => openLink(location.hash.slice(1)));
  work.watch((current) => {
    if (current !== linked && location.hash) {
      history.replaceState(null, "", location.pathname);
    }
  });
  keepDraft();
}

/** Puts the work into the address and gives that, or nothing if it is too long. */
export async function makeLink() {
  linked = work.value;
  const link = new URL(`#${await currentFragment()}`, location.href).href;
  if (link.length > LONGEST_LINK) {
    return undefined;
  }
  history.replaceState(null, "", link);
  return link;
}

function currentFragment() {
  return encode({ work: work.value, view: view.value, stage: stage.value });
}

/** @param {string} fragment */
async function openLink(fragment) {
  hideNotice("work");
  try {
    if (fragment) {
      const shared = await decode(fragment);
      linked = shared.work;
      open(shared.work, shared);
    }
  } catch (error) {
    showNotice("work", /** @type {Error} */ (error).message);
  }
}

function keepDraft() {
  const latest = new Latest();
  const save = async () => remember("sessionStorage", "draft", await currentFragment());
  watchAll([work, view, stage], () => {
    const signal = latest.restart();
    setTimeout(() => signal.aborted || work.value === NO_WORK || save(), DRAFT_PAUSE_MILLIS);
  });
}

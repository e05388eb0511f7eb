/** @file Opens what this tab held before, and then the link in the address. */
/** @import {Session} from "../state.js" */
import { hideNotice, showNotice } from "../shell/notice.js";
import { SESSION_CELLS, open, session, undo } from "../state.js";
import { watchAll } from "../support/cell.js";
import { keepDraft, openDraft } from "./draft.js";
import { decode, encode } from "./link.js";

/** Firefox opens no longer address. */
const LONGEST_LINK = 1_000_000;

/**
 * What the address stands for.
 * @type {Session | undefined}
 */
let linked;

export async function restoreWork() {
  await openDraft();
  await openLink();
  addEventListener("hashchange", () => (location.hash ? openLink() : leaveLink()));
  watchAll(SESSION_CELLS, () => {
    if (location.hash && !isLinked()) {
      linked = undefined;
      history.replaceState(null, "", location.pathname);
    }
  });
  keepDraft();
}

/** Puts the work into the address and gives that, or nothing if it is too long. */
export async function makeLink() {
  const shared = session();
  const link = new URL(`#${await encode(shared)}`, location.href).href;
  if (link.length > LONGEST_LINK) {
    return undefined;
  }
  linked = shared;
  if (isLinked()) {
    history.replaceState(null, "", link);
  }
  return link;
}

function isLinked() {
  const then = Object.values(linked ?? {});
  return Object.values(session()).every((value, at) => value === then[at]);
}

async function openLink() {
  hideNotice("work");
  linked = undefined;
  try {
    if (location.hash) {
      open(await decode(location.hash.slice(1)));
      linked = session();
    }
  } catch (error) {
    showNotice("work", /** @type {Error} */ (error).message);
  }
}

/** The browser's Back has left a link, so the work that the link replaced returns. */
function leaveLink() {
  if (linked) {
    linked = undefined;
    undo();
  }
}

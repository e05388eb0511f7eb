/** @file Keeps the work, and the latest that Undo would bring back, across a reload of the tab. */
import { NO_WORK, SESSION_CELLS, open, replaced, session, work } from "../state.js";
import { watchAll } from "../support/cell.js";
import { recall, remember } from "../support/storage.js";
import { decode, encode } from "./link.js";

const PAUSE_MILLIS = 700;

export async function openDraft() {
  /** @param {string} key */
  const read = (key) => decode(recall("sessionStorage", key)).catch(() => undefined);
  const [draft, earlier] = await Promise.all([read("draft"), read("replaced")]);
  const unsaved = recall("sessionStorage", "unsaved");
  const latest = unsaved ? JSON.parse(unsaved) : draft;
  if (latest) {
    open(latest);
  }
  replaced.set(earlier ? [earlier] : []);
}

/**
 * A draft is compressed so that a large module fits. A page that is going cannot wait for that, and
 * stores its last changes as they are.
 */
export function keepDraft() {
  let changes = 0;
  let saved = 0;
  const save = async () => {
    const saving = changes;
    remember("sessionStorage", "draft", await encode(session()));
    saved = saving;
    if (saved === changes) {
      remember("sessionStorage", "unsaved", "");
    } else {
      setTimeout(save, PAUSE_MILLIS);
    }
  };
  watchAll(SESSION_CELLS, () => {
    if (work.value !== NO_WORK && changes++ === saved) {
      setTimeout(save, PAUSE_MILLIS);
    }
  });
  const flush = () =>
    saved === changes || remember("sessionStorage", "unsaved", JSON.stringify(session()));
  addEventListener("pagehide", flush);
  addEventListener("beforeunload", (event) => flush() || event.preventDefault());
  replaced.watch(async (all) => {
    const latest = all.at(-1);
    const fragment = latest ? await encode(latest) : "";
    if (all === replaced.value) {
      remember("sessionStorage", "replaced", fragment);
    }
  });
}

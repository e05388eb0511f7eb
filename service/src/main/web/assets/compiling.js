/** @file Compiles the work whenever it changes. Only the newest request counts. */
/** @import {PassRun} from "./api/types.js" */
/** @import {Work} from "./state.js" */
import { Failure, apiKey, compile } from "./api/client.js";
import { Compilation } from "./results/compilation.js";
import { hideNotice, showFailure } from "./shell/notice.js";
import {
  NO_WORK,
  WHOLE,
  compilation,
  diagnostics,
  hasFailed,
  language,
  stage,
  work,
} from "./state.js";
import { watchAll } from "./support/cell.js";
import { byId } from "./support/dom.js";
import { duration } from "./support/format.js";
import { Latest } from "./support/latest.js";

const PAUSE_MILLIS = 150;
/** A large module waits for a longer pause in typing. */
const CHARACTERS_PER_MILLI = 4000;

/** Only LLVM IR has a type between a line's first word and a symbol, even if the word is misspelt. */
const LLVM_LINE = /^(?:(?:define|declare|target) |(?!module|func)\w+ [^@\n]{0,500}\S @)/m;

const latest = new Latest();

export function compileAsWorkChanges() {
  watchAll([work, apiKey], () => {
    const pause = PAUSE_MILLIS + Math.min(work.value.ir.length / CHARACTERS_PER_MILLI, 1000);
    if (work.value !== NO_WORK) {
      showStatus("busy", "Compiling…");
      schedule(compilation.value || diagnostics.value.length ? pause : 0);
    }
  });
}

/** @param {number} millis */
function schedule(millis) {
  const signal = latest.restart();
  setTimeout(() => signal.aborted || run(work.value, signal), millis);
}

/**
 * @param {Work} posted
 * @param {AbortSignal} signal
 */
async function run(posted, signal) {
  const outcome = await compile(posted, { remarks: true, snapshots: true }, { signal }).catch(
    (/** @type {Failure} */ failure) => failure,
  );
  if (signal.aborted) {
    return;
  }
  hideNotice("service");
  if (outcome instanceof Failure) {
    fail(outcome, posted);
    return;
  }
  const { passes } = outcome.metrics;
  stage.set(follow(stage.value, compilation.value?.reply.metrics.passes ?? passes, passes));
  language.set(outcome.language);
  diagnostics.set(outcome.diagnostics);
  compilation.set(new Compilation(posted, outcome));
  showStatus("done", `Compiled in ${duration(outcome.metrics.totalMicros)}`);
}

/**
 * Finds the selected pass again after the pipeline has changed, or selects all if it has gone.
 * @param {number} selected a stage
 * @param {PassRun[]} before
 * @param {PassRun[]} after
 */
function follow(selected, before, after) {
  if (selected < 0) {
    return selected;
  }
  const name = before[selected]?.name;
  const keepsItsStart = before
    .slice(0, selected)
    .every((each, at) => each.name === after[at]?.name);
  const places = [
    keepsItsStart ? selected : WHOLE,
    selected + after.length - before.length,
    after.findIndex((each) => each.name === name),
  ];
  return places.find((at) => name && after[at]?.name === name) ?? WHOLE;
}

/**
 * @param {Failure} failure
 * @param {Work} posted
 */
function fail(failure, posted) {
  const { status, problem } = failure;
  const isUsersMistake = status === 400 || status === 422;
  showStatus("failed", "Not compiled");
  // A failure does not say which language it took the text for.
  language.set(posted.language ?? (LLVM_LINE.test(posted.ir) ? "llvm" : "mlir"));
  if (isUsersMistake && !problem.diagnostics?.length) {
    diagnostics.set([
      { severity: "error", code: "bad-request", message: problem.detail ?? failure.message },
    ]);
  } else {
    diagnostics.set(problem.diagnostics ?? []);
  }
  if (!isUsersMistake) {
    showFailure("service", failure, () => schedule(0));
  }
  if (failure.isPassing) {
    schedule(1000 * failure.retrySeconds);
  }
}

/**
 * @param {"busy" | "done" | "failed"} state
 * @param {string} text
 */
function showStatus(state, text) {
  document.body.dataset.state = state;
  if (state !== "busy") {
    hasFailed.set(state === "failed");
  }
  byId("status").textContent = text;
}

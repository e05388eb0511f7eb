/** @file The two sides of a comparison: two pipelines on one input, or two modules. */
/** @import {Second} from "../state.js" */
import { Failure, compile } from "../api/client.js";
import { INPUT, WHOLE } from "../state.js";
import { Compilation } from "./compilation.js";

/**
 * @param {Compilation} first
 * @param {Second} second
 * @param {AbortSignal} signal
 * @returns {Promise<{other: Compilation, texts: string[]}>} the texts are the two results
 */
export async function compileSecond(first, { kind, passes, ir }, signal) {
  if (kind === "module" && !ir.trim()) {
    throw new Error("Paste or open the second module under Compare.");
  }
  const work = kind === "module" ? { ...first.work, ir, passes: "" } : { ...first.work, passes };
  const reply = await compile(work, { snapshots: true }, { signal }).catch((error) => {
    if (error instanceof Failure && [400, 422].includes(error.status)) {
      const line = error.problem.diagnostics?.[0]?.line;
      throw new Error(`The second ${kind}${line ? `, line ${line}` : ""}: ${error.problem.detail}`);
    }
    throw error;
  });
  if (reply.language !== first.reply.language) {
    throw new Error("One module is LLVM IR and the other is MLIR, so they cannot be compared.");
  }
  const texts = [await first.after(kind === "module" ? INPUT : WHOLE), reply.ir];
  return { other: new Compilation(work, reply), texts };
}

/**
 * The first stage after which two pipelines have different IR. One that has ended keeps its result.
 * @param {Compilation[]} sides
 */
export async function firstDifference(sides) {
  const stages = Math.max(...sides.map(({ reply }) => reply.metrics.passes.length));
  for (let stage = 0; stage < stages; stage++) {
    const texts = await Promise.all(sides.map((side) => side.after(stage)));
    if (texts[0] !== texts[1]) {
      const names = sides.map(({ reply }) => reply.metrics.passes[stage]?.name ?? "nothing");
      return { stage, names, texts };
    }
  }
  return undefined;
}

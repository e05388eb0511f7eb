/** @import {Work} from "../state.js" */
import { remembered } from "../support/latest.js";
import { compile } from "./client.js";

/** @typedef {{name: string, line: number, hasLoops: boolean}} FunctionEntry */

/** Asks the analyses about one text, a function at a time, and keeps their answers. */
export class Inspector {
  #work;

  #ask = remembered(async (/** @type {string} */ question) => {
    const [passes, printFunction] = JSON.parse(question);
    const reply = await compile({ ...this.#work, passes }, { structured: true }, { printFunction });
    return reply.analyses;
  });

  /** @param {Work} work whose pipeline plays no part */
  constructor(work) {
    this.#work = work;
  }

  /** @returns {Promise<FunctionEntry[]>} those with a body */
  async functions() {
    const analyses = await this.#ask(JSON.stringify(["print<loops>"]));
    return analyses.map((each) => ({
      name: each.function,
      line: each.line ?? 0,
      hasLoops: each.data.loops.length > 0,
    }));
  }

  /**
   * @param {FunctionEntry} entry
   * @param {string} passes
   * @returns {Promise<any[]>} the data of each pass
   */
  async analyse(entry, passes) {
    const analyses = await this.#ask(JSON.stringify([passes, entry.name]));
    // Chunks and inner modules may each have a function of that name.
    return analyses.filter((each) => (each.line ?? 0) === entry.line).map((each) => each.data);
  }
}

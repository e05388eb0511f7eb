/** @import {Reply} from "../api/types.js" */
/** @import {Work} from "../state.js" */
import { compile } from "../api/client.js";
import { Inspector } from "../api/inspector.js";
import { isPrinting, upTo } from "../pipeline/syntax.js";
import { INPUT, WHOLE } from "../state.js";
import { remembered } from "../support/latest.js";

/** A reply with the work that it answers, and the IR at each stage. */
export class Compilation {
  /** A version is the IR after so many of the passes that changed it. */
  #text = remembered((/** @type {number} */ version) => this.#fetch(version));

  #inspector = remembered(
    async (/** @type {number} */ version) =>
      new Inspector({ ...this.work, ir: version === 0 ? this.work.ir : await this.#text(version) }),
  );

  #listing = remembered(async (/** @type {number} */ stage) => {
    const passes = upTo(this.work.passes, stage, true);
    return (await compile({ ...this.work, passes }, {})).output;
  });

  /**
   * @param {Work} work
   * @param {Reply} reply
   */
  constructor(work, reply) {
    this.work = work;
    this.reply = reply;
  }

  /** @param {number} stage */
  before(stage) {
    return this.#text(this.#versionAfter(stage < 0 ? INPUT : stage - 1));
  }

  /** @param {number} stage */
  after(stage) {
    return this.#text(this.#versionAfter(stage));
  }

  /**
   * What a printing pass printed, or at any other stage what all of them did.
   * @param {number} stage
   */
  async listing(stage) {
    const { passes } = this.reply.metrics;
    const isOneOfSeveral = isPrinting(passes[stage]) && passes.filter(isPrinting).length > 1;
    return isOneOfSeveral ? this.#listing(stage) : this.reply.output;
  }

  /** @param {number} stage */
  inspectorAfter(stage) {
    return this.#inspector(this.#versionAfter(stage));
  }

  /**
   * Whether no pass has changed the input by a stage. Its inspector then has the user's own names and lines.
   * @param {number} stage
   */
  isAsPosted(stage) {
    return this.#versionAfter(stage) === 0;
  }

  /** @param {number} stage */
  nameOf(stage) {
    return (
      { [INPUT]: "Input", [WHOLE]: "All passes" }[stage] ?? this.reply.metrics.passes[stage].name
    );
  }

  /** In the order of the timeline. */
  get stages() {
    return [INPUT, ...this.reply.metrics.passes.keys(), WHOLE];
  }

  /** @param {number} stage */
  #versionAfter(stage) {
    const passes = this.reply.metrics.passes.slice(0, stage === WHOLE ? undefined : stage + 1);
    return passes.filter(({ changed }) => changed).length;
  }

  /** @param {number} version */
  async #fetch(version) {
    if (version === this.#versionAfter(WHOLE)) {
      return this.reply.ir;
    } else if (version === 0) {
      // The input is taken as it prints, or the first diff would be full of comments and spacing.
      return (await compile({ ...this.work, passes: "", language: this.reply.language }, {})).ir;
    } else if (version > this.reply.snapshots.length) {
      throw new Error(
        "The IR at this stage is past the reply's limit on snapshots. Switch the later passes off to see it.",
      );
    }
    return this.reply.snapshots[version - 1].ir;
  }
}

/** @file Calls the service that the page came from. */
/** @import {Problem, Reply} from "./types.js" */
/** @import {Work} from "../state.js" */
import { Cell } from "../support/cell.js";
import { recall, remember } from "../support/storage.js";

/** It lasts as long as the tab, and goes into no link and no command. */
export const apiKey = new Cell(recall("sessionStorage", "key"));
apiKey.watch((key) => remember("sessionStorage", "key", key));

/** A request that failed. Its message is for the user. */
export class Failure extends Error {
  /**
   * @param {number} status 0 if no reply came
   * @param {Problem} problem
   * @param {number} retrySeconds when to try again
   */
  constructor(status, problem = {}, retrySeconds = 2) {
    super(explain(status, problem));
    this.status = status;
    this.problem = problem;
    this.retrySeconds = retrySeconds;
  }

  /** Whether the same request may well succeed later. */
  get isPassing() {
    return [0, 429, 502, 503].includes(this.status);
  }
}

/**
 * @param {number} status
 * @param {Problem} problem is empty if a proxy has answered
 */
function explain(status, { detail }) {
  const because = detail ? `: ${detail}.` : ".";
  /** @type {Record<number, string>} */
  const messages = {
    0: "The service cannot be reached.",
    400: `The request was refused${because}`,
    401: apiKey.value
      ? "The service does not accept this API key."
      : "This service needs an API key.",
    413: `The module is too large for the service${because}`,
    422: `The IR was refused${because}`,
    429: "You have sent more requests than the service allows for now.",
    500: `This is a fault of Stride, not of your IR${because}`,
    502: "The service cannot be reached.",
    503: "The service is busy.",
    504: `It took too long${because}`,
  };
  return messages[status] ?? `The service answered with status ${status}${because}`;
}

/**
 * @param {string} route
 * @param {object} [body] is posted as JSON
 * @param {AbortSignal} [signal]
 * @returns {Promise<any>}
 * @throws {Failure}
 */
export async function call(route, body, signal) {
  const headers = {
    "Content-Type": "application/json",
    ...(apiKey.value && { Authorization: `Bearer ${apiKey.value}` }),
  };
  const request = { method: body ? "POST" : "GET", headers, body: JSON.stringify(body), signal };
  const response = await fetch(route, request).catch(() => undefined);
  const reply = await response
    ?.text()
    .then((text) => JSON.parse(text, keepingDigits))
    .catch(() => undefined);
  if (response?.ok && reply) {
    return reply;
  }
  const wait = Number(response?.headers.get("Retry-After")) || undefined;
  throw new Failure(!response || response.ok ? 0 : response.status, reply, wait);
}

/**
 * A double would round an `i64`, and a counterexample may hang on its last bit.
 * @param {string} _
 * @param {unknown} value
 * @param {{source?: string}} [context]
 */
function keepingDigits(_, value, context) {
  const isInexact =
    (Number.isInteger(value) && !Number.isSafeInteger(value)) || Object.is(value, -0);
  return isInexact && context?.source ? /** @type {any} */ (JSON).rawJSON(context.source) : value;
}

/**
 * @param {Work} work
 * @param {Record<string, boolean>} options besides those of the work
 * @param {{signal?: AbortSignal, printFunction?: string}} [extras]
 * @returns {Promise<Reply>}
 */
export function compile(work, options, { signal, printFunction } = {}) {
  const { ir, name, passes, language, timeoutMs } = work;
  const chosen = Object.fromEntries(work.options.map((option) => [option, true]));
  const all = { ...chosen, ignoreOptnone: true, ...options };
  return call(
    "v1/compile",
    { ir, name, passes, language, timeoutMs, printFunction, options: all },
    signal,
  );
}

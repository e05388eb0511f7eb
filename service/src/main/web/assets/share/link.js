/**
 * @file The fragment of a link: a format version, a dot, and the rest as that version says. Links
 * are kept for ever, so a reader below is never changed or removed. A new format gets a new one.
 *
 * Version 1 is JSON, compressed with zlib, in Base64 for URLs. Version 2 adds the chosen function
 * and the second side of a comparison.
 */
/** @import {Session, Work} from "../state.js" */
import { MOST_BYTES } from "../shell/files.js";
import { NO_SECOND } from "../state.js";

/** @type {Map<string, (payload: string) => Promise<Session>>} */
const READERS = new Map([
  ["v1", async (payload) => fromVersion1(JSON.parse(await inflate(payload)))],
  ["v2", async (payload) => fromVersion2(JSON.parse(await inflate(payload)))],
]);

/** @param {Session} shared */
export async function encode(shared) {
  const plain = new Blob([JSON.stringify(shared)]).stream();
  const packed = await new Response(
    plain.pipeThrough(new CompressionStream("deflate")),
  ).arrayBuffer();
  const base64 = btoa(
    Array.from(new Uint8Array(packed), (byte) => String.fromCharCode(byte)).join(""),
  );
  return `v2.${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

/**
 * @param {string} fragment without its `#`
 * @throws {Error} with a message for the user
 */
export async function decode(fragment) {
  const [, version, payload] = /^(v\d+)\.(.*)$/s.exec(fragment) ?? [];
  const read = READERS.get(version);
  if (version && !read) {
    throw new Error("This link was made by a newer release of Stride than this one.");
  }
  const shared = await read?.(payload).catch(() => undefined);
  if (!shared) {
    throw new Error(
      "This link is damaged, cut short or holds more than 64 MiB, so it cannot be opened.",
    );
  }
  return shared;
}

/** @param {string} payload */
function inflate(payload) {
  const binary = atob(payload.replaceAll("-", "+").replaceAll("_", "/"));
  const packed = new Blob([Uint8Array.from(binary, (character) => character.charCodeAt(0))]);
  let room = MOST_BYTES;
  const limit = new TransformStream({
    transform(chunk, controller) {
      room -= chunk.length;
      return room < 0 ? controller.error() : controller.enqueue(chunk);
    },
  });
  return new Response(
    packed.stream().pipeThrough(new DecompressionStream("deflate")).pipeThrough(limit),
  ).text();
}

/**
 * Anyone can write a link.
 * @param {any} shared
 * @returns {Session}
 */
function fromVersion1({
  work: { ir, name, passes, off, options, language, timeoutMs },
  view,
  stage,
}) {
  /** @type {Work} */
  const work = { ir, name, passes, off, options, language, timeoutMs };
  const texts = [ir, name, passes, view, ...options, ...work.off.map((each) => each.pass)];
  const numbers = [stage, timeoutMs ?? 0, ...work.off.map((each) => each.at)];
  const isValid =
    Array.isArray(options) &&
    texts.every((text) => typeof text === "string") &&
    numbers.every(Number.isInteger) &&
    stage >= -2 &&
    [undefined, "llvm", "mlir"].includes(language);
  if (!isValid) {
    throw new TypeError("a field has the wrong type");
  }
  return { work, view, stage, chosenFunction: "", second: NO_SECOND };
}

/**
 * @param {any} shared
 * @returns {Session}
 */
function fromVersion2(shared) {
  const { chosenFunction } = shared;
  const { kind, passes, ir } = shared.second;
  const isValid =
    ["none", "pipeline", "module"].includes(kind) &&
    [chosenFunction, passes, ir].every((text) => typeof text === "string");
  if (!isValid) {
    throw new TypeError("a field has the wrong type");
  }
  return { ...fromVersion1(shared), chosenFunction, second: { kind, passes, ir } };
}

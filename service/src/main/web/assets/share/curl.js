/** @import {Work} from "../state.js" */

/** A terminal would act on these as they are pasted. */
const CONTROL = /[^\P{Cc}\n]/u;

/**
 * A command for a POSIX shell that posts the work and prints the result.
 * @param {Work} work
 * @param {string} base the address of the page
 * @param {boolean} needsKey whether it sends the key in `STRIDE_API_KEY`
 */
export function curlCommand(work, base, needsKey) {
  const key = needsKey ? ' -H "Authorization: Bearer $STRIDE_API_KEY"' : "";
  const url = `${new URL("v1/compile", base)}?${query(work)}`.replaceAll("'", "%27");
  const curl = `curl -sS --fail-with-body -H 'Accept: text/plain'${key} --data-binary @- '${url}'`;
  const ir = work.ir.replaceAll("\r\n", "\n");
  return CONTROL.test(ir)
    ? `base64 -d <<'IR_END' | ${curl}\n${base64(ir)}\nIR_END\n`
    : withDocument(curl, ir.endsWith("\n") ? ir : `${ir}\n`);
}

/** @param {Work} work */
function query({ passes, name, language, timeoutMs, options }) {
  const fields = Object.entries({ passes, name, language, timeoutMs })
    .filter(([, value]) => value)
    .map(([field, value]) => `${field}=${escaped(String(value))}`);
  return [...fields, ...["ignoreOptnone", ...options].map(escaped)].join("&");
}

/**
 * Leaves a pipeline readable.
 * @param {string} text
 */
function escaped(text) {
  return encodeURIComponent(text).replace(/%(2C|3C|3E)/g, decodeURIComponent);
}

/**
 * The end marker is quoted and is nowhere in the text, so the shell reads none of it.
 * @param {string} command
 * @param {string} text
 */
function withDocument(command, text) {
  let end = "IR_END";
  while (text.includes(end)) {
    end = `IR_END_${crypto.getRandomValues(new Uint32Array(1))[0]}`;
  }
  return `${command} <<'${end}'\n${text}${end}\n`;
}

/** @param {string} text */
function base64(text) {
  const bytes = Array.from(new TextEncoder().encode(text), (byte) => String.fromCharCode(byte));
  return btoa(bytes.join("")).replace(/.{76}(?=.)/g, "$&\n");
}

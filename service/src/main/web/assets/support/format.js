/** @file Numbers as people read them. */

/** @param {number} number */
export function grouped(number) {
  return number.toLocaleString("en");
}

/** @param {number} micros */
export function duration(micros) {
  if (micros < 1000) {
    return `${micros} µs`;
  }
  return micros < 999_500
    ? `${(micros / 1e3).toPrecision(3)} ms`
    : `${(micros / 1e6).toFixed(2)} s`;
}

/**
 * @param {number} count
 * @param {string} noun
 * @param {string} plural
 */
export function counted(count, noun, plural = `${noun}s`) {
  return `${grouped(count)} ${count === 1 ? noun : plural}`;
}

/**
 * @param {string} text
 * @param {number} most characters, with the ellipsis
 */
export function shortened(text, most) {
  const characters = [...text.slice(0, 2 * most + 2)];
  return characters.length <= most ? text : `${characters.slice(0, most - 1).join("")}…`;
}

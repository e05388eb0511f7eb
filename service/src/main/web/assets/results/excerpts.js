/** @file Cuts printed IR into its functions, so that a long module can be compared one at a time. */

/** @typedef {{text: string, linesBefore: number}} Excerpt */

const FUNCTION =
  /^(?:define |\s*"?(?:func|llvm|gpu)\.func\b).*?(?:@("[^"]*"|[-\w$.]+)|sym_name = ("[^"]*"))/;
const TAIL = /^(?:attributes #|![-\w$.]+ = (?:distinct )?!)/;

/**
 * The parts in which two texts differ.
 * @param {string} before
 * @param {string} after
 * @returns {{name: string, sides: Excerpt[]}[]}
 */
export function changedParts(before, after) {
  const sides = [before, after].map(cut);
  const names = new Set(sides.flatMap((side) => [...side.keys()]));
  return [...names]
    .map((name) => ({
      name,
      sides: sides.map((side) => side.get(name) ?? { text: "", linesBefore: 0 }),
    }))
    .filter(({ sides: [left, right] }) => left.text !== right.text);
}

/**
 * Each part runs up to the next, so every line is in one.
 * @param {string} text
 */
function cut(text) {
  const lines = text.split("\n");
  const tail = lines.findIndex((line) => TAIL.test(line));
  const starts = new Map([["the start of the module", 0]]);
  lines.forEach((line, index) => {
    const [, symbol, quoted] = FUNCTION.exec(line) ?? [];
    const name = index === tail ? "attributes and metadata" : (symbol ?? quoted)?.replace(/^/, "@");
    if (name && !starts.has(name)) {
      starts.set(name, index);
    }
  });
  const ends = [...starts.values()].slice(1);
  return new Map(
    [...starts].map(([name, start], index) => [
      name,
      { text: lines.slice(start, ends[index]).join("\n"), linesBefore: start },
    ]),
  );
}

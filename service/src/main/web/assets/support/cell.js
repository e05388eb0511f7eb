/**
 * A value that tells its watchers when it changes.
 * @template T
 */
export class Cell {
  #value;
  /** @type {((value: T) => void)[]} */
  #watchers = [];

  /** @param {T} value */
  constructor(value) {
    this.#value = value;
  }

  get value() {
    return this.#value;
  }

  /** @param {T} value */
  set(value) {
    if (value !== this.#value) {
      this.#value = value;
      this.#watchers.forEach((watcher) => watcher(this.#value));
    }
  }

  /** @param {(value: T) => void} watcher is called now, and after each change */
  watch(watcher) {
    this.#watchers.push(watcher);
    watcher(this.#value);
  }
}

/**
 * Calls a function once after any of some cells has changed, however many change together.
 * @param {{watch: (watcher: () => void) => void}[]} cells
 * @param {() => void} update
 */
export function watchAll(cells, update) {
  let isDue = false;
  const schedule = () => {
    if (!isDue) {
      isDue = true;
      queueMicrotask(() => {
        isDue = false;
        update();
      });
    }
  };
  cells.forEach((cell) => cell.watch(schedule));
}

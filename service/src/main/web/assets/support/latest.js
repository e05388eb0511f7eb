/** Work of which only the newest counts. */
export class Latest {
  #controller = new AbortController();

  /** Aborts what went before, and gives the signal for what starts now. */
  restart() {
    this.#controller.abort();
    this.#controller = new AbortController();
    return this.#controller.signal;
  }
}

/**
 * Asks once for each key. A failure is forgotten, so that the next call asks again.
 * @template K, V
 * @param {(key: K) => Promise<V>} ask
 * @returns {(key: K) => Promise<V>}
 */
export function remembered(ask) {
  /** @type {Map<K, Promise<V>>} */
  const answers = new Map();
  return (key) => {
    const answer = answers.get(key) ?? ask(key);
    answers.set(key, answer);
    answer.catch(() => answers.delete(key));
    return answer;
  };
}

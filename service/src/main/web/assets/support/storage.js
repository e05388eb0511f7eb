/** @file The browser's storage, which may be switched off or full. Nothing depends on it. */

/** @typedef {"localStorage" | "sessionStorage"} Area */

/**
 * @param {Area} area
 * @param {string} key
 */
export function recall(area, key) {
  try {
    return window[area].getItem(`stride.${key}`) ?? "";
  } catch {
    return "";
  }
}

/**
 * @param {Area} area
 * @param {string} key
 * @param {string} value
 * @returns {boolean} whether it is stored
 */
export function remember(area, key, value) {
  try {
    // If the new value does not fit, the old one must not come back.
    window[area].removeItem(`stride.${key}`);
    window[area].setItem(`stride.${key}`, value);
    return true;
  } catch {
    // The value then lasts as long as the page.
    return false;
  }
}

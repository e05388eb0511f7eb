/** @file The keyboard. */

/**
 * Lets the arrow keys, Home and End move among the buttons of a group that is one stop for Tab.
 * @param {HTMLElement} group
 * @param {boolean} presses whether a button is also pressed when it is reached
 */
export function roveWithArrows(group, presses) {
  group.addEventListener("keydown", (event) => {
    const buttons = [...group.querySelectorAll("button")];
    const at = buttons.findIndex((button) => button === document.activeElement);
    const [before, after] = [at - 1, at + 1];
    /** @type {Record<string, number>} */
    const places = {
      ArrowLeft: before,
      ArrowUp: before,
      ArrowRight: after,
      ArrowDown: after,
      Home: 0,
      End: buttons.length - 1,
    };
    const target = buttons[places[event.key]];
    if (target && !event.altKey) {
      event.preventDefault();
      target.focus();
      if (presses) {
        target.click();
      }
    }
  });
}

/**
 * Runs an action on a key with Ctrl or Cmd, before the editor sees it.
 * @param {string} key
 * @param {() => void} action
 */
export function onShortcut(key, action) {
  /** @param {KeyboardEvent} event */
  const listener = (event) => {
    if (event.key === key && (event.ctrlKey || event.metaKey) && !event.altKey) {
      event.preventDefault();
      event.stopPropagation();
      action();
    }
  };
  addEventListener("keydown", listener, { capture: true });
}

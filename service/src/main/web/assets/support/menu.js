import { Cell } from "./cell.js";
import { element } from "./dom.js";
import { shortened } from "./format.js";

/** A list to choose from, which keeps the choice for as long as it is on offer. */
export class Menu {
  select = element("select");
  #chosen;

  /**
   * @param {string} label
   * @param {() => void} changed
   * @param {Cell<string>} chosen holds the choice, which menus may share
   */
  constructor(label, changed, chosen = new Cell("")) {
    this.#chosen = chosen;
    this.select.ariaLabel = label;
    this.select.hidden = true;
    this.select.addEventListener("change", () => {
      chosen.set(this.select.value);
      changed();
    });
  }

  /**
   * @param {string[]} labels
   * @param {number} preferred what counts if the user has not chosen
   * @returns {number} the index of the choice
   */
  offer(labels, preferred = 0) {
    const at = this.select.selectedIndex;
    const chosen = labels[at] === this.#chosen.value ? at : labels.indexOf(this.#chosen.value);
    this.select.replaceChildren(
      ...labels.map((value) => element("option", { value }, shortened(value, 80))),
    );
    this.select.hidden = labels.length === 0;
    this.select.selectedIndex = chosen >= 0 ? chosen : Math.max(0, preferred);
    return this.select.selectedIndex;
  }
}

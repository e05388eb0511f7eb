/** @import {Box} from "./graph.js" */

/**
 * Lets the user select one box at a time, which highlights its edges and dims the others.
 * @param {Box[]} boxes
 * @param {SVGElement[]} drawnBoxes
 * @param {SVGElement[]} drawnEdges
 */
export function offerSelection(boxes, drawnBoxes, drawnEdges) {
  /** @type {Box | undefined} */
  let selected;
  /** @param {Box} box */
  const toggle = (box) => {
    selected = box === selected ? undefined : box;
    boxes.forEach((each, index) => {
      if (each.edges) {
        drawnBoxes[index].setAttribute("aria-pressed", String(each === selected));
      }
    });
    drawnEdges.forEach((edge, index) => {
      const isOwn = selected?.edges?.includes(index);
      edge.classList.toggle("highlighted", isOwn === true);
      edge.classList.toggle("dimmed", isOwn === false);
    });
  };
  boxes.forEach((box, index) => {
    if (box.edges) {
      makeButton(drawnBoxes[index], () => toggle(box));
    }
  });
}

/**
 * @param {SVGElement} target
 * @param {() => void} press
 */
function makeButton(target, press) {
  target.tabIndex = 0;
  target.setAttribute("role", "button");
  target.setAttribute("aria-pressed", "false");
  target.addEventListener("click", press);
  target.addEventListener("keydown", (event) => {
    if (event.key === "Enter" || event.key === " ") {
      event.preventDefault();
      press();
    }
  });
}

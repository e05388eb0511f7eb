/** @file Divides the width between the input and the result. */
import { byId } from "../support/dom.js";

export function mountSplitter() {
  const splitter = byId("splitter");
  let percent = 0;
  /** @param {number} wanted */
  const move = (wanted) => {
    percent = Math.min(75, Math.max(15, wanted));
    splitter.ariaValueNow = percent.toFixed();
    byId("panes").style.setProperty("--split", `${percent}%`);
  };
  move(38);
  splitter.addEventListener("pointerdown", (event) => {
    event.preventDefault();
    splitter.setPointerCapture(event.pointerId);
  });
  splitter.addEventListener("pointermove", (event) => {
    if (splitter.hasPointerCapture(event.pointerId)) {
      move((100 * event.clientX) / innerWidth);
    }
  });
  splitter.addEventListener("keydown", (event) => {
    move(percent + ({ ArrowLeft: -4, ArrowRight: 4 }[event.key] ?? 0));
  });
}

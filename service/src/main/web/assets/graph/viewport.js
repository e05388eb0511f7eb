import { element } from "../support/dom.js";

/** A picture starts no smaller than this, because its text could not be read. */
const LEGIBLE = 0.72;

/** Shows a picture that can be scrolled, dragged and zoomed. */
export class Viewport {
  #frame;
  /** @type {SVGSVGElement | undefined} */
  #picture;
  #scale = 1;

  buttons = element(
    "span",
    { class: "zoom" },
    element(
      "button",
      { "aria-label": "Zoom out", click: () => this.#zoomTo(this.#scale / 1.25) },
      "−",
    ),
    element("button", { click: () => this.#zoomTo(this.#fitting(true)) }, "Fit"),
    element(
      "button",
      { "aria-label": "Zoom in", click: () => this.#zoomTo(this.#scale * 1.25) },
      "+",
    ),
  );

  /** @param {HTMLElement} frame */
  constructor(frame) {
    this.#frame = frame;
    frame.classList.add("viewport");
    frame.tabIndex = 0;
    frame.addEventListener("wheel", (event) => {
      if (event.ctrlKey) {
        event.preventDefault();
        this.#zoomTo(this.#scale * 1.003 ** -event.deltaY);
      }
    });
    frame.addEventListener("pointermove", (event) => {
      if (event.pointerType === "mouse" && event.buttons === 1 && event.target !== frame) {
        frame.scrollBy(-event.movementX, -event.movementY);
      }
    });
  }

  /**
   * @param {SVGSVGElement} picture
   * @param {boolean} keepsPlace whether it is a new state of what was shown
   */
  show(picture, keepsPlace) {
    const { scrollLeft, scrollTop } = this.#frame;
    this.#picture = picture;
    this.#frame.replaceChildren(picture);
    if (keepsPlace) {
      this.#resize(this.#scale);
      this.#frame.scrollTo(scrollLeft, scrollTop);
    } else {
      const whole = this.#fitting(true);
      this.#resize(whole >= LEGIBLE ? whole : Math.max(LEGIBLE, Math.min(1, this.#fitting(false))));
      this.#frame.scrollTo(0, 0);
      // `scrollIntoView` would scroll the page too.
      const frame = this.#frame.getBoundingClientRect();
      const first = picture.querySelector(".node")?.getBoundingClientRect() ?? frame;
      this.#frame.scrollBy(
        first.left + first.width / 2 - frame.left - frame.width / 2,
        Math.max(0, first.bottom - frame.bottom),
      );
    }
  }

  /** @param {boolean} inHeightToo */
  #fitting(inHeightToo) {
    const { width = 1, height = 1 } = this.#picture?.viewBox.baseVal ?? {};
    const room = this.#frame.getBoundingClientRect();
    return Math.min(
      1.25,
      (room.width - 16) / width,
      inHeightToo ? (room.height - 4) / height : Infinity,
    );
  }

  /** @param {number} scale */
  #resize(scale) {
    this.#scale = scale;
    this.#picture?.setAttribute("width", String(this.#picture.viewBox.baseVal.width * scale));
  }

  /**
   * What is in the middle stays there.
   * @param {number} wanted
   */
  #zoomTo(wanted) {
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = this.#frame;
    const scale = Math.min(4, Math.max(0.02, wanted));
    const factor = scale / this.#scale;
    this.#resize(scale);
    this.#frame.scrollTo(
      (scrollLeft + clientWidth / 2) * factor - clientWidth / 2,
      (scrollTop + clientHeight / 2) * factor - clientHeight / 2,
    );
  }
}

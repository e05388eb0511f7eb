/** @file The pipeline as a row of passes, and as text. */
/** @import {Step} from "./syntax.js" */
import { catalog, edit, language, work } from "../state.js";
import { byId, element, focusKey, inputById, redraw } from "../support/dom.js";
import { checkbox } from "../support/fields.js";
import { showDetails } from "./details.js";
import { changeStep, moveStep, removeStep } from "./edits.js";
import { mountPicker } from "./picker.js";
import { stepsOf } from "./syntax.js";

const DRAGGED = "application/x-stride-step";
/** As many as the service takes. */
const MOST_STEPS = 1000;

export function mountPipeline() {
  const text = inputById("pipeline-text");
  text.addEventListener("input", () => edit({ passes: text.value }));
  let drawn = "";
  work.watch(({ passes, off }) => {
    const pipeline = JSON.stringify([passes, off]);
    if (pipeline !== drawn) {
      drawn = pipeline;
      draw();
    }
    if (text.value !== passes) {
      text.value = passes;
    }
  });
  catalog.watch(draw);
  language.watch(draw);
  mountPicker();
  ignoreClicksAfterRemoval();
}

/** The second half of a double click on × would hit whatever has moved into that place. */
function ignoreClicksAfterRemoval() {
  let hasRemoved = false;
  /** @param {MouseEvent} event */
  const guard = (event) => {
    if (hasRemoved && event.detail > 1) {
      event.preventDefault();
      event.stopPropagation();
    } else {
      hasRemoved = event.target instanceof Element && event.target.matches(".step .remove");
    }
  };
  addEventListener("click", guard, { capture: true });
}

function draw() {
  const steps = stepsOf(work.value);
  const isValid = steps !== undefined && steps.length <= MOST_STEPS;
  // While the text is half typed, the row keeps what it last meant.
  byId("steps").inert = !isValid;
  inputById("add-pass").disabled = !isValid;
  inputById("pipeline-text").ariaInvalid = String(!isValid);
  if (isValid) {
    redraw(byId("steps"), steps.map(chip));
  }
}

/**
 * @param {Step} step
 * @param {number} at
 */
function chip(step, at) {
  const pass = catalog.value.find(({ name }) => name === step.name);
  const isWrong = catalog.value.length > 0 && !pass?.languages.includes(language.value);
  const switchLabel = { "aria-label": `Run ${step.name}`, "data-key": `on-${at}` };
  return element(
    "li",
    { class: `step${step.isOn ? "" : " off"}${isWrong ? " wrong" : ""}`, ...dragging(at) },
    checkbox(step.isOn, (isOn) => changeStep(at, { isOn }), switchLabel),
    element(
      "button",
      {
        class: "name",
        title: pass?.description,
        "data-key": `name-${at}`,
        "aria-haspopup": "dialog",
        "aria-keyshortcuts": "Shift+ArrowLeft Shift+ArrowRight Delete",
        click: (event) => showDetails(at, event.currentTarget),
        keydown: (event) => onKey(event, at),
      },
      step.name,
      step.settings.length > 0 && element("small", {}, step.settings.join(" ")),
    ),
    element(
      "button",
      {
        class: "remove",
        tabindex: -1,
        "aria-label": `Remove ${step.name}`,
        click: () => removeStep(at),
      },
      "×",
    ),
  );
}

/**
 * @param {KeyboardEvent} event
 * @param {number} at
 */
function onKey(event, at) {
  const direction = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (event.key === "Delete") {
    removeStep(at);
    if (!byId("steps").contains(document.activeElement)) {
      byId("add-pass").focus();
    }
  } else if (direction && event.shiftKey) {
    event.preventDefault();
    focusKey(byId("steps"), `name-${moveStep(at, at + direction)}`);
  }
}

/** @param {number} at */
function dragging(at) {
  /** @type {(handle: (data: DataTransfer) => void) => (event: DragEvent) => void} */
  const accepting = (handle) => (event) => {
    if (event.dataTransfer?.types.includes(DRAGGED)) {
      event.preventDefault();
      handle(event.dataTransfer);
    }
  };
  return {
    draggable: "true",
    dragstart: (/** @type {DragEvent} */ event) => event.dataTransfer?.setData(DRAGGED, String(at)),
    dragover: accepting((data) => (data.dropEffect = "move")),
    drop: accepting((data) => moveStep(Number(data.getData(DRAGGED)), at)),
  };
}

/** @file The view that sets the work beside another pipeline or another module. */
/** @import {Second} from "../state.js" */
/** @import {Panel, Show} from "./views.js" */
import { readText } from "../shell/files.js";
import { second, view } from "../state.js";
import { element } from "../support/dom.js";
import { checkbox } from "../support/fields.js";
import { compileSecond, firstDifference } from "./second.js";
import { sideBySide } from "./side-by-side.js";

const KINDS = {
  none: "With nothing",
  pipeline: "With another pipeline",
  module: "With another module",
};
const PAUSE_MILLIS = 250;

/**
 * @param {Panel} panel
 * @returns {Show}
 */
export function compareView(panel) {
  const atParting = checkbox(false, panel.refresh);
  const parting = element("label", { hidden: true }, atParting, "Show that stage");
  const summary = element("span", { id: "parting", role: "status" });
  panel.tools.append(...controls(), element("div", { class: "row" }, summary, parting));
  const display = sideBySide(panel);
  let timer = 0;
  second.watch(() => {
    clearTimeout(timer);
    timer = setTimeout(() => view.value === "compare" && panel.refresh(), PAUSE_MILLIS);
  });
  return async (current, _, signal) => {
    const { kind } = second.value;
    summary.replaceChildren();
    parting.hidden = true;
    if (kind === "none") {
      throw new Error("Choose what to compare the work with. Check then compares the two.");
    }
    const { other, texts } = await compileSecond(current, second.value, signal);
    const found = kind === "pipeline" ? await firstDifference([current, other]) : undefined;
    signal.throwIfAborted();
    if (found) {
      const [left, right] = found.names;
      summary.textContent = `They part at stage ${found.stage + 1}, where the first runs ${left} and the second ${right}.`;
      parting.hidden = false;
    }
    const shown = found && atParting.checked ? found.texts : texts;
    display(shown, current.reply.language, `${kind} ${atParting.checked}`);
    if (shown[0] === shown[1]) {
      throw new Error(kind === "module" ? "The modules print alike." : "Both give the same IR.");
    }
  };
}

/** @param {Partial<Second>} changes */
function change(changes) {
  second.set({ ...second.value, ...changes });
}

function controls() {
  const kinds = element(
    "select",
    {
      id: "second-kind",
      "aria-label": "Compare",
      change: () => change({ kind: /** @type {Second["kind"]} */ (kinds.value) }),
    },
    ...Object.entries(KINDS).map(([value, label]) => element("option", { value }, label)),
  );
  const passes = element("input", {
    ...codeField("second-passes", "The second pipeline"),
    input: () => change({ passes: passes.value }),
  });
  const ir = element("textarea", {
    ...codeField("second-module", "The second module"),
    rows: 4,
    input: () => change({ ir: ir.value }),
  });
  const file = element("input", { id: "second-file", type: "file", hidden: true });
  file.addEventListener("change", async () => {
    change({ ir: (file.files?.[0] && (await readText(file.files[0]))) ?? second.value.ir });
    file.value = "";
  });
  const opener = element("button", { click: () => file.click() }, "Open");
  second.watch((current) => {
    kinds.value = current.kind;
    passes.value = current.passes;
    ir.value = current.ir;
    passes.hidden = current.kind !== "pipeline";
    ir.hidden = opener.hidden = current.kind !== "module";
  });
  return [kinds, passes, opener, file, ir];
}

/**
 * @param {string} id
 * @param {string} label
 */
function codeField(id, label) {
  return { id, class: "code", "aria-label": label, placeholder: label, spellcheck: "false" };
}

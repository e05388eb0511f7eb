/** @file Two texts of IR side by side, with their differences marked. */
/** @import {editor} from "monaco-editor" */
/** @import {Excerpt} from "./excerpts.js" */
/** @import {Panel} from "./views.js" */
import { placeIn } from "../editor/hover.js";
import { LONG_TEXT, ModelHolder } from "../editor/models.js";
import { READ_ONLY } from "../editor/monaco.js";
import { chosenFunction } from "../state.js";
import { element } from "../support/dom.js";
import { counted } from "../support/format.js";
import { Menu } from "../support/menu.js";
import { changedParts } from "./excerpts.js";

/** In pixels. In a narrower pane the two sides share one column. */
const ROOM_FOR_TWO = 520;
/** In characters. Aligning more takes seconds, so a longer module is compared a function at a time. */
const LONGEST_WHOLE = 50_000;

/** @type {editor.IStandaloneDiffEditorConstructionOptions} */
const OPTIONS = {
  ...READ_ONLY,
  useInlineViewWhenSpaceIsLimited: false,
  renderGutterMenu: false,
  renderMarginRevertIcon: false,
  glyphMargin: false,
  lineNumbersMinChars: 3,
  maxFileSize: 0,
  wrappingIndent: "deepIndent",
  originalAriaLabel: "Before",
  modifiedAriaLabel: "After",
};

/**
 * @param {Panel} panel
 * @returns {(texts: string[], language: string, subject: string) => void} goes to the first change
 *   when the subject is new
 */
export function sideBySide(panel) {
  const menu = new Menu("Changed part", panel.refresh, chosenFunction);
  const tally = element("span", { class: "muted", hidden: true });
  panel.tools.append(menu.select, tally);
  /** @type {DiffEditor | undefined} */
  let diff;
  let shown = "";
  return ([before, after], language, subject) => {
    const parts =
      Math.max(before.length, after.length) > LONGEST_WHOLE ? changedParts(before, after) : [];
    const chosen = parts[menu.offer(parts.map(({ name }) => name))];
    tally.textContent = `The module is long, so it is compared in parts: ${counted(parts.length, "part")} changed.`;
    tally.hidden = !chosen;
    if (before !== after) {
      const sides = chosen?.sides ?? [before, after].map((text) => ({ text, linesBefore: 0 }));
      const showing = JSON.stringify([subject, chosen?.name]);
      diff ??= new DiffEditor(panel);
      diff.show(sides, [before, after], language, showing === shown);
      shown = showing;
    }
  };
}

class DiffEditor {
  #body;
  #holders;
  #editor;

  /** @param {Panel} panel */
  constructor({ body, tools, monaco }) {
    this.#body = body;
    this.#holders = [new ModelHolder(monaco), new ModelHolder(monaco)];
    this.#editor = monaco.editor.createDiffEditor(body, OPTIONS);
    const warning = element(
      "span",
      { class: "doubtful", hidden: true },
      "These lines differ too much to be aligned in time.",
    );
    /** @type {(label: string, target: "previous" | "next") => HTMLElement} */
    const step = (label, target) =>
      element("button", { class: target, click: () => this.#editor.goToDiff(target) }, label);
    tools.append(step("↑ Previous change", "previous"), step("↓ Next change", "next"), warning);
    this.#editor.onDidUpdateDiff(() => {
      // When its time is up, Monaco gives one change of all lines, even of a first that is the same.
      const { original, modified } = this.#editor.getModel() ?? {};
      const [change] = this.#editor.getLineChanges() ?? [];
      const startsAlike = original?.getLineContent(1) === modified?.getLineContent(1);
      warning.hidden = !(
        startsAlike &&
        change?.originalStartLineNumber === 1 &&
        change.originalEndLineNumber > 1
      );
    });
  }

  /**
   * @param {Excerpt[]} sides
   * @param {string[]} modules that they are part of
   * @param {string} language
   * @param {boolean} keepsPlace whether they are a new state of what was shown
   */
  show(sides, modules, language, keepsPlace) {
    const editors = [this.#editor.getOriginalEditor(), this.#editor.getModifiedEditor()];
    const models = sides.map(({ text }, side) => this.#holders[side].modelOf(text, language));
    const scrollTop = editors[1].getScrollTop();
    const renderSideBySide = this.#body.clientWidth >= ROOM_FOR_TWO;
    // Wrapping is switched off before a long text comes, and on only once it has gone.
    this.#editor.updateOptions({ wordWrap: "off", renderSideBySide });
    this.#editor.setModel({ original: models[0], modified: models[1] });
    this.#editor.updateOptions({
      wordWrap: sides.some(({ text }) => text.length > LONG_TEXT) ? "off" : "on",
    });
    // Monaco leaves the left side unwrapped once it has been hidden.
    editors[0].updateOptions({ wordWrapOverride2: renderSideBySide ? "inherit" : "off" });
    sides.forEach(({ linesBefore }, side) => {
      editors[side].updateOptions({
        lineNumbers: (line) => String(line + linesBefore),
        lineNumbersMinChars: String(linesBefore + models[side].getLineCount()).length + 1,
      });
      placeIn(models[side], modules[side], linesBefore);
    });
    if (keepsPlace) {
      editors[1].setScrollTop(scrollTop);
    } else {
      this.#editor.revealFirstDiff();
    }
  }
}

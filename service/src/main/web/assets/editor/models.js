/** @import {editor} from "monaco-editor" */
/** @import {Monaco} from "./monaco.js" */

/** Past this, wrapping the lines takes longer than a user would wait. */
export const LONG_TEXT = 300_000;

/** Keeps a model for one editor. A new text gets a new one, which Monaco sizes its work by. */
export class ModelHolder {
  #monaco;
  #text = "";
  /** @type {editor.ITextModel | undefined} */
  #model;

  /** @param {Monaco} monaco */
  constructor(monaco) {
    this.#monaco = monaco;
  }

  /**
   * The caller must give it to the editor at once, because the old one is about to go.
   * @param {string} text
   * @param {string} language
   */
  modelOf(text, language) {
    const old = this.#model;
    if (old && text === this.#text && language === old.getLanguageId()) {
      return old;
    }
    queueMicrotask(() => old?.dispose());
    this.#text = text;
    this.#model = this.#monaco.editor.createModel(text, language);
    return this.#model;
  }
}

/** @file Loads Monaco, and teaches it our languages and colours. */
/** @import {editor} from "monaco-editor" */
import { isDark } from "../shell/theme.js";
import { GRAMMARS } from "./grammars.js";

/** @typedef {typeof import("monaco-editor")} Monaco */

const ROOT = new URL("../vendor/monaco-editor/min/vs", import.meta.url).href;

/** For each kind of token, its colour in the light and in the dark. */
const TOKEN_COLOURS = {
  keyword: ["8a36c9", "c9a0ff"],
  modifier: ["6b7280", "8f99ab"],
  type: ["0b7a75", "5fd0c5"],
  variable: ["1f4fc4", "8fb4ff"],
  symbol: ["a14d00", "ffb870"],
  label: ["b4235a", "ff8fb3"],
  number: ["17742f", "8bd98f"],
  string: ["8a6100", "e3c777"],
  comment: ["667085", "8590a3"],
};

/** @type {editor.IEditorOptions} */
export const EDITOR_OPTIONS = {
  automaticLayout: true,
  fontFamily: getComputedStyle(document.documentElement).getPropertyValue("--code"),
  fontSize: 12.5,
  lineNumbersMinChars: 4,
  padding: { top: 8, bottom: 8 },
  minimap: { enabled: false },
  stickyScroll: { enabled: false },
  scrollBeyondLastLine: false,
  scrollbar: {
    verticalScrollbarSize: 10,
    horizontalScrollbarSize: 10,
    alwaysConsumeMouseWheel: false,
  },
  guides: { indentation: false },
  fixedOverflowWidgets: true,
  folding: false,
  links: false,
  colorDecorators: false,
  quickSuggestions: false,
  unicodeHighlight: { ambiguousCharacters: false },
  unusualLineTerminators: "off",
};

export const READ_ONLY = { ...EDITOR_OPTIONS, readOnly: true, domReadOnly: true };

/** @returns {Promise<Monaco>} */
export async function loadMonaco() {
  // Left to itself Monaco starts its worker from a blob, which the page's policy forbids.
  window.MonacoEnvironment = { getWorker: () => new Worker(`${ROOT}/base/worker/workerMain.js`) };
  window.require.config({ paths: { vs: ROOT } });
  /** @type {Monaco} */
  const monaco = await new Promise((loaded, failed) =>
    window.require(["vs/editor/editor.main"], loaded, failed),
  );
  for (const [id, grammar] of Object.entries(GRAMMARS)) {
    monaco.languages.register({ id });
    monaco.languages.setMonarchTokensProvider(id, grammar);
    monaco.languages.setLanguageConfiguration(id, {
      comments: { lineComment: id === "mlir" ? "//" : ";" },
      wordPattern: /[%@^!#]?[\w$.]+/g,
    });
  }
  // Tab leaves an editor, which would otherwise trap the keyboard.
  const tabs = [monaco.KeyCode.Tab, monaco.KeyMod.Shift | monaco.KeyCode.Tab];
  monaco.editor.addKeybindingRules(tabs.map((keybinding) => ({ keybinding, command: null })));
  isDark.watch((dark) => {
    monaco.editor.defineTheme("stride", theme(dark));
    monaco.editor.setTheme("stride");
  });
  return monaco;
}

/**
 * @param {boolean} dark
 * @returns {editor.IStandaloneThemeData}
 */
function theme(dark) {
  return {
    base: dark ? "vs-dark" : "vs",
    inherit: true,
    rules: Object.entries(TOKEN_COLOURS).map(([token, colours]) => ({
      token,
      foreground: colours[Number(dark)],
    })),
    colors: {
      "editor.background": dark ? "#151821" : "#ffffff",
      "editorLineNumber.foreground": dark ? "#636d80" : "#98a0b0",
      "editorInfo.foreground": dark ? "#8fb4ff70" : "#3f5bd960",
      "diffEditor.insertedLineBackground": "#2ea04320",
      "diffEditor.insertedTextBackground": "#2ea04328",
      "diffEditor.removedLineBackground": "#f8514920",
      "diffEditor.removedTextBackground": "#f8514928",
      "diffEditor.diagonalFill": "#8590a320",
    },
  };
}

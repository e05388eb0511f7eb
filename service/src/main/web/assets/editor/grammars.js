/**
 * @file Highlighting. It goes by the shape of a word and not by lists of operations, so it also
 * suits those that nobody here has heard of.
 */
/** @import {languages} from "monaco-editor" */

/** @type {languages.IMonarchLanguageRule} */
const TYPE = [
  /(?:[su]?i\d+|(?:bf|f|tf)\d+\w*|index|ptr|void|half|bfloat|float|double|x86_fp80|fp128|ppc_fp128|label|token|metadata|none|memref|tensor|vector|complex)(?![\w.])/,
  "type",
];

/** @type {languages.IMonarchLanguageRule} */
const NUMBER = [
  /-?(?:0x[KLMHR]?[\dA-Fa-f]+|\d+(?:\.\d*)?(?:[eE][-+]?\d+)?)|(?:true|false|null|undef|poison|zeroinitializer)\b/,
  "number",
];

/** @type {languages.IMonarchLanguageRule[]} */
const NAMES = [
  [/%(?:[-\w$.]+|"[^"]*")(?:#\d+)?/, "variable"],
  [/[@](?:[-\w$.]+|"[^"]*")/, "symbol"],
];

/** @type {Record<string, languages.IMonarchLanguage>} */
export const GRAMMARS = {
  llvm: {
    tokenizer: {
      root: [
        [/;.*/, "comment"],
        [/^(?:[-\w$.]+|"[^"]*"):/, "label"],
        [/^(?:define|declare|attributes|target|source_filename)\b/, "keyword"],
        [/^\s+(?:(?:must|no)?tail )?[a-z_]+\b/, "keyword"],
        [
          /^(\s*)(%(?:[-\w$.]+|"[^"]*"))(\s*=\s*)((?:(?:must|no)?tail )?\w+)/,
          ["", "variable", "", "keyword"],
        ],
        ...NAMES,
        [/c?"[^"]*"?/, "string"],
        [/[!#][-\w$.]*/, "comment"],
        TYPE,
        NUMBER,
        [/[a-zA-Z_][\w.]*/, "modifier"],
      ],
    },
  },
  mlir: {
    tokenizer: {
      root: [
        [/\/\/.*/, "comment"],
        ...NAMES,
        [/\^[-\w$.]+/, "label"],
        [/![\w$.]+/, "type"],
        [/#[\w$.]+/, "symbol"],
        [/"\w+\.[\w.]+"(?=\()/, "keyword"],
        [/"(?:[^"\\]|\\.)*"?/, "string"],
        [/(?:(?:\d+|\?|\*)x)+/, "number"],
        TYPE,
        NUMBER,
        [/[a-zA-Z_]\w*\.[\w.]+|(?:module|return|call|else|do)\b/, "keyword"],
        [/[a-zA-Z_]\w*/, "modifier"],
      ],
    },
  },
  // What the printing passes write.
  listing: {
    tokenizer: {
      root: [
        [/^.* (?:for|in|of) [Ff]unction:? .*/, "symbol"],
        ...NAMES,
        [/(?:for|if|else|flow|anti|output|confused)\b/, "keyword"],
        NUMBER,
        [/[a-zA-Z_][\w.]*/, ""],
      ],
    },
  },
};

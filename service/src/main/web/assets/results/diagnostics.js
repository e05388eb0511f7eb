/** @file The list of errors, warnings and remarks. */
/** @import {Diagnostic} from "../api/types.js" */
import { diagnostics } from "../state.js";
import { byId, element, focusKey, inputById, redraw } from "../support/dom.js";
import { counted, grouped } from "../support/format.js";
import { roveWithArrows } from "../support/keys.js";

const SEVERITIES = ["error", "warning", "remark"];
const PAGE = 200;

/** @param {(diagnostic: Diagnostic) => void} jumpTo */
export function mountDiagnostics(jumpTo) {
  const list = byId("diagnostics");
  /** @param {number} most */
  const draw = (most) => {
    const matching = filtered(inputById("diagnostic-filter").value);
    const rows = matching.slice(0, most).map((each, index) => row(each, index, jumpTo));
    const showMore = () => {
      draw(most + PAGE);
      focusKey(list, String(most));
    };
    if (matching.length > most) {
      const label = `Show more of the other ${grouped(matching.length - most)}`;
      rows.push(
        element(
          "li",
          {},
          element("button", { class: "more", tabindex: -1, click: showMore }, label),
        ),
      );
    }
    const hidden = diagnostics.value.length - matching.length;
    if (hidden > 0 || rows.length === 0) {
      const text = hidden > 0 ? `The filter hides ${grouped(hidden)}.` : "None.";
      rows.push(element("li", { class: "muted" }, text));
    }
    redraw(list, rows);
  };
  roveWithArrows(list, false);
  byId("diagnostic-filter").addEventListener("input", () => draw(PAGE));
  diagnostics.watch((all) => {
    byId("diagnostic-counts").textContent = tally(all);
    draw(PAGE);
  });
}

/** @param {string} query */
function filtered(query) {
  const words = query.toLowerCase().split(/\s+/);
  return diagnostics.value
    .filter(({ severity, pass = "", code, message }) => {
      const text = `${severity} ${pass} ${code} ${message}`.toLowerCase();
      // A filter that was left over must not hide why nothing compiles.
      return severity === "error" || words.every((word) => text.includes(word));
    })
    .sort(
      (first, second) => SEVERITIES.indexOf(first.severity) - SEVERITIES.indexOf(second.severity),
    );
}

/** @param {Diagnostic[]} all */
function tally(all) {
  return SEVERITIES.flatMap((severity) => {
    const count = all.filter((each) => each.severity === severity).length;
    return count > 0 ? [counted(count, severity)] : [];
  }).join(", ");
}

/**
 * @param {Diagnostic} diagnostic
 * @param {number} index
 * @param {(diagnostic: Diagnostic) => void} jumpTo
 */
function row(diagnostic, index, jumpTo) {
  const { severity, line, column, message, pass, code, source } = diagnostic;
  const origin = source && [source.file, source.line].filter(Boolean).join(":");
  const button = element(
    "button",
    {
      class: severity,
      "data-key": index,
      tabindex: index === 0 ? 0 : -1,
      click: () => line && jumpTo(diagnostic),
    },
    element("i", { role: "img", "aria-label": severity }),
    element("code", {}, line ? `${line}:${column}` : ""),
    element(
      "span",
      {},
      `${message} `,
      element("small", {}, [pass, code, origin].filter(Boolean).join(" · ")),
    ),
  );
  return element("li", {}, button);
}

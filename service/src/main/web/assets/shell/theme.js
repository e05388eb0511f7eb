/** @file Light or dark: as the system says, until the user chooses. */
import { Cell } from "../support/cell.js";
import { byId } from "../support/dom.js";
import { recall, remember } from "../support/storage.js";

const system = matchMedia("(prefers-color-scheme: dark)");

function prefersDark() {
  const chosen = recall("localStorage", "theme");
  return chosen ? chosen === "dark" : system.matches;
}

export const isDark = new Cell(prefersDark());
system.addEventListener("change", () => isDark.set(prefersDark()));

export function mountTheme() {
  isDark.watch((dark) => {
    document.documentElement.style.colorScheme = dark ? "dark" : "light";
    byId("theme").textContent = dark ? "Light" : "Dark";
  });
  byId("theme").addEventListener("click", () => {
    isDark.set(!isDark.value);
    remember("localStorage", "theme", isDark.value ? "dark" : "light");
  });
}

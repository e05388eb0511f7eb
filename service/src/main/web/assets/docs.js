/** @file The page that browses the contract. */
import { prefill } from "./api/prefill.js";
import { isDark } from "./shell/theme.js";

isDark.watch((dark) => document.documentElement.classList.toggle("dark-mode", dark));
window.SwaggerUIBundle({
  url: "openapi.yaml",
  dom_id: "#contract",
  validatorUrl: null,
  plugins: [prefill],
});

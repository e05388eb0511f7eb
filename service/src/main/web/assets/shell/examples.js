/** @file The examples, and the list of passes that is fetched with them. */
/** @import {Example} from "../api/types.js" */
import { call } from "../api/client.js";
import { NO_WORK, catalog, example, examples, isIntactExample, open, work } from "../state.js";
import { watchAll } from "../support/cell.js";
import { byId, element, inputById } from "../support/dom.js";
import { hideNotice, reload, showNotice } from "./notice.js";

/** Opens the first example if there is no work yet. */
export async function loadCatalog() {
  try {
    const [passes, all] = await Promise.all([call("v1/passes"), call("v1/examples")]);
    catalog.set(passes);
    examples.set(all);
  } catch (failure) {
    const cause = /** @type {Error} */ (failure).message;
    showNotice("page", `The passes and examples could not be loaded. ${cause}`, reload);
    return;
  }
  if (work.value === NO_WORK) {
    openExample(examples.value[0]);
  }
}

/** @param {Example} chosen */
function openExample(chosen) {
  const { ir, name, passes, view } = chosen;
  open({ work: { ...NO_WORK, ir, name, passes }, view }, chosen);
}

export function mountExamples() {
  const select = inputById("examples");
  select.addEventListener("change", () => {
    hideNotice("work");
    openExample(examples.value[Number(select.value)]);
  });
  examples.watch((all) =>
    select.replaceChildren(
      element("option", { value: -1, hidden: true }, "Examples"),
      ...all.map(({ title }, value) => element("option", { value }, title)),
    ),
  );
  watchAll([example, examples, work], () => {
    // Once it has been changed, choosing it again brings it back.
    const isIntact = isIntactExample();
    select.value = String(examples.value.findIndex((each) => isIntact && each === example.value));
    byId("note").textContent = example.value?.description ?? "";
    byId("note").hidden = !example.value;
  });
}

/** @file Starts the playground. Its parts meet only in `state.js`. */
import { compileAsWorkChanges } from "./compiling.js";
import { provideHovers } from "./editor/hover.js";
import { mountInput } from "./editor/input.js";
import { loadMonaco } from "./editor/monaco.js";
import { mountPipeline } from "./pipeline/builder.js";
import { mountDiagnostics } from "./results/diagnostics.js";
import { mountTimeline } from "./results/timeline.js";
import { mountViews } from "./results/views.js";
import { mountSharing } from "./share/actions.js";
import { restoreWork } from "./share/restore.js";
import { loadCatalog, mountExamples } from "./shell/examples.js";
import { mountFiles } from "./shell/files.js";
import { reload, showNotice } from "./shell/notice.js";
import { mountSettings } from "./shell/settings.js";
import { mountSplitter } from "./shell/splitter.js";
import { mountTheme } from "./shell/theme.js";
import { mountUndo } from "./shell/undo.js";

mountTheme();
mountSettings();
mountSplitter();
mountFiles();
mountExamples();
mountUndo();
mountPipeline();
mountTimeline();
mountSharing();
compileAsWorkChanges();

// The first compilation does not wait for the editor, which is most of what the page loads.
const editorLoaded = loadMonaco();
restoreWork().then(loadCatalog);
editorLoaded.then(
  (monaco) => {
    provideHovers(monaco);
    mountDiagnostics(mountInput(monaco));
    mountViews(monaco);
  },
  () => showNotice("page", "The editor could not be loaded from the service.", reload),
);

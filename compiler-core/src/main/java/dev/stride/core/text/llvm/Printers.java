package dev.stride.core.text.llvm;

import dev.stride.core.dialect.llvm.type.DataLayout;
import dev.stride.core.support.Budget;
import dev.stride.core.support.TextBuffer;

/** The printers that the parts of one module share, all writing to {@code out}. */
record Printers(
    TextBuffer out,
    Budget budget,
    DataLayout layout,
    SlotTracker numbering,
    MetadataPrinter metadata,
    AttributePrinter attributes) {}

package dev.stride.core.text.llvm;

import dev.stride.core.dialect.llvm.type.DataLayout;
import dev.stride.core.support.Budget;
import dev.stride.core.support.TextBuffer;

/** The state that the printers of one module share. They all write to {@code out}. */
record Printers(
    TextBuffer out,
    Budget budget,
    DataLayout layout,
    SlotTracker slots,
    MetadataPrinter metadata,
    AttributePrinter attributes) {}

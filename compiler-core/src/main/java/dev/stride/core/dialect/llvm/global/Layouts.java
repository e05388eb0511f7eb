package dev.stride.core.dialect.llvm.global;

import dev.stride.core.dialect.declare.Symbols;
import dev.stride.core.dialect.llvm.type.DataLayout;
import dev.stride.core.ir.Operation;
import dev.stride.core.support.Budget;
import dev.stride.core.support.ErrorCode;
import dev.stride.core.support.InvalidInputException;
import java.util.Objects;

/** Finds the data layout of a module in either language. */
public final class Layouts {
  private Layouts() {}

  /**
   * Of the module that is, or holds, an operation. MLIR is laid out as on x86-64, unless it says
   * otherwise.
   */
  public static DataLayout of(Operation op, Budget budget) {
    Operation root = op;
    while (root.isAttached()) {
      root = root.parent();
    }
    if (root.properties() instanceof ModuleContents contents) {
      return contents.target().layout();
    }
    String triple = Objects.toString(Symbols.stringOf(root, "llvm.target_triple"), "");
    try {
      return DataLayout.of(
          Objects.toString(Symbols.stringOf(root, "llvm.data_layout"), ""),
          triple.isEmpty() ? "x86_64" : triple,
          budget);
    } catch (IllegalArgumentException malformed) {
      throw new InvalidInputException(
          ErrorCode.INVALID_ATTRIBUTE, root.position(), String.valueOf(malformed.getMessage()));
    }
  }
}

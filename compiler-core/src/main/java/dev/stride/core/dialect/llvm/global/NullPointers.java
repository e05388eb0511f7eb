package dev.stride.core.dialect.llvm.global;

import dev.stride.core.dialect.builtin.attribute.ArrayAttribute;
import dev.stride.core.dialect.builtin.attribute.StringAttribute;
import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.declare.Slot;
import dev.stride.core.dialect.llvm.attribute.AttributeKind;
import dev.stride.core.ir.Attribute;
import dev.stride.core.ir.Operation;
import org.jspecify.annotations.Nullable;

/** Whether address 0 is memory like any other. */
public final class NullPointers {
  private static final String WORD = "null_pointer_is_valid";

  private NullPointers() {}

  /** For a function of either language. MLIR has the mark by itself or in {@code passthrough}. */
  public static boolean areValidIn(Operation function) {
    if (function.properties() instanceof FunctionHeader header) {
      return header.signature().function().has(AttributeKind.NULL_POINTER_IS_VALID);
    }
    Slot slot = ((DeclaredOp) function.kind()).layout().findSlot("passthrough");
    return (slot != null && mentions(slot.get(function)))
        || function.attributes().stream()
            .anyMatch(
                entry ->
                    entry.name().is(WORD)
                        || entry.name().is("llvm." + WORD)
                        || mentions(entry.value()));
  }

  private static boolean mentions(@Nullable Attribute attribute) {
    return attribute instanceof ArrayAttribute array
        ? array.elements().stream().anyMatch(NullPointers::mentions)
        : attribute instanceof StringAttribute word && word.value().equals(WORD);
  }
}

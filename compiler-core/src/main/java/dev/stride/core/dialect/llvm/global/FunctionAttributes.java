package dev.stride.core.dialect.llvm.global;

import dev.stride.core.dialect.builtin.attribute.ArrayAttribute;
import dev.stride.core.dialect.builtin.attribute.StringAttribute;
import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.declare.InherentAttribute;
import dev.stride.core.dialect.llvm.attribute.AttributeKind;
import dev.stride.core.ir.Attribute;
import dev.stride.core.ir.FunctionLike;
import dev.stride.core.ir.Operation;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Asks for LLVM's attributes of a function of either language. */
public final class FunctionAttributes {
  private FunctionAttributes() {}

  /** Whether address 0 is memory like any other. */
  public static boolean isNullValid(Operation function) {
    return has(function, AttributeKind.NULL_POINTER_IS_VALID);
  }

  /** Whether an operation is in a coroutine that has not been split yet. */
  public static boolean isInCoroutine(Operation op) {
    Operation around = op;
    while (!(around.kind() instanceof FunctionLike) && around.isAttached()) {
      around = around.parent();
    }
    return around.kind() instanceof FunctionLike && has(around, AttributeKind.PRESPLITCOROUTINE);
  }

  /** MLIR has the attribute by itself or in {@code passthrough}. */
  private static boolean has(Operation function, AttributeKind kind) {
    if (function.properties() instanceof FunctionHeader header) {
      return header.signature().function().has(kind);
    }
    String word = kind.name().toLowerCase(Locale.ROOT);
    InherentAttribute slot = ((DeclaredOp) function.kind()).layout().findSlot("passthrough");
    return (slot != null && mentions(slot.get(function), word))
        || function.attributes().stream()
            .anyMatch(
                entry ->
                    entry.name().is(word)
                        || entry.name().is("llvm." + word)
                        || mentions(entry.value(), word));
  }

  private static boolean mentions(@Nullable Attribute attribute, String word) {
    return attribute instanceof ArrayAttribute array
        ? array.elements().stream().anyMatch(element -> mentions(element, word))
        : attribute instanceof StringAttribute text && text.value().equals(word);
  }
}

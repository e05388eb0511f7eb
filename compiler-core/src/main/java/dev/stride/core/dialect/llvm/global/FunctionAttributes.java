package dev.stride.core.dialect.llvm.global;

import dev.stride.core.dialect.builtin.attribute.ArrayAttribute;
import dev.stride.core.dialect.builtin.attribute.StringAttribute;
import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.declare.InherentAttribute;
import dev.stride.core.dialect.llvm.attribute.AttributeKind;
import dev.stride.core.ir.Attribute;
import dev.stride.core.ir.FunctionLike;
import dev.stride.core.ir.NamedAttribute;
import dev.stride.core.ir.Operation;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Queries the LLVM attributes of a function in either language. */
public final class FunctionAttributes {
  private FunctionAttributes() {}

  /** Returns true if the function may access address 0, as {@code null_pointer_is_valid} says. */
  public static boolean isNullValid(Operation function) {
    return has(function, AttributeKind.NULL_POINTER_IS_VALID);
  }

  /** Returns true if the operation is in a coroutine that has not been split yet. */
  public static boolean isInCoroutine(Operation op) {
    Operation parent = op;
    while (!(parent.kind() instanceof FunctionLike) && parent.isAttached()) {
      parent = parent.parentOp();
    }
    return parent.kind() instanceof FunctionLike && has(parent, AttributeKind.PRESPLITCOROUTINE);
  }

  /** Tests for an attribute, which in MLIR may stand alone or be listed in {@code passthrough}. */
  private static boolean has(Operation function, AttributeKind kind) {
    if (function.properties() instanceof FunctionHeader header) {
      return header.has(kind);
    }
    String word = kind.name().toLowerCase(Locale.ROOT);
    InherentAttribute slot = ((DeclaredOp) function.kind()).schema().findSlot("passthrough");
    return (slot != null && lists(slot.get(function), word))
        || function.discardableAttrs().stream().anyMatch(entry -> states(entry, word));
  }

  private static boolean states(NamedAttribute entry, String word) {
    return entry.name().is(word) || entry.name().is("llvm." + word) || lists(entry.value(), word);
  }

  private static boolean lists(@Nullable Attribute attribute, String word) {
    return attribute instanceof ArrayAttribute array
        ? array.elements().stream().anyMatch(element -> lists(element, word))
        : attribute instanceof StringAttribute text && text.value().equals(word);
  }
}

package dev.stride.core.dialect.llvm.type;

import dev.stride.core.dialect.llvm.ErrorHints;
import dev.stride.core.ir.Type;
import dev.stride.core.support.ErrorCode;
import dev.stride.core.support.InvalidInputException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * Visits named structs in post-order. Template code can nest them thousands deep through their
 * names, far beyond the reader's nesting limit, so this uses an explicit stack.
 */
final class StructOrder {
  private record Frame(NamedStruct struct, Iterator<NamedStruct> inner) {}

  private StructOrder() {}

  /** Calls {@code finish} on each struct that is not done, which must make {@code isDone} true. */
  static void postOrder(
      NamedStruct root, Predicate<NamedStruct> isDone, Consumer<NamedStruct> finish) {
    Set<NamedStruct> entered = new HashSet<>();
    Deque<Frame> stack = new ArrayDeque<>();
    stack.push(enter(root, entered));
    while (!stack.isEmpty()) {
      Frame top = stack.element();
      if (!top.inner().hasNext()) {
        finish.accept(stack.pop().struct());
        continue;
      }
      NamedStruct inner = top.inner().next();
      if (!isDone.test(inner)) {
        stack.push(enter(inner, entered));
      }
    }
  }

  private static Frame enter(NamedStruct struct, Set<NamedStruct> entered) {
    if (!struct.isDefined()) {
      throw new InvalidInputException(
          ErrorCode.UNDEFINED_NAME,
          struct.position(),
          "type '%s' must be defined before this use%s".formatted(struct, ErrorHints.MODULE_SCOPE));
    }
    if (!entered.add(struct)) {
      throw new InvalidInputException(
          ErrorCode.TYPE_MISMATCH, struct.position(), "type '" + struct + "' contains itself");
    }
    List<NamedStruct> inner = new ArrayList<>();
    struct.members().forEach(member -> collect(member, inner));
    return new Frame(struct, inner.iterator());
  }

  private static void collect(Type type, List<NamedStruct> found) {
    if (type instanceof NamedStruct struct) {
      found.add(struct);
    } else if (type instanceof ArrayType array) {
      collect(array.element(), found);
    } else if (type instanceof LiteralStruct literal) {
      literal.members().forEach(member -> collect(member, found));
    }
  }
}

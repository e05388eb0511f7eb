package dev.stride.core.dialect.declare;

import dev.stride.core.dialect.builtin.attribute.DenseArray;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import java.util.ArrayList;
import java.util.List;

/** Gets and sets the operands that a declared terminator passes to its successors. */
public final class SuccessorOperands {
  private SuccessorOperands() {}

  /** Returns the operand group of the variadic successors, which is always the last. */
  static ValueGroup variadicGroup(DeclaredOp kind) {
    ValueGroup[] ports = kind.schema().operands;
    return ports[ports.length - 1];
  }

  /** Returns for each successor the values of its block arguments. */
  static List<List<Value>> forwarded(Operation op) {
    DeclaredOp kind = (DeclaredOp) op.kind();
    List<List<Value>> all = new ArrayList<>(op.numSuccessors());
    for (String group : kind.declaration().successors) {
      all.add(kind.schema().group(group).values(op));
    }
    String sizes = kind.declaration().successorSizes;
    if (sizes != null) {
      int start = variadicGroup(kind).start(op);
      for (long size : Ops.numbers(op, sizes)) {
        all.add(op.operands(start, start + (int) size));
        start += (int) size;
      }
    }
    return all;
  }

  /** Returns the operands that go to no successor, such as a condition. */
  public static List<Value> ownOperands(Operation op) {
    if (!(op.kind() instanceof DeclaredOp kind)) {
      return op.operands();
    }
    List<Value> own = new ArrayList<>();
    for (ValueGroup group : kind.schema().operands) {
      boolean isFurther = kind.declaration().successorSizes != null && group == variadicGroup(kind);
      if (!isFurther && !kind.declaration().successors.contains(group.name)) {
        own.addAll(group.values(op));
      }
    }
    return own;
  }

  public static void setForwarded(Operation op, List<List<Value>> forwarded) {
    DeclaredOp kind = (DeclaredOp) op.kind();
    List<String> named = kind.declaration().successors;
    for (int index = 0; index < named.size(); index++) {
      Ops.setOperands(op, named.get(index), forwarded.get(index));
    }
    String sizes = kind.declaration().successorSizes;
    if (sizes != null) {
      List<List<Value>> further = forwarded.subList(named.size(), forwarded.size());
      Ops.setOperands(
          op, variadicGroup(kind).name, further.stream().flatMap(List::stream).toList());
      Ops.set(op, sizes, sizesOf(further));
    }
  }

  /** Returns the segment sizes attribute that holds the length of each list. */
  public static DenseArray sizesOf(List<? extends List<?>> lists) {
    int[] sizes = new int[lists.size()];
    for (int index = 0; index < sizes.length; index++) {
      sizes[index] = lists.get(index).size();
    }
    return DenseArray.of(sizes);
  }
}

package dev.stride.core.dialect.declare;

import dev.stride.core.dialect.builtin.attribute.DenseArray;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import java.util.ArrayList;
import java.util.List;

/** The operands that a declared terminator passes to its successors. */
public final class SuccessorOperands {
  private SuccessorOperands() {}

  /** The group for the successors that have no name: always the last. */
  static ValueGroup furtherPort(DeclaredOp kind) {
    ValueGroup[] ports = kind.layout().operands;
    return ports[ports.length - 1];
  }

  /** For each successor, what it is passed. */
  static List<List<Value>> forwarded(Operation op) {
    DeclaredOp kind = (DeclaredOp) op.kind();
    List<List<Value>> all = new ArrayList<>(op.successorCount());
    for (String group : kind.declaration().successors) {
      all.add(kind.layout().port(group).values(op));
    }
    String sizes = kind.declaration().furtherSuccessorSizes;
    if (sizes != null) {
      int start = furtherPort(kind).start(op);
      for (long size : Ops.numbers(op, sizes)) {
        all.add(op.operands(start, start + (int) size));
        start += (int) size;
      }
    }
    return all;
  }

  /** The operands that are not passed on, such as a condition. */
  public static List<Value> ownOperands(Operation op) {
    if (!(op.kind() instanceof DeclaredOp kind)) {
      return op.operands();
    }
    List<Value> own = new ArrayList<>();
    for (ValueGroup port : kind.layout().operands) {
      boolean isFurther =
          kind.declaration().furtherSuccessorSizes != null && port == furtherPort(kind);
      if (!isFurther && !kind.declaration().successors.contains(port.name)) {
        own.addAll(port.values(op));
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
    String sizes = kind.declaration().furtherSuccessorSizes;
    if (sizes != null) {
      List<List<Value>> further = forwarded.subList(named.size(), forwarded.size());
      Ops.setOperands(op, furtherPort(kind).name, further.stream().flatMap(List::stream).toList());
      Ops.set(op, sizes, sizesOf(further));
    }
  }

  /** The slot that says how long each list is. */
  public static DenseArray sizesOf(List<? extends List<?>> lists) {
    int[] sizes = new int[lists.size()];
    for (int index = 0; index < sizes.length; index++) {
      sizes[index] = lists.get(index).size();
    }
    return DenseArray.of(sizes);
  }
}

package dev.stride.core.transform.scalar;

import static java.util.Objects.requireNonNull;

import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import dev.stride.core.rewrite.Rewriter;
import dev.stride.core.support.DenseMap;
import java.util.ArrayList;
import java.util.List;

/** A batch of result replacements. Chains are resolved first, so each use moves only once. */
final class Replacements {
  private final DenseMap<Value> byId = new DenseMap<>();
  private final List<Operation> replaced = new ArrayList<>();

  /** Schedules a replacement. The replacements must not form a cycle. */
  void add(Operation op, Value replacement) {
    byId.put(op.result().id(), replacement);
    replaced.add(op);
  }

  /** Replaces and erases each operation. */
  void apply(Rewriter rewriter) {
    for (Operation op : replaced) {
      rewriter.replaceOp(op, finalValue(op.result()));
    }
    replaced.clear();
    byId.clear();
  }

  private Value finalValue(Value start) {
    Value last = start;
    for (Value next = byId.get(last.id()); next != null; next = byId.get(last.id())) {
      last = next;
    }
    for (Value link = start; link != last; ) {
      Value next = requireNonNull(byId.get(link.id()));
      if (next != last) {
        byId.put(link.id(), last);
      }
      link = next;
    }
    return last;
  }
}

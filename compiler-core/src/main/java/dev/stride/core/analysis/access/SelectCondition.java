package dev.stride.core.analysis.access;

import dev.stride.core.ir.Value;
import dev.stride.core.ir.affine.IntegerSet;
import java.util.List;

/** What decides between two addresses. Equal guards decide alike. */
public sealed interface SelectCondition {
  /** An {@code i1}. */
  record Truth(Value condition) implements SelectCondition {}

  /** The condition of an {@code affine.if}. */
  record Constraints(IntegerSet set, List<Value> operands) implements SelectCondition {}
}

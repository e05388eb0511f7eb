package dev.stride.core.analysis.access;

import dev.stride.core.ir.Value;
import dev.stride.core.ir.affine.IntegerSet;
import java.util.List;

/** The guard that selects one of two addresses. Equal guards have equal outcomes. */
public sealed interface SelectCondition {
  /** An {@code i1} value. */
  record Bool(Value condition) implements SelectCondition {}

  /** The condition of an {@code affine.if}. */
  record AffineSet(IntegerSet set, List<Value> operands) implements SelectCondition {}
}

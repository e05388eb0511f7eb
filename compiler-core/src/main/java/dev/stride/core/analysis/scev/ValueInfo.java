package dev.stride.core.analysis.scev;

import dev.stride.core.analysis.algebra.SCEV;
import dev.stride.core.analysis.loop.Merge;
import dev.stride.core.analysis.loop.NestedLoop;
import dev.stride.core.ir.Value;
import org.jspecify.annotations.Nullable;

/** What is known so far of one integer or pointer. */
final class ValueInfo {
  final Value value;
  final int width;
  final int position;
  final @Nullable NestedLoop loop;

  /** Null while it has not been worked out. */
  @Nullable SCEV expression;

  @Nullable SCEV unknown;

  /**
   * If the expression is an affine recurrence: wrap flags that hold for as long as this value has
   * not been poison in any iteration. They say nothing of other values with the same expression.
   */
  int promise;

  /** The carried value that this one is a copy of, which is poison for good once it has wrapped. */
  Merge.@Nullable Carried origin;

  /** Whether it is a choice between pointers that has a closed form. */
  boolean isChoice;

  /** Why a choice between pointers has no closed form. */
  @Nullable CouldNotCompute obstacle;

  ValueInfo(Value value, int width, int position, @Nullable NestedLoop loop) {
    this.value = value;
    this.width = width;
    this.position = position;
    this.loop = loop;
  }

  void forget() {
    expression = null;
    promise = 0;
    origin = null;
    isChoice = false;
    obstacle = null;
  }
}

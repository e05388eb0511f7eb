package dev.stride.core.analysis.scev;

import dev.stride.core.analysis.algebra.SCEV;
import dev.stride.core.analysis.loop.Merge;
import dev.stride.core.analysis.loop.NestedLoop;
import dev.stride.core.ir.Value;
import org.jspecify.annotations.Nullable;

/** What the analysis knows so far about one integer or pointer value. */
final class ValueInfo {
  final Value value;
  final int width;
  final int position;
  final @Nullable NestedLoop loop;

  /** The value's SCEV, or null until it has been computed. */
  @Nullable SCEV expr;

  @Nullable SCEV unknown;

  /**
   * For an affine addrec, the no-wrap flags that hold as long as this value has not been poison in
   * any iteration. They say nothing about other values with the same SCEV.
   */
  int noWrap;

  /** The header phi that this value is or copies, if that stays poison once it has wrapped. */
  Merge.@Nullable Carried headerPhi;

  /** Whether the value is a select of pointers that has a closed form. */
  boolean isPointerSelect;

  /** Why the value, a select of pointers, has no closed form. */
  @Nullable CouldNotCompute reason;

  ValueInfo(Value value, int width, int position, @Nullable NestedLoop loop) {
    this.value = value;
    this.width = width;
    this.position = position;
    this.loop = loop;
  }

  void forget() {
    expr = null;
    noWrap = 0;
    headerPhi = null;
    isPointerSelect = false;
    reason = null;
  }
}

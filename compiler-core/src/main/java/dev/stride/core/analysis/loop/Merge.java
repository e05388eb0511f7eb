package dev.stride.core.analysis.loop;

import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.Formula;
import java.util.List;

/** Where a phi, a block argument or the result of an operation with regions gets its value from. */
public sealed interface Merge {
  /** The values that it may be. */
  List<Value> inputs();

  /** The counter of a counting loop. */
  record Counter(NestedLoop loop) implements Merge {
    @Override
    public List<Value> inputs() {
      return List.of();
    }
  }

  /**
   * {@code initial} in the first iteration of a loop, and then what {@code next} was in the one
   * before.
   */
  record Carried(NestedLoop loop, Value initial, Value next) implements Merge {
    @Override
    public List<Value> inputs() {
      return List.of(initial, next);
    }
  }

  /** One of two values by a branch. Only that one need have been computed. */
  record Either(Formula.Select selection) implements Merge {
    @Override
    public List<Value> inputs() {
      return selection.inputs();
    }
  }

  /** One of some values, by a rule that is not known. */
  record AnyOf(List<Value> inputs) implements Merge {}

  /** A value that was just computed, in the other region of a repeating loop. */
  record Passed(Value value) implements Merge {
    @Override
    public List<Value> inputs() {
      return List.of(value);
    }
  }

  /**
   * Of a counting loop, what a carried value would be in the iteration after the last; of another,
   * its last value.
   */
  record Outcome(NestedLoop loop, Value value) implements Merge {
    @Override
    public List<Value> inputs() {
      return List.of(value);
    }
  }
}

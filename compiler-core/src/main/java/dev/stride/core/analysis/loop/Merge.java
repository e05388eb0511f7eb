package dev.stride.core.analysis.loop;

import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.Formula;
import java.util.List;

/** Describes where a phi, a block argument or a result of an op with regions gets its value. */
public sealed interface Merge {
  /** Returns the values that the merged value depends on. */
  List<Value> inputs();

  /** The induction variable of a counting loop. */
  record Counter(NestedLoop loop) implements Merge {
    @Override
    public List<Value> inputs() {
      return List.of();
    }
  }

  /** A loop-carried value: {@code initial}, and then the previous iteration's {@code next}. */
  record Carried(NestedLoop loop, Value initial, Value next) implements Merge {
    @Override
    public List<Value> inputs() {
      return List.of(initial, next);
    }
  }

  /** One of two values, chosen by a branch. The other one may not have been computed. */
  record Either(Formula.Select selection) implements Merge {
    @Override
    public List<Value> inputs() {
      return selection.inputs();
    }
  }

  /** One of several values, chosen by an unknown rule. */
  record AnyOf(List<Value> inputs) implements Merge {}

  /** A value that the first region of a while loop passes to the second. */
  record Passed(Value value) implements Merge {
    @Override
    public List<Value> inputs() {
      return List.of(value);
    }
  }

  /**
   * The exit value of a loop op. For a counting loop it is what the carried value would be after
   * the last iteration, and for a while loop it is the last value computed.
   */
  record ExitValue(NestedLoop loop, Value value) implements Merge {
    @Override
    public List<Value> inputs() {
      return List.of(value);
    }
  }
}

package dev.stride.core.analysis.scev;

import dev.stride.core.analysis.loop.Merge;
import dev.stride.core.analysis.loop.NestedLoop;
import dev.stride.core.ir.LocalValue;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.Formula;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;

/**
 * Computes SCEVs for some values of a loop early, and discards them afterwards, because more is
 * known when the walk reaches them. Values that inner loops carry stay unknown meanwhile.
 */
final class TentativeEvaluation {
  /** Values in deeper inner loops stay unknown, so a deep nest is not walked once per level. */
  private static final int MOST_LEVELS = 3;

  private record Visit(ValueInfo description, Iterator<Value> inputs) {}

  private final ValueTable table;
  private final NestedLoop loop;
  private final List<ValueInfo> seen = new ArrayList<>();
  private final Deque<Visit> stack = new ArrayDeque<>();

  private TentativeEvaluation(ValueTable table, NestedLoop loop) {
    this.table = table;
    this.loop = loop;
  }

  static void of(ValueTable table, NestedLoop loop, List<Value> values, Runnable work) {
    TentativeEvaluation preview = new TentativeEvaluation(table, loop);
    Runnable analysis =
        () -> {
          values.forEach(preview::prepare);
          work.run();
        };
    table.algebra.ranges().provisionally(loop, analysis);
    preview.seen.forEach(ValueInfo::forget);
  }

  private void prepare(Value root) {
    open(root);
    while (!stack.isEmpty()) {
      table.ir.budget().tick();
      if (stack.element().inputs.hasNext()) {
        open(stack.element().inputs.next());
      } else {
        table.translate(stack.pop().description);
      }
    }
  }

  private void open(Value value) {
    ValueInfo description = table.describes(value) ? table.get(value) : null;
    if (description == null
        || description.expression != null
        || !loop.contains(description.loop)
        || NestedLoop.depthOf(description.loop) > NestedLoop.depthOf(loop) + MOST_LEVELS) {
      return;
    }
    Formula formula = Formula.of(value);
    Merge merge = formula == null ? table.merges.of((LocalValue) value) : null;
    if (merge instanceof Merge.Carried
        || merge instanceof Merge.Counter
        || merge instanceof Merge.Outcome) {
      return;
    }
    // Starting as an unknown also ends the search on irreducible cycles.
    description.expression = table.unknown(description);
    seen.add(description);
    List<Value> inputs =
        formula != null ? formula.inputs() : merge != null ? merge.inputs() : List.of();
    stack.push(new Visit(description, inputs.iterator()));
  }
}

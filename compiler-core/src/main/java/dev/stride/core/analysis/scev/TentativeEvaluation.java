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
  private static final int MAX_LEVELS = 3;

  private record Visit(ValueInfo info, Iterator<Value> inputs) {}

  private final ValueTable table;
  private final NestedLoop loop;
  private final List<ValueInfo> seen = new ArrayList<>();
  private final Deque<Visit> stack = new ArrayDeque<>();

  private TentativeEvaluation(ValueTable table, NestedLoop loop) {
    this.table = table;
    this.loop = loop;
  }

  static void of(ValueTable table, NestedLoop loop, List<Value> values, Runnable work) {
    TentativeEvaluation evaluation = new TentativeEvaluation(table, loop);
    Runnable analysis =
        () -> {
          values.forEach(evaluation::evaluate);
          work.run();
        };
    table.factory.ranges().provisionally(loop, analysis);
    evaluation.seen.forEach(ValueInfo::forget);
  }

  private void evaluate(Value root) {
    push(root);
    while (!stack.isEmpty()) {
      table.ir.budget().tick();
      if (stack.element().inputs.hasNext()) {
        push(stack.element().inputs.next());
      } else {
        table.translate(stack.pop().info);
      }
    }
  }

  private void push(Value value) {
    ValueInfo info = table.isSCEVable(value) ? table.get(value) : null;
    if (info == null
        || info.expr != null
        || !loop.contains(info.loop)
        || NestedLoop.depthOf(info.loop) > NestedLoop.depthOf(loop) + MAX_LEVELS) {
      return;
    }
    Formula formula = Formula.of(value);
    Merge merge = formula == null ? table.merges.of((LocalValue) value) : null;
    if (merge instanceof Merge.Carried
        || merge instanceof Merge.Counter
        || merge instanceof Merge.ExitValue) {
      return;
    }
    // Starting as an unknown also ends the search on irreducible cycles.
    info.expr = table.unknown(info);
    seen.add(info);
    List<Value> inputs =
        formula != null ? formula.inputs() : merge != null ? merge.inputs() : List.of();
    stack.push(new Visit(info, inputs.iterator()));
  }
}

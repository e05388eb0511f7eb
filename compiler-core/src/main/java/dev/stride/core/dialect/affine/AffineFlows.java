package dev.stride.core.dialect.affine;

import dev.stride.core.dialect.builtin.type.IndexType;
import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.dialect.semantics.RegionSemantics;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.affine.AffineExpression;
import dev.stride.core.ir.affine.AffineValueMap;
import dev.stride.core.ir.interfaces.Formula;
import dev.stride.core.ir.interfaces.RegionFlow;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** The counters of the affine loops, for analyses. */
final class AffineFlows {
  private AffineFlows() {}

  static RegionFlow ofFor(Operation op) {
    return new RegionFlow.Counted(
        List.of(
            dimension(op, MapSite.LOWER.get(op), MapSite.UPPER.get(op), Ops.number(op, "step"))),
        Ops.values(op, "initial"));
  }

  static RegionFlow ofParallel(Operation op) {
    List<AffineValueMap> lower =
        groups(AffineParallelOp.bounds(op).get(0), Ops.numbers(op, "lowerBoundsGroups"));
    List<AffineValueMap> upper =
        groups(AffineParallelOp.bounds(op).get(1), Ops.numbers(op, "upperBoundsGroups"));
    List<Long> steps = Ops.numbers(op, "steps");
    return new RegionFlow.Counted(
        IntStream.range(0, steps.size())
            .mapToObj(at -> dimension(op, lower.get(at), upper.get(at), steps.get(at)))
            .toList(),
        List.of());
  }

  private static RegionFlow.Dimension dimension(
      Operation op, AffineValueMap lower, AffineValueMap upper, long step) {
    return new RegionFlow.Dimension(
        new Formula.MinMax(lower, true),
        new Formula.MinMax(upper, false),
        RegionSemantics.contextOf(op).integer(IndexType.INDEX, step),
        false);
  }

  private static List<AffineValueMap> groups(AffineValueMap all, List<Long> sizes) {
    List<AffineValueMap> groups = new ArrayList<>();
    int first = 0;
    for (long size : sizes) {
      List<AffineExpression> results = all.map().results().subList(first, first + (int) size);
      groups.add(new AffineValueMap(all.map().withResults(results), all.operands()));
      first += (int) size;
    }
    return groups;
  }
}

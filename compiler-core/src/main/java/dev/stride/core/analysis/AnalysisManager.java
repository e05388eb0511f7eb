package dev.stride.core.analysis;

import dev.stride.core.ir.FlowGraph;
import dev.stride.core.ir.FunctionLike;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Region;
import dev.stride.core.support.Budget;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Computes analyses when they are first asked for, and keeps them until the IR changes under them.
 */
public final class AnalysisManager {
  /** The results for one region, which hold for one state of its control flow. */
  private record Results(FlowGraph graph, Map<AnalysisKey<?>, Object> byAnalysis) {}

  /** About what one analysis keeps for a region, and for each of its blocks. */
  private static final int BYTES_PER_RESULT = 384;

  private static final int BYTES_PER_BLOCK = 64;

  /** The tables here, and the region's own graph. */
  private static final int BYTES_PER_REGION = 512;

  private final Budget budget;
  private final Map<Operation, Map<Region, Results>> byFunction = new HashMap<>();

  /** The functions that have a result which depends on their operations. */
  private final Set<Operation> sensitive = new HashSet<>();

  public AnalysisManager(Budget budget) {
    this.budget = budget;
  }

  public Budget budget() {
    return budget;
  }

  public <T> T get(AnalysisKey<T> analysis, Region region) {
    Operation function = functionOf(region);
    Map<AnalysisKey<?>, Object> results = currentResults(function, region);
    Object result = results.get(analysis);
    if (result == null) {
      budget.allocate(bytesOfOne(region.graph()));
      // Not computeIfAbsent: one analysis may ask for another.
      result = analysis.compute.apply(region, this);
      results.put(analysis, result);
      if (analysis.input == AnalysisKey.Input.OPERATIONS) {
        sensitive.add(function);
      }
    }
    return analysis.type.cast(result);
  }

  private static Operation functionOf(Region region) {
    Operation function = region.owner();
    while (function.isAttached() && !(function.kind() instanceof FunctionLike)) {
      function = function.parent();
    }
    return function;
  }

  private Map<AnalysisKey<?>, Object> currentResults(Operation function, Region region) {
    Map<Region, Results> regions = byFunction.computeIfAbsent(function, key -> new HashMap<>());
    Results results = regions.get(region);
    if (results == null || results.graph() != region.graph()) {
      if (results != null) {
        drop(results, any -> true);
      } else {
        budget.allocate(BYTES_PER_REGION);
      }
      results = new Results(region.graph(), new HashMap<>());
      regions.put(region, results);
    }
    return results.byAnalysis();
  }

  private static long bytesOfOne(FlowGraph graph) {
    return BYTES_PER_RESULT + (long) BYTES_PER_BLOCK * graph.size();
  }

  private void drop(Results results, Predicate<AnalysisKey<?>> isOutdated) {
    int before = results.byAnalysis().size();
    results.byAnalysis().keySet().removeIf(isOutdated);
    budget.release((before - results.byAnalysis().size()) * bytesOfOne(results.graph()));
  }

  /**
   * Drops what an edit of a function, or of the module, outdates. Control flow looks after itself.
   */
  public void operationsChanged(Operation scope) {
    if (sensitive.isEmpty()) {
      return;
    }
    for (Operation function :
        scope.kind() instanceof FunctionLike ? List.of(scope) : List.copyOf(sensitive)) {
      if (sensitive.remove(function)) {
        for (Results results : byFunction.getOrDefault(function, Map.of()).values()) {
          drop(results, each -> each.input == AnalysisKey.Input.OPERATIONS);
        }
      }
    }
  }
}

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

/**
 * Computes analyses when they are first asked for, and keeps them until the IR changes under them.
 */
public final class Analyses {
  /** The results for one region, which hold for one state of its control flow. */
  private record Results(FlowGraph graph, Map<Analysis<?>, Object> byAnalysis) {}

  private final Budget budget;
  private final Map<Operation, Map<Region, Results>> byFunction = new HashMap<>();

  /** The functions that have a result which depends on their operations. */
  private final Set<Operation> sensitive = new HashSet<>();

  public Analyses(Budget budget) {
    this.budget = budget;
  }

  public Budget budget() {
    return budget;
  }

  public <T> T get(Analysis<T> analysis, Region region) {
    Operation function = functionOf(region);
    Map<Analysis<?>, Object> results = currentResults(function, region);
    Object result = results.get(analysis);
    if (result == null) {
      // Not computeIfAbsent: one analysis may ask for another.
      result = analysis.compute.apply(region, this);
      results.put(analysis, result);
      if (analysis.input == Analysis.Input.OPERATIONS) {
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

  private Map<Analysis<?>, Object> currentResults(Operation function, Region region) {
    Map<Region, Results> regions = byFunction.computeIfAbsent(function, key -> new HashMap<>());
    Results results = regions.get(region);
    if (results == null || results.graph() != region.graph()) {
      results = new Results(region.graph(), new HashMap<>());
      regions.put(region, results);
    }
    return results.byAnalysis();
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
          results.byAnalysis().keySet().removeIf(each -> each.input == Analysis.Input.OPERATIONS);
        }
      }
    }
  }
}

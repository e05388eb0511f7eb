package dev.stride.core.analysis;

import dev.stride.core.ir.FlowGraph;
import dev.stride.core.ir.Region;
import dev.stride.core.support.Budget;
import java.util.HashMap;
import java.util.Map;

/**
 * Computes control-flow analyses on demand and caches them. Unlike in {@code
 * llvm::AnalysisManager}, no pass invalidates them: a result is tied to the region's {@link
 * FlowGraph}, which any change of a block or an edge replaces. Analyses that depend on other
 * operations are not cached.
 */
public final class AnalysisManager {
  private record Results(FlowGraph graph, Map<Class<?>, Object> byType) {}

  // Estimates of the memory that is kept. That of a region includes its flow graph.
  private static final int BYTES_PER_RESULT = 384;
  private static final int BYTES_PER_BLOCK = 64;
  private static final int BYTES_PER_REGION = 512;

  private final Budget budget;
  private final Map<Region, Results> byRegion = new HashMap<>();

  public AnalysisManager(Budget budget) {
    this.budget = budget;
  }

  public Budget budget() {
    return budget;
  }

  public <T> T get(AnalysisKey<T> analysis, Region region) {
    Map<Class<?>, Object> results = currentResults(region);
    Object result = results.get(analysis.type());
    if (result == null) {
      budget.allocate(bytesPerResult(region.cfg()));
      // One analysis may ask for another, which computeIfAbsent does not allow.
      result = analysis.compute().apply(region, this);
      results.put(analysis.type(), result);
    }
    return analysis.type().cast(result);
  }

  private Map<Class<?>, Object> currentResults(Region region) {
    Results results = byRegion.get(region);
    if (results == null) {
      budget.allocate(BYTES_PER_REGION);
    } else if (results.graph == region.cfg()) {
      return results.byType;
    } else {
      budget.release(results.byType.size() * bytesPerResult(results.graph));
    }
    results = new Results(region.cfg(), new HashMap<>());
    byRegion.put(region, results);
    return results.byType;
  }

  private static long bytesPerResult(FlowGraph graph) {
    return BYTES_PER_RESULT + (long) BYTES_PER_BLOCK * graph.size();
  }
}

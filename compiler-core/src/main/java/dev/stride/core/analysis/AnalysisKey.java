package dev.stride.core.analysis;

import dev.stride.core.ir.Region;
import java.util.function.BiFunction;

/**
 * Names an analysis of a region and says how to compute it. Each is a constant of its result's
 * class.
 */
public final class AnalysisKey<T> {
  /** What a result depends on, and so which edits drop it. */
  public enum Input {
    CONTROL_FLOW,
    OPERATIONS
  }

  final Class<T> type;
  final Input input;
  final BiFunction<Region, AnalysisManager, T> compute;

  public AnalysisKey(Class<T> type, Input input, BiFunction<Region, AnalysisManager, T> compute) {
    this.type = type;
    this.input = input;
    this.compute = compute;
  }
}

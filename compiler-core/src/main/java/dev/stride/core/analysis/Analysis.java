package dev.stride.core.analysis;

import dev.stride.core.ir.Region;
import java.util.function.BiFunction;

/**
 * Names an analysis of a region and says how to compute it. Each is a constant of its result's
 * class.
 */
public final class Analysis<T> {
  /** What a result depends on, and so which edits drop it. */
  public enum Input {
    CONTROL_FLOW,
    OPERATIONS
  }

  final Class<T> type;
  final Input input;
  final BiFunction<Region, Analyses, T> compute;

  public Analysis(Class<T> type, Input input, BiFunction<Region, Analyses, T> compute) {
    this.type = type;
    this.input = input;
    this.compute = compute;
  }
}

package dev.stride.core.analysis;

import dev.stride.core.ir.Region;
import java.util.function.BiFunction;

/** Identifies an analysis of a region's control flow, and says how to compute its result. */
public record AnalysisKey<T>(Class<T> type, BiFunction<Region, AnalysisManager, T> compute) {}

package dev.stride.core.polyhedral.model;

import dev.stride.core.math.Interval;
import dev.stride.core.math.Variable;
import java.util.List;
import java.util.Map;

/**
 * What must hold of the parameters for a model to be right.
 *
 * @param condition all of it
 * @param limits keep the counters of new loops within 64 bits
 * @param separated the pairs of bases whose addresses it compares
 */
public record RunTimeCheck(
    Constraint condition,
    List<InvalidContext.Breach> breaches,
    Map<Variable, Interval> limits,
    List<List<ScopArrayInfo>> separated) {}

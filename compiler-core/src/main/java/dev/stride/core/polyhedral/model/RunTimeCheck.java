package dev.stride.core.polyhedral.model;

import dev.stride.core.math.Interval;
import dev.stride.core.math.Variable;
import java.util.List;
import java.util.Map;

/**
 * The condition on the parameters under which the model is right, and the parts that it is made of.
 *
 * @param limits the ranges that keep the counters of generated loops within 64 bits
 * @param separated the pairs of arrays that it tests for overlap
 */
public record RunTimeCheck(
    Constraint condition,
    List<InvalidContext.Violation> violations,
    Map<Variable, Interval> limits,
    List<List<ScopArrayInfo>> separated) {}

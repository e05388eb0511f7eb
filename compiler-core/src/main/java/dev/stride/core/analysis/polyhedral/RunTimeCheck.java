package dev.stride.core.analysis.polyhedral;

import dev.stride.core.analysis.scop.Constraint;
import dev.stride.core.analysis.scop.Symbol;
import dev.stride.core.ir.Value;
import dev.stride.core.math.Interval;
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
    List<Violations.Breach> breaches,
    Map<Symbol, Interval> limits,
    List<List<Value>> separated) {}

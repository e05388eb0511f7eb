package dev.stride.core.analysis.algebra;

import dev.stride.core.math.ConstantIntRanges;

/** What is known of an unknown from outside the algebra. */
public record UnknownFacts(ConstantIntRanges bounds, int trailingZeros, boolean neverPoison) {}

package dev.stride.core.analysis.algebra;

import dev.stride.core.math.ConstantIntRanges;

/** What the IR says about a value whose SCEV is an unknown. */
public record UnknownFacts(ConstantIntRanges ranges, int trailingZeros, boolean neverPoison) {}

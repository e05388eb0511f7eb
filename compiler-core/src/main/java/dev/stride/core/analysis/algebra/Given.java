package dev.stride.core.analysis.algebra;

import dev.stride.core.math.Bounds;

/** What is known of an unknown from outside the algebra. */
public record Given(Bounds bounds, int trailingZeros, boolean neverPoison) {}

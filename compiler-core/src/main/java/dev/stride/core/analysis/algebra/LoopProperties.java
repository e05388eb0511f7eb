package dev.stride.core.analysis.algebra;

import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/**
 * What is known of every run of a loop.
 *
 * @param guards what holds when it is entered
 * @param most how often the back edge is taken at most
 * @param symbolicMost likewise, unsigned
 */
public record LoopProperties(
    Facts guards, @Nullable BigInteger most, @Nullable SCEV symbolicMost) {}

package dev.stride.core.analysis.algebra;

import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/**
 * What is known about every execution of a loop.
 *
 * @param guards the facts that hold on entry to the loop
 * @param constantMax a constant upper bound on the backedge-taken count, if one is known
 * @param symbolicMax an unsigned symbolic upper bound on that count, if one is known
 */
public record LoopProperties(
    Facts guards, @Nullable BigInteger constantMax, @Nullable SCEV symbolicMax) {}

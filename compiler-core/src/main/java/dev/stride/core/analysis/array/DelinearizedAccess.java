package dev.stride.core.analysis.array;

import dev.stride.core.analysis.algebra.SCEV;
import java.util.List;

/**
 * An access as {@code A[s0][s1]...}. It is a guess, and usable only if valid: then equal addresses
 * mean equal subscripts.
 *
 * @param sizes of all dimensions but the outermost
 */
public record DelinearizedAccess(List<SCEV> sizes, List<SCEV> subscripts, boolean isValid) {}

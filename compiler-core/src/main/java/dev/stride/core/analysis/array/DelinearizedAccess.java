package dev.stride.core.analysis.array;

import dev.stride.core.analysis.algebra.SCEV;
import java.util.List;

/**
 * An access as {@code A[s0][s1]...}, with the sizes of all dimensions but the outermost. It is a
 * guess, and only if it is valid do equal addresses imply equal subscripts.
 */
public record DelinearizedAccess(List<SCEV> sizes, List<SCEV> subscripts, boolean isValid) {}

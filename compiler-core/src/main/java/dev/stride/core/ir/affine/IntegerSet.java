package dev.stride.core.ir.affine;

import dev.stride.core.ir.Attribute;
import java.util.List;

/**
 * {@code affine_set<(d0) : (d0 - 2 >= 0)>}.
 *
 * @param constraints the left sides, as the results of a map
 * @param equalities for each, whether it must be 0 rather than at least 0
 */
public record IntegerSet(AffineMap constraints, List<Boolean> equalities) implements Attribute {}

package dev.stride.core.ir.affine;

import dev.stride.core.ir.Attribute;
import java.util.List;

/**
 * A conjunction of affine constraints, such as {@code affine_set<(d0) : (d0 - 2 >= 0)>}.
 *
 * @param constraints the left sides, as the results of a map
 * @param equalities for each left side, true if it must be 0 and false if it must be at least 0
 */
public record IntegerSet(AffineMap constraints, List<Boolean> equalities) implements Attribute {}

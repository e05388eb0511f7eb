package dev.stride.core.dialect.builtin.attribute;

import dev.stride.core.ir.Attribute;
import dev.stride.core.ir.affine.AffineMap;

/** An affine map that is a parameter of another attribute, and has no {@code affine_map<>}. */
public record BareAffineMap(AffineMap map) implements Attribute {}

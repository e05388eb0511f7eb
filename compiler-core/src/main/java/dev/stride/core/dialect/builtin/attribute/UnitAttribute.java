package dev.stride.core.dialect.builtin.attribute;

import dev.stride.core.ir.Attribute;

/** The attribute {@code unit}, which has no value and matters only by its presence. */
public enum UnitAttribute implements Attribute {
  UNIT
}

package dev.stride.core.dialect.builtin.attribute;

import dev.stride.core.ir.Attribute;

/** {@code unit}, which means something just by being there. */
public enum UnitAttribute implements Attribute {
  UNIT
}

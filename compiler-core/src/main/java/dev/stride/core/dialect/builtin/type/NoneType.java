package dev.stride.core.dialect.builtin.type;

import dev.stride.core.ir.Type;

/** The type {@code none}, which has no values. */
public enum NoneType implements Type {
  NONE
}

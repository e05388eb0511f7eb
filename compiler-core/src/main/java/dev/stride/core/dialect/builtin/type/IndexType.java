package dev.stride.core.dialect.builtin.type;

import dev.stride.core.ir.IntegralType;

/** {@code index}: an integer as wide as an address, which constants take to be 64 bits. */
public enum IndexType implements IntegralType {
  INDEX;

  @Override
  public int width() {
    return Long.SIZE;
  }
}

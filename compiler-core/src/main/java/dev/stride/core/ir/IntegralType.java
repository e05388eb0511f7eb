package dev.stride.core.ir;

/** A type whose values are fixed-width integers, such as {@code i32} or {@code index}. */
public interface IntegralType extends Type {
  int width();

  /** Returns {@code value} truncated to this width and sign-extended to 64 bits. */
  default long wrap(long value) {
    int unused = Long.SIZE - width();
    return unused <= 0 ? value : unused == Long.SIZE ? 0 : value << unused >> unused;
  }
}

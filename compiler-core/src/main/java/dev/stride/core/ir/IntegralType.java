package dev.stride.core.ir;

/** A type whose values are whole numbers of a fixed width. */
public interface IntegralType extends Type {
  int width();

  /** The low bits of {@code value} that fit, read as a signed number. */
  default long wrap(long value) {
    int unused = Long.SIZE - width();
    return unused <= 0 ? value : unused == Long.SIZE ? 0 : value << unused >> unused;
  }
}

package dev.stride.core.machine;

import dev.stride.core.ir.FloatType;
import java.util.List;

/**
 * What a byte of memory is besides its bits. Some tags have the byte's place in its scalar in their
 * low bits.
 */
public final class ByteTag {
  public static final int PLAIN = 0;
  public static final int POISON = 1;

  /** Its note is an {@link Integer} of the bits that are undefined, or null for all. */
  public static final int UNDEF = 2;

  /** Not decided yet. Its note is a {@link LazyInitializer.Share}. */
  public static final int PENDING = 3;

  /** Part of a pointer or a handle, which is its note. */
  static final int HANDLE = 0x10;

  private static final int FLOAT = 0x40;
  private static final int PLACE = 7;
  private static final int PLACE_BITS = 3;
  private static final List<FloatType> FLOATS = List.of(FloatType.values()).subList(0, 6);

  private ByteTag() {}

  /** For the first byte of a scalar. Floats are marked so that they can be compared as floats. */
  static int ofNumber(ValueLayout scalar) {
    return scalar.type() instanceof FloatType type && type.ordinal() < FLOATS.size()
        ? FLOAT | type.ordinal() << PLACE_BITS
        : PLAIN;
  }

  public static boolean isFloat(int tag) {
    return tag >= FLOAT;
  }

  public static boolean isHandle(int tag) {
    return (tag & ~PLACE) == HANDLE;
  }

  public static FloatType floatType(int tag) {
    return FLOATS.get((tag & ~FLOAT) >> PLACE_BITS);
  }

  /** The tag of a scalar's later byte. The places of a float of more than eight bytes stop at 7. */
  static int at(int first, int place) {
    return first == PLAIN ? PLAIN : first | Math.min(place, PLACE);
  }

  public static int place(int tag) {
    return tag & PLACE;
  }
}

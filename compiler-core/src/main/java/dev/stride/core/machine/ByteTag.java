package dev.stride.core.machine;

import dev.stride.core.ir.FloatType;
import java.util.List;

/** Says what a byte of memory holds. Float and handle tags include the index of the byte. */
public final class ByteTag {
  public static final int PLAIN = 0;
  public static final int POISON = 1;

  /** The byte is undef. Its payload is an {@link Integer} mask of undef bits, or null for all. */
  public static final int UNDEF = 2;

  /** The byte has no value yet. Its payload is a {@link LazyInitializer.Share}. */
  public static final int PENDING = 3;

  /** The byte is part of a pointer or a handle, which is its payload. */
  static final int HANDLE = 0x10;

  private static final int FLOAT = 0x40;
  private static final int PLACE = 7;
  private static final int PLACE_BITS = 3;
  private static final List<FloatType> FLOATS = List.of(FloatType.values()).subList(0, 6);

  private ByteTag() {}

  /** Returns the tag of a number's first byte. Floats are tagged, to be compared as floats. */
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

  /** Returns the tag of a scalar's later byte. The index saturates at 7. */
  static int at(int first, int place) {
    return first == PLAIN ? PLAIN : first | Math.min(place, PLACE);
  }

  public static int place(int tag) {
    return tag & PLACE;
  }
}

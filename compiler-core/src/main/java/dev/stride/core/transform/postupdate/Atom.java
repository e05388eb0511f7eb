package dev.stride.core.transform.postupdate;

import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.IntegralType;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.Flags;
import dev.stride.core.math.Interval;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/**
 * An integer that a form does not look into, read as a signed or an unsigned number. One of 64 bits
 * wraps as addresses do, and so is always called signed.
 */
record Atom(Value value, boolean signed) {
  Atom {
    signed |= widthOf(value) >= Long.SIZE;
  }

  static Atom of(Value value) {
    return new Atom(value, true);
  }

  static int widthOf(Value value) {
    return ((IntegralType) value.type()).width();
  }

  int width() {
    return widthOf(value);
  }

  boolean isNarrow() {
    return width() < Long.SIZE;
  }

  /** All that it can be by its type. */
  Interval window() {
    return Interval.ofWidth(width(), signed);
  }

  /** Another value, read in the same way. */
  Atom with(Value other) {
    return new Atom(other, signed);
  }

  /** Null unless it is a constant. */
  @Nullable BigInteger number() {
    return value.constantValue() instanceof IntegerAttribute number
        ? (signed ? number.signedValue() : number.unsignedValue())
        : null;
  }

  /** Whether an operation's flags promise that its exact result fits this reading. */
  boolean isPromisedBy(int flags) {
    return (flags & (signed ? Flags.NSW : Flags.NUW)) != 0;
  }
}

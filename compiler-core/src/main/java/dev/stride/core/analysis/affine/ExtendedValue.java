package dev.stride.core.analysis.affine;

import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.IntegralType;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.Flags;
import dev.stride.core.math.Interval;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/**
 * A value together with the way its bits are read as an integer: sign-extended or zero-extended.
 * Pointers and integers of 64 bits or more wrap as addresses do, and always count as signed.
 */
public record ExtendedValue(Value value, boolean signed) {
  public ExtendedValue {
    signed |= !isNarrow(value);
  }

  public static ExtendedValue of(Value value) {
    return new ExtendedValue(value, true);
  }

  /** Returns another value with the same signedness. */
  public ExtendedValue with(Value other) {
    return new ExtendedValue(other, signed);
  }

  public int width() {
    return ((IntegralType) value.type()).width();
  }

  /** Returns true if the value is an integer of fewer than 64 bits. */
  public boolean isNarrow() {
    return isNarrow(value);
  }

  private static boolean isNarrow(Value value) {
    return value.type() instanceof IntegralType type && type.width() < Long.SIZE;
  }

  /** Returns true if a value is an integer of at most 64 bits. */
  public static boolean fitsInIndex(Value value) {
    return value.type() instanceof IntegralType type && type.width() <= Long.SIZE;
  }

  /** Returns all the integers that the type can hold with this signedness. */
  public Interval fullRange() {
    return Interval.ofWidth(width(), signed);
  }

  /** Returns the integer if the value is a constant, and null otherwise. */
  public @Nullable BigInteger constant() {
    return value.constantValue() instanceof IntegerAttribute number
        ? (signed ? number.signedValue() : number.unsignedValue())
        : null;
  }

  /** Returns true if the flags include nsw or nuw, whichever matches the signedness. */
  public boolean hasNoWrapFlag(int flags) {
    return (flags & (signed ? Flags.NSW : Flags.NUW)) != 0;
  }
}

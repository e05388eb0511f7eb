package dev.stride.core.machine;

import java.math.BigInteger;
import java.util.List;

/** Reinterprets the bits of a scalar or vector as another type, with lane 0 in the low bits. */
public final class BitCaster {
  private BitCaster() {}

  /** Performs a bitcast. Missing bits are 0, and a lane is poison if any of its bits is. */
  public static RuntimeValue cast(RuntimeValue value, ValueLayout from, ValueLayout to) {
    List<RuntimeValue> lanes =
        value instanceof AggregateValue aggregate ? aggregate.members() : List.of(value);
    if (to.isScalar()) {
      return gather(lanes, from.lane().width(), 0, to);
    }
    return AggregateValue.of(
        (int) to.count(),
        index -> gather(lanes, from.lane().width(), (long) index * to.lane().width(), to.lane()));
  }

  private static RuntimeValue gather(
      List<RuntimeValue> lanes, int width, long firstBit, ValueLayout scalar) {
    BigInteger value = BigInteger.ZERO;
    BigInteger undef = BigInteger.ZERO;
    for (long lane = firstBit / Math.max(1, width);
        lane < lanes.size() && lane * width < firstBit + scalar.width();
        lane++) {
      RuntimeValue source = lanes.get((int) lane);
      if (source == RuntimeValue.POISON) {
        return source;
      }
      int shift = (int) (lane * width - firstBit);
      value = value.or(Numbers.unsigned(PartialBits.sampleOf(source), width).shiftLeft(shift));
      undef = undef.or(PartialBits.undefOf(source).shiftLeft(shift));
    }
    return PartialBits.of(scalar.ofBits(value), undef, scalar.width());
  }
}

package dev.stride.core.machine;

import dev.stride.core.support.Lists;
import java.math.BigInteger;
import java.util.List;

/** Reinterprets the bits of a scalar or vector. Lane 0 is lowest, or highest if big-endian. */
public final class BitCaster {
  private BitCaster() {}

  /** Performs a bitcast. Missing bits are 0, and a lane is poison if any of its bits is. */
  public static RuntimeValue cast(RuntimeValue value, ValueLayout from, ValueLayout to) {
    List<RuntimeValue> lanes =
        value instanceof AggregateValue aggregate ? lowestFirst(aggregate, from) : List.of(value);
    if (to.isScalar()) {
      return gather(lanes, from.lane().width(), 0, to);
    }
    AggregateValue result =
        AggregateValue.of(
            (int) to.count(),
            at -> gather(lanes, from.lane().width(), (long) at * to.lane().width(), to.lane()));
    return new AggregateValue(lowestFirst(result, to));
  }

  private static List<RuntimeValue> lowestFirst(AggregateValue vector, ValueLayout layout) {
    return layout.bigEndian()
        ? Lists.tabulate(vector.size(), at -> vector.get(vector.size() - 1 - at))
        : vector.members();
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

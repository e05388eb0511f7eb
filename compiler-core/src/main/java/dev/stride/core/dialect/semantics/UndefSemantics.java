package dev.stride.core.dialect.semantics;

import dev.stride.core.machine.Bits;
import dev.stride.core.machine.Computation;
import dev.stride.core.machine.Machine;
import dev.stride.core.machine.Nondeterminism;
import dev.stride.core.machine.Numbers;
import dev.stride.core.machine.PartialBits;
import dev.stride.core.machine.Pointer;
import dev.stride.core.machine.RuntimeValue;
import dev.stride.core.machine.WideBits;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * Applies a function of defined scalars to operands with undef bits, of which each use may see
 * another value. As {@link Choices} explains, a source gets a result that covers all possible ones,
 * and a target gets only possible ones.
 */
final class UndefSemantics {
  /** A source tries each value of this many undef bits. */
  private static final int MAX_ENUMERATED_BITS = 8;

  /** A result keeps the list of its values if that is no longer than this. */
  private static final int MAX_LISTED = 32;

  private static final int DRAWS = 4;

  private UndefSemantics() {}

  /**
   * Returns the result for operands that are not poison, or null if a source has too many values to
   * try. {@code width} is that of the result, or 0 if it is unknown.
   */
  static @Nullable RuntimeValue apply(
      Machine machine, RuntimeValue[] operands, Computation defined, int width) {
    if (machine.choices().isTarget()) {
      machine.use(Nondeterminism.UNDEF);
      return some(draw(machine, operands, defined), width);
    }
    int bits = Arrays.stream(operands).mapToInt(each -> PartialBits.undefOf(each).bitCount()).sum();
    if (bits > MAX_ENUMERATED_BITS) {
      return null;
    }
    machine.meter().spend(1L << bits);
    Set<RuntimeValue> results = new LinkedHashSet<>();
    for (int number = 0; number < 1 << bits; number++) {
      results.add(defined.apply(machine, assign(operands, number)));
    }
    RuntimeValue all =
        results.stream().reduce((left, right) -> union(left, right, width)).orElseThrow();
    return results.size() <= MAX_LISTED && results.stream().allMatch(Numbers::isDefined)
        ? PartialBits.filtered(all, value -> results.contains(Numbers.of(value, width)))
        : all;
  }

  /** Deals the bits of a number out to the undef bits of the operands. */
  private static RuntimeValue[] assign(RuntimeValue[] operands, int number) {
    RuntimeValue[] values = operands.clone();
    int rest = number;
    for (int index = 0; index < values.length; index++) {
      if (values[index] instanceof PartialBits partial) {
        BigInteger bits = BigInteger.ZERO;
        for (BigInteger mask = partial.undef(); mask.signum() != 0; rest >>= 1) {
          int place = mask.getLowestSetBit();
          bits = (rest & 1) == 0 ? bits : bits.setBit(place);
          mask = mask.clearBit(place);
        }
        values[index] = partial.with(bits);
      }
    }
    return values;
  }

  /** Returns a value that stands for at least both values. Poison stands for anything. */
  static RuntimeValue union(RuntimeValue left, RuntimeValue right, int width) {
    if (left.equals(right)) {
      return left;
    } else if (width == 0 || !isNumber(left) || !isNumber(right)) {
      return RuntimeValue.POISON;
    }
    BigInteger undef = PartialBits.undefOf(left).or(PartialBits.undefOf(right));
    RuntimeValue sample = PartialBits.sampleOf(left);
    return PartialBits.of(sample, undef.or(difference(sample, PartialBits.sampleOf(right))), width);
  }

  private static boolean isNumber(RuntimeValue value) {
    RuntimeValue sample = PartialBits.sampleOf(value);
    return sample instanceof Bits || sample instanceof WideBits;
  }

  private static BigInteger difference(RuntimeValue left, RuntimeValue right) {
    return Numbers.signed(left).xor(Numbers.signed(right));
  }

  /** Returns the results for a few draws. Each is also tried with its lowest undef bit flipped. */
  private static List<RuntimeValue> draw(
      Machine machine, RuntimeValue[] operands, Computation defined) {
    machine.meter().spend(4 * DRAWS);
    List<RuntimeValue> results = new ArrayList<>();
    for (int count = 0; count < DRAWS; count++) {
      RuntimeValue[] values = operands.clone();
      RuntimeValue[] flipped = operands.clone();
      for (int index = 0; index < values.length; index++) {
        if (operands[index] instanceof PartialBits partial) {
          BigInteger bits = interesting(partial.width(), operands, machine.choices().random());
          values[index] = partial.with(bits);
          Arrays.setAll(flipped, at -> values[at]);
          flipped[index] = partial.with(bits.flipBit(partial.undef().getLowestSetBit()));
        }
      }
      results.add(defined.apply(machine, values));
      results.add(defined.apply(machine, flipped));
    }
    return results;
  }

  /** Returns an extreme, the value of another operand, or a random number. */
  private static BigInteger interesting(
      int width, RuntimeValue[] operands, SplittableRandom random) {
    RuntimeValue other = PartialBits.sampleOf(operands[random.nextInt(operands.length)]);
    return switch (random.nextInt(8)) {
      case 0 -> BigInteger.ZERO;
      case 1 -> Numbers.ones(width);
      case 2 -> BigInteger.ONE.shiftLeft(width - 1);
      case 3 -> Numbers.ones(width - 1);
      case 4, 5 ->
          isNumber(other) || other instanceof Pointer ? Numbers.signed(other) : BigInteger.ONE;
      default -> BigInteger.valueOf(random.nextLong());
    };
  }

  /** Returns poison if that is among the results, or else two that differ in one bit, or one. */
  private static RuntimeValue some(List<RuntimeValue> results, int width) {
    if (results.contains(RuntimeValue.POISON)) {
      return RuntimeValue.POISON;
    }
    List<RuntimeValue> numbers =
        results.stream().filter(each -> isNumber(each) && Numbers.isDefined(each)).toList();
    for (RuntimeValue left : numbers) {
      for (RuntimeValue right : numbers) {
        if (difference(left, right).and(Numbers.ones(width)).bitCount() == 1) {
          return union(left, right, width);
        }
      }
    }
    return results.get(0);
  }
}

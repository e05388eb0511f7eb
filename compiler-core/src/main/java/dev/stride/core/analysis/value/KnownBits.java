package dev.stride.core.analysis.value;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.llvm.instruction.BinaryOp;
import dev.stride.core.dialect.llvm.instruction.CastOp;
import dev.stride.core.dialect.llvm.instruction.LoadOp;
import dev.stride.core.dialect.llvm.instruction.SelectOp;
import dev.stride.core.dialect.llvm.semantics.ValueGuarantee;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import dev.stride.core.machine.Bits;
import dev.stride.core.math.IntegerOperator;
import java.math.BigInteger;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The bits of an integer that are fixed whenever it is not poison, like {@code llvm::KnownBits}.
 * The width is at most 64, and no bit above it is set in either mask.
 */
public record KnownBits(long zeros, long ones, int width) {
  private static final int MAX_DEPTH = 4;

  /** Computes the known bits of a value. Returns null unless it is an integer of up to 64 bits. */
  public static @Nullable KnownBits of(Value value) {
    return value.type() instanceof IntegerType type && type.width() <= Long.SIZE
        ? of(value, type.width(), MAX_DEPTH)
        : null;
  }

  private static KnownBits masked(long zeros, long ones, int width) {
    return new KnownBits(Bits.zeroExtend(zeros, width), Bits.zeroExtend(ones, width), width);
  }

  private static KnownBits of(Value value, int width, int depth) {
    Operation op = value.definingOp();
    if (value.constantValue() instanceof IntegerAttribute number) {
      return masked(~number.value(), number.value(), width);
    } else if (op == null || depth == 0) {
      return new KnownBits(0, 0, width);
    } else if (op.kind() instanceof BinaryOp binary) {
      return ofBinary(
          requireNonNull(binary.operator()),
          of(op.operand(0), width, depth - 1),
          of(op.operand(1), width, depth - 1));
    } else if (op.kind() == SelectOp.KIND) {
      KnownBits first = of(op.operand(1), width, depth - 1);
      KnownBits second = of(op.operand(2), width, depth - 1);
      return new KnownBits(first.zeros & second.zeros, first.ones & second.ones, width);
    } else if (op.kind() instanceof CastOp
        && op.operand(0).type() instanceof IntegerType from
        && from.width() <= Long.SIZE) {
      KnownBits source = of(op.operand(0), from.width(), depth - 1);
      return op.kind() == CastOp.SEXT
          ? masked(
              Bits.wrap(source.zeros, source.width), Bits.wrap(source.ones, source.width), width)
          : masked(source.zeros | ~Bits.zeroExtend(-1, source.width), source.ones, width);
    }
    List<BigInteger> range = op.kind() == LoadOp.KIND ? ValueGuarantee.of(op).ranges() : List.of();
    boolean isBounded =
        range.size() == 2 && range.get(0).signum() >= 0 && range.get(1).compareTo(range.get(0)) > 0;
    return isBounded ? atMost(range.get(1).longValue() - 1, width) : new KnownBits(0, 0, width);
  }

  private static KnownBits atMost(long max, int width) {
    return masked(~Bits.zeroExtend(-1, Long.SIZE - Long.numberOfLeadingZeros(max)), 0, width);
  }

  private static KnownBits ofBinary(IntegerOperator operator, KnownBits left, KnownBits right) {
    int width = left.width;
    boolean shiftsByConstant =
        operator.isShift() && right.isConstant() && Long.compareUnsigned(right.ones, width) < 0;
    return switch (operator) {
      case AND -> new KnownBits(left.zeros | right.zeros, left.ones & right.ones, width);
      case OR -> new KnownBits(left.zeros & right.zeros, left.ones | right.ones, width);
      case XOR ->
          new KnownBits(
              (left.zeros & right.zeros) | (left.ones & right.ones),
              (left.zeros & right.ones) | (left.ones & right.zeros),
              width);
      case SHL ->
          shiftsByConstant
              ? masked(~(~left.zeros << right.ones), left.ones << right.ones, width)
              : lowZeros(left.trailingZeros(), width);
      case LSHR ->
          shiftsByConstant
              ? masked(~(left.max() >>> right.ones), left.ones >>> right.ones, width)
              : atMost(left.max(), width);
      case ASHR ->
          shiftsByConstant
              ? masked(
                  Bits.wrap(left.zeros, width) >> right.ones,
                  Bits.wrap(left.ones, width) >> right.ones,
                  width)
              : new KnownBits(0, 0, width);
      case UDIV -> atMost(Long.divideUnsigned(left.max(), right.ones == 0 ? 1 : right.ones), width);
      case UREM ->
          atMost(
              Long.compareUnsigned(left.max(), right.max() - 1) < 0 ? left.max() : right.max() - 1,
              width);
      case ADD ->
          bounded(
              lowZeros(Math.min(left.trailingZeros(), right.trailingZeros()), width),
              Math.max(left.activeBits(), right.activeBits()) + 1);
      case MUL ->
          bounded(
              lowZeros(left.trailingZeros() + right.trailingZeros(), width),
              left.activeBits() + right.activeBits());
      default -> new KnownBits(0, 0, width);
    };
  }

  private static KnownBits lowZeros(int count, int width) {
    return masked(Bits.zeroExtend(-1, count), 0, width);
  }

  private static KnownBits bounded(KnownBits known, int activeBits) {
    return masked(known.zeros | ~Bits.zeroExtend(-1, activeBits), known.ones, known.width);
  }

  private int trailingZeros() {
    return Long.numberOfTrailingZeros(~zeros);
  }

  private int activeBits() {
    return Long.SIZE - Long.numberOfLeadingZeros(max());
  }

  public boolean isConstant() {
    return max() == ones;
  }

  /** Returns the unsigned maximum, in which every bit that may be 1 is set. */
  public long max() {
    return Bits.zeroExtend(~zeros, width);
  }

  /** Returns the minimum in the unsigned or the signed order, sign-extended. */
  public long min(boolean unsigned) {
    return Bits.wrap(unsigned ? ones : ones | (max() & signBit()), width);
  }

  public long max(boolean unsigned) {
    return Bits.wrap(unsigned ? max() : max() & ~(signBit() & ~ones), width);
  }

  private long signBit() {
    return 1L << (width - 1);
  }
}

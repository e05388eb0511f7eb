package dev.stride.core.analysis.scev;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;

import dev.stride.core.analysis.algebra.SCEV;
import dev.stride.core.analysis.algebra.SCEVFactory;
import dev.stride.core.analysis.algebra.UnknownFacts;
import dev.stride.core.analysis.loop.Merge;
import dev.stride.core.analysis.value.KnownBits;
import dev.stride.core.dialect.declare.Values;
import dev.stride.core.dialect.llvm.constant.Constants;
import dev.stride.core.dialect.llvm.global.FunctionAttributes;
import dev.stride.core.dialect.llvm.global.FunctionHeader;
import dev.stride.core.dialect.llvm.global.GlobalSymbol;
import dev.stride.core.dialect.llvm.global.Linkage;
import dev.stride.core.dialect.llvm.global.VariableHeader;
import dev.stride.core.dialect.llvm.instruction.AllocaOp;
import dev.stride.core.dialect.llvm.instruction.CallOp;
import dev.stride.core.dialect.llvm.instruction.CallSite;
import dev.stride.core.dialect.llvm.instruction.Calls;
import dev.stride.core.dialect.llvm.instruction.LoadOp;
import dev.stride.core.dialect.llvm.instruction.UnaryOp;
import dev.stride.core.dialect.llvm.semantics.ValueGuarantee;
import dev.stride.core.dialect.llvm.type.PointerType;
import dev.stride.core.dialect.llvm.type.Sizing;
import dev.stride.core.ir.BlockArgument;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.Flags;
import dev.stride.core.ir.interfaces.Formula;
import dev.stride.core.math.ConstantIntRanges;
import dev.stride.core.math.ConstantRange;
import dev.stride.core.math.Interval;
import java.math.BigInteger;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Derives the ranges, trailing zeros and definedness of a value that has no closed form. */
final class UnknownBuilder {
  private final ValueTable table;
  private final SCEVFactory factory;
  private final SCEV unknown;
  private final Value value;
  private final int width;
  private ConstantIntRanges ranges;
  private int zeros;
  private boolean neverPoison;

  UnknownBuilder(ValueTable table, ValueInfo info) {
    this.table = table;
    this.factory = table.factory;
    this.unknown = table.unknown(info);
    this.value = info.value;
    this.width = info.width;
    this.ranges = ConstantIntRanges.full(width);
  }

  /** Records what is known on the value's unknown. */
  void record(@Nullable Formula formula, @Nullable Merge merge) {
    if (formula instanceof Formula.Binary binary) {
      ofOperator(binary);
      ofKnownBits();
    } else if (formula instanceof Formula.Select select) {
      ofAny(List.of(select.whenTrue(), select.whenFalse()));
    } else if (formula instanceof Formula.Application application
        && application.function() == Formula.Primitive.BIT_COUNT) {
      ranges = ranges.intersect(new Interval(ZERO, BigInteger.valueOf(width)));
    } else if (merge instanceof Merge.Carried carried) {
      ofCarried(carried);
    } else if (merge instanceof Merge.Either either) {
      ofAny(either.inputs().subList(1, 3));
    } else if (merge instanceof Merge.AnyOf any && !any.inputs().isEmpty()) {
      ofAny(any.inputs());
    }
    ofDefinition();
    factory.ranges().setFacts(unknown, new UnknownFacts(ranges, zeros, neverPoison));
  }

  private void ofAny(List<Value> inputs) {
    zeros = width;
    ranges = factory.ranges().of(table.of(inputs.get(0)));
    for (int index = 0; index < inputs.size() && (zeros > 0 || !ranges.isFull()); index++) {
      SCEV input = table.of(inputs.get(index));
      zeros = Math.min(zeros, trailingZeros(input));
      ranges = ranges.union(factory.ranges().of(input));
    }
  }

  /** Bounds a carried value that only grows, or only shrinks, by its start value. */
  private void ofCarried(Merge.Carried carried) {
    ofAny(carried.inputs());
    if (!(Formula.of(carried.next()) instanceof Formula.Binary binary)
        || (binary.left() != value
            && !(binary.right() == value && binary.operator().isCommutative()))) {
      return;
    }
    SCEV initial = table.of(carried.initial());
    SCEV other = table.of(binary.left() == value ? binary.right() : binary.left());
    switch (binary.operator()) {
      case LSHR, UDIV, UREM, AND ->
          ranges = ranges.intersect(new Interval(ZERO, factory.range(initial, false).max()));
      case ASHR -> ranges = ranges.intersect(factory.range(initial, true).hull(Interval.ZERO));
      case ADD -> {
        zeros = Math.min(trailingZeros(initial), trailingZeros(other));
        if ((binary.flags() & Flags.NSW) != 0 && factory.isNonNegative(other)) {
          BigInteger max = Interval.ofWidth(width, true).max();
          ranges = ranges.intersect(new Interval(factory.range(initial, true).min(), max));
        }
      }
      default -> {}
    }
  }

  private void ofOperator(Formula.Binary binary) {
    SCEV left = table.of(binary.left());
    SCEV right = table.of(binary.right());
    Interval signed = factory.range(left, true);
    Interval other = factory.range(right, true);
    BigInteger max = factory.range(left, false).max();
    Interval range =
        switch (binary.operator()) {
          case AND -> new Interval(ZERO, max.min(factory.range(right, false).max()));
          case OR, XOR ->
              Interval.ofWidth(
                  Math.max(1, max.or(factory.range(right, false).max()).bitLength()), false);
          case LSHR -> new Interval(ZERO, max);
          case ASHR -> {
            int min = factory.range(right, false).min().min(BigInteger.valueOf(width)).intValue();
            yield new Interval(signed.min().shiftRight(min), signed.max().shiftRight(min))
                .hull(Interval.ZERO);
          }
          case SDIV ->
              other.isPositive()
                  ? new Interval(signed.min().divide(other.min()), signed.max().divide(other.min()))
                      .hull(Interval.ZERO)
                  : null;
          case SREM -> {
            BigInteger reach = other.magnitude().subtract(ONE).max(ZERO);
            yield signed.hull(Interval.ZERO).clamp(new Interval(reach.negate(), reach));
          }
          default -> null;
        };
    ranges = range == null ? ranges : ranges.intersect(range);
  }

  private void ofKnownBits() {
    KnownBits known = KnownBits.of(value);
    if (known != null && (known.zeros() & known.ones()) == 0) {
      zeros = Long.numberOfTrailingZeros(~known.zeros());
      for (boolean unsigned : List.of(true, false)) {
        BigInteger min = BigInteger.valueOf(known.min(unsigned));
        BigInteger max = BigInteger.valueOf(known.max(unsigned));
        ranges = ranges.intersect(ConstantRange.halfOpen(width, min, max.add(ONE)));
      }
    }
  }

  private void ofDefinition() {
    Operation op = value.definingOp();
    GlobalSymbol symbol = GlobalSymbol.of(value);
    if (op != null && op.kind() == AllocaOp.KIND) {
      AllocaOp.Allocation allocation = (AllocaOp.Allocation) op.properties();
      ofObject(
          allocation.alignment(),
          (op.numOperands() == 0 || Values.is(op.operand(0), 1)) ? sizeOf(allocation.type()) : 0);
    } else if (symbol != null
        && symbol.definition() != null
        && symbol.definition().properties() instanceof VariableHeader header) {
      ofObject(
          header.placement().alignment(),
          header.linking().linkage() == Linkage.EXTERN_WEAK ? 0 : sizeOf(header.valueType()));
    } else if (op != null && op.kind() instanceof CallOp) {
      FunctionHeader callee = Calls.calledFunction(op);
      ofGuarantee(ValueGuarantee.of(op));
      ofGuarantee(ValueGuarantee.of(CallSite.of(op).signature().result()));
      ofGuarantee(
          callee == null ? ValueGuarantee.NONE : ValueGuarantee.of(callee.signature().result()));
    } else if (op != null && op.kind() == LoadOp.KIND) {
      ofGuarantee(ValueGuarantee.of(op));
    } else if (value instanceof BlockArgument argument
        && table.function.properties() instanceof FunctionHeader header) {
      ofGuarantee(ValueGuarantee.of(header.signature().parameter(argument.argNumber())));
    }
    neverPoison |=
        symbol != null || Constants.isZero(value) || (op != null && op.kind() == UnaryOp.FREEZE);
  }

  private int trailingZeros(SCEV expr) {
    return factory.ranges().trailingZeros(expr);
  }

  private long sizeOf(Type type) {
    return (table.layout.isKnown() && Sizing.of(type) == Sizing.FIXED)
        ? table.layout.storeSize(type)
        : 0;
  }

  private void ofObject(long alignment, long bytes) {
    ofGuarantee(new ValueGuarantee(true, bytes > 0, alignment, bytes, List.of(), 0));
  }

  private void ofGuarantee(ValueGuarantee guarantee) {
    neverPoison |= guarantee.noUndef();
    if (guarantee.alignment() > 1) {
      zeros = Math.max(zeros, Long.numberOfTrailingZeros(guarantee.alignment()));
    }
    if (guarantee.nonNull()
        && value.type().equals(PointerType.DEFAULT)
        && table.isIntegral(value.type())
        && !FunctionAttributes.isNullValid(table.function)) {
      // No object extends to the end of the address space.
      BigInteger size = BigInteger.valueOf(Math.max(0, guarantee.bytes()));
      BigInteger max = Interval.ofWidth(width, false).max().subtract(size);
      ranges = ranges.intersect(new Interval(ONE, max.max(ONE)));
    }
    ConstantIntRanges listed = null;
    List<BigInteger> ends = guarantee.ranges();
    for (int index = 0; index + 1 < ends.size(); index += 2) {
      ConstantIntRanges next =
          ConstantIntRanges.of(ConstantRange.halfOpen(width, ends.get(index), ends.get(index + 1)));
      listed = listed == null ? next : listed.union(next);
    }
    ranges = listed == null ? ranges : ranges.intersect(listed);
  }
}

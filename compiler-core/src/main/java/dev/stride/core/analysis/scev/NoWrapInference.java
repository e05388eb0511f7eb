package dev.stride.core.analysis.scev;

import static java.math.BigInteger.ONE;
import static java.util.Objects.requireNonNull;

import dev.stride.core.analysis.algebra.NoWrapFlags;
import dev.stride.core.analysis.algebra.SCEV;
import dev.stride.core.analysis.algebra.SCEV.Kind;
import dev.stride.core.analysis.algebra.SCEVFactory;
import dev.stride.core.analysis.loop.Merge;
import dev.stride.core.ir.BlockArgument;
import dev.stride.core.ir.LocalValue;
import dev.stride.core.ir.OpResult;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.Flags;
import dev.stride.core.ir.interfaces.Formula;
import dev.stride.core.math.Interval;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Transfers nsw and nuw from operations to SCEVs, like LLVM's {@code getNoWrapFlagsFromUB}. An
 * operation's flag only makes its own result poison. It holds for the shared SCEV only if that
 * poison is undefined behaviour, and the operation runs whenever the SCEV has a value.
 */
final class NoWrapInference {
  private final ValueTable table;
  private final SCEVFactory algebra;
  private final NoWrapFlags wraps;

  NoWrapInference(ValueTable table) {
    this.table = table;
    this.algebra = table.algebra;
    this.wraps = algebra.wraps();
  }

  static int flagsOf(Formula.Binary binary) {
    int flags = binary.flags();
    return ((flags & (Flags.NUW | Flags.DISJOINT)) == 0 ? 0 : NoWrapFlags.UNSIGNED)
        | ((flags & (Flags.NSW | Flags.DISJOINT)) == 0 ? 0 : NoWrapFlags.SIGNED);
  }

  private int flagsOf(Formula.GEP address, SCEV offset) {
    boolean isSigned = (address.flags() & Flags.NUSW) != 0;
    boolean rises =
        (address.flags() & Flags.NUW) != 0 || (isSigned && algebra.isNonNegative(offset));
    return (rises ? NoWrapFlags.UNSIGNED : 0) | (isSigned ? NoWrapFlags.SELF : 0);
  }

  /** Infers flags for a value that has just got its SCEV. {@code offset} is that of a GEP. */
  void note(ValueInfo description, @Nullable Formula formula, @Nullable SCEV offset) {
    SCEV result = requireNonNull(description.expression);
    if (!(description.value instanceof OpResult)) {
      return;
    } else if (formula instanceof Formula.Binary binary && flagsOf(binary) != 0) {
      noteOperator(description, binary);
    } else if (formula instanceof Formula.GEP address && address.flags() != 0 && offset != null) {
      combine(description, Kind.SUM, address.inputs().get(0), offset, flagsOf(address, offset));
    } else if (formula instanceof Formula.Resize resize
        && result.isAffine()
        && result.width() > table.of(resize.operand()).width()) {
      description.promise = NoWrapFlags.SIGNED | NoWrapFlags.SELF;
    }
  }

  private void noteOperator(ValueInfo description, Formula.Binary binary) {
    int flags = flagsOf(binary);
    SCEV right = table.of(binary.right());
    boolean swaps =
        binary.operator().isCommutative()
            && right.isAffine()
            && table.of(binary.left()).precedes(right.loop());
    Value first = swaps ? binary.right() : binary.left();
    SCEV second = table.of(swaps ? binary.left() : binary.right());
    switch (binary.operator()) {
      case ADD, OR -> combine(description, Kind.SUM, first, second, flags);
      case MULTIPLY -> combine(description, Kind.PRODUCT, first, second, flags);
      case SUBTRACT -> {
        SCEV negated = algebra.negation(second);
        int kept = canNegate(second) ? flags & NoWrapFlags.SIGNED : 0;
        combine(description, Kind.SUM, first, negated, kept);
      }
      case SHIFT_LEFT -> {
        SCEV factor =
            second.isConstant()
                ? algebra.constant(second.width(), ONE.shiftLeft(second.number(false).intValue()))
                : second;
        int kept = algebra.isNonNegative(factor) ? flags : flags & NoWrapFlags.UNSIGNED;
        combine(description, Kind.PRODUCT, first, factor, kept);
      }
      default -> {}
    }
  }

  private boolean canNegate(SCEV expression) {
    return algebra.hull(expression, true).times(ONE.negate()).fits(expression.width(), true);
  }

  private void combine(ValueInfo description, Kind kind, Value first, SCEV second, int flags) {
    SCEV result = requireNonNull(description.expression);
    SCEV left = table.of(first);
    int held = 0;
    if (result.isAffine() && left.isAffineIn(result.loop()) && second.precedes(result.loop())) {
      int earlier = table.get(first).promise | wraps.flagsOf(left);
      held =
          kind == Kind.SUM
              ? earlier & (flags | NoWrapFlags.SELF)
              : earlier & flags & flagsFromRanges(kind, left.step(), second);
      description.promise = held == 0 ? 0 : held | NoWrapFlags.SELF;
    } else if (result.is(kind) && (flags & ~NoWrapFlags.SELF & ~wraps.declared(result)) != 0) {
      held = flags & ordersKept(result, left, second);
    }
    if ((held & ~wraps.declared(result)) != 0
        && new UndefinedIfPoison(table).whenever(result, description.value)) {
      wraps.declare(result, held);
    }
  }

  /** Returns the flags that the ranges of two operands prove for their sum or product. */
  private int flagsFromRanges(Kind kind, SCEV left, SCEV right) {
    return flagIfFits(kind, left, right, false) | flagIfFits(kind, left, right, true);
  }

  private int flagIfFits(Kind kind, SCEV left, SCEV right, boolean signed) {
    Interval first = algebra.hull(left, signed);
    Interval second = algebra.hull(right, signed);
    Interval exact = kind == Kind.SUM ? first.plus(second) : first.times(second);
    return exact.fits(left.width(), signed) ? NoWrapFlags.of(signed) : 0;
  }

  /** Returns the flags that remain valid when two operands are reassociated into a result. */
  private int ordersKept(SCEV result, SCEV left, SCEV right) {
    int orders = NoWrapFlags.UNSIGNED | NoWrapFlags.SIGNED;
    if (result.operands().equals(List.of(left, right))
        || result.operands().equals(List.of(right, left))) {
      return orders;
    }
    List<SCEV> parts = new ArrayList<>();
    for (SCEV side : List.of(left, right)) {
      orders &= side.is(result.kind()) ? wraps.flagsOf(side) : orders;
      parts.addAll(side.flatten(result.kind()));
    }
    List<SCEV> constants = parts.stream().filter(SCEV::isConstant).toList();
    if (constants.size() == 2) {
      orders &= flagsFromRanges(result.kind(), constants.get(0), constants.get(1));
      parts.removeAll(constants);
      parts.add(result.is(Kind.SUM) ? algebra.sum(constants) : algebra.product(constants));
    }
    return (orders != 0 && byAge(parts).equals(byAge(result.operands()))) ? orders : 0;
  }

  private static List<SCEV> byAge(List<SCEV> expressions) {
    return expressions.stream().sorted(Comparator.comparingInt(SCEV::hashCode)).toList();
  }

  /** Infers flags for a loop-carried value that has just become an affine addrec. */
  void noteCarried(ValueInfo description, Merge.Carried carried) {
    SCEV recurrence = requireNonNull(description.expression);
    Value increment = carried.next();
    if (increment instanceof LocalValue local
        && table.merges.of(local) instanceof Merge.AnyOf any
        && any.inputs().size() == 1) {
      increment = any.inputs().get(0);
    }
    int flags = flagsOfIncrement(Formula.of(increment), description.value, recurrence.step());
    if (flags != 0) {
      description.promise = flags | NoWrapFlags.SELF;
      description.origin = carried;
      UndefinedIfPoison fatality = new UndefinedIfPoison(table);
      if (fatality.beforeRepeating(carried.loop(), increment)
          || fatality.whenever(recurrence, description.value)) {
        wraps.declare(recurrence, flags);
      }
    }
  }

  private int flagsOfIncrement(@Nullable Formula formula, Value carried, SCEV step) {
    if (formula instanceof Formula.GEP address) {
      return isCopy(address.inputs().get(0), carried) ? flagsOf(address, step) : 0;
    }
    if (!(formula instanceof Formula.Binary binary)) {
      return 0;
    }
    return switch (binary.operator()) {
      case ADD, OR ->
          (isCopy(binary.left(), carried) || isCopy(binary.right(), carried)) ? flagsOf(binary) : 0;
      case SUBTRACT -> {
        int flags = isCopy(binary.left(), carried) ? flagsOf(binary) : 0;
        yield (flags == 0 ? 0 : NoWrapFlags.SELF)
            | (canNegate(step) ? flags & NoWrapFlags.SIGNED : 0);
      }
      default -> 0;
    };
  }

  private boolean isCopy(Value value, Value original) {
    return value == original
        || (value instanceof BlockArgument argument
            && table.merges.of(argument) instanceof Merge.Passed passed
            && passed.value() == original);
  }
}

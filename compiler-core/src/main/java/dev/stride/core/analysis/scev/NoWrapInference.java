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
  private final SCEVFactory factory;
  private final NoWrapFlags noWrap;

  NoWrapInference(ValueTable table) {
    this.table = table;
    this.factory = table.factory;
    this.noWrap = factory.noWrap();
  }

  static int flagsOf(Formula.Binary binary) {
    int flags = binary.flags();
    return ((flags & (Flags.NUW | Flags.DISJOINT)) == 0 ? 0 : NoWrapFlags.NUW)
        | ((flags & (Flags.NSW | Flags.DISJOINT)) == 0 ? 0 : NoWrapFlags.NSW);
  }

  private int flagsOf(Formula.GEP gep, SCEV offset) {
    boolean isSigned = (gep.flags() & Flags.NUSW) != 0;
    boolean isUnsigned =
        (gep.flags() & Flags.NUW) != 0 || (isSigned && factory.isNonNegative(offset));
    return (isUnsigned ? NoWrapFlags.NUW : 0) | (isSigned ? NoWrapFlags.NW : 0);
  }

  /** Infers flags for a value that has just got its SCEV. {@code offset} is that of a GEP. */
  void infer(ValueInfo info, @Nullable Formula formula, @Nullable SCEV offset) {
    SCEV result = requireNonNull(info.expr);
    if (!(info.value instanceof OpResult)) {
      return;
    } else if (formula instanceof Formula.Binary binary && flagsOf(binary) != 0) {
      inferForBinary(info, binary);
    } else if (formula instanceof Formula.GEP gep && gep.flags() != 0 && offset != null) {
      transfer(info, Kind.ADD, gep.inputs().get(0), offset, flagsOf(gep, offset));
    } else if (formula instanceof Formula.Resize resize
        && result.isAffine()
        && result.width() > table.of(resize.operand()).width()) {
      info.noWrap = NoWrapFlags.NSW | NoWrapFlags.NW;
    }
  }

  private void inferForBinary(ValueInfo info, Formula.Binary binary) {
    int flags = flagsOf(binary);
    SCEV right = table.of(binary.right());
    boolean swaps =
        binary.operator().isCommutative()
            && right.isAffine()
            && table.of(binary.left()).isInvariantIn(right.loop());
    Value first = swaps ? binary.right() : binary.left();
    SCEV second = table.of(swaps ? binary.left() : binary.right());
    switch (binary.operator()) {
      case ADD, OR -> transfer(info, Kind.ADD, first, second, flags);
      case MUL -> transfer(info, Kind.MUL, first, second, flags);
      case SUB -> {
        SCEV negated = factory.negative(second);
        int kept = canNegate(second) ? flags & NoWrapFlags.NSW : 0;
        transfer(info, Kind.ADD, first, negated, kept);
      }
      case SHL -> {
        SCEV factor =
            second.isConstant()
                ? factory.constant(second.width(), ONE.shiftLeft(second.number(false).intValue()))
                : second;
        int kept = factory.isNonNegative(factor) ? flags : flags & NoWrapFlags.NUW;
        transfer(info, Kind.MUL, first, factor, kept);
      }
      default -> {}
    }
  }

  private boolean canNegate(SCEV expr) {
    return factory.range(expr, true).times(ONE.negate()).fits(expr.width(), true);
  }

  private void transfer(ValueInfo info, Kind kind, Value first, SCEV second, int flags) {
    SCEV result = requireNonNull(info.expr);
    SCEV left = table.of(first);
    int valid = 0;
    if (result.isAffine()
        && left.isAffineIn(result.loop())
        && second.isInvariantIn(result.loop())) {
      int earlier = table.get(first).noWrap | noWrap.flagsOf(left);
      valid =
          kind == Kind.ADD
              ? earlier & (flags | NoWrapFlags.NW)
              : earlier & flags & flagsFromRanges(kind, left.step(), second);
      info.noWrap = valid == 0 ? 0 : valid | NoWrapFlags.NW;
    } else if (result.is(kind) && (flags & ~NoWrapFlags.NW & ~noWrap.recorded(result)) != 0) {
      valid = flags & flagsKept(result, left, second);
    }
    if ((valid & ~noWrap.recorded(result)) != 0
        && new UndefinedIfPoison(table).wheneverDefined(result, info.value)) {
      noWrap.set(result, valid);
    }
  }

  /** Returns the flags that the ranges of two operands prove for their sum or product. */
  private int flagsFromRanges(Kind kind, SCEV left, SCEV right) {
    return flagIfFits(kind, left, right, false) | flagIfFits(kind, left, right, true);
  }

  private int flagIfFits(Kind kind, SCEV left, SCEV right, boolean signed) {
    Interval first = factory.range(left, signed);
    Interval second = factory.range(right, signed);
    Interval exact = kind == Kind.ADD ? first.plus(second) : first.times(second);
    return exact.fits(left.width(), signed) ? NoWrapFlags.of(signed) : 0;
  }

  /** Returns the flags that remain valid when two operands are reassociated into a result. */
  private int flagsKept(SCEV result, SCEV left, SCEV right) {
    int flags = NoWrapFlags.NUW | NoWrapFlags.NSW;
    if (result.operands().equals(List.of(left, right))
        || result.operands().equals(List.of(right, left))) {
      return flags;
    }
    List<SCEV> parts = new ArrayList<>();
    for (SCEV side : List.of(left, right)) {
      flags &= side.is(result.kind()) ? noWrap.flagsOf(side) : flags;
      parts.addAll(side.flatten(result.kind()));
    }
    List<SCEV> constants = parts.stream().filter(SCEV::isConstant).toList();
    if (constants.size() == 2) {
      flags &= flagsFromRanges(result.kind(), constants.get(0), constants.get(1));
      parts.removeAll(constants);
      parts.add(result.is(Kind.ADD) ? factory.addExpr(constants) : factory.mulExpr(constants));
    }
    return (flags != 0 && sortedById(parts).equals(sortedById(result.operands()))) ? flags : 0;
  }

  private static List<SCEV> sortedById(List<SCEV> expressions) {
    return expressions.stream().sorted(Comparator.comparingInt(SCEV::hashCode)).toList();
  }

  /** Infers flags for a loop-carried value that has just become an affine addrec. */
  void inferForPhi(ValueInfo info, Merge.Carried carried) {
    SCEV addRec = requireNonNull(info.expr);
    Value increment = carried.next();
    if (increment instanceof LocalValue local
        && table.merges.of(local) instanceof Merge.AnyOf any
        && any.inputs().size() == 1) {
      increment = any.inputs().get(0);
    }
    int flags = flagsOfIncrement(Formula.of(increment), info.value, addRec.step());
    if (flags != 0) {
      info.noWrap = flags | NoWrapFlags.NW;
      info.headerPhi = carried;
      UndefinedIfPoison undefined = new UndefinedIfPoison(table);
      if (undefined.beforeBackedge(carried.loop(), increment)
          || undefined.wheneverDefined(addRec, info.value)) {
        noWrap.set(addRec, flags);
      }
    }
  }

  private int flagsOfIncrement(@Nullable Formula formula, Value carried, SCEV step) {
    if (formula instanceof Formula.GEP gep) {
      return isCopy(gep.inputs().get(0), carried) ? flagsOf(gep, step) : 0;
    }
    if (!(formula instanceof Formula.Binary binary)) {
      return 0;
    }
    return switch (binary.operator()) {
      case ADD, OR ->
          (isCopy(binary.left(), carried) || isCopy(binary.right(), carried)) ? flagsOf(binary) : 0;
      case SUB -> {
        int flags = isCopy(binary.left(), carried) ? flagsOf(binary) : 0;
        yield (flags == 0 ? 0 : NoWrapFlags.NW) | (canNegate(step) ? flags & NoWrapFlags.NSW : 0);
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

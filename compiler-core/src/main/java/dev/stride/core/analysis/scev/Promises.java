package dev.stride.core.analysis.scev;

import static java.math.BigInteger.ONE;
import static java.util.Objects.requireNonNull;

import dev.stride.core.analysis.algebra.Algebra;
import dev.stride.core.analysis.algebra.Expression;
import dev.stride.core.analysis.algebra.Expression.Kind;
import dev.stride.core.analysis.algebra.Wraps;
import dev.stride.core.analysis.loop.Merge;
import dev.stride.core.dialect.llvm.instruction.Flags;
import dev.stride.core.dialect.semantics.Formula;
import dev.stride.core.ir.BlockArgument;
import dev.stride.core.ir.LocalValue;
import dev.stride.core.ir.OpResult;
import dev.stride.core.ir.Value;
import dev.stride.core.math.Interval;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Turns the flags of operations into wrap flags. An operation's flag says only that its own result
 * is poison on overflow, so it reaches the shared node only where that poison would be fatal, and
 * the operation runs whenever the node has a value.
 */
final class Promises {
  private final Descriptions table;
  private final Algebra algebra;
  private final Wraps wraps;

  Promises(Descriptions table) {
    this.table = table;
    this.algebra = table.algebra;
    this.wraps = algebra.wraps();
  }

  static int flagsOf(Formula.Binary binary) {
    int flags = binary.flags();
    return ((flags & (Flags.NUW | Flags.DISJOINT)) == 0 ? 0 : Wraps.UNSIGNED)
        | ((flags & (Flags.NSW | Flags.DISJOINT)) == 0 ? 0 : Wraps.SIGNED);
  }

  private int flagsOf(Formula.ElementAddress address, Expression offset) {
    boolean isSigned = (address.flags() & Flags.NUSW) != 0;
    boolean rises =
        (address.flags() & Flags.NUW) != 0 || (isSigned && algebra.isNonNegative(offset));
    return (rises ? Wraps.UNSIGNED : 0) | (isSigned ? Wraps.SELF : 0);
  }

  /**
   * For a value that has just got its expression. {@code offset} is what an address adds to its
   * base.
   */
  void note(Description description, @Nullable Formula formula, @Nullable Expression offset) {
    Expression result = requireNonNull(description.expression);
    if (!(description.value instanceof OpResult)) {
      return;
    } else if (formula instanceof Formula.Binary binary && flagsOf(binary) != 0) {
      noteOperator(description, binary);
    } else if (formula instanceof Formula.ElementAddress address
        && address.flags() != 0
        && offset != null) {
      combine(description, Kind.SUM, address.inputs().get(0), offset, flagsOf(address, offset));
    } else if (formula instanceof Formula.Resize resize
        && result.isAffine()
        && result.width() > table.of(resize.operand()).width()) {
      description.promise = Wraps.SIGNED | Wraps.SELF;
    }
  }

  private void noteOperator(Description description, Formula.Binary binary) {
    int flags = flagsOf(binary);
    Expression right = table.of(binary.right());
    boolean swaps =
        binary.operator().isCommutative()
            && right.isAffine()
            && table.of(binary.left()).precedes(right.loop());
    Value first = swaps ? binary.right() : binary.left();
    Expression second = table.of(swaps ? binary.left() : binary.right());
    switch (binary.operator()) {
      case ADD, OR -> combine(description, Kind.SUM, first, second, flags);
      case MULTIPLY -> combine(description, Kind.PRODUCT, first, second, flags);
      case SUBTRACT ->
          combine(
              description,
              Kind.SUM,
              first,
              algebra.negation(second),
              canNegate(second) ? flags & Wraps.SIGNED : 0);
      case SHIFT_LEFT -> {
        Expression factor =
            second.isConstant()
                ? algebra.constant(second.width(), ONE.shiftLeft(second.number(false).intValue()))
                : second;
        combine(
            description,
            Kind.PRODUCT,
            first,
            factor,
            algebra.isNonNegative(factor) ? flags : flags & Wraps.UNSIGNED);
      }
      default -> {}
    }
  }

  private boolean canNegate(Expression expression) {
    return algebra.hull(expression, true).times(ONE.negate()).fits(expression.width(), true);
  }

  private void combine(
      Description description, Kind kind, Value first, Expression second, int flags) {
    Expression result = requireNonNull(description.expression);
    Expression left = table.of(first);
    int held = 0;
    if (result.isAffine() && left.isAffineIn(result.loop()) && second.precedes(result.loop())) {
      int earlier = table.get(first).promise | wraps.flagsOf(left);
      held =
          kind == Kind.SUM
              ? earlier & (flags | Wraps.SELF)
              : earlier & flags & exactOrders(left.step(), second);
      description.promise = held == 0 ? 0 : held | Wraps.SELF;
    } else if (result.is(kind) && (flags & ~Wraps.SELF & ~wraps.declared(result)) != 0) {
      held = flags & ordersKept(result, left, second);
    }
    if ((held & ~wraps.declared(result)) != 0
        && new Fatality(table).whenever(result, description.value)) {
      wraps.declare(result, held);
    }
  }

  /** The orders in which a product fits. */
  private int exactOrders(Expression left, Expression right) {
    return ordersWhere(
        signed ->
            algebra
                .hull(left, signed)
                .times(algebra.hull(right, signed))
                .fits(left.width(), signed));
  }

  private static int ordersWhere(Predicate<Boolean> test) {
    return (test.test(false) ? Wraps.UNSIGNED : 0) | (test.test(true) ? Wraps.SIGNED : 0);
  }

  /**
   * The orders in which the operands of a result, as whole numbers, come to the same as those two.
   */
  private int ordersKept(Expression result, Expression left, Expression right) {
    int orders = Wraps.UNSIGNED | Wraps.SIGNED;
    if (result.operands().equals(List.of(left, right))
        || result.operands().equals(List.of(right, left))) {
      return orders;
    }
    List<Expression> parts = new ArrayList<>();
    for (Expression side : List.of(left, right)) {
      orders &= side.is(result.kind()) ? wraps.flagsOf(side) : orders;
      parts.addAll(side.is(result.kind()) ? side.operands() : List.of(side));
    }
    List<Expression> constants = parts.stream().filter(Expression::isConstant).toList();
    if (constants.size() == 2) {
      boolean adds = result.is(Kind.SUM);
      orders &=
          adds
              ? ordersWhere(
                  signed ->
                      Interval.of(
                              constants.get(0).number(signed).add(constants.get(1).number(signed)))
                          .fits(result.width(), signed))
              : exactOrders(constants.get(0), constants.get(1));
      parts.removeAll(constants);
      parts.add(adds ? algebra.sum(constants) : algebra.product(constants));
    }
    return (orders != 0 && byAge(parts).equals(byAge(result.operands()))) ? orders : 0;
  }

  private static List<Expression> byAge(List<Expression> expressions) {
    return expressions.stream().sorted(Comparator.comparingInt(Expression::hashCode)).toList();
  }

  /** For a carried value that has just become an affine recurrence. */
  void noteCarried(Description description, Merge.Carried carried) {
    Expression recurrence = requireNonNull(description.expression);
    Value increment = carried.next();
    if (increment instanceof LocalValue local
        && table.merges.of(local) instanceof Merge.AnyOf any
        && any.inputs().size() == 1) {
      increment = any.inputs().get(0);
    }
    int flags = flagsOfIncrement(Formula.of(increment), description.value, recurrence.step());
    if (flags != 0) {
      description.promise = flags | Wraps.SELF;
      description.origin = carried;
      Fatality fatality = new Fatality(table);
      if (fatality.beforeRepeating(carried.loop(), increment)
          || fatality.whenever(recurrence, description.value)) {
        wraps.declare(recurrence, flags);
      }
    }
  }

  private int flagsOfIncrement(@Nullable Formula formula, Value carried, Expression step) {
    if (formula instanceof Formula.ElementAddress address) {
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
        yield (flags == 0 ? 0 : Wraps.SELF) | (canNegate(step) ? flags & Wraps.SIGNED : 0);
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

package dev.stride.core.transform.postupdate;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.builtin.type.IndexType;
import dev.stride.core.dialect.scf.SequentialLoops;
import dev.stride.core.ir.BlockArgument;
import dev.stride.core.ir.IntegralType;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.Formula;
import dev.stride.core.math.IntegerOperator;
import dev.stride.core.math.Interval;
import dev.stride.core.support.Budget;
import dev.stride.core.support.MemoizedFunction;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The linear forms of one function's integers. They look through constants, sums, differences,
 * multiples and casts: in 64 bits always, and below that where the number is known to stay the
 * same.
 */
final class Amounts {
  final IterArgSteps carried;

  private final MemoizedFunction<Atom, Amount> forms;

  /** For a narrow atom, an {@code index} that the program has widened it to. */
  private final Map<Atom, Value> casts = new HashMap<>();

  Amounts(Budget budget) {
    this.forms = new MemoizedFunction<>(budget, Amounts::inputsOf, this::compute);
    this.carried = new IterArgSteps(this, budget);
  }

  Amount of(Atom atom) {
    return forms.of(atom);
  }

  /** Constants are folded and widening casts are looked through, but nothing else is. */
  Amount whole(Atom atom) {
    Amount form = of(atom);
    if (form.isConstant()) {
      return form;
    }
    Atom narrow = atom;
    while (Formula.of(narrow.value()) instanceof Formula.Resize cast
        && fits(cast.operand())
        && keepsNumber(cast, narrow)) {
      narrow = new Atom(cast.operand(), cast.signed());
    }
    return Amount.of(narrow);
  }

  @Nullable Value castOf(Atom atom) {
    Value cast = casts.get(atom);
    return (cast != null && requireNonNull(cast.definingOp()).isAttached()) ? cast : null;
  }

  /**
   * From the type, from constant bounds for a loop's variable, and from a known count for what it
   * carries.
   */
  Interval intervalOf(Atom atom) {
    Interval known =
        atom.value() instanceof BlockArgument argument
                && argument.owner().region().owner().kind() == SequentialLoops.FOR
            ? carried.intervalOf(argument, atom)
            : null;
    return known != null ? known : atom.window();
  }

  /** Like {@link #intervalOf}, for an atom that could be looked into. */
  Interval intervalThrough(Atom atom) {
    Interval values = of(atom).over(this::intervalOf);
    return atom.window().contains(values) ? values : atom.window();
  }

  private static boolean fits(Value value) {
    return value.type() instanceof IntegralType type && type.width() <= Long.SIZE;
  }

  static boolean isLinear(IntegerOperator operator) {
    return operator == IntegerOperator.ADD
        || operator == IntegerOperator.SUBTRACT
        || operator == IntegerOperator.MULTIPLY;
  }

  private static List<Atom> inputsOf(Atom atom) {
    Formula formula = Formula.of(atom.value());
    if (formula instanceof Formula.Binary binary && isLinear(binary.operator())) {
      return List.of(atom.with(binary.left()), atom.with(binary.right()));
    }
    return (formula instanceof Formula.Resize cast && fits(cast.operand()))
        ? List.of(
            Atom.widthOf(cast.operand()) < atom.width()
                ? new Atom(cast.operand(), cast.signed())
                : atom.with(cast.operand()))
        : List.of();
  }

  /** A sign extension that is then read as unsigned does not. */
  private static boolean keepsNumber(Formula.Resize cast, Atom result) {
    int from = Atom.widthOf(cast.operand());
    return from < result.width()
        ? result.signed() || !cast.signed()
        : from == Long.SIZE && !result.isNarrow();
  }

  private Amount compute(Atom atom) {
    BigInteger number = atom.number();
    List<Atom> inputs = inputsOf(atom);
    if (number != null || inputs.isEmpty()) {
      return number != null ? Amount.of(number) : Amount.of(atom);
    }
    Formula formula = Formula.of(atom.value());
    Amount form =
        formula instanceof Formula.Binary binary
            ? combine(binary.operator(), of(inputs.get(0)), of(inputs.get(1)))
            : of(inputs.get(0));
    boolean isExact =
        !atom.isNarrow()
            || atom.isPromisedBy(requireNonNull(atom.value().definingOp()).flags())
            || (formula instanceof Formula.Resize cast && keepsNumber(cast, atom));
    if (atom.value().type() == IndexType.INDEX && formula instanceof Formula.Resize) {
      casts.putIfAbsent(inputs.get(0), atom.value());
    }
    Amount exact = (form == null || isExact) ? form : fitted(form, atom);
    return (exact != null && exact.isWithinLimits()) ? exact : Amount.of(atom);
  }

  private static @Nullable Amount combine(IntegerOperator operator, Amount left, Amount right) {
    return switch (operator) {
      case ADD -> left.plus(right);
      case SUBTRACT -> left.minus(right);
      default -> (left.isConstant() || right.isConstant()) ? left.times(right) : null;
    };
  }

  /**
   * A form that has the bits of a narrow atom is its number, if all its values wrap equally often.
   */
  private @Nullable Amount fitted(Amount form, Atom atom) {
    Interval values = form.over(this::intervalOf);
    BigInteger turns = values.min().subtract(atom.window().min()).shiftRight(atom.width());
    BigInteger correction = turns.shiftLeft(atom.width()).negate();
    return atom.window().contains(values.plus(correction))
        ? form.plus(Amount.of(correction))
        : null;
  }
}

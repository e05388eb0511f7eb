package dev.stride.core.transform.postupdate;

import static java.util.Objects.requireNonNull;

import dev.stride.core.analysis.affine.Affinator;
import dev.stride.core.analysis.affine.AffineValue;
import dev.stride.core.analysis.affine.ExtendedValue;
import dev.stride.core.dialect.builtin.type.IndexType;
import dev.stride.core.dialect.declare.Values;
import dev.stride.core.dialect.pto.PtoDialect;
import dev.stride.core.dialect.scf.SequentialLoops;
import dev.stride.core.ir.BlockArgument;
import dev.stride.core.ir.IntegralType;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.Formula;
import dev.stride.core.math.IntegerOperator;
import dev.stride.core.math.Interval;
import dev.stride.core.math.Polynomial;
import dev.stride.core.support.Budget;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Translates the integers and pointers of one function into linear polynomials. It looks through
 * sums, differences, multiples and casts; any other value is a symbol or a base pointer.
 *
 * <p>Nothing is assumed. A polynomial agrees with its value in the low 64 bits, where addresses
 * wrap too. So a narrower operation that cannot be proved to keep its number stays a symbol.
 */
final class OffsetAffinator extends Affinator {
  private static final Set<IntegerOperator> OPERATORS =
      Set.of(IntegerOperator.ADD, IntegerOperator.SUB, IntegerOperator.MUL);

  final IterArgSteps iterArgs;

  /** For a narrow integer, an {@code index} that the program has extended it to. */
  private final Map<ExtendedValue, Value> indexCasts = new HashMap<>();

  OffsetAffinator(Budget budget) {
    super(budget, null);
    this.iterArgs = new IterArgSteps(this, budget);
  }

  Polynomial of(ExtendedValue value) {
    return requireNonNull(get(value)).polynomial();
  }

  /** Returns a signed integer, or the offset of a pointer in elements from {@link #baseOf} it. */
  Polynomial of(Value value) {
    return of(ExtendedValue.of(value));
  }

  Value baseOf(Value pointer) {
    return requireNonNull(requireNonNull(get(ExtendedValue.of(pointer))).base());
  }

  /**
   * Like {@link #of(ExtendedValue)}, but only folds constants and looks through casts that keep the
   * number.
   */
  Polynomial shallow(ExtendedValue value) {
    Polynomial folded = of(value);
    if (folded.isConstant()) {
      return folded;
    }
    ExtendedValue source = value;
    while (formulaOf(source.value()) instanceof Formula.Resize cast && keepsNumber(cast, source)) {
      source = sourceOf(cast, source);
    }
    return Polynomial.variable(source);
  }

  private boolean keepsNumber(Formula.Resize cast, ExtendedValue result) {
    int from = width(cast.operand().type());
    return from < result.width()
        ? result.signed() || !cast.signed()
        : from == Long.SIZE && !result.isNarrow();
  }

  /** Returns an existing cast of the value to {@code index}, or null. */
  @Nullable Value indexCastOf(ExtendedValue value) {
    Value cast = indexCasts.get(value);
    return (cast != null && requireNonNull(cast.definingOp()).isAttached()) ? cast : null;
  }

  /** Returns the range of a value, from that of its polynomial if that fits its type. */
  Interval rangeOf(ExtendedValue value) {
    Interval range = rangeOf(of(value));
    return value.fullRange().contains(range) ? range : value.fullRange();
  }

  private Interval rangeOf(Polynomial offset) {
    return requireNonNull(offset.range(symbol -> rangeOfSymbol((ExtendedValue) symbol)));
  }

  /** Returns the range of its type, unless the symbol is an argument of a loop that bounds it. */
  private Interval rangeOfSymbol(ExtendedValue symbol) {
    Interval known =
        symbol.value() instanceof BlockArgument argument
                && argument.owner().parent().parentOp().kind() == SequentialLoops.FOR
            ? iterArgs.rangeOf(argument, symbol)
            : null;
    return known != null ? known : symbol.fullRange();
  }

  /** Returns the formula of a sum, a difference, a product or a {@code pto.addptr}, or null. */
  static @Nullable Formula arithmeticOf(Value value) {
    Operation add = Values.definedBy(value, PtoDialect.ADDPTR);
    if (add != null) {
      return Formula.Binary.of(IntegerOperator.ADD).formula(add);
    }
    return (Formula.of(value) instanceof Formula.Binary binary
            && OPERATORS.contains(binary.operator()))
        ? binary
        : null;
  }

  @Override
  protected @Nullable Formula formulaOf(Value value) {
    return Formula.of(value) instanceof Formula.Resize cast
        ? (ExtendedValue.fitsInIndex(cast.operand()) ? cast : null)
        : arithmeticOf(value);
  }

  @Override
  protected @Nullable AffineValue apply(Formula formula, ExtendedValue value) {
    if (formula instanceof Formula.Resize cast && value.value().type() == IndexType.INDEX) {
      indexCasts.putIfAbsent(sourceOf(cast, value), value.value());
    }
    return super.apply(formula, value);
  }

  @Override
  protected AffineValue symbol(ExtendedValue value) {
    return value.value().type() instanceof IntegralType
        ? AffineValue.exactly(Polynomial.variable(value))
        : AffineValue.ofBase(value.value());
  }

  @Override
  protected @Nullable AffineValue limit(AffineValue result) {
    return Offsets.isWithinLimits(result.polynomial()) ? result : null;
  }

  /** Accepts a narrow result if all its values wrap equally often, and corrects its constant. */
  @Override
  protected @Nullable AffineValue mayWrap(AffineValue result, ExtendedValue value) {
    if (!value.isNarrow()) {
      return result.withExact(false);
    }
    Interval range = rangeOf(result.polynomial());
    BigInteger wraps = range.min().subtract(value.fullRange().min()).shiftRight(value.width());
    BigInteger correction = wraps.shiftLeft(value.width()).negate();
    return value.fullRange().contains(range.plus(correction))
        ? result.with(result.polynomial().plus(Polynomial.of(correction)), true)
        : null;
  }

  /** Reads the operand of a zero extension as unsigned, so that there is nothing to convert. */
  @Override
  protected ExtendedValue sourceOf(Formula.Resize cast, ExtendedValue value) {
    boolean isExtension = width(cast.operand().type()) < value.width();
    return new ExtendedValue(cast.operand(), isExtension ? cast.signed() : value.signed());
  }

  @Override
  protected AffineValue extend(AffineValue operand, Value source, boolean signed) {
    return operand;
  }
}

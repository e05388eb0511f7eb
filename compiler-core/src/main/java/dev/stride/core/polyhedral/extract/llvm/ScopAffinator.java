package dev.stride.core.polyhedral.extract.llvm;

import dev.stride.core.analysis.affine.Affinator;
import dev.stride.core.analysis.affine.AffineValue;
import dev.stride.core.analysis.affine.ExtendedValue;
import dev.stride.core.analysis.affine.NoWrapAssumption;
import dev.stride.core.analysis.loop.Loop;
import dev.stride.core.dialect.llvm.constant.ConstantExpr;
import dev.stride.core.dialect.llvm.constant.Constants;
import dev.stride.core.dialect.llvm.type.PointerType;
import dev.stride.core.ir.Constant;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.OpResult;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.affine.AffineExpression.Operator;
import dev.stride.core.ir.interfaces.Flags;
import dev.stride.core.ir.interfaces.Formula;
import dev.stride.core.math.Interval;
import dev.stride.core.math.Polynomial;
import dev.stride.core.polyhedral.model.Constraint;
import dev.stride.core.polyhedral.model.QuasiAffine;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Translates the integers and pointers of a region into polynomials over its loop counters and
 * parameters. Arithmetic may wrap until an extension, a division or a comparison needs the integer.
 * There it is assumed not to have wrapped, and the assumption is recorded for the run-time check.
 *
 * <p>What a use sees depends on its loop, and values and conditions refer to each other. So this
 * class fetches operands itself, by a recursion of limited depth, and never calls {@link #get}.
 */
final class ScopAffinator extends Affinator {
  private static final int MAX_DEPTH = 96;
  private static final int MAX_WEIGHT = 128;
  private static final int MAX_WIDTH = 256;
  private static final int MAX_ASSUMPTIONS = 16;

  /** How long a chain of operations before the region is followed. */
  private static final int MAX_DEPTH_OUTSIDE = 4;

  /** Narrower integers wrap on purpose, so it would be of no use to assume that they do not. */
  private static final int MIN_ASSUMED_WIDTH = 8;

  private final ScopRegion region;
  private final RegionInvariants invariants;
  private final SynthesizableValues synthesizable;
  private final ConditionReader conditions;
  private final Map<Value, Optional<AffineValue>> cache = new HashMap<>();
  private int depth;
  private int depthOutside;

  ScopAffinator(ScopRegion region, RegionInvariants invariants, SynthesizableValues synthesizable) {
    super(region.context().budget, region.context().layout);
    this.region = region;
    this.invariants = invariants;
    this.synthesizable = synthesizable;
    this.conditions = new ConditionReader(region, invariants, this);
  }

  ConditionReader conditions() {
    return conditions;
  }

  /**
   * Returns a value as a use in the loop {@code scope} sees it, or a use outside all loops if that
   * is null. Returns null if the value has no polynomial there.
   */
  @Nullable AffineValue read(Value value, @Nullable Loop scope) {
    if (!(value.type() instanceof IntegerType || value.type() instanceof PointerType)
        || width(value.type()) > MAX_WIDTH
        || Constants.isUndef(value)
        || Constants.isPoison(value)) {
      return null;
    } else if (!region.defines(value)) {
      return translate(ExtendedValue.of(value));
    }
    Optional<AffineValue> cached = cache.get(value);
    if (cached == null) {
      cached = Optional.ofNullable(descend(value, () -> translate(ExtendedValue.of(value))));
      cache.put(value, cached);
    }
    AffineValue defined = cached.orElse(null);
    Loop loop = region.loopOf(((OpResult) value).parentBlock());
    if (defined == null || loop == null || loop.contains(scope)) {
      return defined;
    }
    UnaryOperator<Polynomial> exit = conditions.atExit(loop, scope, polynomials(defined).toList());
    return exit == null ? null : limit(defined.map(exit));
  }

  @Override
  protected @Nullable AffineValue operand(ExtendedValue operand, Value user) {
    return read(operand.value(), scopeOfOperands(user));
  }

  /**
   * Returns a value's loop, but for an induction variable the loop that holds its start and step.
   */
  private @Nullable Loop scopeOfOperands(Value user) {
    if (!region.defines(user)) {
      return null;
    }
    InductionVariable induction = isPhi(user) ? synthesizable.inductionOf(user) : null;
    return induction != null
        ? region.parentOf(induction.loop())
        : region.loopOf(((OpResult) user).parentBlock());
  }

  private boolean isPhi(Value value) {
    return region.defines(value) && ((OpResult) value).owner().hasTrait(Trait.PHI);
  }

  /** Returns true if a value from before the region may still be followed to its operands. */
  boolean canFollow(Value value) {
    return depthOutside < MAX_DEPTH_OUTSIDE
        && !(value instanceof OpResult result && region.context().isClaimed(result.parentBlock()));
  }

  /** Runs one step of the recursion, or returns null if that would be too deep. */
  <T> @Nullable T descend(Value value, Supplier<@Nullable T> step) {
    region.context().budget.tick(8);
    if (depth == MAX_DEPTH) {
      return null;
    }
    int outside = region.defines(value) ? 0 : 1;
    depth++;
    depthOutside += outside;
    T result = step.get();
    depth--;
    depthOutside -= outside;
    return result;
  }

  @Override
  protected @Nullable Formula formulaOf(Value value) {
    Formula formula =
        value.constantValue() instanceof ConstantExpr expression
            ? Formula.of(expression.toOperation(region.entry().parent().context()).result())
            : Formula.of(value);
    boolean isFollowed =
        formula != null
            && (region.defines(value)
                ? RegionInvariants.isArithmetic(((OpResult) value).owner())
                : canFollow(value))
            && (!invariants.contains(value) || isTransparent(formula, value.type()));
    return isFollowed ? formula : null;
  }

  /**
   * Returns true if an invariant is better described by its operands than as one parameter. That
   * relates it to other values, at the price of assuming that it did not wrap.
   */
  private boolean isTransparent(Formula formula, Type type) {
    if (formula instanceof Formula.Binary binary) {
      boolean isSafe = (binary.flags() & Flags.NSW) != 0 || width(type) >= Long.SIZE;
      return switch (binary.operator()) {
        case ADD, SUB -> isSafe || width(type) >= Integer.SIZE;
        case MUL ->
            isSafe || (width(type) >= Integer.SIZE && !(binary.right() instanceof Constant));
        case SHL -> isSafe;
        default -> false;
      };
    } else if (formula instanceof Formula.Resize cast) {
      int from = width(cast.operand().type());
      return from <= width(type) && (cast.signed() || from >= Integer.SIZE);
    }
    return formula instanceof Formula.GEP;
  }

  /** Makes an invariant a parameter or a base pointer, and a phi a function of the counters. */
  @Override
  protected @Nullable AffineValue symbol(ExtendedValue extended) {
    Value value = extended.value();
    if (!invariants.contains(value)) {
      AffineValue result = isPhi(value) ? phi((OpResult) value) : null;
      return result == null ? null : limit(result);
    } else if (value.type() instanceof PointerType) {
      return (!region.defines(value) || isPhi(value)) ? AffineValue.ofBase(value) : null;
    }
    return AffineValue.exactly(region.context().parameterFor(value));
  }

  private @Nullable AffineValue phi(OpResult phi) {
    InductionVariable induction = synthesizable.inductionOf(phi);
    Loop scope = scopeOfOperands(phi);
    if (induction == null) {
      Value input =
          region.isHeader(phi.parentBlock())
              ? null
              : InductionVariable.onlyInput(phi.owner(), block -> true);
      return input == null ? null : read(input, scope);
    }
    AffineValue start = read(induction.start(), scope);
    AffineValue step = AffineValue.exactly(Polynomial.ZERO);
    for (InductionVariable.Term term : induction.terms()) {
      step = addMultiple(step, term.amount(), term.factor(), phi);
    }
    if (start == null || step == null) {
      return null;
    }
    Polynomial steps = multiply(step.polynomial(), QuasiAffine.counter(region.depthOf(scope)));
    AffineValue sum = start.combine(step, start.polynomial().plus(steps));
    return sum.withExact(sum.isExact() && induction.neverWraps())
        .inBoundsIf(induction.isInBounds());
  }

  @Override
  protected @Nullable AffineValue limit(AffineValue result) {
    return (result.assumptions().size() > MAX_ASSUMPTIONS
            || polynomials(result).anyMatch(ScopAffinator::isTooHeavy))
        ? null
        : result;
  }

  private static Stream<Polynomial> polynomials(AffineValue value) {
    return Stream.concat(
        Stream.of(value.polynomial()),
        value.assumptions().stream().map(NoWrapAssumption::polynomial));
  }

  /** Returns true if a polynomial has too many symbols, or too large a coefficient. */
  static boolean isTooHeavy(Polynomial number) {
    return QuasiAffine.weight(number) > MAX_WEIGHT
        || number.monomials().values().stream().anyMatch(factor -> factor.bitLength() > MAX_WIDTH);
  }

  /** Ignores the flags of casts: the model assumes what they promise. */
  @Override
  protected int castFlags(Value cast) {
    return 0;
  }

  @Override
  protected AffineValue toInteger(AffineValue operand, Value source, boolean signed) {
    return toInteger(operand, width(source.type()), signed);
  }

  /** Reads a value as signed or unsigned. It is assumed to fit, unless it is constant or narrow. */
  static AffineValue toInteger(AffineValue value, int width, boolean signed) {
    if (signed && value.isExact()) {
      return value;
    }
    Interval range = Interval.ofWidth(width, signed);
    if (canAssumeNoWrap(value, width)) {
      return value
          .withExact(signed)
          .assuming(Set.of(new NoWrapAssumption(value.polynomial(), range)));
    }
    Polynomial min = Polynomial.of(range.min());
    BigInteger period = BigInteger.ONE.shiftLeft(width);
    return value.with(QuasiAffine.modulo(value.polynomial().minus(min), period).plus(min), signed);
  }

  /** Returns true if a wrap of the value would be assumed away, and not modelled by a remainder. */
  static boolean canAssumeNoWrap(AffineValue value, int width) {
    return !value.polynomial().isConstant() && width >= MIN_ASSUMED_WIDTH;
  }

  @Override
  protected Polynomial multiply(Polynomial left, Polynomial right) {
    return QuasiAffine.product(left, right);
  }

  @Override
  protected @Nullable Polynomial divide(
      Operator operator, Polynomial dividend, BigInteger divisor) {
    return switch (operator) {
      case FLOOR_DIVIDE -> QuasiAffine.floor(dividend, divisor);
      case MODULO -> QuasiAffine.modulo(dividend, divisor);
      default -> null;
    };
  }

  // The model has piecewise symbols, which allow the rules below.

  @Override
  protected AffineValue divideSigned(
      Operator operator, AffineValue dividend, Value source, BigInteger divisor) {
    AffineValue integer = toInteger(dividend, source, true);
    Polynomial number = integer.polynomial();
    Polynomial quotient =
        QuasiAffine.select(
            Constraint.test(number, Constraint.Sign.NON_NEGATIVE),
            QuasiAffine.floor(number, divisor),
            QuasiAffine.floor(number.negate(), divisor).negate());
    return integer.with(
        operator == Operator.MODULO ? number.minus(quotient.times(divisor)) : quotient, true);
  }

  @Override
  protected @Nullable AffineValue binary(
      Formula.Binary binary, AffineValue left, AffineValue right, ExtendedValue value) {
    return switch (binary.operator()) {
      case SMAX, UMAX -> minMax(true, binary, left, right);
      case SMIN, UMIN -> minMax(false, binary, left, right);
      default -> super.binary(binary, left, right, value);
    };
  }

  private AffineValue minMax(
      boolean isMax, Formula.Binary binary, AffineValue left, AffineValue right) {
    AffineValue first = toInteger(left, binary.left(), !binary.operator().isUnsigned());
    AffineValue second = toInteger(right, binary.right(), !binary.operator().isUnsigned());
    return first.combine(
        second, QuasiAffine.minMax(isMax, List.of(first.polynomial(), second.polynomial())));
  }

  /** Counts the depth for a value from before the region, which {@link #read} does not cache. */
  @Override
  protected @Nullable AffineValue apply(Formula formula, ExtendedValue value) {
    return region.defines(value.value())
        ? applyPiecewise(formula, value)
        : descend(value.value(), () -> applyPiecewise(formula, value));
  }

  private @Nullable AffineValue applyPiecewise(Formula formula, ExtendedValue value) {
    if (formula instanceof Formula.Select select && value.value().type() instanceof IntegerType) {
      Loop scope = scopeOfOperands(value.value());
      return select(
          conditions.read(select.condition(), scope),
          read(select.whenTrue(), scope),
          read(select.whenFalse(), scope));
    } else if (formula instanceof Formula.Resize cast
        && cast.operand().type().equals(IntegerType.I1)
        && value.width() > 1) {
      return select(
          conditions.read(cast.operand(), scopeOfOperands(value.value())),
          AffineValue.exactly(Polynomial.of(cast.signed() ? -1 : 1)),
          AffineValue.exactly(Polynomial.ZERO));
    }
    return super.apply(formula, value);
  }

  private static @Nullable AffineValue select(
      @Nullable AffineCondition condition,
      @Nullable AffineValue whenTrue,
      @Nullable AffineValue whenFalse) {
    if (condition == null || whenTrue == null || whenFalse == null) {
      return null;
    }
    Polynomial chosen =
        QuasiAffine.select(condition.constraint(), whenTrue.polynomial(), whenFalse.polynomial());
    return whenTrue.combine(whenFalse, chosen).assuming(condition.assumptions());
  }
}

package dev.stride.core.analysis.access;

import static java.util.Objects.requireNonNull;

import dev.stride.core.analysis.access.AffineAddresses.NotAffine;
import dev.stride.core.analysis.access.AffineAddresses.Reason;
import dev.stride.core.analysis.access.AffineInputs.Role;
import dev.stride.core.analysis.affine.Affinator;
import dev.stride.core.analysis.affine.AffineValue;
import dev.stride.core.analysis.affine.ExtendedValue;
import dev.stride.core.analysis.scev.ScalarEvolution;
import dev.stride.core.dialect.builtin.type.IndexType;
import dev.stride.core.dialect.declare.Values;
import dev.stride.core.dialect.llvm.instruction.CastOp;
import dev.stride.core.dialect.llvm.semantics.GEPOffset;
import dev.stride.core.dialect.llvm.type.DataLayout;
import dev.stride.core.dialect.llvm.type.PointerType;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.affine.AffineExpression;
import dev.stride.core.ir.interfaces.Formula;
import dev.stride.core.math.IntegerOperator;
import dev.stride.core.math.Interval;
import dev.stride.core.math.Polynomial;
import dev.stride.core.support.Budget;
import java.math.BigInteger;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Translates the addresses of one affine scope into sums of {@link AffineTerms}.
 *
 * <p>Nothing is assumed. A sum agrees with the signed value in the low 64 bits, where addresses
 * wrap too. So narrower arithmetic, and any dividend, must be proved not to wrap.
 */
final class SubscriptAffinator extends Affinator {
  /** What a sum is for, which decides the values that are its inputs. */
  enum Use {
    /** An affine subscript from a pointer. */
    ADDRESS,
    /** The affine form of a subscript that exists, whose casts to index need not be made anew. */
    SUBSCRIPT,
    /** A subscript from a pointer that {@code arith} computes, so any integer will do. */
    GATHER
  }

  final AffineTerms terms;
  private final Use use;
  private final Operation user;
  private final Supplier<ScalarEvolution> scev;
  private final AffineInputs inputs;
  private final Map<Value, NotAffine> failures = new HashMap<>();

  /** Why the current rule gave up. {@link #symbol}, which runs next, takes and clears it. */
  private @Nullable Reason refusal;

  /** Creates the affinator for the scope that contains {@code user}. */
  SubscriptAffinator(
      Use use,
      Operation user,
      Supplier<ScalarEvolution> scev,
      AffineInputs inputs,
      @Nullable DataLayout layout,
      Budget budget) {
    super(budget, layout);
    this.terms = new AffineTerms(budget);
    this.use = use;
    this.user = user;
    this.scev = scev;
    this.inputs = inputs;
  }

  /** Explains why {@link #get} returned null for a value. */
  NotAffine failureOf(Value value) {
    return requireNonNull(failures.get(value));
  }

  private @Nullable AffineValue refuse(Reason reason) {
    refusal = reason;
    return null;
  }

  @Override
  protected @Nullable Formula formulaOf(Value value) {
    Operation cast = Values.definedBy(value, CastOp.ADDRSPACECAST);
    Formula formula = cast != null ? new Formula.Resize(cast.operand(0), true) : Formula.of(value);
    if (value.type() instanceof PointerType) {
      return (cast != null || formula instanceof Formula.GEP) ? formula : null;
    }
    return (formula != null
            && isFollowed(formula, value)
            && ExtendedValue.fitsInIndex(value)
            && formula.inputs().stream().allMatch(ExtendedValue::fitsInIndex))
        ? formula
        : null;
  }

  private boolean isFollowed(Formula formula, Value value) {
    return switch (use) {
      case ADDRESS -> hasAffineForm(formula);
      case SUBSCRIPT ->
          hasAffineForm(formula)
              && !(formula instanceof Formula.Resize
                  && value.type() == IndexType.INDEX
                  && inputs.roleOf(value, user) == Role.SYMBOL);
      case GATHER ->
          formula instanceof Formula.Resize
              || (formula instanceof Formula.Binary binary && isRing(binary.operator()));
    };
  }

  /** Returns true for the operators whose low bits follow from those of their operands. */
  static boolean isRing(IntegerOperator operator) {
    return EnumSet.of(
            IntegerOperator.ADD, IntegerOperator.SUB, IntegerOperator.MUL, IntegerOperator.SHL)
        .contains(operator);
  }

  static boolean hasAffineForm(Formula formula) {
    if (formula instanceof Formula.Binary binary) {
      return switch (binary.operator()) {
        case ADD, SUB, MUL, OR -> true;
        case SDIV, UDIV, SREM, UREM -> true;
        default -> binary.operator().isShift();
      };
    }
    return formula instanceof Formula.Resize
        || (formula instanceof Formula.MinMax map && map.applied().map().results().size() == 1);
  }

  @Override
  protected @Nullable AffineValue symbol(ExtendedValue extended) {
    Value value = extended.value();
    Formula formula = formulaOf(value);
    Reason reason = formula == null ? Reason.NOT_A_SYMBOL : refusal;
    refusal = null;
    if (formula == null && value.type() instanceof PointerType) {
      return AffineValue.ofBase(value);
    }
    Role role = ExtendedValue.fitsInIndex(value) ? inputs.roleOf(value, user) : Role.NONE;
    if (role == Role.SYMBOL
        || role == Role.DIMENSION
        || (use == Use.GATHER && ExtendedValue.fitsInIndex(value))) {
      return AffineValue.exactly(terms.newInput(value, role == Role.SYMBOL));
    }
    reason = role == Role.KERNEL_SYMBOL ? Reason.KERNEL_SYMBOL : reason;
    failures.put(
        value,
        reason != null
            ? new NotAffine(reason, value)
            : requireNonNull(formula).inputs().stream()
                .map(failures::get)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(new NotAffine(Reason.NOT_LINEAR, value)));
    return null;
  }

  @Override
  protected @Nullable AffineValue limit(AffineValue result) {
    // A constant that is within the limits has not wrapped.
    return AffineTerms.isWithinLimits(result.polynomial())
        ? result.withExact(result.isExact() || result.polynomial().isConstant())
        : refuse(Reason.TOO_COMPLEX);
  }

  @Override
  protected @Nullable List<GEPOffset> offsetsOf(Formula.GEP gep) {
    List<GEPOffset> offsets = super.offsetsOf(gep);
    refusal = offsets == null ? Reason.UNKNOWN_LAYOUT : refusal;
    return offsets;
  }

  @Override
  protected @Nullable AffineValue mayWrap(AffineValue result, ExtendedValue value) {
    int width = width(value.value().type());
    if (width >= Long.SIZE) {
      return result.withExact(false);
    } else if (Formula.of(value.value()) instanceof Formula.Resize trunc) {
      return rangeOf(trunc.operand()).fits(width, true) ? result : refuse(Reason.MAY_WRAP);
    } else if (limit(result) == null) {
      return null;
    }
    return rangeOf(result).fits(width, true) ? result.withExact(true) : refuse(Reason.MAY_WRAP);
  }

  @Override
  protected @Nullable AffineValue extend(AffineValue operand, Value source, boolean signed) {
    return (signed || rangeOf(source).isNonNegative()) ? operand : refuse(Reason.MAY_BE_NEGATIVE);
  }

  /** Rules out a wrap at 64 bits too, or else {@code (x << 32) >> 32} would become just x. */
  @Override
  protected @Nullable AffineValue toInteger(AffineValue operand, Value source, boolean signed) {
    if (extend(operand, source, signed) == null) {
      return null;
    }
    return isExact(operand) ? operand.withExact(true) : refuse(Reason.MAY_WRAP);
  }

  private Interval scevRangeOf(Value value) {
    return scev.get().factory().range(scev.get().of(value), true);
  }

  private Interval rangeOf(AffineValue sum) {
    return terms.rangeOf(sum.polynomial(), this::scevRangeOf);
  }

  private boolean isExact(AffineValue sum) {
    return sum.isExact() || rangeOf(sum).fits(Long.SIZE, true);
  }

  private AffineValue sumOf(Value operand) {
    return requireNonNull(get(ExtendedValue.of(operand)));
  }

  private Interval rangeOf(Value operand) {
    AffineValue sum = sumOf(operand);
    return isExact(sum) ? scevRangeOf(operand).clamp(rangeOf(sum)) : scevRangeOf(operand);
  }

  @Override
  protected boolean areDisjoint(Formula.Binary or) {
    return super.areDisjoint(or) || avoids(or.left(), or.right()) || avoids(or.right(), or.left());
  }

  /** Returns true if the mask is a constant whose bits lie below or above all those of a value. */
  private boolean avoids(Value value, Value mask) {
    Polynomial bits = sumOf(mask).polynomial();
    if (!bits.isConstant()) {
      return false;
    }
    int zeros = scev.get().factory().ranges().trailingZeros(scev.get().of(value));
    BigInteger upper = bits.constant().shiftRight(zeros).shiftLeft(zeros);
    return upper.signum() == 0 || rangeOf(value).fits(upper.getLowestSetBit(), false);
  }

  @Override
  protected @Nullable Polynomial multiply(Polynomial left, Polynomial right) {
    if (!AffineTerms.isSymbolic(left) && !AffineTerms.isSymbolic(right)) {
      return null;
    }
    if (AffineTerms.size(left) * AffineTerms.size(right) > AffineTerms.MAX_SIZE) {
      refusal = Reason.TOO_COMPLEX;
      return null;
    }
    return terms.multiply(left, right);
  }

  @Override
  protected Polynomial divide(
      AffineExpression.Operator operator, Polynomial dividend, BigInteger divisor) {
    return terms.divide(operator, dividend, divisor.longValueExact());
  }

  /** Refuses factors and divisors that have their top bit set. */
  @Override
  protected boolean supports(IntegerOperator operator, BigInteger constant) {
    return operator.isShift()
        ? constant.intValue() < Long.SIZE - 1
        : constant.signum() > 0 || !operator.isUnsigned();
  }
}

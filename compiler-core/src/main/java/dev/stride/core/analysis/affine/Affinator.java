package dev.stride.core.analysis.affine;

import static dev.stride.core.ir.affine.AffineExpression.Operator.FLOOR_DIVIDE;
import static dev.stride.core.ir.affine.AffineExpression.Operator.MODULO;
import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.llvm.semantics.GEPOffset;
import dev.stride.core.dialect.llvm.type.DataLayout;
import dev.stride.core.dialect.llvm.type.PointerType;
import dev.stride.core.ir.IntegralType;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.affine.AffineExpression;
import dev.stride.core.ir.affine.AffineExpression.Operator;
import dev.stride.core.ir.affine.AffineValueMap;
import dev.stride.core.ir.interfaces.Flags;
import dev.stride.core.ir.interfaces.Formula;
import dev.stride.core.math.IntegerOperator;
import dev.stride.core.math.Polynomial;
import dev.stride.core.support.Budget;
import dev.stride.core.support.Lists;
import dev.stride.core.support.MemoizedFunction;
import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Translates the {@link Formula} of an integer or a pointer into a polynomial over symbols.
 *
 * <p>It does the job of Polly's {@code SCEVAffinator}, but reads operations, because scalar
 * evolution folds modulo the width and loses the shape of the program's arithmetic. Terms keep the
 * order in which the operands bring them, which decides how maps print.
 *
 * <p>This class holds the arithmetic. A subclass is a client's policy: which values are symbols,
 * what a possible wrap means, and how products and quotients are represented. A client may let a
 * result wrap in {@link #mayWrap} and settle the matter when {@link #toInteger} needs the integer,
 * or it may prove at once that nothing wraps. Wherever a method returns null, the operation has no
 * polynomial, and {@link #symbol} is asked instead.
 */
public abstract class Affinator {
  private final @Nullable DataLayout layout;
  private final MemoizedFunction<ExtendedValue, Optional<AffineValue>> results;

  /** Creates an affinator, which follows no {@code getelementptr} if the layout is null. */
  protected Affinator(Budget budget, @Nullable DataLayout layout) {
    this.layout = layout;
    this.results =
        new MemoizedFunction<>(
            budget, this::operandsOf, value -> Optional.ofNullable(translate(value)));
  }

  // The policy: symbols and limits.

  /** Returns the formula to translate, or null if the client does not look into the value. */
  protected abstract @Nullable Formula formulaOf(Value value);

  /** Returns what stands for a value that has no polynomial of its operands, if anything may. */
  protected abstract @Nullable AffineValue symbol(ExtendedValue value);

  /** Returns the result, or null if it is too large to go on with. */
  protected abstract @Nullable AffineValue limit(AffineValue result);

  // The policy: wrapping.

  /** Handles a result that may not fit the type of its value, because no flag says that it does. */
  protected @Nullable AffineValue mayWrap(AffineValue result, ExtendedValue value) {
    return result.withExact(false);
  }

  /**
   * Makes the polynomial of {@code source} equal to its signed or its unsigned value, by a proof or
   * an assumption. The result is marked exact only if it equals the signed value.
   */
  protected @Nullable AffineValue toInteger(AffineValue operand, Value source, boolean signed) {
    return (signed && operand.isExact()) ? operand : null;
  }

  /** Returns the polynomial of {@code source} after a sign or a zero extension. */
  protected @Nullable AffineValue extend(AffineValue operand, Value source, boolean signed) {
    AffineValue integer = toInteger(operand, source, signed);
    return integer == null ? null : integer.withExact(true);
  }

  /** Returns the operand of a cast, with the signedness in which it is read. */
  protected ExtendedValue sourceOf(Formula.Resize cast, ExtendedValue value) {
    return value.with(cast.operand());
  }

  /** Returns the nsw, nuw and nneg flags of a cast that the client relies on. */
  protected int castFlags(Value cast) {
    Operation op = cast.definingOp();
    return op == null ? 0 : op.flags();
  }

  /** Returns true if the operands of an {@code or} have no bit in common, so that it is a sum. */
  protected boolean areDisjoint(Formula.Binary or) {
    return (or.flags() & Flags.DISJOINT) != 0;
  }

  // The policy: terms that are not linear.

  /** Multiplies two polynomials, neither of which is constant. */
  protected @Nullable Polynomial multiply(Polynomial left, Polynomial right) {
    return null;
  }

  /** Applies {@code floordiv}, {@code ceildiv} or {@code mod} with a positive divisor. */
  protected @Nullable Polynomial divide(
      Operator operator, Polynomial dividend, BigInteger divisor) {
    return null;
  }

  /**
   * Returns the quotient or the remainder of a division that rounds towards zero, by a positive
   * divisor. By default the dividend must be non-negative, so that it rounds down.
   */
  protected @Nullable AffineValue divideSigned(
      Operator operator, AffineValue dividend, Value source, BigInteger divisor) {
    AffineValue integer = toInteger(dividend, source, false);
    return (integer != null && integer.isExact()) ? quotient(operator, integer, divisor) : null;
  }

  /** Returns true if the client can represent an operator with this signed right operand. */
  protected boolean supports(IntegerOperator operator, BigInteger constant) {
    return true;
  }

  // The walk.

  /** Returns the polynomial of a value, or null. Chains of operands may have any length. */
  public final @Nullable AffineValue get(ExtendedValue value) {
    return results.of(value).orElse(null);
  }

  /** Returns the polynomial of an operand, as the operation that defines {@code user} sees it. */
  protected @Nullable AffineValue operand(ExtendedValue operand, Value user) {
    return get(operand);
  }

  /** Returns the operands that {@link #get} translates before a value, to avoid deep recursion. */
  protected List<ExtendedValue> operandsOf(ExtendedValue value) {
    Formula formula = formulaOf(value.value());
    if (formula instanceof Formula.Resize cast) {
      return List.of(sourceOf(cast, value));
    } else if (formula instanceof Formula.GEP gep) {
      // The indices are of no use unless the base has a polynomial.
      return List.of(value.with(gep.inputs().get(0)));
    }
    return formula == null ? List.of() : Lists.map(formula.inputs(), value::with);
  }

  /** Translates one value, without caching the result. */
  protected final @Nullable AffineValue translate(ExtendedValue value) {
    BigInteger constant = value.constant();
    Formula formula = constant == null ? formulaOf(value.value()) : null;
    AffineValue result =
        constant != null
            ? AffineValue.exactly(Polynomial.of(constant))
            : formula == null ? null : apply(formula, value);
    result = result == null ? null : limit(result);
    return result != null ? result : symbol(value);
  }

  /** Applies the rule for a formula. A client may add rules that need symbols of its own. */
  protected @Nullable AffineValue apply(Formula formula, ExtendedValue value) {
    if (formula instanceof Formula.Binary binary) {
      AffineValue left = operand(value.with(binary.left()), value.value());
      AffineValue right = left == null ? null : operand(value.with(binary.right()), value.value());
      return (left == null || right == null) ? null : binary(binary, left, right, value);
    } else if (formula instanceof Formula.Resize cast) {
      return resize(cast, value);
    } else if (formula instanceof Formula.GEP gep) {
      return address(gep, value);
    } else if (formula instanceof Formula.MinMax minMax) {
      AffineValueMap map = minMax.applied();
      Value user = value.value();
      boolean isKnown = Lists.all(map.operands(), each -> operand(value.with(each), user) != null);
      List<AffineExpression> exprs = map.map().results();
      return (isKnown && exprs.size() == 1) ? expression(exprs.get(0), map, user) : null;
    }
    return null;
  }

  /** Returns the width of an integer type, or that of a pointer's offsets. */
  public final int width(Type type) {
    return type instanceof PointerType pointer
        ? requireNonNull(layout).indexWidth(pointer)
        : ((IntegralType) type).width();
  }

  // The rules.

  /** Applies a binary operator to the polynomials of its operands. */
  protected @Nullable AffineValue binary(
      Formula.Binary binary, AffineValue left, AffineValue right, ExtendedValue value) {
    int flags = binary.flags();
    return switch (binary.operator()) {
      case ADD -> checkWrap(sum(left, right), flags, value);
      case SUB ->
          checkWrap(left.combine(right, left.polynomial().minus(right.polynomial())), flags, value);
      case MUL -> checkWrap(product(left, right), flags, value);
      case OR -> areDisjoint(binary) ? sum(left, right) : null;
      default ->
          (value.signed() && right.polynomial().isConstant())
              ? byConstant(binary, left.assuming(right.assumptions()), right.polynomial(), value)
              : null;
    };
  }

  private @Nullable AffineValue checkWrap(
      @Nullable AffineValue result, int flags, ExtendedValue value) {
    return (result == null || value.hasNoWrapFlag(flags)) ? result : mayWrap(result, value);
  }

  private static AffineValue sum(AffineValue left, AffineValue right) {
    return left.combine(right, left.polynomial().plus(right.polynomial()));
  }

  private @Nullable AffineValue product(AffineValue left, AffineValue right) {
    Polynomial first = left.polynomial();
    Polynomial second = right.polynomial();
    Polynomial product =
        second.isConstant()
            ? first.times(second.constant())
            : first.isConstant() ? second.times(first.constant()) : multiply(first, second);
    return product == null ? null : left.combine(right, product);
  }

  private @Nullable AffineValue byConstant(
      Formula.Binary binary, AffineValue left, Polynomial right, ExtendedValue value) {
    IntegerOperator operator = binary.operator();
    int width = value.width();
    BigInteger constant = IntegerOperator.signed(right.constant(), width);
    BigInteger amount = IntegerOperator.unsigned(constant, width);
    boolean isDefined =
        operator.isShift() ? amount.compareTo(BigInteger.valueOf(width)) < 0 : amount.signum() != 0;
    if (!isDefined || !supports(operator, constant)) {
      return null;
    }
    amount = operator.isShift() ? BigInteger.ONE.shiftLeft(amount.intValue()) : amount;
    Value source = binary.left();
    return switch (operator) {
      case SHL ->
          checkWrap(
              left.with(left.polynomial().times(amount), left.isExact()), binary.flags(), value);
      case ASHR -> quotient(FLOOR_DIVIDE, toInteger(left, source, true), amount);
      case LSHR, UDIV -> quotient(FLOOR_DIVIDE, toInteger(left, source, false), amount);
      case UREM -> quotient(MODULO, toInteger(left, source, false), amount);
      case SREM -> divideSigned(MODULO, left, source, constant.abs());
      case SDIV -> {
        AffineValue result = divideSigned(FLOOR_DIVIDE, left, source, constant.abs());
        yield result == null
            ? null
            : result.with(result.polynomial().times(constant.signum()), true);
      }
      case AND -> mask(left, constant);
      case XOR ->
          constant.equals(BigInteger.ONE.negate())
              ? left.with(left.polynomial().negate().plus(-1), left.isExact())
              : null;
      default -> null;
    };
  }

  /** Divides what {@link #toInteger} returned. */
  private @Nullable AffineValue quotient(
      Operator operator, @Nullable AffineValue dividend, BigInteger divisor) {
    Polynomial result = dividend == null ? null : divide(operator, dividend.polynomial(), divisor);
    boolean clearsTopBit = operator == FLOOR_DIVIDE && !divisor.equals(BigInteger.ONE);
    return (dividend == null || result == null)
        ? null
        : dividend.with(result, dividend.isExact() || clearsTopBit);
  }

  /** Translates {@code and} with one run of ones, which keeps the difference of two remainders. */
  private @Nullable AffineValue mask(AffineValue left, BigInteger mask) {
    BigInteger low = BigInteger.ONE.shiftLeft(mask.getLowestSetBit());
    BigInteger high = mask.add(low);
    boolean keepsSign = high.signum() == 0;
    if (!keepsSign && (high.signum() < 0 || high.bitCount() != 1)) {
      return null;
    }
    Polynomial kept = keepsSign ? left.polynomial() : divide(MODULO, left.polynomial(), high);
    Polynomial dropped = divide(MODULO, left.polynomial(), low);
    return (kept == null || dropped == null)
        ? null
        : left.with(kept.minus(dropped), left.isExact() || !keepsSign);
  }

  private @Nullable AffineValue resize(Formula.Resize cast, ExtendedValue value) {
    ExtendedValue source = sourceOf(cast, value);
    AffineValue operand = operand(source, value.value());
    if (operand == null || operand.base() != null || source.width() == value.width()) {
      return operand;
    }
    int flags = castFlags(value.value());
    if (source.width() > value.width()) {
      return checkWrap(operand, flags, value);
    }
    AffineValue wide = extend(operand, cast.operand(), cast.signed() || (flags & Flags.NNEG) != 0);
    // A negative number wraps if its sign extension is read as unsigned.
    return (wide != null && cast.signed() && !value.signed()) ? mayWrap(wide, value) : wide;
  }

  /** Returns the parts that a {@code getelementptr} adds, or null if their sizes are not fixed. */
  protected @Nullable List<GEPOffset> offsetsOf(Formula.GEP gep) {
    List<GEPOffset> offsets = layout == null ? null : GEPOffset.of(gep, layout);
    return (offsets == null || offsets.stream().anyMatch(GEPOffset::isScalable)) ? null : offsets;
  }

  private @Nullable AffineValue address(Formula.GEP gep, ExtendedValue value) {
    AffineValue sum = operand(value.with(gep.inputs().get(0)), value.value());
    List<GEPOffset> offsets = sum == null ? null : offsetsOf(gep);
    if (offsets == null) {
      return null;
    }
    for (GEPOffset offset : offsets) {
      sum = addMultiple(sum, offset.index(), offset.bytes(), value.value());
    }
    sum = sum == null ? null : sum.inBoundsIf((gep.flags() & Flags.INBOUNDS) != 0);
    return (sum == null || (gep.flags() & Flags.NUSW) != 0) ? sum : mayWrap(sum, value);
  }

  /** Adds {@code factor * index}, or just the factor. A narrow index is sign-extended. */
  protected final @Nullable AffineValue addMultiple(
      @Nullable AffineValue sum, @Nullable Value index, long factor, Value user) {
    if (sum == null || index == null) {
      return sum == null ? null : sum.with(sum.polynomial().plus(factor), sum.isExact());
    }
    AffineValue term = operand(ExtendedValue.of(index), user);
    if (term != null && width(index.type()) < width(user.type())) {
      term = extend(term, index, true);
    }
    return term == null
        ? null
        : sum.combine(term, sum.polynomial().plus(term.polynomial().times(factor)));
  }

  /** Translates a result of an affine map, whose arithmetic does not wrap. */
  protected final @Nullable AffineValue expression(
      AffineExpression expr, AffineValueMap map, Value user) {
    if (expr instanceof AffineExpression.Literal literal) {
      return limit(AffineValue.exactly(Polynomial.of(literal.value())));
    }
    if (!(expr instanceof AffineExpression.Binary binary)) {
      return operand(ExtendedValue.of(map.operandOf(expr)), user);
    }
    AffineValue left = expression(binary.left(), map, user);
    AffineValue right = left == null ? null : expression(binary.right(), map, user);
    if (left == null || right == null) {
      return null;
    }
    BigInteger divisor = right.polynomial().constant();
    AffineValue result =
        switch (binary.operator()) {
          case ADD -> sum(left, right);
          case MULTIPLY -> product(left, right);
          default ->
              (right.polynomial().isConstant() && right.isExact() && divisor.signum() > 0)
                  ? quotient(
                      binary.operator(),
                      toInteger(left.assuming(right.assumptions()), user, true),
                      divisor)
                  : null;
        };
    return result == null ? null : limit(result);
  }
}

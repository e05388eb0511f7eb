package dev.stride.core.polyhedral.extract.llvm;

import static java.util.Objects.requireNonNull;

import dev.stride.core.analysis.affine.AffineValue;
import dev.stride.core.analysis.affine.ExtendedValue;
import dev.stride.core.analysis.affine.NoWrapAssumption;
import dev.stride.core.analysis.loop.Loop;
import dev.stride.core.dialect.declare.Values;
import dev.stride.core.dialect.llvm.constant.ConstantExpr;
import dev.stride.core.dialect.llvm.constant.Constants;
import dev.stride.core.dialect.llvm.instruction.CastOp;
import dev.stride.core.dialect.llvm.type.PointerType;
import dev.stride.core.ir.Constant;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.OpResult;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.Flags;
import dev.stride.core.ir.interfaces.Formula;
import dev.stride.core.math.IntegerOperator;
import dev.stride.core.math.Interval;
import dev.stride.core.math.Polynomial;
import dev.stride.core.polyhedral.extract.AffineCondition;
import dev.stride.core.polyhedral.extract.PiecewiseAffinator;
import dev.stride.core.polyhedral.model.Constraint;
import dev.stride.core.polyhedral.model.QuasiAffine;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Translates the integers and pointers of a region into polynomials over its loop counters and
 * parameters.
 *
 * <p>What a use sees depends on its loop, and values and conditions refer to each other. So this
 * class fetches operands itself, by a recursion of limited depth, and never calls {@link #get}.
 */
final class ScopAffinator extends PiecewiseAffinator {
  private static final int MAX_DEPTH = 96;

  /** How long a chain of operations before the region is followed. */
  static final int MAX_DEPTH_OUTSIDE = 4;

  private final ScopRegion region;
  private final RegionInvariants invariants;
  private final SynthesizableValues synthesizable;
  private final ConditionReader conditions;
  private final PhiReader phis;
  final VariantBases bases;
  private final Map<Value, Optional<AffineValue>> cache = new HashMap<>();
  private int depth;
  private int depthOutside;

  ScopAffinator(ScopRegion region, RegionInvariants invariants, SynthesizableValues synthesizable) {
    super(region.context().budget, region.context().layout);
    this.region = region;
    this.invariants = invariants;
    this.synthesizable = synthesizable;
    this.phis = new PhiReader(region, this);
    this.bases = new VariantBases(region, invariants);
    this.conditions = new ConditionReader(region, invariants, this);
  }

  ConditionReader conditions() {
    return conditions;
  }

  /**
   * Returns a value as a use in the loop {@code scope} sees it, or a use outside all loops if that
   * is null. Returns null if the value has no polynomial there.
   */
  @Nullable AffineValue read(Value original, @Nullable Loop scope) {
    Value value = invariants.leaderOf(original);
    if (!(value.type() instanceof IntegerType || value.type() instanceof PointerType)
        || width(value.type()) > MAX_WIDTH
        || Constants.isUndef(value)
        || Constants.isPoison(value)) {
      return null;
    } else if (!region.defines(value)) {
      return translate(ExtendedValue.of(value));
    }
    AffineValue symbol = phis.symbolFor(value);
    Optional<AffineValue> cached = symbol != null ? Optional.of(symbol) : cache.get(value);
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
      AffineValue result = isPhi(value) ? phi((OpResult) value) : load((OpResult) value);
      return result == null ? null : limit(result);
    } else if (value.type() instanceof PointerType) {
      return AffineValue.ofBase(value);
    }
    return AffineValue.exactly(region.context().parameterFor(value));
  }

  private @Nullable AffineValue load(OpResult value) {
    Operation op = value.owner();
    AffineValue address =
        (LoadNumbering.isCandidate(op) && invariants.isInSlice(value))
            ? read(op.operand(0), scopeOfOperands(value))
            : null;
    return address == null ? null : bases.ofLoad(op, address);
  }

  /** Runs a read, and forgets the results that it has cached. */
  <T> @Nullable T tentatively(Supplier<@Nullable T> step) {
    region.context().budget.tick(cache.size());
    Map<Value, Optional<AffineValue>> known = new HashMap<>(cache);
    T result = conditions.tentatively(step);
    cache.clear();
    cache.putAll(known);
    return result;
  }

  private @Nullable AffineValue phi(OpResult phi) {
    InductionVariable induction = synthesizable.inductionOf(phi);
    Loop scope = scopeOfOperands(phi);
    if (induction == null) {
      return phis.read(phi);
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

  /** Counts the depth for a value from before the region, which {@link #read} does not cache. */
  @Override
  protected @Nullable AffineValue apply(Formula formula, ExtendedValue value) {
    return region.defines(value.value())
        ? applyPiecewise(formula, value)
        : descend(value.value(), () -> applyPiecewise(formula, value));
  }

  private @Nullable AffineValue applyPiecewise(Formula formula, ExtendedValue value) {
    Loop scope = scopeOfOperands(value.value());
    if (formula instanceof Formula.Select select) {
      return select(
          value.value(),
          conditions.read(select.condition(), scope),
          read(select.whenTrue(), scope),
          read(select.whenFalse(), scope));
    } else if (formula instanceof Formula.Resize cast
        && cast.operand().type().equals(IntegerType.I1)
        && value.width() > 1) {
      return select(
          value.value(),
          conditions.read(cast.operand(), scope),
          AffineValue.exactly(Polynomial.of(cast.signed() ? -1 : 1)),
          AffineValue.exactly(Polynomial.ZERO));
    } else if (formula instanceof Formula.Binary binary
        && binary.operator() == IntegerOperator.SUB
        && !invariants.contains(value.value())) {
      Operation left = Values.definedBy(binary.left(), CastOp.PTRTOINT);
      Operation right = Values.definedBy(binary.right(), CastOp.PTRTOINT);
      if (left != null && right != null && value.width() == width(left.operand(0).type())) {
        return difference(read(left.operand(0), scope), read(right.operand(0), scope));
      }
    }
    return super.apply(formula, value);
  }

  /** Returns the distance in bytes between two pointers into one array, and otherwise null. */
  @Nullable AffineValue difference(@Nullable AffineValue left, @Nullable AffineValue right) {
    if (left == null || right == null) {
      return null;
    }
    Polynomial distance = bases.distance(requireNonNull(left.base()), requireNonNull(right.base()));
    return distance == null
        ? null
        : AffineValue.exactly(Polynomial.ZERO)
            .combine(left, Polynomial.ZERO)
            .combine(right, distance.plus(left.polynomial()).minus(right.polynomial()));
  }

  @Nullable AffineValue select(
      Value result,
      @Nullable AffineCondition condition,
      @Nullable AffineValue whenTrue,
      @Nullable AffineValue whenFalse) {
    if (condition == null || whenTrue == null || whenFalse == null) {
      return null;
    }
    Constraint test = condition.constraint();
    Polynomial difference = whenTrue.polynomial().minus(whenFalse.polynomial());
    // Where both arms share their varying part, only the rest depends on the condition.
    Polynomial chosen =
        (QuasiAffine.varies(difference) || (!isPhi(result) && whenTrue.base() == null))
            ? QuasiAffine.select(test, whenTrue.polynomial(), whenFalse.polynomial())
            : shared(whenTrue.polynomial(), whenFalse.polynomial(), test);
    if (!QuasiAffine.isAffine(chosen)
        && test instanceof Constraint.Relation relation
        && relation.sign() != Constraint.Sign.NON_NEGATIVE
        && !QuasiAffine.varies(relation.number())) {
      return withoutSpecialCase(
              relation, relation.sign() == Constraint.Sign.ZERO ? whenFalse : whenTrue)
          .assuming(condition.assumptions());
    }
    AffineValue value =
        either(
            result,
            QuasiAffine.select(test, Polynomial.ZERO, Polynomial.of(1)),
            whenTrue,
            whenFalse,
            chosen);
    return value == null ? null : value.assuming(condition.assumptions());
  }

  private static Polynomial shared(Polynomial whenTrue, Polynomial whenFalse, Constraint test) {
    Polynomial common =
        whenTrue.filter((monomial, factor) -> factor.equals(whenFalse.monomials().get(monomial)));
    return common.plus(QuasiAffine.select(test, whenTrue.minus(common), whenFalse.minus(common)));
  }

  /** Assumes that a size is above a special value, such as {@code std::dynamic_extent} or 0. */
  private static AffineValue withoutSpecialCase(Constraint.Relation test, AffineValue general) {
    Polynomial above = test.left().isConstant() ? test.number().negate() : test.number();
    Interval positive = new Interval(BigInteger.ONE, BigInteger.ONE.shiftLeft(MAX_WIDTH));
    return general.assuming(Set.of(new NoWrapAssumption(above, positive)));
  }

  /**
   * Returns a choice between two values with the given polynomial. {@code which} is 0 for the first
   * and 1 for the second, and matters only if they have different bases.
   */
  @Nullable AffineValue either(
      Value result, Polynomial which, AffineValue first, AffineValue second, Polynomial chosen) {
    AffineValue value = first.combine(second, chosen).inBoundsIf(second.isInBounds());
    if (first.base() == second.base()) {
      return value;
    }
    return bases.addPair(result, which, requireNonNull(first.base()), requireNonNull(second.base()))
        ? new AffineValue(chosen, result, value.isExact(), value.isInBounds(), value.assumptions())
        : null;
  }
}

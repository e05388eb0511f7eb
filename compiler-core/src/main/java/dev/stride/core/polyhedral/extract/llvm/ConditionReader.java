package dev.stride.core.polyhedral.extract.llvm;

import static java.util.Objects.requireNonNull;

import dev.stride.core.analysis.affine.AffineValue;
import dev.stride.core.analysis.affine.NoWrapAssumption;
import dev.stride.core.analysis.loop.Loop;
import dev.stride.core.dialect.declare.Values;
import dev.stride.core.dialect.llvm.constant.Constants;
import dev.stride.core.dialect.llvm.instruction.BranchOp;
import dev.stride.core.dialect.llvm.instruction.LoadOp;
import dev.stride.core.dialect.llvm.instruction.PhiOp;
import dev.stride.core.dialect.llvm.type.PointerType;
import dev.stride.core.ir.BlockOperand;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.OpResult;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.Formula;
import dev.stride.core.ir.interfaces.ICmpPredicate;
import dev.stride.core.math.IntegerOperator;
import dev.stride.core.math.Polynomial;
import dev.stride.core.polyhedral.extract.AffineComparisons;
import dev.stride.core.polyhedral.extract.AffineCondition;
import dev.stride.core.polyhedral.model.Constraint;
import dev.stride.core.polyhedral.model.QuasiAffine;
import dev.stride.core.polyhedral.model.RangeFinder;
import dev.stride.core.polyhedral.model.Symbol;
import dev.stride.core.support.Lists;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the conditions of a region as constraints, and from those the trip counts of its loops. */
final class ConditionReader {
  private static final int MAX_TESTS = 32;

  private final ScopRegion region;
  private final RegionInvariants invariants;
  private final ScopAffinator affinator;
  private final Map<Value, Optional<AffineCondition>> known = new HashMap<>();
  private final Map<Loop, Optional<Polynomial>> counts = new HashMap<>();

  ConditionReader(ScopRegion region, RegionInvariants invariants, ScopAffinator affinator) {
    this.region = region;
    this.invariants = invariants;
    this.affinator = affinator;
  }

  /**
   * Returns a condition as a use in a loop, or outside all, sees it. Returns null unless it is
   * affine.
   */
  @Nullable AffineCondition read(Value value, @Nullable Loop place) {
    AffineCondition condition = readPolynomial(value, place);
    return (condition != null && condition.isAffine()) ? condition : null;
  }

  /**
   * Also accepts products of counters and parameters, which a check can bound but a domain cannot
   * hold.
   */
  @Nullable AffineCondition readPolynomial(Value original, @Nullable Loop place) {
    Value value = invariants.leaderOf(original);
    if (value.constantValue() instanceof IntegerAttribute number) {
      return AffineCondition.of(Constraint.of(!number.is(0)));
    } else if (!region.defines(value)) {
      return orFlag(affinator.canFollow(value) ? compute(value, null) : null, value, place);
    }
    Loop home = region.loopOf(((OpResult) value).parentBlock());
    Optional<AffineCondition> own = known.get(value);
    if (own == null) {
      own = Optional.ofNullable(compute(value, home));
      known.put(value, own);
    }
    return orFlag(
        own.map(condition -> afterLoops(condition, home, place)).orElse(null), value, place);
  }

  /** Runs a read, and forgets the results that it has cached. */
  <T> @Nullable T tentatively(Supplier<@Nullable T> step) {
    Map<Value, Optional<AffineCondition>> conditions = new HashMap<>(known);
    Map<Loop, Optional<Polynomial>> loops = new HashMap<>(counts);
    T result = step.get();
    known.clear();
    known.putAll(conditions);
    counts.clear();
    counts.putAll(loops);
    return result;
  }

  private @Nullable AffineCondition afterLoops(
      AffineCondition condition, @Nullable Loop home, @Nullable Loop place) {
    List<Polynomial> numbers =
        Stream.concat(
                condition.constraint().sides(),
                condition.assumptions().stream().map(NoWrapAssumption::polynomial))
            .toList();
    UnaryOperator<Polynomial> atExit = atExit(home, place, numbers);
    return atExit == null ? null : limited(condition.map(atExit));
  }

  private @Nullable AffineCondition orFlag(
      @Nullable AffineCondition condition, Value value, @Nullable Loop place) {
    if (condition != null) {
      return condition;
    }
    AffineValue flag = affinator.read(value, place);
    if (flag == null) {
      return null;
    }
    // As a signed number, true is -1.
    Constraint isClear =
        Constraint.test(
            ScopAffinator.toInteger(flag, 1, true).polynomial(), Constraint.Sign.NON_NEGATIVE);
    return limited(
        new AffineCondition(isClear.not(), flag.assumptions(), invariants.contains(value)));
  }

  private static @Nullable AffineCondition limited(@Nullable AffineCondition condition) {
    if (condition == null || condition.assumptions().size() > MAX_TESTS) {
      return null;
    }
    List<Polynomial> sides = condition.constraint().sides().toList();
    return (sides.size() <= MAX_TESTS
            && Lists.all(
                sides, side -> !ScopAffinator.isTooHeavy(side) && RangeFinder.canBound(side)))
        ? condition
        : null;
  }

  private @Nullable AffineCondition compute(Value value, @Nullable Loop place) {
    return affinator.descend(value, () -> limited(apply(value, place)));
  }

  private @Nullable AffineCondition apply(Value value, @Nullable Loop place) {
    Formula formula = Formula.of(value);
    Operation phi = Values.definedBy(value, PhiOp.KIND);
    if (formula instanceof Formula.Comparison comparison) {
      // As in begin == end, two addresses would cost two dimensions and more cases than one flag.
      boolean isFlag =
          comparison.predicate().isEquality()
              && invariants.contains(value)
              && Lists.all(
                  comparison.inputs(),
                  each ->
                      each.type() instanceof PointerType
                          && Values.definedBy(each, LoadOp.KIND) != null);
      return isFlag ? null : compare(comparison, place);
    } else if (phi != null && !invariants.contains(value) && !region.isHeader(phi.block())) {
      Value only = InductionVariable.onlyInput(phi, block -> !region.isError(block));
      return only == null ? null : readPolynomial(only, place);
    } else if (!(formula instanceof Formula.Binary || formula instanceof Formula.Select)) {
      return null;
    }
    List<AffineCondition> inputs = new ArrayList<>();
    for (Value input : formula.inputs()) {
      AffineCondition condition = readPolynomial(input, place);
      if (condition == null) {
        return null;
      }
      inputs.add(condition);
    }
    return formula instanceof Formula.Binary binary
        ? join(binary.operator(), inputs.get(0), inputs.get(1))
        : inputs.get(0).choose(inputs.get(1), inputs.get(2));
  }

  private static @Nullable AffineCondition join(
      IntegerOperator operator, AffineCondition left, AffineCondition right) {
    return switch (operator) {
      case AND -> left.and(right);
      case OR -> left.or(right);
      case XOR -> left.choose(right.not(), right);
      default -> null;
    };
  }

  @Nullable AffineCondition compare(Formula.Comparison comparison, @Nullable Loop place) {
    AffineValue left = affinator.read(comparison.left(), place);
    AffineValue right = affinator.read(comparison.right(), place);
    if (left == null || right == null) {
      return null;
    }
    Type type = comparison.left().type();
    int width = affinator.width(type);
    if (!(type instanceof PointerType pointer)) {
      return limited(AffineComparisons.compare(comparison.predicate(), left, right, width));
    }
    ICmpPredicate predicate = comparison.predicate();
    if (predicate.isSigned() || !MemoryOperand.isPlainAddress(pointer, region.context().layout)) {
      return null;
    } else if (invariants.contains(requireNonNull(left.base()))
        && invariants.contains(requireNonNull(right.base()))
        && !(predicate.isEquality() && left.base() == right.base())) {
      return limited(
          AffineComparisons.compareIntegers(
              predicate, asAddress(left, width), asAddress(right, width)));
    }
    AffineValue difference = affinator.difference(left, right);
    AffineValue zero = AffineValue.exactly(Polynomial.ZERO);
    if (difference == null) {
      return null;
    } else if (predicate.isEquality()) {
      return limited(AffineComparisons.compare(predicate, difference, zero, width));
    }
    return (left.base() == right.base() && difference.isExact())
        ? limited(AffineComparisons.compareIntegers(predicate, difference, zero))
        : null;
  }

  private AffineValue asAddress(AffineValue pointer, int width) {
    Value base = requireNonNull(pointer.base());
    Polynomial start =
        Constants.isZero(base) ? Polynomial.of(0) : region.context().parameterFor(base);
    AffineValue address = pointer.with(pointer.polynomial().plus(start), pointer.isExact());
    return pointer.isExact() ? address : ScopAffinator.toInteger(address, width, false);
  }

  /**
   * Returns the substitution that lets each loop between two places run to its end, like {@code
   * getSCEVAtScope}. Returns null if the polynomials need a trip count that is not known.
   */
  @Nullable UnaryOperator<Polynomial> atExit(
      @Nullable Loop home, @Nullable Loop place, List<Polynomial> numbers) {
    if (home == null || home.contains(place)) {
      return UnaryOperator.identity();
    }
    int depth = region.depthOf(home) - 1;
    boolean matters = Lists.any(numbers, number -> uses(number, depth));
    Polynomial last = matters ? backedgeTakenCount(home) : Polynomial.of(0);
    if (last == null) {
      return null;
    }
    UnaryOperator<Polynomial> own = number -> withCounter(number, depth, last);
    List<Polynomial> left = Lists.map(numbers, own);
    UnaryOperator<Polynomial> outer =
        Lists.any(left, ScopAffinator::isTooHeavy)
            ? null
            : atExit(region.parentOf(home), place, left);
    return outer == null ? null : number -> outer.apply(own.apply(number));
  }

  private static Polynomial withCounter(Polynomial number, int depth, Polynomial value) {
    return QuasiAffine.withCounters(
        number, each -> each == depth ? value : QuasiAffine.counter(each));
  }

  private static boolean uses(Polynomial number, int depth) {
    return QuasiAffine.symbols(number)
        .anyMatch(
            symbol ->
                symbol.equals(new Symbol.Counter(depth))
                    || Lists.any(symbol.operands(), part -> uses(part, depth)));
  }

  private @Nullable Polynomial backedgeTakenCount(Loop loop) {
    Optional<Polynomial> last = counts.get(loop);
    if (last == null) {
      last =
          Optional.ofNullable(exitTest(loop))
              .map(test -> firstToPass(test, region.depthOf(loop) - 1));
      counts.put(loop, last);
    }
    return last.orElse(null);
  }

  /**
   * Returns the test that ends a loop. Its assumptions are left out, since the branch brings them.
   */
  private Constraint.@Nullable Relation exitTest(Loop loop) {
    List<BlockOperand> exits = region.exitsOf(loop);
    BlockOperand exit = exits.size() == 1 ? exits.get(0) : null;
    if (exit == null
        || exit.owner().kind() != BranchOp.KIND
        || region.loopOf(exit.source()) != loop
        || !region.dominatesLatches(exit.source(), loop)) {
      return null;
    }
    AffineCondition condition = read(exit.owner().operand(0), loop);
    return (condition != null
            && (exit.operandNumber() == 0 ? condition : condition.not()).constraint()
                instanceof Constraint.Relation test)
        ? test
        : null;
  }

  private static @Nullable Polynomial firstToPass(Constraint.Relation test, int depth) {
    Polynomial slope = test.number().cofactorOf(new Symbol.Counter(depth));
    Polynomial rest = test.number().minus(slope.times(QuasiAffine.counter(depth)));
    int signum = slope.constant().signum();
    if (signum == 0 || uses(rest, depth)) {
      return null;
    }
    BigInteger step = slope.constant().abs();
    return switch (test.sign()) {
      case ZERO -> QuasiAffine.floor(signum > 0 ? rest.negate() : rest, step);
      case NON_NEGATIVE ->
          signum < 0
              ? null
              : QuasiAffine.minMax(
                  true, List.of(Polynomial.of(0), QuasiAffine.floor(rest, step).negate()));
      case NON_ZERO -> null;
    };
  }
}

package dev.stride.core.analysis.scev;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;
import static java.util.Objects.requireNonNull;

import dev.stride.core.analysis.algebra.PoisonAnalysis;
import dev.stride.core.analysis.algebra.SCEV;
import dev.stride.core.analysis.algebra.SCEV.Kind;
import dev.stride.core.analysis.algebra.SCEVFactory;
import dev.stride.core.analysis.loop.Merge;
import dev.stride.core.analysis.loop.NestedLoop;
import dev.stride.core.ir.LocalValue;
import dev.stride.core.support.Lists;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Evaluates SCEVs after loops have exited, like LLVM's {@code getSCEVAtScope}. */
final class ExitValues {
  /** Limits growth, which is fast in a series of loops that each start from the last. */
  private static final int MAX_GROWTH = 200;

  private record Query(SCEV expr, @Nullable NestedLoop scope) {}

  private final ValueTable table;
  private final SCEVFactory factory;
  private final Map<NestedLoop, ConstantEvolution> evolutions = new HashMap<>();
  private final Map<Query, SCEV> cache = new HashMap<>();

  ExitValues(ValueTable table) {
    this.table = table;
    this.factory = table.factory;
  }

  SCEV atScope(SCEV expr, @Nullable NestedLoop scope) {
    return table.nest.all().isEmpty() ? expr : atScope(expr, scope, 2 * SCEVFactory.MAX_DEPTH);
  }

  private SCEV atScope(SCEV expr, @Nullable NestedLoop place, int depth) {
    table.ir.budget().tick();
    // Loops that start later do not affect the result, and skipping them shares cache entries.
    NestedLoop scope = place;
    for (int level = 0; level < depth && scope != null && expr.isInvariantIn(scope); level++) {
      scope = scope.parent();
    }
    return lookUp(expr, scope, depth);
  }

  private SCEV lookUp(SCEV expr, @Nullable NestedLoop scope, int depth) {
    if (depth == 0 || !expr.contains(part -> hasExited(part, scope))) {
      return expr;
    }
    Query query = new Query(expr, scope);
    SCEV result = cache.get(query);
    if (result == null) {
      result = compute(expr, scope, depth - 1);
      result = isSmallEnough(result, expr) ? result : expr;
      cache.put(query, result);
    }
    return result;
  }

  /** Returns true if a node is defined in a loop that has a count and is over at the scope. */
  private boolean hasExited(SCEV part, @Nullable NestedLoop scope) {
    NestedLoop loop =
        part.is(Kind.ADD_REC)
            ? part.loop()
            : part.is(Kind.UNKNOWN) ? table.get(part.value()).loop : null;
    return loop != null && !loop.contains(scope) && countOf(loop) != null;
  }

  private @Nullable SCEV countOf(NestedLoop loop) {
    BackedgeTakenInfo counts = table.counts.get(loop);
    return counts == null ? null : counts.exact();
  }

  private SCEV compute(SCEV expr, @Nullable NestedLoop scope, int depth) {
    if (expr.is(Kind.UNKNOWN)) {
      return constantExitValue(expr, requireNonNull(table.get(expr.value()).loop));
    } else if (!hasExited(expr, scope)) {
      SCEV result = factory.rebuild(expr, operand -> atScope(operand, scope, depth));
      if (expr.isAffine() && result.isAffineIn(expr.loop())) {
        factory.noWrap().set(result, factory.noWrap().recorded(expr));
      }
      return result;
    }
    return inIteration(
        Lists.map(expr.operands(), operand -> atScope(operand, scope, depth)),
        atScope(requireNonNull(countOf(expr.loop())), scope, depth));
  }

  private static boolean isSmallEnough(SCEV result, SCEV original) {
    return SCEVFactory.isWithinLimits(result) && result.size() <= MAX_GROWTH + original.size();
  }

  private SCEV constantExitValue(SCEV unknown, NestedLoop loop) {
    SCEV count = requireNonNull(countOf(loop));
    BigInteger limit = BigInteger.valueOf(ConstantEvolution.MAX_ITERATIONS);
    if (!count.isConstant() || count.number(false).compareTo(limit) > 0) {
      return unknown;
    }
    ConstantEvolution evolution =
        evolutions.computeIfAbsent(loop, key -> new ConstantEvolution(table, loop));
    BigInteger number = ZERO;
    int last = count.number(false).intValue();
    for (int iteration = 0; number != null && iteration <= last; iteration++) {
      number = evolution.valueIn(unknown.value(), iteration);
    }
    return number == null ? unknown : factory.constant(unknown.width(), number);
  }

  /**
   * Evaluates an addrec, given by its operands, at an iteration. A step that the loop may not have
   * used is frozen, because its product with 0 must be 0 even if it is poison.
   */
  SCEV inIteration(List<SCEV> operands, SCEV iteration) {

    SCEV start = operands.get(0);
    BigInteger minIteration = factory.range(iteration, false).min();
    List<SCEV> terms = new ArrayList<>(List.of(start));
    for (int index = 1; index < operands.size(); index++) {
      SCEV step = operands.get(index);
      if (!step.isConstant() && minIteration.compareTo(BigInteger.valueOf(index)) < 0) {
        step = new PoisonAnalysis(factory, List.of(start, iteration)).freeze(step);
      }
      SCEV weight =
          index == 1
              ? factory.resize(iteration, start.width(), false)
              : binomial(iteration, index, start.width());
      terms.add(factory.mulExpr(step, weight));
    }
    return factory.addExpr(terms);
  }

  /** Builds C(n, k). It divides by the twos of k! in a wider type, and inverts the odd part. */
  private SCEV binomial(SCEV n, int k, int width) {

    BigInteger factorial =
        IntStream.rangeClosed(1, k).mapToObj(BigInteger::valueOf).reduce(ONE, BigInteger::multiply);
    int twos = factorial.getLowestSetBit();
    SCEV falling =
        factory.mulExpr(
            IntStream.range(0, k)
                .mapToObj(index -> factory.resize(factory.plus(n, -index), width + twos, false))
                .toList());
    SCEV halved = factory.udivExpr(falling, factory.constant(width + twos, ONE.shiftLeft(twos)));
    return factory.times(
        factory.resize(halved, width, false),
        factorial.shiftRight(twos).modInverse(ONE.shiftLeft(width)));
  }

  /** Returns the SCEV of a loop operation's result, or null if it has no invariant form. */
  @Nullable SCEV of(Merge.ExitValue outcome) {
    NestedLoop loop = outcome.loop();
    SCEV inside = table.of(outcome.value());
    SCEV trips = requireNonNull(table.counts.get(loop)).trips();
    SCEV result = inside;
    if (!(loop.shape() instanceof NestedLoop.Counting)) {
      result = atScope(inside, loop.parent());
    } else if (trips != null && inside.isAddRecIn(loop)) {
      result = inIteration(inside.operands(), trips);
    } else if (trips != null
        && table.merges.of((LocalValue) outcome.value()) instanceof Merge.Carried carried) {
      boolean runs = factory.range(trips, false).isPositive();
      result =
          trips.isConstant(0)
              ? table.of(carried.initial())
              : runs ? atScope(table.of(carried.next()), loop.parent()) : inside;
    }
    return result.isInvariantIn(loop) ? result : null;
  }
}

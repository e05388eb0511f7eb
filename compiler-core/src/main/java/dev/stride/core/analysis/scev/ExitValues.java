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
  private static final int MOST_NODES = 200;

  private record Question(SCEV expression, @Nullable NestedLoop scope) {}

  private final ValueTable table;
  private final SCEVFactory algebra;
  private final Map<NestedLoop, ConstantEvolution> simulations = new HashMap<>();
  private final Map<Question, SCEV> answers = new HashMap<>();

  ExitValues(ValueTable table) {
    this.table = table;
    this.algebra = table.algebra;
  }

  SCEV atScope(SCEV expression, @Nullable NestedLoop scope) {
    return table.nest.all().isEmpty()
        ? expression
        : atScope(expression, scope, 2 * SCEVFactory.MOST_DEPTH);
  }

  private SCEV atScope(SCEV expression, @Nullable NestedLoop place, int depth) {
    table.ir.budget().tick();
    // Loops that start later do not affect the result, and skipping them shares cache entries.
    NestedLoop scope = place;
    for (int level = 0; level < depth && scope != null && expression.precedes(scope); level++) {
      scope = scope.parent();
    }
    return answer(expression, scope, depth);
  }

  private SCEV answer(SCEV expression, @Nullable NestedLoop scope, int depth) {
    if (depth == 0 || !expression.has(part -> hasEnded(part, scope))) {
      return expression;
    }
    Question question = new Question(expression, scope);
    SCEV answer = answers.get(question);
    if (answer == null) {
      answer = compute(expression, scope, depth - 1);
      answer = isModest(answer, expression) ? answer : expression;
      answers.put(question, answer);
    }
    return answer;
  }

  /** Returns true if a node is defined in a loop that has a count and is over at the scope. */
  private boolean hasEnded(SCEV part, @Nullable NestedLoop scope) {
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

  private SCEV compute(SCEV expression, @Nullable NestedLoop scope, int depth) {
    if (expression.is(Kind.UNKNOWN)) {
      return simulated(expression, requireNonNull(table.get(expression.value()).loop));
    } else if (!hasEnded(expression, scope)) {
      SCEV result = algebra.rebuild(expression, operand -> atScope(operand, scope, depth));
      if (expression.isAffine() && result.isAffineIn(expression.loop())) {
        algebra.wraps().declare(result, algebra.wraps().declared(expression));
      }
      return result;
    }
    return inIteration(
        Lists.map(expression.operands(), operand -> atScope(operand, scope, depth)),
        atScope(requireNonNull(countOf(expression.loop())), scope, depth));
  }

  private static boolean isModest(SCEV result, SCEV original) {
    return SCEVFactory.isWithinLimits(result) && result.size() <= MOST_NODES + original.size();
  }

  private SCEV simulated(SCEV unknown, NestedLoop loop) {
    SCEV count = requireNonNull(countOf(loop));
    BigInteger limit = BigInteger.valueOf(ConstantEvolution.MOST_ITERATIONS);
    if (!count.isConstant() || count.number(false).compareTo(limit) > 0) {
      return unknown;
    }
    ConstantEvolution simulation =
        simulations.computeIfAbsent(loop, key -> new ConstantEvolution(table, loop));
    BigInteger number = ZERO;
    int last = count.number(false).intValue();
    for (int iteration = 0; number != null && iteration <= last; iteration++) {
      number = simulation.valueIn(unknown.value(), iteration);
    }
    return number == null ? unknown : algebra.constant(unknown.width(), number);
  }

  /**
   * Evaluates an addrec, given by its operands, at an iteration. A step that the loop may not have
   * used is frozen, because its product with 0 must be 0 even if it is poison.
   */
  SCEV inIteration(List<SCEV> operands, SCEV iteration) {

    SCEV start = operands.get(0);
    BigInteger surelyRead = algebra.hull(iteration, false).min();
    List<SCEV> terms = new ArrayList<>(List.of(start));
    for (int index = 1; index < operands.size(); index++) {
      SCEV step = operands.get(index);
      if (!step.isConstant() && surelyRead.compareTo(BigInteger.valueOf(index)) < 0) {
        step = new PoisonAnalysis(algebra, List.of(start, iteration)).freeze(step);
      }
      SCEV weight =
          index == 1
              ? algebra.resize(iteration, start.width(), false)
              : binomial(iteration, index, start.width());
      terms.add(algebra.product(step, weight));
    }
    return algebra.sum(terms);
  }

  /** Builds C(n, k). It divides by the twos of k! in a wider type, and inverts the odd part. */
  private SCEV binomial(SCEV n, int k, int width) {

    BigInteger factorial =
        IntStream.rangeClosed(1, k).mapToObj(BigInteger::valueOf).reduce(ONE, BigInteger::multiply);
    int twos = factorial.getLowestSetBit();
    SCEV falling =
        algebra.product(
            IntStream.range(0, k)
                .mapToObj(index -> algebra.resize(algebra.plus(n, -index), width + twos, false))
                .toList());
    SCEV halved = algebra.quotient(falling, algebra.constant(width + twos, ONE.shiftLeft(twos)));
    return algebra.times(
        algebra.resize(halved, width, false),
        factorial.shiftRight(twos).modInverse(ONE.shiftLeft(width)));
  }

  /** Returns the SCEV of a loop operation's result, or null if it has no invariant form. */
  @Nullable SCEV of(Merge.Outcome outcome) {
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
      boolean runs = algebra.hull(trips, false).isPositive();
      result =
          trips.isConstant(0)
              ? table.of(carried.initial())
              : runs ? atScope(table.of(carried.next()), loop.parent()) : inside;
    }
    return result.precedes(loop) ? result : null;
  }
}

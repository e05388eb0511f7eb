package dev.stride.core.transform.polyhedral;

import dev.stride.core.math.Polynomial;
import dev.stride.core.math.set.WorkLimit;
import dev.stride.core.polyhedral.ast.Ast;
import dev.stride.core.polyhedral.ast.MicroKernel;
import dev.stride.core.polyhedral.model.Constraint;
import dev.stride.core.polyhedral.model.ScopStmt;
import dev.stride.core.polyhedral.model.Symbol;
import dev.stride.core.support.Lists;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * Runs an AST with one small number for each parameter, and lists the instances in which each loop
 * of the source is within its first iterations.
 */
final class SampleRun {
  /**
   * One execution of a statement.
   *
   * @param counters those of the source's loops
   * @param tile the values of the generated counters that only choose a tile or a strip
   */
  record Instance(ScopStmt statement, List<Long> counters, List<Long> tile) {
    /** Returns what is equal for one instance in any order. */
    List<Object> key() {
      return List.of(statement.number(), counters);
    }
  }

  private final int size;
  private final WorkLimit steps;
  private final List<Long> counters = new ArrayList<>();

  /** {@code size} is the value of the parameters, and how many iterations of each loop count. */
  SampleRun(int size, WorkLimit steps) {
    this.size = size;
    this.steps = steps;
  }

  /**
   * Returns instances in their order. Each loop stops after {@code most} iterations, so the caller
   * must see whether any are missing.
   */
  List<Instance> run(List<Ast> nodes, int most) {
    List<Instance> instances = new ArrayList<>();
    nodes.forEach(node -> run(node, most, instances::add));
    return instances;
  }

  private void run(Ast node, int most, Consumer<Instance> visit) {
    steps.spend(1);
    if (node instanceof Ast.For loop) {
      long first = valueOf(loop.first(), counters);
      long last = Math.min(valueOf(loop.last(), counters), first + most - 1);
      for (long counter = first; counter <= last; counter++) {
        counters.add(counter);
        if (loop.segments().isEmpty() || loop.segments().stream().anyMatch(this::isInside)) {
          loop.body().forEach(each -> run(each, most, visit));
        }
        counters.remove(counters.size() - 1);
      }
    } else if (node instanceof Ast.If guard) {
      (holds(guard.condition(), counters) ? guard.body() : guard.otherwise())
          .forEach(each -> run(each, most, visit));
    } else if (node instanceof MicroKernel kernel) {
      if (holds(kernel.condition(), counters)) {
        // All elements of a register tile take one step of the reduction before any takes the next.
        Map<Long, List<Instance>> byStep = new TreeMap<>();
        run(
            AstPrinter.loopsOf(kernel),
            most,
            each ->
                byStep
                    .computeIfAbsent(counters.get(kernel.depth() + 2), key -> new ArrayList<>())
                    .add(each));
        byStep.values().forEach(step -> step.forEach(visit));
      }
    } else {
      visit((Ast.User) node, visit);
    }
  }

  private boolean isInside(Ast.Segment segment) {
    long counter = counters.get(counters.size() - 1);
    return holds(segment.condition(), counters)
        && valueOf(segment.first(), counters) <= counter
        && counter <= valueOf(segment.last(), counters);
  }

  private void visit(Ast.User user, Consumer<Instance> visit) {
    List<Long> own = Lists.map(user.counters(), each -> valueOf(each, counters));
    if (own.stream().allMatch(counter -> counter < size)) {
      steps.budget().borrow(512);
      List<Integer> points = Lists.map(user.counters(), LoopVariable::deepestCounter);
      List<Long> tile =
          IntStream.range(0, counters.size())
              .filter(depth -> !points.contains(depth))
              .mapToObj(counters::get)
              .toList();
      visit.accept(new Instance(user.statement(), own, tile));
    }
  }

  boolean holds(Constraint condition, List<Long> point) {
    if (condition instanceof Constraint.Relation relation) {
      Polynomial value = Polynomial.of(exactValueOf(relation.number(), point));
      return Constraint.test(value, relation.sign()).equals(Constraint.of(true));
    }
    Constraint.Junction junction = (Constraint.Junction) condition;
    return junction.all()
        ? junction.parts().stream().allMatch(part -> holds(part, point))
        : junction.parts().stream().anyMatch(part -> holds(part, point));
  }

  long valueOf(Polynomial number, List<Long> point) {
    return exactValueOf(number, point).longValue();
  }

  private BigInteger exactValueOf(Polynomial number, List<Long> point) {
    steps.spend(1);
    BigInteger sum = BigInteger.ZERO;
    for (Map.Entry<Map<Object, Integer>, BigInteger> term : number.monomials().entrySet()) {
      BigInteger product = term.getValue();
      for (Map.Entry<Object, Integer> factor : term.getKey().entrySet()) {
        product = product.multiply(symbol(factor.getKey(), point).pow(factor.getValue()));
      }
      sum = sum.add(product);
    }
    return sum;
  }

  private BigInteger symbol(Object symbol, List<Long> point) {
    if (symbol instanceof Symbol.Counter counter) {
      return BigInteger.valueOf(point.get(counter.depth()));
    } else if (symbol instanceof Symbol.Parameter parameter) {
      return BigInteger.valueOf(valueOf(parameter));
    } else if (symbol instanceof Polynomial.Floor floor) {
      BigInteger dividend = exactValueOf(floor.dividend(), point);
      return dividend.subtract(dividend.mod(floor.divisor())).divide(floor.divisor());
    } else if (symbol instanceof Symbol.MinMax bound) {
      return bound.operands().stream()
          .map(each -> exactValueOf(each, point))
          .reduce(bound.isMax() ? BigInteger::max : BigInteger::min)
          .orElseThrow();
    } else if (symbol instanceof Symbol.Select select) {
      return exactValueOf(
          holds(select.condition(), point) ? select.whenTrue() : select.whenFalse(), point);
    }
    return exactValueOf(((Symbol.Group) symbol).content(), point);
  }

  /** A flag cannot hold the size, so it is set. */
  int valueOf(Symbol.Parameter parameter) {
    return parameter.width() < Byte.SIZE ? 1 : size;
  }
}

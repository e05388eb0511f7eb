package dev.stride.core.polyhedral.schedule;

import dev.stride.core.math.Polynomial;
import dev.stride.core.math.set.BasicSet;
import dev.stride.core.math.set.Row;
import dev.stride.core.polyhedral.model.QuasiAffine;
import dev.stride.core.polyhedral.model.Scop;
import dev.stride.core.polyhedral.model.ScopLoop;
import dev.stride.core.polyhedral.model.ScopStmt;
import dev.stride.core.polyhedral.model.Space;
import dev.stride.core.polyhedral.model.Subscript;
import dev.stride.core.polyhedral.model.Symbol;
import dev.stride.core.support.Lists;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Gives a triangular loop back the lower bound that it had in the source, which counting from 0 has
 * removed. The order stays the same, but the reuse shows in the subscripts again.
 *
 * <pre>
 * before: for (i) for (j = 0; j &lt; n - i; j++) A[i][i + j] += x[i + j];
 * after:  for (i) for (j = i; j &lt; n; j++) A[i][j] += x[j];
 * </pre>
 */
final class LoopRebasing {
  /** A statement over the rebased counters, and its own counters in terms of those. */
  record Rebased(ScopStmt statement, List<Polynomial> counters) {}

  private static final int MAX_IMAGES = 6;

  private final Space space;
  private final List<Rebased> all = new ArrayList<>();

  private LoopRebasing(Scop scop) {
    this.space = scop.space();
    scop.statements()
        .forEach(
            each ->
                all.add(
                    new Rebased(
                        each,
                        IntStream.range(0, each.depth()).mapToObj(QuasiAffine::counter).toList())));
  }

  /** Returns the rebased statements in the order of the SCoP. */
  static List<Rebased> of(Scop scop) {
    LoopRebasing rebasing = new LoopRebasing(scop);
    for (int level = 0; level < scop.space().depth(); level++) {
      int own = level;
      scop.statements().stream()
          .flatMap(each -> each.loops().stream().skip(own).limit(1))
          .distinct()
          .forEach(loop -> rebasing.rebase(loop, own));
    }
    return rebasing.all;
  }

  private void rebase(ScopLoop loop, int level) {
    Predicate<Rebased> isInside = each -> each.statement.loops().contains(loop);
    List<Rebased> inside = Lists.filter(all, isInside);
    Row bounded =
        inside.isEmpty()
            ? null
            : imageOf(level, inside.get(0).statement.domain().disjuncts().get(0));
    if (bounded == null) {
      return;
    }
    Row image =
        Stream.concat(
                Stream.of(Row.variable(space.counter(level)), bounded),
                imagesOfSubscripts(level, inside))
            .distinct()
            .limit(MAX_IMAGES)
            .min(
                Comparator.comparingLong(
                    row -> termsIn(inside.stream().map(each -> move(each, level, row)))))
            .orElseThrow();
    all.replaceAll(each -> isInside.test(each) ? move(each, level, image) : each);
  }

  /** Returns for each subscript with a counter the substitution that frees it of outer counters. */
  private Stream<Row> imagesOfSubscripts(int level, List<Rebased> inside) {
    return inside.stream()
        .flatMap(each -> each.statement.accesses().stream())
        .flatMap(access -> access.subscripts().stream())
        .map(Subscript::first)
        .filter(subscript -> factorOf(level, subscript).abs().equals(BigInteger.ONE))
        .map(
            subscript -> {
              Row image = Row.variable(space.counter(level));
              for (int outer = 0; outer < level; outer++) {
                image =
                    image.plus(
                        Row.variable(space.counter(outer)),
                        factorOf(outer, subscript).multiply(factorOf(level, subscript)).negate());
              }
              return image;
            });
  }

  private static BigInteger factorOf(int level, Polynomial subscript) {
    return subscript.cofactorOf(new Symbol.Counter(level)).constant();
  }

  /** Returns the substitution that frees a counter's upper bound of outer counters, or null. */
  private @Nullable Row imageOf(int level, BasicSet domain) {
    int counter = space.counter(level);
    // A loop with a constant bound is a tile that the source has made, and not a triangle.
    if (Lists.any(
            domain.inequalities(),
            row -> row.plus(Row.variable(counter), BigInteger.ONE).isConstant())
        && Lists.any(
            domain.inequalities(),
            row ->
                row.length() == counter + 1
                    && IntStream.range(space.counter(0), counter)
                        .anyMatch(
                            outer -> row.coefficient(outer).abs().compareTo(BigInteger.ONE) > 0))) {
      return null;
    }
    for (Row bound : domain.inequalities()) {
      Row image = Row.variable(counter);
      for (int outer = space.counter(0); outer < counter; outer++) {
        image = image.plus(Row.variable(outer), bound.coefficient(outer));
      }
      if (bound.length() == counter + 1
          && bound.coefficient(counter).equals(BigInteger.ONE.negate())
          && !image.equals(Row.variable(counter))) {
        return image;
      }
    }
    return null;
  }

  private static long termsIn(Stream<Rebased> statements) {
    return statements
        .flatMap(each -> each.statement.accesses().stream())
        .flatMap(use -> use.subscripts().stream())
        .flatMap(subscript -> QuasiAffine.symbols(subscript.first()))
        .filter(QuasiAffine::varies)
        .count();
  }

  private Rebased move(Rebased old, int level, Row image) {
    Polynomial replacement = space.polynomial(image, space.everything());
    UnaryOperator<Polynomial> change =
        number ->
            QuasiAffine.withCounters(
                number, each -> each == level ? replacement : QuasiAffine.counter(each));
    ScopStmt statement = old.statement;

    IntFunction<Row> counters = each -> each == level ? image : Row.variable(space.counter(each));
    return new Rebased(
        new ScopStmt(
            statement.number(),
            statement.loops(),
            space.receive(statement.domain(), space, counters),
            space.receive(statement.iterations(), space, counters),
            Lists.map(statement.accesses(), each -> each.map(change)),
            statement.scalars(),
            statement.cost(),
            statement.properties()),
        Lists.map(old.counters, change));
  }
}

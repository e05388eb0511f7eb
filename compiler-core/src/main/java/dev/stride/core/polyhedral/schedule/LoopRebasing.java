package dev.stride.core.polyhedral.schedule;

import dev.stride.core.analysis.loop.Loop;
import dev.stride.core.math.Polynomial;
import dev.stride.core.math.set.BasicSet;
import dev.stride.core.math.set.Row;
import dev.stride.core.polyhedral.extract.llvm.ScopRegion;
import dev.stride.core.polyhedral.model.QuasiAffine;
import dev.stride.core.polyhedral.model.Scop;
import dev.stride.core.polyhedral.model.ScopStmt;
import dev.stride.core.polyhedral.model.Space;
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
 * Gives back the start that a triangular loop had in the source. The order stays the same, but the
 * reuse shows again.
 *
 * <pre>
 * before: for (i) for (j = 0; j &lt; n - i; j++) A[i][i + j] += x[i + j];
 * after:  for (i) for (j = i; j &lt; n; j++) A[i][j] += x[j];
 * </pre>
 */
final class LoopRebasing {
  /** A statement over new counters, and its own in terms of those. */
  record Rebased(ScopStmt statement, List<Polynomial> counters) {}

  private final ScopRegion span;
  private final Space space;
  private final List<Rebased> all = new ArrayList<>();

  private LoopRebasing(Scop scop, List<ScopStmt> statements) {
    this.span = scop.span();
    this.space = scop.space();
    statements.forEach(
        each ->
            all.add(
                new Rebased(
                    each,
                    IntStream.range(0, each.depth()).mapToObj(QuasiAffine::counter).toList())));
  }

  /** In the same order. */
  static List<Rebased> of(Scop scop, List<ScopStmt> statements) {
    LoopRebasing rebasing = new LoopRebasing(scop, statements);
    scop.span().loops().stream()
        .sorted(Comparator.comparingInt(Loop::depth))
        .forEach(rebasing::rebase);
    return rebasing.all;
  }

  private void rebase(Loop loop) {
    int level = span.depthOf(loop) - 1;
    Predicate<Rebased> isInside =
        each -> loop.contains(span.loopOf(each.statement.passage().entry()));
    List<Rebased> inside = all.stream().filter(isInside).toList();
    Row image =
        inside.isEmpty() ? null : imageOf(level, inside.get(0).statement.domain().parts().get(0));
    if (image != null
        && termsIn(inside.stream().map(each -> move(each, level, image)))
            < termsIn(inside.stream())) {
      all.replaceAll(each -> isInside.test(each) ? move(each, level, image) : each);
    }
  }

  /** What to put for a counter so that its upper bound has no outer one. */
  private @Nullable Row imageOf(int level, BasicSet domain) {
    int counter = space.counter(level);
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
    List<ScopStmt.ElementUse> accesses =
        statement.accesses().stream()
            .map(
                use ->
                    new ScopStmt.ElementUse(
                        use.mode(),
                        use.touch(),
                        use.subscripts().stream().map(each -> each.map(change)).toList()))
            .toList();
    IntFunction<Row> counters = each -> each == level ? image : Row.variable(space.counter(each));
    return new Rebased(
        new ScopStmt(
            statement.number(),
            statement.passage(),
            statement.depth(),
            space.receive(statement.domain(), space, counters),
            space.receive(statement.iterations(), space, counters),
            accesses,
            statement.scalars()),
        old.counters.stream().map(change).toList());
  }
}

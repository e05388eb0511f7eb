package dev.stride.core.polyhedral.schedule;

import static java.util.Objects.requireNonNull;

import dev.stride.core.math.Polynomial;
import dev.stride.core.math.set.BasicSet;
import dev.stride.core.math.set.PresburgerSet;
import dev.stride.core.math.set.Row;
import dev.stride.core.polyhedral.model.ScopLoop;
import dev.stride.core.polyhedral.model.Space;
import dev.stride.core.support.Lists;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The generated loops around a node of a tree, which become the bands of a {@link Schedule}.
 *
 * @param counters the counter of each source loop, in terms of the generated ones
 * @param cuts the strips among the generated loops
 * @param restriction limits the instances of a statement to some conjunctions of rows, if it gives
 *     any
 */
record EnclosingLoops(
    Space space,
    int depth,
    Map<ScopLoop, Row> counters,
    List<Cut> cuts,
    BiFunction<ScheduledStmt, EnclosingLoops, @Nullable List<List<Row>>> restriction) {
  static EnclosingLoops none(Space space) {
    return new EnclosingLoops(space, 0, Map.of(), List.of(), (stmt, around) -> null);
  }

  /** A strip, and the generated counter that numbers its iterations. */
  record Cut(Hyperplane plane, int size, Row index) {
    /** Returns the first hyperplane of the current iteration. */
    Row first() {
      return index.times(BigInteger.valueOf(size));
    }
  }

  /** Returns the counter of the next generated loop. */
  Row next() {
    return Row.variable(space.counter(depth));
  }

  EnclosingLoops deeper() {
    return new EnclosingLoops(space, depth + 1, counters, cuts, restriction);
  }

  EnclosingLoops restrictedTo(
      BiFunction<ScheduledStmt, EnclosingLoops, @Nullable List<List<Row>>> part) {
    return new EnclosingLoops(space, depth, counters, cuts, part);
  }

  EnclosingLoops with(ScopLoop loop, Row counter) {
    Map<ScopLoop, Row> more = new HashMap<>(counters);
    more.put(loop, counter);
    return new EnclosingLoops(space, depth, more, cuts, restriction);
  }

  EnclosingLoops inside(ScopLoop loop) {
    return with(loop, next()).deeper();
  }

  EnclosingLoops inside(Hyperplane plane, int size) {
    return with(new Cut(plane, size, next())).deeper();
  }

  EnclosingLoops with(Cut cut) {
    return new EnclosingLoops(
        space, depth, counters, Stream.concat(cuts.stream(), Stream.of(cut)).toList(), restriction);
  }

  /** Returns the innermost cut that a strip around here has made. */
  Cut cutOf(ScheduleTree.Strip strip) {
    return cuts.stream()
        .filter(each -> each.plane.equals(strip.plane()) && each.size == strip.size())
        .reduce((outer, inner) -> inner)
        .orElseThrow();
  }

  Row counterOf(ScopLoop loop) {
    return requireNonNull(counters.get(loop));
  }

  /** Returns the offset of a statement's instance within a strip. All its loops must be placed. */
  Row offsetIn(Cut cut, ScheduledStmt stmt) {
    return cut.plane
        .of(stmt)
        .compose(Lists.map(stmt.loops, this::counterOf))
        .plus(cut.index, BigInteger.valueOf(-cut.size));
  }

  /** Returns the domain of a statement over the generated counters. */
  PresburgerSet domainOf(ScheduledStmt stmt, Space own) {
    PresburgerSet whole = imageOf(stmt.model.statement().domain(), stmt, own);
    List<List<Row>> parts = restriction.apply(stmt, this);
    return parts == null
        ? whole
        : new PresburgerSet(
            Lists.flatMap(parts, rows -> whole.intersectEach(setOf(rows)).disjuncts()));
  }

  /** Returns the points that stand for an iteration of one of a statement's source loops. */
  PresburgerSet iterationsOf(ScheduledStmt stmt, Space own) {
    return restriction.apply(stmt, this) == null
        ? imageOf(stmt.model.statement().iterations(), stmt, own)
        : PresburgerSet.of();
  }

  private PresburgerSet imageOf(PresburgerSet points, ScheduledStmt stmt, Space own) {
    List<Row> rows = new ArrayList<>();
    for (Cut cut : cuts) {
      Row offset = offsetIn(cut, stmt);
      rows.add(offset);
      rows.add(offset.negate().plus(cut.size - 1));
    }
    return space
        .receive(
            points,
            own,
            level -> level < stmt.loops.size() ? counterOf(stmt.loops.get(level)) : Row.of(0))
        .intersectEach(setOf(rows));
  }

  /** Returns the set in which all the rows are at least 0. */
  BasicSet setOf(List<Row> rows) {
    return new BasicSet(space.dimensions(), List.of(), List.of(), rows);
  }

  Polynomial polynomial(Row row) {
    return space.polynomial(row, space.everything());
  }
}

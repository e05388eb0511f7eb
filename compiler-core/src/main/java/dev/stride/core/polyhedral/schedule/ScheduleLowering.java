package dev.stride.core.polyhedral.schedule;

import dev.stride.core.math.Polynomial;
import dev.stride.core.math.set.BasicSet;
import dev.stride.core.math.set.PresburgerSet;
import dev.stride.core.math.set.Row;
import dev.stride.core.polyhedral.ast.Ast;
import dev.stride.core.polyhedral.ast.Schedule;
import dev.stride.core.polyhedral.model.QuasiAffine;
import dev.stride.core.polyhedral.model.Scalar;
import dev.stride.core.polyhedral.model.Space;
import dev.stride.core.support.Lists;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Lowers a {@link ScheduleTree} to integer sets, and separates full tiles from partial ones. */
final class ScheduleLowering {
  private final SchedulingProblem problem;
  private final List<ScalarExpansion> expanded;
  private final Space space;

  ScheduleLowering(
      SchedulingProblem problem, List<ScheduleTree> order, List<ScalarExpansion> expanded) {
    this.problem = problem;
    this.expanded = expanded;
    this.space = new Space(problem.scop.space().parameters(), depthOf(order), problem.steps);
  }

  private static int depthOf(List<ScheduleTree> nests) {
    return nests.stream()
        .mapToInt(
            nest ->
                nest instanceof ScheduleTree.Jam jam
                    ? 2 * jam.outer().size() + 1
                    : 1 + depthOf(nest.body()))
        .max()
        .orElse(0);
  }

  Space space() {
    return space;
  }

  List<Schedule> lower(List<ScheduleTree> order) {
    return lower(order, EnclosingLoops.none(space));
  }

  List<Schedule> lower(List<ScheduleTree> nests, EnclosingLoops around) {
    return nests.stream()
        .flatMap(
            nest ->
                nest instanceof ScheduleTree.RegisterTile tile
                    ? new TileLowering(this, tile, around, problem).lower().stream()
                    : Stream.of(lower(nest, around)))
        .toList();
  }

  private Schedule lower(ScheduleTree nest, EnclosingLoops around) {
    if (nest instanceof ScheduleTree.Parallel parallel) {
      return lower(parallel, around);
    } else if (nest instanceof ScheduleTree.Strip strip) {
      return new Schedule.Band(
          lower(strip.body(), around.inside(strip.plane(), strip.size())),
          isDense(strip, around),
          null);
    } else if (nest instanceof ScheduleTree.Band band) {
      return withFullTile(
          band, around, new Schedule.Band(lower(band.body(), around.inside(band.loop()))));
    }
    return nest instanceof ScheduleTree.Jam jam
        ? lower(jam, around)
        : instances(nest.stmts().get(0), around, List.of());
  }

  /** The tiles of a wavefront are those whose two indices have one sum. */
  private Schedule lower(ScheduleTree.Parallel parallel, EnclosingLoops around) {
    ScheduleTree loop = parallel.loop();
    if (parallel.isWavefront()) {
      ScheduleTree.Strip outer = (ScheduleTree.Strip) loop;
      ScheduleTree.Strip inner = (ScheduleTree.Strip) outer.body().get(0);
      EnclosingLoops inside =
          around
              .deeper()
              .inside(outer.plane(), outer.size())
              .with(
                  new EnclosingLoops.Cut(
                      inner.plane(), inner.size(), around.next().minus(around.deeper().next())));
      boolean isDense = isDense(outer, around);
      return new Schedule.Band(
          List.of(new Schedule.Band(lower(inner.body(), inside), isDense, parallel.threads())),
          isDense,
          null);
    }
    Schedule.Band plain =
        loop instanceof ScheduleTree.Band band
            ? new Schedule.Band(lower(band.body(), around.inside(band.loop())))
            : (Schedule.Band) lower(loop, around);
    return plain.onThreads(parallel.threads());
  }

  /**
   * A polyhedron that has an integer point has one within a constant distance of each of its
   * points.
   */
  private boolean isDense(ScheduleTree.Strip strip, EnclosingLoops around) {
    for (ScheduledStmt stmt : strip.stmts()) {
      Set<Integer> open =
          stmt.loops.stream()
              .filter(loop -> !around.counters().containsKey(loop))
              .map(stmt::dimensionOf)
              .collect(Collectors.toSet());
      for (BasicSet part : stmt.model.statement().domain().disjuncts()) {
        if (!part.divs().isEmpty()
            || part.projectOutIfExact(open::contains, problem.steps) == null) {
          return false;
        }
      }
    }
    return true;
  }

  private Schedule instances(ScheduledStmt stmt, EnclosingLoops around, List<Row> conditions) {
    return new Schedule.Leaf(
        domainOf(stmt, around).intersectEach(around.setOf(conditions)),
        around.iterationsOf(stmt, problem.scop.space()),
        List.of(runOf(stmt, around)));
  }

  PresburgerSet domainOf(ScheduledStmt stmt, EnclosingLoops around) {
    return around.domainOf(stmt, problem.scop.space());
  }

  Ast.User runOf(ScheduledStmt stmt, EnclosingLoops around) {
    List<Polynomial> rebased =
        Lists.map(stmt.loops, loop -> around.polynomial(around.counterOf(loop)));
    Map<Scalar, Polynomial> indices = new LinkedHashMap<>();
    for (ScalarExpansion each : expanded) {
      if (each.scalar().users().contains(stmt)) {
        indices.put(each.scalar().scalar(), around.polynomial(indexOf(each, stmt, around)));
      }
    }
    return new Ast.User(
        stmt.statement,
        Lists.map(stmt.model.counters(), own -> QuasiAffine.withCounters(own, rebased::get)),
        indices);
  }

  private static Row indexOf(ScalarExpansion expanded, ScheduledStmt stmt, EnclosingLoops around) {
    Row index = Row.of(0);
    for (ScheduleTree.Strip strip : expanded.dimensions()) {
      EnclosingLoops.Cut cut = around.cutOf(strip);
      index = around.offsetIn(cut, stmt).plus(index, BigInteger.valueOf(strip.size()));
    }
    return index;
  }

  /** Gives an innermost loop a version with a constant trip count for where its tile is full. */
  private Schedule withFullTile(ScheduleTree.Band band, EnclosingLoops around, Schedule loop) {
    EnclosingLoops.Cut tile =
        around.cuts().stream()
            .filter(cut -> cut.plane().loops().contains(band.loop()))
            .reduce((outer, inner) -> inner)
            .orElse(null);
    if (tile == null
        || !Lists.all(
            band.body(),
            each -> each instanceof ScheduleTree.Leaf leaf && leaf.stmt().isConvex())) {
      return loop;
    }
    Row start = around.next().minus(around.inside(band.loop()).offsetIn(tile, band.stmts().get(0)));
    List<EnclosingLoops> ends =
        List.of(
            around.with(band.loop(), start), around.with(band.loop(), start.plus(tile.size() - 1)));
    return start.length() > space.counter(around.depth())
        ? loop
        : new Schedule.Isolate(
            around.setOf(whereAllRun(band.stmts(), ends)), List.of(loop), List.of(loop));
  }

  /** Returns rows that are at least 0 where all the statements run at all the given places. */
  private List<Row> whereAllRun(List<ScheduledStmt> stmts, List<EnclosingLoops> places) {
    List<Row> rows =
        places.stream()
            .flatMap(
                around ->
                    stmts.stream()
                        .flatMap(
                            each ->
                                domainOf(each, around)
                                    .disjuncts()
                                    .get(0)
                                    .asInequalities()
                                    .stream()))
            .toList();
    return places.get(0).setOf(rows).normalize(problem.steps).inequalities();
  }

  private Schedule lower(ScheduleTree.Jam jam, EnclosingLoops outer) {
    EnclosingLoops around = outer;
    for (ScheduleTree.Unroll each : jam.outer()) {
      around =
          each.factor() == 1
              ? around.inside(each.loop())
              : around.inside(Hyperplane.along(each.loop(), jam.stmts()), each.factor());
    }
    Schedule schedule = fullTile(jam, around);
    for (int level = 0; level < jam.outer().size(); level++) {
      schedule = new Schedule.Band(List.of(schedule));
    }
    return schedule;
  }

  /** Returns the part of the inner loop in which all copies run, with its prologue and epilogue. */
  private Schedule fullTile(ScheduleTree.Jam jam, EnclosingLoops around) {
    List<EnclosingLoops> copies = copiesOf(jam, around);
    List<Row> rows = whereAllRun(jam.stmts(), copies);
    int inner = space.counter(around.depth());
    List<Schedule> before = new ArrayList<>();
    List<Schedule> after = new ArrayList<>();
    List<Row> passed = new ArrayList<>();
    for (Row bound :
        rows.stream()
            .filter(row -> row.length() > inner)
            .sorted(Comparator.comparing(row -> -row.coefficient(inner).signum()))
            .toList()) {
      Schedule part =
          partialTile(
              jam,
              around,
              Stream.concat(passed.stream(), Stream.of(bound.negate().plus(-1))).toList());
      if (bound.coefficient(inner).signum() > 0) {
        before.add(part);
      } else {
        after.add(0, part);
      }
      passed.add(bound);
    }
    List<Ast.User> runs =
        copies.stream()
            .flatMap(copy -> jam.stmts().stream().map(stmt -> runOf(stmt, copy)))
            .toList();
    before.add(
        new Schedule.Band(
            List.of(
                new Schedule.Leaf(
                    PresburgerSet.of(around.setOf(passed)), PresburgerSet.of(), runs))));
    before.addAll(after);
    return new Schedule.Isolate(
        around.setOf(Lists.filter(rows, row -> row.length() <= inner)),
        before,
        List.of(partialTile(jam, around, List.of())));
  }

  private Row firstOf(ScheduleTree.Jam jam, int level, EnclosingLoops around) {
    return Row.variable(space.counter(around.depth() - jam.outer().size() + level))
        .times(BigInteger.valueOf(jam.outer().get(level).factor()));
  }

  private List<EnclosingLoops> copiesOf(ScheduleTree.Jam jam, EnclosingLoops around) {
    List<EnclosingLoops> copies = List.of(around);
    for (int level = 0; level < jam.outer().size(); level++) {
      ScheduleTree.Unroll each = jam.outer().get(level);
      Row first = firstOf(jam, level, around);
      copies =
          copies.stream()
              .flatMap(
                  copy ->
                      IntStream.range(0, each.factor())
                          .mapToObj(step -> copy.with(each.loop(), first.plus(step))))
              .toList();
    }
    return Lists.map(
        copies, copy -> copy.with(jam.inner(), around.next().minus(lagOf(jam, around, copy))));
  }

  private Row lagOf(ScheduleTree.Jam jam, EnclosingLoops around, EnclosingLoops copy) {
    return copy.counterOf(jam.outer().get(0).loop())
        .minus(firstOf(jam, 0, around))
        .times(BigInteger.valueOf(jam.skew()));
  }

  /** Returns plain loops over a jam's instances at which rows over its counter are at least 0. */
  private Schedule partialTile(ScheduleTree.Jam jam, EnclosingLoops around, List<Row> conditions) {
    EnclosingLoops inside = around;
    for (ScheduleTree.Unroll each : jam.outer()) {
      inside = each.factor() == 1 ? inside : inside.inside(each.loop());
    }
    EnclosingLoops innermost = inside.inside(jam.inner());
    Row counter = inside.next().plus(lagOf(jam, around, inside), BigInteger.ONE);
    List<Row> moved =
        Lists.map(conditions, row -> row.substitute(space.counter(around.depth()), counter));
    List<Schedule> body = Lists.map(jam.stmts(), stmt -> instances(stmt, innermost, moved));
    for (int depth = innermost.depth(); depth > around.depth(); depth--) {
      body = List.of(new Schedule.Band(body));
    }
    return body.get(0);
  }
}

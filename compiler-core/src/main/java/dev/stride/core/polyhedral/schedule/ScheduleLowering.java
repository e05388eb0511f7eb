package dev.stride.core.polyhedral.schedule;

import dev.stride.core.math.Polynomial;
import dev.stride.core.math.set.PresburgerSet;
import dev.stride.core.math.set.Row;
import dev.stride.core.polyhedral.ast.Ast;
import dev.stride.core.polyhedral.ast.Schedule;
import dev.stride.core.polyhedral.model.QuasiAffine;
import dev.stride.core.polyhedral.model.Scalar;
import dev.stride.core.polyhedral.model.Space;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Lowers a {@link ScheduleTree} to integer sets, and separates full tiles from partial ones. */
final class ScheduleLowering {
  private final SchedulingProblem problem;
  private final List<ScalarExpansion> cells;
  private final Space space;

  ScheduleLowering(
      SchedulingProblem problem, List<ScheduleTree> order, List<ScalarExpansion> cells) {
    this.problem = problem;
    this.cells = cells;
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

  List<Schedule> scan(List<ScheduleTree> order) {
    return scan(order, new EnclosingLoops(space, 0, Map.of(), List.of()));
  }

  private List<Schedule> scan(List<ScheduleTree> nests, EnclosingLoops frame) {
    return nests.stream().map(nest -> scan(nest, frame)).toList();
  }

  private Schedule scan(ScheduleTree nest, EnclosingLoops frame) {
    if (nest instanceof ScheduleTree.Strip strip) {
      return new Schedule.Sweep(scan(strip.body(), frame.inside(strip.axis(), strip.size())));
    } else if (nest instanceof ScheduleTree.Sweep sweep) {
      return separated(
          sweep, frame, new Schedule.Sweep(scan(sweep.body(), frame.inside(sweep.loop()))));
    }
    return nest instanceof ScheduleTree.Jam jam
        ? scan(jam, frame)
        : instances(nest.members().get(0), frame, List.of());
  }

  private Schedule instances(ScheduledStmt member, EnclosingLoops frame, List<Row> conditions) {
    return new Schedule.Instances(
        domainOf(member, frame).where(frame.setOf(conditions)),
        frame.iterationsOf(member, problem.scop.space()),
        List.of(runOf(member, frame)));
  }

  private PresburgerSet domainOf(ScheduledStmt member, EnclosingLoops frame) {
    return frame.domainOf(member, problem.scop.space());
  }

  private Ast.Run runOf(ScheduledStmt member, EnclosingLoops frame) {
    List<Polynomial> rebased =
        member.loops.stream().map(loop -> frame.polynomial(frame.counterOf(loop))).toList();
    Map<Scalar, Polynomial> indices = new LinkedHashMap<>();
    for (ScalarExpansion each : cells) {
      if (each.slot().users().contains(member)) {
        indices.put(each.slot().slot(), frame.polynomial(indexOf(each, member, frame)));
      }
    }
    return new Ast.Run(
        member.statement,
        member.model.counters().stream()
            .map(own -> QuasiAffine.withCounters(own, rebased::get))
            .toList(),
        indices);
  }

  private static Row indexOf(ScalarExpansion cells, ScheduledStmt member, EnclosingLoops frame) {
    Row index = Row.of(0);
    for (ScheduleTree.Strip strip : cells.dimensions()) {
      EnclosingLoops.Cut cut =
          frame.cuts().stream()
              .filter(each -> each.axis().equals(strip.axis()) && each.size() == strip.size())
              .findFirst()
              .orElseThrow();
      index = frame.offsetIn(cut, member).plus(index, BigInteger.valueOf(strip.size()));
    }
    return index;
  }

  /** Gives an innermost loop a version with a constant trip count for where its tile is full. */
  private Schedule separated(ScheduleTree.Sweep sweep, EnclosingLoops frame, Schedule loop) {
    EnclosingLoops.Cut tile =
        frame.cuts().stream()
            .filter(cut -> cut.axis().loops().contains(sweep.loop()))
            .reduce((outer, inner) -> inner)
            .orElse(null);
    if (tile == null
        || !sweep.body().stream()
            .allMatch(each -> each instanceof ScheduleTree.Run run && run.member().isConvex())) {
      return loop;
    }
    Row start =
        frame.next().minus(frame.inside(sweep.loop()).offsetIn(tile, sweep.members().get(0)));
    List<EnclosingLoops> ends =
        List.of(
            frame.with(sweep.loop(), start), frame.with(sweep.loop(), start.plus(tile.size() - 1)));
    return start.length() > space.counter(frame.depth())
        ? loop
        : new Schedule.Choice(
            frame.setOf(whereAllRun(sweep.members(), ends)), List.of(loop), List.of(loop));
  }

  /** Returns rows that are at least 0 where all the statements run at all the given places. */
  private List<Row> whereAllRun(List<ScheduledStmt> members, List<EnclosingLoops> frames) {
    List<Row> rows =
        frames.stream()
            .flatMap(
                frame ->
                    members.stream()
                        .flatMap(
                            each -> domainOf(each, frame).parts().get(0).asInequalities().stream()))
            .toList();
    return frames.get(0).setOf(rows).tightened(problem.steps).inequalities();
  }

  private Schedule scan(ScheduleTree.Jam jam, EnclosingLoops around) {
    EnclosingLoops frame = around;
    for (ScheduleTree.Unrolled each : jam.outer()) {
      frame =
          each.factor() == 1
              ? frame.inside(each.loop())
              : frame.inside(Hyperplane.along(each.loop(), jam.members()), each.factor());
    }
    Schedule schedule = jammed(jam, frame);
    for (int level = 0; level < jam.outer().size(); level++) {
      schedule = new Schedule.Sweep(List.of(schedule));
    }
    return schedule;
  }

  /** Returns the part of the inner loop in which all copies run, with its prologue and epilogue. */
  private Schedule jammed(ScheduleTree.Jam jam, EnclosingLoops frame) {
    List<EnclosingLoops> copies = copiesOf(jam, frame);
    List<Row> rows = whereAllRun(jam.members(), copies);
    int inner = space.counter(frame.depth());
    List<Schedule> before = new ArrayList<>();
    List<Schedule> after = new ArrayList<>();
    List<Row> passed = new ArrayList<>();
    for (Row bound :
        rows.stream()
            .filter(row -> row.length() > inner)
            .sorted(Comparator.comparing(row -> -row.coefficient(inner).signum()))
            .toList()) {
      Schedule part =
          partial(
              jam,
              frame,
              Stream.concat(passed.stream(), Stream.of(bound.negate().plus(-1))).toList());
      if (bound.coefficient(inner).signum() > 0) {
        before.add(part);
      } else {
        after.add(0, part);
      }
      passed.add(bound);
    }
    List<Ast.Run> runs =
        copies.stream()
            .flatMap(copy -> jam.members().stream().map(member -> runOf(member, copy)))
            .toList();
    before.add(
        new Schedule.Sweep(
            List.of(
                new Schedule.Instances(
                    PresburgerSet.of(frame.setOf(passed)), PresburgerSet.of(), runs))));
    before.addAll(after);
    return new Schedule.Choice(
        frame.setOf(rows.stream().filter(row -> row.length() <= inner).toList()),
        before,
        List.of(partial(jam, frame, List.of())));
  }

  private Row firstOf(ScheduleTree.Jam jam, int level, EnclosingLoops frame) {
    return Row.variable(space.counter(frame.depth() - jam.outer().size() + level))
        .times(BigInteger.valueOf(jam.outer().get(level).factor()));
  }

  private List<EnclosingLoops> copiesOf(ScheduleTree.Jam jam, EnclosingLoops frame) {
    List<EnclosingLoops> copies = List.of(frame);
    for (int level = 0; level < jam.outer().size(); level++) {
      ScheduleTree.Unrolled each = jam.outer().get(level);
      Row first = firstOf(jam, level, frame);
      copies =
          copies.stream()
              .flatMap(
                  copy ->
                      IntStream.range(0, each.factor())
                          .mapToObj(step -> copy.with(each.loop(), first.plus(step))))
              .toList();
    }
    return copies.stream()
        .map(copy -> copy.with(jam.inner(), frame.next().minus(lagOf(jam, frame, copy))))
        .toList();
  }

  private Row lagOf(ScheduleTree.Jam jam, EnclosingLoops frame, EnclosingLoops copy) {
    return copy.counterOf(jam.outer().get(0).loop())
        .minus(firstOf(jam, 0, frame))
        .times(BigInteger.valueOf(jam.skew()));
  }

  /** Returns plain loops over a jam's instances at which rows over its counter are at least 0. */
  private Schedule partial(ScheduleTree.Jam jam, EnclosingLoops frame, List<Row> conditions) {
    EnclosingLoops inside = frame;
    for (ScheduleTree.Unrolled each : jam.outer()) {
      inside = each.factor() == 1 ? inside : inside.inside(each.loop());
    }
    EnclosingLoops innermost = inside.inside(jam.inner());
    Row counter = inside.next().plus(lagOf(jam, frame, inside), BigInteger.ONE);
    List<Row> moved =
        conditions.stream()
            .map(row -> row.substitute(space.counter(frame.depth()), counter))
            .toList();
    List<Schedule> body =
        jam.members().stream().map(member -> instances(member, innermost, moved)).toList();
    for (int depth = innermost.depth(); depth > frame.depth(); depth--) {
      body = List.of(new Schedule.Sweep(body));
    }
    return body.get(0);
  }
}

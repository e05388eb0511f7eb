package dev.stride.core.polyhedral.schedule;

import static java.util.Objects.requireNonNull;

import dev.stride.core.math.Polynomial;
import dev.stride.core.math.set.BasicSet;
import dev.stride.core.math.set.PresburgerSet;
import dev.stride.core.math.set.Row;
import dev.stride.core.polyhedral.ast.MicroKernel;
import dev.stride.core.polyhedral.ast.Schedule;
import dev.stride.core.polyhedral.model.Constraint;
import dev.stride.core.polyhedral.model.QuasiAffine;
import dev.stride.core.polyhedral.model.RangeFinder;
import dev.stride.core.polyhedral.model.ScopLoop;
import dev.stride.core.polyhedral.model.Space;
import dev.stride.core.support.Lists;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Lowers a register tile to the plain loops before its kernels, the kernels, and the loops after
 * them.
 */
record TileLowering(
    ScheduleLowering lowering,
    ScheduleTree.RegisterTile tile,
    EnclosingLoops around,
    SchedulingProblem problem) {
  List<Schedule> lower() {
    List<Schedule> parts = new ArrayList<>(rest(true));
    tile.kernels().forEach(kernel -> parts.add(lower(kernel)));
    parts.addAll(rest(false));
    return parts;
  }

  private List<Schedule> rest(boolean isBefore) {
    BiFunction<ScheduledStmt, EnclosingLoops, @Nullable List<List<Row>>> part =
        (stmt, inside) -> {
          TileKernel kernel = tile.kernelOf(stmt);
          return kernel == null ? null : restOf(kernel, placeOf(inside::counterOf), isBefore);
        };
    Predicate<ScheduledStmt> takesPart =
        stmt -> {
          TileKernel kernel = tile.kernelOf(stmt);
          return kernel == null
              ? tile.before().contains(stmt) == isBefore
              : !restOf(kernel, placeOf(loop -> Row.of(0)), isBefore).isEmpty();
        };
    return lowering.lower(retain(tile.body(), takesPart), around.restrictedTo(part));
  }

  private List<List<Row>> restOf(TileKernel kernel, TileKernel.Place place, boolean isBefore) {
    List<List<Row>> parts =
        new ArrayList<>(
            tile.before().contains(kernel.stmt()) == isBefore
                ? kernel.rest(tile, place, true)
                : List.of());
    parts.addAll(isBefore ? List.of() : kernel.rest(tile, place, false));
    return parts;
  }

  private static List<ScheduleTree> retain(
      List<ScheduleTree> nests, Predicate<ScheduledStmt> isKept) {
    return nests.stream()
        .filter(nest -> Lists.any(nest.stmts(), isKept))
        .map(
            nest ->
                nest instanceof ScheduleTree.Band band
                    ? new ScheduleTree.Band(band.loop(), retain(band.body(), isKept))
                    : nest)
        .toList();
  }

  private TileKernel.Place placeOf(Function<ScopLoop, Row> counters) {
    ScheduleTree.Strip columns = tile.columns();
    return new TileKernel.Place(
        counters,
        around.cutOf(tile.rows()).first(),
        columns == null ? Row.of(0) : around.cutOf(columns).first());
  }

  /** Returns the dimension of the row at level 0, the column at 1, and the step at 2. */
  private int dimension(int level) {
    return around.space().counter(around.depth() + level);
  }

  private EnclosingLoops inside(TileKernel kernel) {
    Contraction contraction = kernel.contraction();
    TileKernel.Place place = placeOf(around::counterOf);
    EnclosingLoops inside =
        around
            .with(contraction.row(), lane(kernel.firstCounter(tile.rows(), place.firstRow()), 0))
            .with(contraction.reduction(), Row.variable(dimension(2)));
    ScopLoop column = contraction.column();
    return column == null
        ? inside
        : inside.with(
            column,
            lane(kernel.firstCounter(requireNonNull(tile.columns()), place.firstColumn()), 1));
  }

  private Row lane(Row first, int level) {
    return first.plus(Row.variable(dimension(level)), BigInteger.ONE);
  }

  private Schedule lower(TileKernel kernel) {
    EnclosingLoops inside = inside(kernel);
    BasicSet domain = lowering.domainOf(kernel.stmt(), inside).disjuncts().get(0);
    domain = tile.columns() == null ? domain.addEquality(Row.variable(dimension(1))) : domain;
    BasicSet elements = domain.filter(row -> !uses(row, 2));
    BasicSet steps =
        domain
            .filter(row -> uses(row, 2) && !uses(row, 0) && !uses(row, 1))
            .intersect(around.setOf(kernel.range(tile, placeOf(inside::counterOf))));
    BasicSet rows = without(elements, 1);
    BasicSet tiles = without(rows, 0).intersect(without(steps, 2));
    Space space = around.space();
    MicroKernel.Range rowRange = rangeOf(rows, 0, tiles);
    Constraint hasRows =
        rows.projectOutIfExact(each -> each == dimension(0), problem.steps) != null
            ? Constraint.of(true)
            : Constraint.atLeast(rowRange.last(), rowRange.first());
    MicroKernel node =
        new MicroKernel(
            lowering.runOf(kernel.stmt(), inside),
            around.depth(),
            kernel.shape(),
            hasRows,
            space.constraint(whereFull(elements, kernel.shape()).gist(tiles, problem.steps)),
            rowRange,
            rangeOf(without(elements, 0), 1, tiles),
            rangeOf(elements, 1, rows.intersect(tiles)),
            rangeOf(steps, 2, tiles),
            packingOf(kernel));
    return new Schedule.Leaf(PresburgerSet.of(tiles), PresburgerSet.of(), List.of(node));
  }

  private boolean uses(Row row, int level) {
    return row.coefficient(dimension(level)).signum() != 0;
  }

  /** The first projection of a set is exact, because its counters have unit coefficients. */
  private BasicSet without(BasicSet set, int level) {
    return set.projectOutRational(each -> each == dimension(level), problem.steps);
  }

  private MicroKernel.Range rangeOf(BasicSet set, int level, BasicSet known) {
    BasicSet own = set.gist(known, problem.steps);
    List<Polynomial> lower = around.space().bounds(own, dimension(level), 1);
    List<Polynomial> upper = around.space().bounds(own, dimension(level), -1);
    // Only a kernel that never runs has no bounds.
    return (lower.isEmpty() || upper.isEmpty())
        ? new MicroKernel.Range(Polynomial.ZERO, Polynomial.ZERO)
        : new MicroKernel.Range(QuasiAffine.minMax(true, lower), QuasiAffine.minMax(false, upper));
  }

  private BasicSet whereFull(BasicSet elements, MicroKernel.Shape shape) {
    return around.setOf(
        Lists.map(
            elements.asInequalities(),
            row -> atWorst(atWorst(row, 0, shape.rows()), 1, shape.columns())));
  }

  private Row atWorst(Row row, int level, int size) {
    return row.substitute(
        dimension(level), Row.of(row.coefficient(dimension(level)).signum() > 0 ? 0 : size - 1));
  }

  private MicroKernel.@Nullable Packing packingOf(TileKernel kernel) {
    TileKernel.Blocking blocking = kernel.blocking();
    if (blocking == null) {
      return null;
    }
    RangeFinder.Range all =
        kernel.stmt().rangeOf(kernel.contraction().reduction(), true, problem.steps);
    Polynomial first = all.min();
    Polynomial count =
        QuasiAffine.minMax(true, List.of(Polynomial.of(1), all.max().minus(first).plus(1)));
    List<Polynomial> scope =
        new ArrayList<>(
            kernel.stmt().loops.stream()
                .filter(around.counters()::containsKey)
                .map(loop -> around.polynomial(around.counterOf(loop)))
                .toList());
    ScheduleTree.Strip steps = blocking.steps();
    if (steps != null) {
      first =
          QuasiAffine.minMax(
              true,
              List.of(
                  first,
                  around.polynomial(kernel.firstCounter(steps, around.cutOf(steps).first()))));
      count = QuasiAffine.minMax(false, List.of(count, Polynomial.of(steps.size())));
      scope.add(around.polynomial(around.cutOf(steps).index()));
    }
    return new MicroKernel.Packing(
        first,
        count,
        panelsOf(tile.rows(), blocking.rowTiles(), scope),
        panelsOf(requireNonNull(tile.columns()), 1, scope));
  }

  private MicroKernel.Panels panelsOf(ScheduleTree.Strip strip, int count, List<Polynomial> scope) {
    Polynomial index = around.polynomial(around.cutOf(strip).index());
    return new MicroKernel.Panels(
        count,
        QuasiAffine.modulo(index, BigInteger.valueOf(count)),
        Stream.concat(scope.stream(), Stream.of(index)).toList());
  }
}

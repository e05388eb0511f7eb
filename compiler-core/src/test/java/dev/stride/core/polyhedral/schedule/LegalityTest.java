package dev.stride.core.polyhedral.schedule;

import static dev.stride.core.polyhedral.schedule.Models.A;
import static dev.stride.core.polyhedral.schedule.Models.B;
import static dev.stride.core.polyhedral.schedule.Models.C;
import static dev.stride.core.polyhedral.schedule.Models.I;
import static dev.stride.core.polyhedral.schedule.Models.J;
import static dev.stride.core.polyhedral.schedule.Models.K;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stride.core.math.Polynomial;
import dev.stride.core.math.set.Row;
import dev.stride.core.polyhedral.ast.MicroKernel;
import dev.stride.core.polyhedral.model.Constraint;
import dev.stride.core.polyhedral.model.RecurKind;
import dev.stride.core.polyhedral.model.Scalar;
import dev.stride.core.polyhedral.model.ScopLoop;
import dev.stride.core.polyhedral.model.ScopStmt;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Gives the final test legal and illegal orders. Running each order confirms the verdict. */
class LegalityTest {
  private static final Polynomial ZERO = Polynomial.of(0);

  private final Models models = new Models();
  private final ScopLoop i = models.loop();
  private final ScopLoop j = models.loop();
  private SchedulingProblem problem;

  private void given(Models built) {
    problem = new SchedulingProblem(built.scop(), Models.TARGET, built.steps);
  }

  /** Models {@code for (i) for (j) A[i][j] = A[i - rows][j - columns]}. */
  private void givenDistance(int rows, int columns) {
    given(
        models.add(
            List.of(i, j), models.read(A, I.plus(-rows), J.plus(-columns)), models.write(A, I, J)));
  }

  private ScheduleTree leaf(int statement) {
    return new ScheduleTree.Leaf(problem.stmts.get(statement));
  }

  private static ScheduleTree band(ScopLoop loop, ScheduleTree... body) {
    return new ScheduleTree.Band(loop, List.of(body));
  }

  /** Cuts strips of 4 across the given row of each statement. */
  private ScheduleTree strip(List<Row> rows, ScheduleTree... body) {
    Map<ScheduledStmt, Row> byStmt = new HashMap<>();
    problem.stmts.forEach(each -> byStmt.put(each, rows.get(each.number())));
    return new ScheduleTree.Strip(
        ScheduleTree.Kind.TILE, new Hyperplane(byStmt, List.of(), false), 4, List.of(body));
  }

  private ScheduleTree jam(int skew, List<ScheduledStmt> statements) {
    return new ScheduleTree.Jam(List.of(new ScheduleTree.Unroll(i, 2)), j, skew, statements);
  }

  private boolean runsAlike(List<ScheduleTree> order) {
    ScheduleLowering lowering = new ScheduleLowering(problem, order, List.of());
    return Trace.of(lowering.lower(order), lowering.space(), 9)
        .lastWriters
        .equals(Trace.original(problem.scop, 9).lastWriters);
  }

  private boolean isLegal(ScheduleTree... nests) {
    boolean isLegal = Legality.holds(List.of(nests), problem.edges, problem.steps);
    assertThat(runsAlike(List.of(nests))).as("the order computes the same").isEqualTo(isLegal);
    return isLegal;
  }

  @Test
  void refusesAnInterchangeThatReversesADependence() {
    givenDistance(1, -1);
    assertThat(isLegal(band(i, band(j, leaf(0))))).isTrue();
    assertThat(isLegal(band(j, band(i, leaf(0))))).isFalse();
  }

  @Test
  void acceptsAnInterchangeOfPermutableLoops() {
    givenDistance(1, 1);
    assertThat(isLegal(band(j, band(i, leaf(0))))).isTrue();
  }

  @Test
  void refusesTilesUntilTheyAreSkewed() {
    givenDistance(1, -1);
    ScheduleTree nest = band(i, band(j, leaf(0)));
    List<Row> outer = List.of(Row.of(0, 1));
    assertThat(isLegal(strip(outer, strip(List.of(Row.of(0, 0, 1)), nest)))).isFalse();
    assertThat(isLegal(strip(outer, strip(List.of(Row.of(0, 1, 1)), nest)))).isTrue();
  }

  /** Both ends of a pair may lie in one strip, even if its distance along the strip is positive. */
  @Test
  void refusesAnInterchangeWithinAStrip() {
    givenDistance(1, -1);
    assertThat(isLegal(strip(List.of(Row.of(0, 1)), band(j, band(i, leaf(0)))))).isFalse();
  }

  @Test
  void refusesAJamUntilItsCopiesLagEnough() {
    givenDistance(1, -2);
    assertThat(isLegal(jam(0, problem.stmts))).isFalse();
    assertThat(isLegal(jam(1, problem.stmts))).isFalse();
    assertThat(isLegal(jam(2, problem.stmts))).isTrue();
  }

  @Test
  void refusesToSwapStatementsWithinAnIteration() {
    given(
        models
            .add(List.of(i, j), models.write(A, I, J))
            .add(List.of(i, j), models.read(A, I, J), models.write(B, I, J)));
    assertThat(isLegal(band(i, band(j, leaf(0), leaf(1))))).isTrue();
    assertThat(isLegal(band(i, band(j, leaf(1), leaf(0))))).isFalse();
    assertThat(isLegal(jam(0, problem.stmts))).isTrue();
    assertThat(isLegal(jam(0, List.of(problem.stmts.get(1), problem.stmts.get(0))))).isFalse();
  }

  @Test
  void refusesAFusionUntilTheSecondLoopIsShifted() {
    given(
        models
            .add(List.of(i), models.write(A, ZERO, I))
            .add(List.of(j), models.read(A, ZERO, I.plus(1)), models.write(B, ZERO, I)));
    ScheduleTree[] nests = {band(i, leaf(0)), band(j, leaf(1))};
    assertThat(isLegal(strip(List.of(Row.of(0, 1), Row.of(0, 1)), nests))).isFalse();
    assertThat(isLegal(strip(List.of(Row.of(0, 1), Row.of(1, 1)), nests))).isTrue();
  }

  @Test
  void refusesADistributionAgainstABackwardDependence() {
    given(
        models
            .add(List.of(i), models.read(A, ZERO, I.plus(-1)), models.write(B, ZERO, I))
            .add(List.of(i), models.read(C, ZERO, I), models.write(A, ZERO, I)));
    assertThat(isLegal(band(i, leaf(0)), band(i, leaf(1)))).isFalse();
    assertThat(isLegal(band(i, leaf(1)), band(i, leaf(0)))).isTrue();
  }

  @Test
  void reordersTheUpdatesOfAScalarOnlyIfTheyAreAReduction() {
    for (boolean isReduction : List.of(false, true)) {
      Models sum = new Models();
      List<Scalar> total = List.of(sum.scalar(0));
      Map<Scalar, RecurKind> reductions =
          isReduction ? Map.of(total.get(0), RecurKind.ADD) : Map.of();
      given(
          sum.add(
              List.of(i, j), new ScopStmt.Scalars(total, total, reductions), sum.read(A, J, I)));
      assertThat(Legality.holds(List.of(band(j, band(i, leaf(0)))), problem.edges, problem.steps))
          .isEqualTo(isReduction);
    }
  }

  /**
   * Models {@code for (i) for (j) for (k < j) A[i][j] += B[i][k] * A[i][k]}, in register tiles of 2
   * by 2.
   */
  private ScheduleTree registerTiles(boolean stopsBeforeTheTile) {
    ScopLoop k = models.loop();
    given(
        models
            .elementwise()
            .add(
                List.of(i, j, k),
                Constraint.atLeast(J, K.plus(1)),
                models.read(A, I, J),
                models.read(B, K, J),
                models.read(A, I, K),
                models.write(A, I, J)));
    ScheduledStmt stmt = problem.stmts.get(0);
    Row bound =
        Row.variable(stmt.dimensionOf(j))
            .minus(Row.variable(stmt.dimensionOf(k)))
            .plus(stopsBeforeTheTile ? -1 : 0);
    TileKernel kernel =
        new TileKernel(
            new Contraction(stmt, i, j, k), new MicroKernel.Shape(2, 1, 2), List.of(bound), null);
    ScheduleTree.Strip rows =
        new ScheduleTree.Strip(ScheduleTree.Kind.ROWS, Hyperplane.along(i, problem.stmts), 2);
    ScheduleTree.Strip columns =
        new ScheduleTree.Strip(ScheduleTree.Kind.COLUMNS, Hyperplane.along(j, problem.stmts), 2);
    return columns.around(
        rows.around(
            new ScheduleTree.RegisterTile(
                rows,
                columns,
                List.of(kernel),
                Set.of(),
                DistributeAndInterchange.original(problem.top()))));
  }

  @Test
  void acceptsAKernelThatReadsOnlyEarlierTiles() {
    assertThat(isLegal(registerTiles(true))).isTrue();
  }

  @Test
  void refusesAKernelThatReadsItsOwnTile() {
    assertThat(isLegal(registerTiles(false))).isFalse();
  }

  /** For a mere interchange the test is exact, so it must agree with a run in both directions. */
  @Test
  void agreesWithARunOnRandomInterchanges() {
    int legal = 0;
    int seeds = 150;
    for (int seed = 0; seed < seeds; seed++) {
      given(Models.random(seed));
      List<ScheduleTree> order = new ArrayList<>();
      for (ScheduleTree nest : DistributeAndInterchange.original(problem.top())) {
        ScheduleTree inner = nest.body().get(0);
        order.add(
            band(
                inner.ownLoops().get(0),
                new ScheduleTree.Band(nest.ownLoops().get(0), inner.body())));
      }
      legal += isLegal(order.toArray(ScheduleTree[]::new)) ? 1 : 0;
    }
    assertThat(legal).isBetween(20, seeds - 20);
  }
}

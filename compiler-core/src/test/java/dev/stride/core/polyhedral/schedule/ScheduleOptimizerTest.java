package dev.stride.core.polyhedral.schedule;

import static dev.stride.core.polyhedral.schedule.Models.A;
import static dev.stride.core.polyhedral.schedule.Models.B;
import static dev.stride.core.polyhedral.schedule.Models.C;
import static dev.stride.core.polyhedral.schedule.Models.I;
import static dev.stride.core.polyhedral.schedule.Models.J;
import static dev.stride.core.polyhedral.schedule.Models.K;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stride.core.math.Polynomial;
import dev.stride.core.polyhedral.ast.Ast;
import dev.stride.core.polyhedral.model.Constraint;
import dev.stride.core.polyhedral.model.MemoryAccess;
import dev.stride.core.polyhedral.model.Scalar;
import dev.stride.core.polyhedral.model.Scop;
import dev.stride.core.polyhedral.model.ScopLoop;
import dev.stride.core.polyhedral.model.ScopStmt;
import dev.stride.core.polyhedral.schedule.AppliedTransform.Kind;
import dev.stride.core.support.Lists;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Optimises models that are built by hand, and runs their loops before and after. */
class ScheduleOptimizerTest {
  private static final Polynomial ZERO = Polynomial.of(0);

  private final Models models = new Models();
  private final ScopLoop i = models.loop();
  private final ScopLoop j = models.loop();
  private final ScopLoop k = models.loop();

  private static ScheduleOptimizer.Result optimize(Models built, int n) {
    return optimize(built, n, false);
  }

  private static ScheduleOptimizer.Result optimize(Models built, int n, boolean isParallel) {
    SchedulerOptions options =
        new SchedulerOptions(
            EnumSet.allOf(SchedulerOptions.Step.class),
            2,
            true,
            0,
            isParallel,
            new SchedulerOptions.Caches(512, 1024),
            Models.TARGET);
    ScheduleOptimizer.Result result = ScheduleOptimizer.run(built.scop(), options, built.steps);
    assertThat(new Trace(result.loops(), n).lastWriters)
        .isEqualTo(Trace.original(built.scop(), n).lastWriters);
    return result;
  }

  private static List<Kind> kindsOf(ScheduleOptimizer.Result result) {
    return Lists.map(result.transforms(), AppliedTransform::kind);
  }

  @Test
  void distributesPermutesTilesAndJamsAMatrixProduct() {
    models.add(List.of(i, j), models.write(C, I, J));
    models.add(
        List.of(i, j, k),
        models.read(A, I, K),
        models.read(B, K, J),
        models.read(C, I, J),
        models.write(C, I, J));
    assertThat(kindsOf(optimize(models, 19)))
        .contains(Kind.DISTRIBUTED, Kind.INTERCHANGED, Kind.TILED, Kind.JAMMED);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void givesAFactorisationAKernel(boolean isParallel) {
    models
        .elementwise()
        .add(
            List.of(i, j, k),
            Constraint.atLeast(I, J.plus(1)).and(Constraint.atLeast(J, K.plus(1))),
            models.read(A, I, J),
            models.read(A, I, K),
            models.read(A, J, K),
            models.write(A, I, J))
        .add(
            List.of(i, j),
            Constraint.atLeast(I, J.plus(1)),
            models.read(A, I, J),
            models.read(A, J, J),
            models.write(A, I, J));
    ScheduleOptimizer.Result result = optimize(models, 29, isParallel);
    assertThat(kindsOf(result)).contains(Kind.PACKED);
    assertThat(checkThreads(result, 29) > 0).isEqualTo(isParallel);
  }

  /** An operand of Floyd and Warshall's algorithm changes between its uses. */
  @Test
  void packsNothingThatChangesWhileItIsNeeded() {
    models
        .elementwise()
        .add(
            List.of(k, i, j),
            models.read(A, J, K),
            models.read(A, J, I),
            models.read(A, I, K),
            models.write(A, J, K));
    assertThat(kindsOf(optimize(models, 9))).doesNotContain(Kind.PACKED);
  }

  @Test
  void noTwoIterationsOnThreadsConflict() {
    int checked = 0;
    for (int seed = 0; seed < 120; seed++) {
      checked += checkThreads(optimize(Models.random(seed), 9, true), 9);
    }
    assertThat(checked).isGreaterThan(60);
  }

  /** Returns how many loops on threads have run. */
  private static int checkThreads(ScheduleOptimizer.Result result, int n) {
    Trace trace = new Trace(result.loops(), n);
    List<Ast.For> loops =
        trace.events.stream()
            .flatMap(each -> each.loops().stream())
            .filter(loop -> loop.threads() != null)
            .distinct()
            .toList();
    loops.forEach(loop -> assertThat(conflictsAcross(loop, trace, List.of())).isFalse());
    return loops.size();
  }

  @Test
  void takesAModelWithoutStatements() {
    assertThat(optimize(models, 5, true).loops()).isEmpty();
  }

  @Test
  void leavesACopyByRowsAlone() {
    models.add(List.of(i, j), models.read(A, I, J), models.write(B, I, J));
    assertThat(optimize(models, 5).gains()).isFalse();
  }

  @Test
  void namesTheDependenceThatPreventsAnInterchange() {
    models.add(List.of(i, j), models.read(A, J.plus(1), I.plus(-1)), models.write(A, J, I));
    ScheduleOptimizer.Result result = optimize(models, 19);
    assertThat(kindsOf(result)).doesNotContain(Kind.INTERCHANGED);
    assertThat(result.blockers())
        .anyMatch(
            each ->
                each.goal() == BlockingDependences.Goal.INTERCHANGE
                    && each.loop() == i
                    && each.dependence().storage().equals(A));
  }

  @Test
  void expandsAnAccumulatorToReadAMatrixByRows() {
    List<Scalar> sum = List.of(models.scalar(1));
    models.add(List.of(i), new ScopStmt.Scalars(List.of(), sum, Map.of()));
    models.add(List.of(i, j), new ScopStmt.Scalars(sum, sum, Map.of()), models.read(A, J, I));
    models.add(
        List.of(i), new ScopStmt.Scalars(sum, List.of(), Map.of()), models.write(B, ZERO, I));
    ScheduleOptimizer.Result result = optimize(models, 37);
    assertThat(kindsOf(result)).contains(Kind.EXPANDED, Kind.INTERCHANGED);
    assertThat(result.expanded()).containsOnlyKeys(sum);
  }

  @Test
  void keepsEveryDependenceOfRandomNests() {
    Set<Kind> seen = new HashSet<>();
    for (int seed = 0; seed < 120; seed++) {
      seen.addAll(kindsOf(optimize(Models.random(seed), 7 + seed % 13)));
    }
    assertThat(seen)
        .contains(
            Kind.DISTRIBUTED, Kind.INTERCHANGED, Kind.JAMMED, Kind.SKEWED, Kind.TILED, Kind.FUSED);
  }

  @Test
  void findsTheLoopsThatCarryADependenceAtAnyDepth() {
    int[][] verdicts = new int[2][2];
    for (int seed = 0; seed < 120; seed++) {
      Scop scop = Models.random(seed).scop();
      Trace trace = Trace.original(scop, 6);
      for (Ast.For loop :
          trace.events.stream().flatMap(each -> each.loops().stream()).distinct().toList()) {
        ScheduledAccesses accesses = new ScheduledAccesses(loop, scop.space(), scop.scalars());
        boolean carries = accesses.carriesDependence(accesses.all());
        assertThat(carries)
            .as("depth %d of seed %d", loop.depth(), seed)
            .isEqualTo(conflictsAcross(loop, trace, List.of()));
        verdicts[loop.depth()][carries ? 1 : 0]++;
      }
    }
    assertThat(Arrays.stream(verdicts).flatMapToInt(Arrays::stream).min().orElseThrow())
        .isGreaterThan(20);
  }

  @Test
  void noTwoIterationsOfAParallelLoopConflict() {
    int checked = 0;
    for (int seed = 0; seed < 60; seed++) {
      Trace trace = new Trace(optimize(Models.random(seed), 0).loops(), 9);
      for (Ast.For loop :
          trace.events.stream()
              .flatMap(each -> each.loops().stream())
              .filter(Ast.For::isParallel)
              .distinct()
              .toList()) {
        List<MemoryAccess> promoted =
            loop.annotation().promoted().stream()
                .flatMap(each -> each.accesses().stream())
                .toList();
        assertThat(conflictsAcross(loop, trace, promoted)).as("seed %d", seed).isFalse();
        checked++;
      }
    }
    assertThat(checked).isGreaterThan(30);
  }

  /** Returns true if two iterations of one run of a loop access an element that one writes. */
  private static boolean conflictsAcross(Ast.For loop, Trace trace, List<MemoryAccess> ignored) {
    int depth = loop.depth();
    return trace.events.stream()
        .filter(
            each ->
                each.loops().size() > depth
                    && each.loops().get(depth).equals(loop)
                    && !ignored.contains(each.access()))
        .collect(
            Collectors.groupingBy(
                each -> List.of(each.element(), each.counters().subList(0, depth))))
        .values()
        .stream()
        .anyMatch(
            events ->
                events.stream().anyMatch(Trace.Event::writes)
                    && events.stream().map(each -> each.counters().get(depth)).distinct().count()
                        > 1);
  }
}

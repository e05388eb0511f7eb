package dev.stride.dependence;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stride.core.analysis.AnalysisManager;
import dev.stride.core.analysis.dependence.CarriedDependenceSearch;
import dev.stride.core.analysis.dependence.Dependence;
import dev.stride.core.analysis.dependence.DependenceAnalysis;
import dev.stride.core.analysis.dependence.LoopAccess;
import dev.stride.core.analysis.loop.NestedLoop;
import dev.stride.core.analysis.scev.ScalarEvolution;
import dev.stride.core.ir.IrModule;
import dev.stride.core.ir.Operation;
import dev.stride.core.support.Budget;
import dev.stride.core.support.SourceText;
import dev.stride.testing.Core;
import dev.stride.testing.Runs;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Holds the dependences through generated views against traces. {@code -Dseeds=N} tries more. */
class ViewsTest {
  private static final int NESTS = 300 * Integer.getInteger("seeds", 1);

  private int completed;
  private int parallel;
  private int proved;
  private int exact;

  /** Checks each answer of a nest whose run is defined, and counts its parallel loops. */
  private void check(String ir, boolean distinctArguments, boolean isStatic) {
    IrModule module = Core.readMlir(SourceText.of(ir));
    Operation function = module.functions().get(0);
    ScalarEvolution scev = new ScalarEvolution(function, new AnalysisManager(Budget.unlimited()));
    Collisions run = new Collisions(function, scev.nest());
    if (!new Runs(module).run(module.functions().get(1), List.of(), run).isComplete()) {
      return;
    }
    completed++;
    DependenceAnalysis dependences = new DependenceAnalysis(function, scev, distinctArguments);
    List<LoopAccess> accesses = dependences.accesses();
    Set<Integer> carriers = new HashSet<>();
    for (int first = 0; first < accesses.size(); first++) {
      LoopAccess source = accesses.get(first);
      for (LoopAccess target : accesses.subList(first, accesses.size())) {
        Dependence answer = dependences.between(source, target);
        Set<List<Integer>> distances = run.distances(source, target);
        assertThat(distances)
            .as("%s in%n%s", answer, ir)
            .allMatch(each -> Collisions.covers(answer, each));
        if (isStatic && answer instanceof Dependence.Vector vector && vector.assumption() == null) {
          assertThat(distances).as("%s is not assumed in%n%s", answer, ir).isNotEmpty();
          exact++;
        }
        if (source.writes() || target.writes()) {
          distances.forEach(each -> carriers.add(Collisions.carrierOf(each)));
        }
      }
    }
    for (NestedLoop loop : scev.nest().all()) {
      int level = NestedLoop.depthOf(loop) - 1;
      boolean isProved =
          CarriedDependenceSearch.in(dependences, dependences.byLoop(accesses).get(loop), level)
              == null;
      assertThat(isProved && carriers.contains(level)).as(ir).isFalse();
      parallel += carriers.contains(level) ? 0 : 1;
      proved += isProved ? 1 : 0;
    }
  }

  private void checkAll(boolean isDynamic, boolean aliases) {
    Random random = new Random(Long.getLong("firstSeed", 1));
    for (int round = 0; round < NESTS; round++) {
      check(RandomViewNest.generate(random, isDynamic, aliases), !aliases, !isDynamic);
    }
    System.out.printf(
        "dynamic %s, aliasing %s: %d nests ran, and %d of their %d parallel loops are proved%n",
        isDynamic, aliases, completed, proved, parallel);
    assertThat(completed).isGreaterThan(NESTS * 3 / 4);
  }

  @Test
  void staticViewsOfDistinctArgumentsGetTheExactAnswer() {
    checkAll(false, false);
    assertThat(exact).isGreaterThan(NESTS);
    assertThat(proved).isGreaterThan(parallel * 98 / 100);
  }

  /** Many of these loops are parallel only for the sizes and strides that are passed. */
  @Test
  void dynamicViewsMissNothing() {
    checkAll(true, false);
    assertThat(proved).isGreaterThan(parallel * 2 / 5);
  }

  @Test
  void argumentsThatAliasMissNothing() {
    checkAll(true, true);
    assertThat(proved).isGreaterThan(parallel * 2 / 5);
  }
}

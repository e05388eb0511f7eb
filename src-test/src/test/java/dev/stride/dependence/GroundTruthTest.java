package dev.stride.dependence;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stride.core.analysis.AnalysisManager;
import dev.stride.core.analysis.algebra.SCEV;
import dev.stride.core.analysis.array.DelinearizedAccess;
import dev.stride.core.analysis.dependence.Dependence;
import dev.stride.core.analysis.dependence.DependenceAnalysis;
import dev.stride.core.analysis.dependence.LoopAccess;
import dev.stride.core.analysis.loop.NestedLoop;
import dev.stride.core.analysis.scev.ScalarEvolution;
import dev.stride.core.interpret.Program;
import dev.stride.core.ir.IrModule;
import dev.stride.core.ir.Operation;
import dev.stride.core.machine.RuntimeValue;
import dev.stride.core.support.Budget;
import dev.stride.core.support.SourceText;
import dev.stride.scev.RandomLoops;
import dev.stride.testing.Core;
import dev.stride.testing.Llvm;
import dev.stride.testing.Runs;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Holds shapes and dependences of generated nests against their traces. {@code -Dseeds=N} tries
 * more.
 */
class GroundTruthTest {
  private static final List<RandomNest> NESTS = nests();

  /** One pair of accesses, with what happens and what is said. */
  private record Verdict(Set<List<Integer>> distances, Dependence answer) {}

  private static List<RandomNest> nests() {
    Random random = new Random(1);
    return Stream.generate(() -> RandomNest.generate(random))
        .limit(120L * Integer.getInteger("seeds", 1))
        .toList();
  }

  private static Collisions trace(String ir) {
    return Collisions.of(
        ir.startsWith("func.func")
            ? Core.readMlir(SourceText.of(ir))
            : Core.read(SourceText.of(ir)));
  }

  private static ScalarEvolution evolutionOf(Collisions run) {
    return new ScalarEvolution(run.function, new AnalysisManager(Budget.unlimited()));
  }

  /** In the order in which they are printed. It fails on a collision that an answer misses. */
  private static List<Verdict> verdicts(String ir) {
    Collisions run = trace(ir);
    List<Verdict> verdicts = new ArrayList<>();
    answersIn(run.function, evolutionOf(run))
        .forEach(
            (pair, answer) -> {
              Set<List<Integer>> distances = run.distances(pair.get(0), pair.get(1));
              assertThat(distances)
                  .as("%s in%n%s", answer, ir)
                  .allMatch(distance -> Collisions.covers(answer, distance));
              verdicts.add(new Verdict(distances, answer));
            });
    assertThat(verdicts).as(ir).hasSize(3);
    return verdicts;
  }

  private static void assertExact(List<Verdict> verdicts, String ir) {
    for (Verdict verdict : verdicts) {
      assertThat(verdict.answer instanceof Dependence.None)
          .as(ir)
          .isEqualTo(verdict.distances.isEmpty());
      if (verdict.distances.size() == 1 && verdict.answer instanceof Dependence.Vector vector) {
        assertThat(vector.entries()).as(ir).allMatch(entry -> entry.distance() != null);
      }
    }
  }

  @Test
  void fixedSizesGetTheExactAnswerInBothSpellings() {
    for (RandomNest nest : NESTS) {
      String typed = nest.toLlvm(RandomNest.Spelling.TYPED);
      List<Verdict> verdicts = verdicts(typed);
      assertExact(verdicts, typed);
      assertThat(verdicts(nest.toLlvm(RandomNest.Spelling.FLAT))).as(typed).isEqualTo(verdicts);
    }
  }

  @Test
  void affineAccessesGetTheExactAnswer() {
    NESTS.stream().map(RandomNest::toMlir).forEach(ir -> assertExact(verdicts(ir), ir));
  }

  @ParameterizedTest
  @ValueSource(strings = {"PARAMETRIC", "NARROW"})
  void symbolicSizesAndWrappingOffsetsMissNothing(RandomNest.Spelling spelling) {
    assertThat(NESTS.stream().flatMap(nest -> verdicts(nest.toLlvm(spelling)).stream()))
        .anyMatch(verdict -> verdict.answer instanceof Dependence.None);
  }

  /** Rows of the sizes that a loop's own bound gives, as in C's {@code A[n][m]}. */
  @Test
  void symbolicSizesThatBoundTheirLoopsMissNothing() {
    long independent = 0;
    for (RandomNest nest :
        NESTS.stream()
            .filter(each -> each.sizes().size() == 1 && each.levels().size() == 2)
            .toList()) {
      for (int less = 0; less < 5; less++) {
        String ir =
            nest.toLlvm(RandomNest.Spelling.PARAMETRIC)
                .replaceFirst("%end1 = .*", "%end1 = add nsw i32 %size0, -" + less);
        independent +=
            verdicts(ir).stream()
                .filter(verdict -> verdict.answer instanceof Dependence.None)
                .count();
      }
    }
    assertThat(independent).isPositive();
  }

  /**
   * Narrow counters that wrap, broken flags, early exits, chosen pointers and mixed sizes, on every
   * input.
   */
  @Test
  void irregularLoopsMissNothing() {
    String ir =
        RandomLoops.module(
            Long.getLong("firstSeed", 1), 150 * Integer.getInteger("seeds", 1), true);
    assertThat(checkOnEveryInput(ir)).as("collisions").isGreaterThan(1000);
  }

  @Test
  void subscriptsThatMayWrapMissNothing() {
    String ir =
        RandomSubscripts.module(Long.getLong("firstSeed", 1), 600 * Integer.getInteger("seeds", 1));
    assertThat(checkOnEveryInput(ir)).as("collisions").isGreaterThan(10_000);
  }

  /** Returns the number of collisions, and fails on one that an answer misses. */
  private static int checkOnEveryInput(String ir) {
    IrModule module = Core.read(SourceText.of(ir));
    Runs runs = new Runs(module, 1000);
    int collisions = 0;
    for (Operation function :
        module.functions().stream()
            .filter(each -> Program.nameOf(each).matches("@f\\d+"))
            .toList()) {
      ScalarEvolution evolution =
          new ScalarEvolution(function, new AnalysisManager(Budget.unlimited()));
      Map<List<Operation>, Dependence> answers = answersIn(function, evolution);
      for (List<RuntimeValue> input : Runs.allInputs(function)) {
        Collisions run = new Collisions(function, evolution.nest());
        for (List<Operation> pair :
            runs.run(function, input, run).isComplete()
                ? answers.keySet()
                : Set.<List<Operation>>of()) {
          for (List<Integer> distance : run.distances(pair.get(0), pair.get(1))) {
            collisions++;
            if (!Collisions.covers(answers.get(pair), distance)) {
              int start = ir.indexOf(Program.nameOf(function) + "(");
              List<String> stores =
                  pair.stream()
                      .map(op -> ir.substring(op.position(), ir.indexOf('\n', op.position())))
                      .toList();
              throw new AssertionError(
                  "on %s, %s misses %s of %s in%n%s"
                      .formatted(
                          input,
                          answers.get(pair),
                          distance,
                          stores,
                          ir.substring(start, ir.indexOf('}', start))));
            }
          }
        }
      }
    }
    return collisions;
  }

  /** Those that claim something. */
  private static Map<List<Operation>, Dependence> answersIn(
      Operation function, ScalarEvolution evolution) {
    DependenceAnalysis dependences = new DependenceAnalysis(function, evolution);
    List<LoopAccess> accesses = dependences.accesses();
    Map<List<Operation>, Dependence> answers = new LinkedHashMap<>();
    for (int first = 0; first < accesses.size(); first++) {
      for (LoopAccess target : accesses.subList(first, accesses.size())) {
        answers.put(
            List.of(accesses.get(first).op(), target.op()),
            dependences.between(accesses.get(first), target));
      }
    }
    answers.values().removeIf(Dependence.Confused.class::isInstance);
    return answers;
  }

  @Test
  void validShapesReproduceTheAddresses() {
    int valid = 0;
    for (RandomNest nest : NESTS) {
      Collisions run = trace(nest.toLlvm(RandomNest.Spelling.FLAT));
      ScalarEvolution evolution = evolutionOf(run);
      for (LoopAccess access : new DependenceAnalysis(run.function, evolution).accesses()) {
        DelinearizedAccess shape = access.array().delinearize();
        if (shape != null && shape.isValid()) {
          valid++;
          run.trace.stream()
              .filter(traced -> traced.op() == access.op())
              .forEach(traced -> checkShape(shape, traced, access.loops()));
        }
      }
    }
    assertThat(valid).isGreaterThan(NESTS.size() / 2);
  }

  private static void checkShape(
      DelinearizedAccess shape, Collisions.TracedAccess traced, List<NestedLoop> loops) {
    long element = valueOf(shape.subscripts().get(0), traced, loops);
    for (int index = 0; index < shape.sizes().size(); index++) {
      long size = shape.sizes().get(index).number().longValue();
      long subscript = valueOf(shape.subscripts().get(index + 1), traced, loops);
      assertThat(subscript).isBetween(0L, size - 1);
      element = element * size + subscript;
    }
    assertThat(4 * (50_000 + element)).isEqualTo(traced.offset());
  }

  private static long valueOf(
      SCEV subscript, Collisions.TracedAccess traced, List<NestedLoop> loops) {
    return subscript.isConstant()
        ? subscript.number().longValue()
        : valueOf(subscript.start(), traced, loops)
            + valueOf(subscript.step(), traced, loops)
                * traced.iteration().get(loops.indexOf(subscript.loop()));
  }

  /** It prints how often each class occurs, and the smallest nest of each. */
  @Test
  void theTwoWaysToFindShapesAreCompared() {
    Map<String, Integer> counts = new TreeMap<>();
    Map<String, RandomNest> smallest = new TreeMap<>();
    for (RandomNest nest : NESTS) {
      Function<RandomNest.Spelling, Map<String, Integer>> classes =
          spelling ->
              Core.success(nest.toLlvm(spelling), "compare-delinearization")
                  .metrics()
                  .passes()
                  .get(0)
                  .counters();
      Map<String, Integer> flat = classes.apply(RandomNest.Spelling.FLAT);
      assertThat(flat.get("steps-only") + flat.get("neither")).isEqualTo(2);
      classes
          .apply(RandomNest.Spelling.TYPED)
          .forEach(
              (name, count) -> {
                counts.merge(name, count, Integer::sum);
                if (count > 0) {
                  smallest.merge(
                      name,
                      nest,
                      BinaryOperator.minBy(
                          Comparator.comparingInt(each -> each.toString().length())));
                }
              });
    }
    smallest.forEach(
        (name, nest) -> System.out.printf("%s: %d, such as %s%n", name, counts.get(name), nest));
    assertThat(smallest).containsKeys("same-shape", "different-shapes", "types-only", "neither");
  }

  /** It prints both shares. */
  @Test
  void moreIndependentPairsAreProvedThanOptProves() {
    Llvm.require();
    for (RandomNest.Spelling spelling :
        List.of(RandomNest.Spelling.TYPED, RandomNest.Spelling.PARAMETRIC)) {
      List<String> modules = NESTS.stream().map(nest -> nest.toLlvm(spelling)).toList();
      List<Verdict> verdicts = modules.stream().flatMap(ir -> verdicts(ir).stream()).toList();
      String functions =
          IntStream.range(0, modules.size())
              .mapToObj(
                  index ->
                      modules
                          .get(index)
                          .substring(0, modules.get(index).indexOf("define void @main"))
                          .replace("@f(", "@f" + index + "("))
              .collect(Collectors.joining());
      List<String> answers =
          Llvm.opt(functions, "-passes=loop-simplify,print<da>", "-disable-output")
              .err()
              .lines()
              .filter(line -> line.contains("da analyze"))
              .toList();
      assertThat(answers).hasSameSizeAs(verdicts);
      int[] independent =
          IntStream.range(0, verdicts.size())
              .filter(index -> verdicts.get(index).distances.isEmpty())
              .toArray();
      long ours =
          IntStream.of(independent)
              .filter(index -> verdicts.get(index).answer instanceof Dependence.None)
              .count();
      long theirs =
          IntStream.of(independent).filter(index -> answers.get(index).contains("none!")).count();
      System.out.printf(
          "%s: of %d independent pairs, Stride proves %d and opt %d%n",
          spelling, independent.length, ours, theirs);
      assertThat(ours).isGreaterThan(theirs);
    }
  }
}

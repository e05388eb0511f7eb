package dev.stride.scev;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stride.core.analysis.AnalysisManager;
import dev.stride.core.analysis.algebra.SCEV;
import dev.stride.core.analysis.algebra.SCEV.Kind;
import dev.stride.core.analysis.loop.LoopNest;
import dev.stride.core.analysis.scev.ScalarEvolution;
import dev.stride.core.dialect.MlirVerifier;
import dev.stride.core.driver.CompileResult;
import dev.stride.core.ir.FlowGraph;
import dev.stride.core.ir.IrModule;
import dev.stride.core.ir.LocalValue;
import dev.stride.core.ir.Notation;
import dev.stride.core.ir.OpResult;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.Verifier;
import dev.stride.core.machine.RunOutcome;
import dev.stride.core.machine.RuntimeValue;
import dev.stride.core.machine.Tracer;
import dev.stride.core.rewrite.Rewriter;
import dev.stride.core.rewrite.expand.SCEVExpander;
import dev.stride.core.support.Budget;
import dev.stride.core.support.SourceText;
import dev.stride.core.text.llvm.LlvmNotation;
import dev.stride.core.text.mlir.MlirNotation;
import dev.stride.testing.Core;
import dev.stride.testing.Llvm;
import dev.stride.testing.Runs;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs generated functions on every input, poison included, and holds each expression, range, flag,
 * count and expansion against what happened. {@code -Dseeds=N} tries more.
 */
class SoundnessTest {
  private static final int FUNCTIONS = 60;
  private static final long STEPS = 1500;

  /** A generated module, in one of the ways to write loops. */
  private record Sample(String name, Supplier<String> writer, boolean isMlir) {
    IrModule read(String ir) {
      return isMlir ? Core.readMlir(SourceText.of(ir)) : Core.read(SourceText.of(ir));
    }

    Notation notation(IrModule module, String ir) {
      return isMlir
          ? new MlirNotation(module.context())
          : new LlvmNotation(module.context(), SourceText.of(ir));
    }

    @Override
    public String toString() {
      return name;
    }
  }

  static Stream<Sample> samples() {
    int first = Integer.getInteger("firstSeed", 1);
    return IntStream.range(first, first + Integer.getInteger("seeds", 1))
        .boxed()
        .flatMap(
            seed ->
                Stream.of(
                    new Sample(
                        "LLVM IR " + seed, () -> RandomLoops.module(seed, 2 * FUNCTIONS), false),
                    new Sample(
                        "counters " + seed,
                        () -> RandomCounters.module(seed, 2 * FUNCTIONS),
                        false),
                    new Sample(
                        "regions " + seed, () -> RandomRegions.module(seed, FUNCTIONS), true),
                    new Sample(
                        "block arguments " + seed,
                        () -> imported(RandomLoops.module(-seed, FUNCTIONS / 2)),
                        true)));
  }

  private static String imported(String ir) {
    Llvm.require();
    return Llvm.run("mlir-translate", ir, "--import-llvm").clean();
  }

  private static List<Operation> generated(IrModule module) {
    return module.functions().stream()
        .filter(
            function ->
                !function.body().isEmpty() && function.body().entry().arguments().size() == 2)
        .toList();
  }

  private static String text(String ir, String name) {
    int start = ir.lastIndexOf('\n', ir.indexOf("@" + name + "(")) + 1;
    Matcher end = Pattern.compile("\n(define|func.func|  llvm.func)").matcher(ir);
    return ir.substring(start, end.find(start) ? end.start() : ir.length());
  }

  @ParameterizedTest
  @MethodSource("samples")
  void allClaimsHold(Sample sample) {
    assertThat(observe(sample, false)).as("counts that were checked").isGreaterThan(100);
  }

  /**
   * Each is expanded as early as it can be, which is often where the program does not compute it.
   */
  @ParameterizedTest
  @MethodSource("samples")
  void expansionsAreRightAndNeverUndefined(Sample sample) {
    assertThat(observe(sample, true)).as("expansions that were checked").isGreaterThan(100);
  }

  private static int observe(Sample sample, boolean expands) {
    String ir = sample.writer.get();
    IrModule module = sample.read(ir);
    IrModule untouched = sample.read(ir);
    Notation notation = sample.notation(module, ir);
    AnalysisManager analyses = new AnalysisManager(module.context().budget());
    Map<Operation, Map<Value, Value>> twins = new HashMap<>();
    for (Operation function : generated(module)) {
      twins.put(function, expands ? expandAll(function, analyses) : Map.of());
    }
    (sample.isMlir ? new MlirVerifier(Budget.unlimited()) : new Verifier(Budget.unlimited()))
        .verify(module.root());
    Runs runs = new Runs(module, expands ? 20 * STEPS : STEPS);
    Runs originals = new Runs(untouched, STEPS);
    int checked = 0;
    Iterator<Operation> others = generated(untouched).iterator();
    for (Operation function : generated(module)) {
      Operation original = others.next();
      ScalarEvolution evolution = new ScalarEvolution(function, analyses);
      Map<Object, List<SCEV>> nodes = nodesByLatest(evolution);
      for (List<RuntimeValue> input : Runs.allInputsWithPoison(function)) {
        if (originals.run(original, input, Tracer.NONE).isComplete()) {
          Witness witness = new Witness(function, evolution, notation, nodes, twins.get(function));
          RunOutcome ending = runs.run(function, input, witness);
          if (!ending.isComplete() || !witness.complaints.isEmpty()) {
            throw new AssertionError(
                "on %s %s: %s\n%s"
                    .formatted(
                        input,
                        ending.describe(notation),
                        witness.complaints,
                        text(ir, notation.functionName(function))));
          }
          checked += expands ? witness.expansionsChecked : witness.countsChecked;
        }
      }
    }
    return checked;
  }

  /**
   * A flag or a range is a claim about a node wherever it has a value, whether or not anything
   * computes it there.
   */
  private static Map<Object, List<SCEV>> nodesByLatest(ScalarEvolution evolution) {
    return described(evolution)
        .map(evolution::of)
        .distinct()
        .filter(
            node ->
                node.lastDefined().is(Kind.ADD_REC)
                    || (node.lastDefined().is(Kind.UNKNOWN) && node.lastDefined() != node))
        .collect(
            Collectors.groupingBy(
                node ->
                    node.lastDefined().is(Kind.UNKNOWN)
                        ? node.lastDefined().value()
                        : node.lastDefined().loop()));
  }

  private static Stream<LocalValue> described(ScalarEvolution evolution) {
    return evolution.nest().steps().stream()
        .map(LoopNest.Step::value)
        .filter(value -> value != null && evolution.isSCEVable(value));
  }

  private static Map<Value, Value> expandAll(Operation function, AnalysisManager analyses) {
    ScalarEvolution evolution = new ScalarEvolution(function, analyses);
    SCEVExpander expander =
        new SCEVExpander(function, evolution, new Rewriter(function.body().context()));
    Map<Value, Operation> places = new LinkedHashMap<>();
    described(evolution)
        .filter(
            value ->
                value instanceof OpResult result
                    && !result.owner().hasTrait(Trait.PHI)
                    && !evolution.isUnknown(value))
        .forEach(
            value ->
                places.put(value, earliest(evolution.of(value), value.definingOp(), expander)));
    Map<Value, Value> twins = new HashMap<>();
    places.forEach(
        (value, place) -> {
          if (place != null) {
            twins.put(value, expander.expandCodeFor(evolution.of(value), value.type(), place));
          }
        });
    return twins;
  }

  /** The end of the highest dominator in which it can be expanded, or else the operation itself. */
  private static Operation earliest(SCEV expression, Operation op, SCEVExpander expander) {
    FlowGraph graph = op.block().parent().cfg();
    Operation place = expander.isSafeToExpandAt(expression, op) ? op : null;
    for (int node = graph.dominators().idom(op.block().index());
        node >= 0 && expander.isSafeToExpandAt(expression, graph.block(node).terminator());
        node = graph.dominators().idom(node)) {
      place = graph.block(node).terminator();
    }
    return place;
  }

  @ParameterizedTest
  @MethodSource("samples")
  void replacingExitValuesRefinesTheOriginal(Sample sample) {
    String ir = sample.writer.get();
    CompileResult.Success result = Core.success(ir, "indvars");
    assertThat(result.metrics().passes().get(0).counters().get("replaced")).isGreaterThan(3);
    IrModule before = sample.read(ir);
    IrModule after = sample.read(result.ir().toString());
    Runs original = new Runs(before, STEPS);
    Runs rewritten = new Runs(after, 20 * STEPS);
    int compared = 0;
    Iterator<Operation> others = generated(after).iterator();
    for (Operation function : generated(before)) {
      Operation other = others.next();
      for (List<RuntimeValue> input : Runs.allInputsWithPoison(function)) {
        RunOutcome expected = original.run(function, input, Tracer.NONE);
        RunOutcome actual =
            expected.isComplete() ? rewritten.run(other, input, Tracer.NONE) : expected;
        if (actual.kind() != expected.kind()
            || !(expected.results().contains(RuntimeValue.POISON)
                || actual.results().equals(expected.results()))) {
          String name = sample.notation(before, ir).functionName(function);
          throw new AssertionError(
              "on %s: %s, not %s\n%s\n%s"
                  .formatted(
                      input, actual, expected, text(ir, name), text(result.ir().toString(), name)));
        }
        compared += expected.isComplete() ? 1 : 0;
      }
    }
    assertThat(compared).as("runs that were compared").isGreaterThan(1000);
  }
}

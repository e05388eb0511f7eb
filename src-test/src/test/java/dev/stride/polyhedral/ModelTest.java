package dev.stride.polyhedral;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stride.core.analysis.AnalysisManager;
import dev.stride.core.analysis.loop.Loop;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.IrModule;
import dev.stride.core.ir.Operation;
import dev.stride.core.machine.Bits;
import dev.stride.core.machine.Machine;
import dev.stride.core.machine.MemoryObject;
import dev.stride.core.machine.RuntimeValue;
import dev.stride.core.machine.StackFrame;
import dev.stride.core.machine.Tracer;
import dev.stride.core.math.Interval;
import dev.stride.core.math.Variable;
import dev.stride.core.math.set.WorkLimit;
import dev.stride.core.polyhedral.extract.llvm.ExtractedScop;
import dev.stride.core.polyhedral.extract.llvm.ScopDetection;
import dev.stride.core.polyhedral.extract.llvm.ScopRegion;
import dev.stride.core.polyhedral.model.DependenceInfo;
import dev.stride.core.polyhedral.model.PolynomialBounds;
import dev.stride.core.polyhedral.model.QuasiAffine;
import dev.stride.core.polyhedral.model.Scalar;
import dev.stride.core.polyhedral.model.ScopDependence;
import dev.stride.core.polyhedral.model.ScopStmt;
import dev.stride.core.polyhedral.model.Storage;
import dev.stride.core.polyhedral.model.Symbol;
import dev.stride.core.support.Budget;
import dev.stride.core.support.SourceText;
import dev.stride.testing.Core;
import dev.stride.testing.Runs;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Holds the domains and dependences of generated regions against their traces. */
class ModelTest {
  private record Instance(int statement, List<BigInteger> counters) {}

  private record Event(Instance instance, Storage base, boolean writes, long offset, long size) {}

  /** Watches the first time that a region runs. */
  private static final class Trace implements Tracer {
    private final ExtractedScop scop;
    private final Map<Loop, Integer> iterations = new HashMap<>();
    private final List<Instance> instances = new ArrayList<>();
    private final List<Event> events = new ArrayList<>();
    private List<BigInteger> parameters;
    private Loop previous;
    private final Map<Variable, Interval> values = new HashMap<>();
    private boolean hasBegun;
    private boolean isOver;

    private final int seed;

    Trace(ExtractedScop scop, int seed) {
      this.seed = seed;
      this.scop = scop;
    }

    private static Stream<Symbol.Parameter> leavesOf(Variable symbol) {
      return symbol instanceof Symbol.Parameter parameter
          ? Stream.of(parameter)
          : symbol.operands().stream().flatMap(QuasiAffine::symbols).flatMap(Trace::leavesOf);
    }

    /** An invariant that the region computes is known at its end, if its block has run. */
    private void readValues(StackFrame frame, boolean inside) {
      for (Symbol.Parameter leaf :
          scop.model().space().parameters().stream().flatMap(Trace::leavesOf).toList()) {
        if (scop.region().defines(scop.region().context().valueOf(leaf)) == inside
            && frame.valueOf(scop.region().context().valueOf(leaf)) instanceof Bits bits) {
          values.put(leaf, Interval.of(BigInteger.valueOf(bits.value())));
        }
      }
    }

    @Override
    public void entered(Block block, StackFrame frame) {
      ScopRegion region = scop.region();
      if (hasBegun && !isOver && block == region.exit()) {
        isOver = true;
        readValues(frame, true);
      }
      if (isOver || !region.contains(block)) {
        return;
      } else if (!hasBegun) {
        hasBegun = true;
        readValues(frame, false);
      }
      Loop loop = region.loopOf(block);
      if (region.isHeader(block)) {
        iterations.put(loop, loop.contains(previous) ? iterations.get(loop) + 1 : 0);
      }
      previous = loop;
      List<BigInteger> counters = new ArrayList<>();
      for (; loop != null; loop = region.parentOf(loop)) {
        counters.add(0, BigInteger.valueOf(iterations.get(loop)));
      }
      scop.model().statements().stream()
          .filter(each -> scop.mapping().bodyOf(each).entry() == block)
          .forEach(each -> instances.add(new Instance(each.number(), counters)));
    }

    @Override
    public void accessed(
        Machine machine, MemoryObject object, long offset, long size, boolean writes) {
      if (!isOver && !instances.isEmpty()) {
        Instance instance = instances.get(instances.size() - 1);
        scop.model().statements().get(instance.statement).accesses().stream()
            .filter(use -> scop.mapping().operationOf(use.origin()) == machine.currentOp())
            .forEach(use -> events.add(new Event(instance, use.array(), writes, offset, size)));
      }
    }

    List<BigInteger> point(Instance... tuples) {
      List<BigInteger> point = new ArrayList<>(parameters);
      for (Instance tuple : tuples) {
        point.addAll(tuple.counters);
        point.addAll(
            Collections.nCopies(
                scop.model().space().depth() - tuple.counters.size(), BigInteger.ZERO));
      }
      point.add(BigInteger.ZERO);
      return point;
    }

    boolean meetsAssumptions() {
      PolynomialBounds known = new PolynomialBounds(values);
      parameters =
          scop.model().space().parameters().stream().map(each -> known.of(each).min()).toList();
      Instance none = new Instance(0, List.of());
      return isOver
          && scop.model().space().parameters().stream()
              .flatMap(Trace::leavesOf)
              .allMatch(values::containsKey)
          && scop.model().check().violations().stream()
              .noneMatch(each -> each.parameters().contains(point(none)));
    }
  }

  private static List<Trace> traces() {
    List<Trace> traces = new ArrayList<>();
    for (int seed = 0; seed < 120 * Integer.getInteger("seeds", 1); seed++) {
      IrModule module =
          Core.read(SourceText.of(Core.ir(RandomRegion.module(seed), "polly-canonicalize")));
      List<Operation> defined =
          module.functions().stream().filter(each -> !each.body().isEmpty()).toList();
      for (ExtractedScop scop :
          new ScopDetection(
                  defined.get(0),
                  new AnalysisManager(Budget.unlimited()),
                  ScopDetection.Filter.PROFITABLE)
              .scops()) {
        Random random = new Random(seed * 7919L);
        for (int count = 0; count < 3; count++) {
          Trace trace = new Trace(scop, seed);
          List<RuntimeValue> input =
              IntStream.of(
                      2 + random.nextInt(5),
                      2 + random.nextInt(5),
                      3 + random.nextInt(9),
                      RandomRegion.APART)
                  .mapToObj(each -> (RuntimeValue) Bits.of(each, 32))
                  .toList();
          if (new Runs(module, 10_000).run(defined.get(1), input, trace).isComplete()
              && trace.meetsAssumptions()) {
            traces.add(trace);
          }
        }
      }
    }
    return traces;
  }

  private static final List<Trace> TRACES = traces();

  @Test
  void aDomainHoldsJustTheInstancesThatRun() {
    assertThat(TRACES).hasSizeGreaterThan(30);
    for (Trace trace : TRACES) {
      Set<Instance> ran = new HashSet<>(trace.instances);
      for (ScopStmt statement : trace.scop.model().statements()) {
        for (int code = 0; code < Math.pow(12, statement.depth()); code++) {
          int digits = code;
          List<BigInteger> counters =
              IntStream.of(1, 12, 144)
                  .limit(statement.depth())
                  .mapToObj(place -> BigInteger.valueOf(digits / place % 12 - 1))
                  .toList();
          Instance instance = new Instance(statement.number(), counters);
          assertThat(statement.domain().contains(trace.point(instance)))
              .as(
                  "%s with %s in %s of seed %d",
                  instance,
                  trace.parameters,
                  trace.scop.mapping().bodyOf(statement).entry().name(),
                  trace.seed)
              .isEqualTo(ran.contains(instance));
        }
      }
    }
  }

  /** What a subregion may touch it need not touch, so there the model may say more. */
  @Test
  void theDependencesAreThePairsThatCollide() {
    int collisions = 0;
    for (Trace trace : TRACES) {
      Map<List<Integer>, List<ScopDependence>> conflicts =
          new DependenceInfo(trace.scop.model(), new WorkLimit(Budget.unlimited(), Long.MAX_VALUE))
              .all().stream()
                  .filter(each -> !(each.storage() instanceof Scalar))
                  .collect(
                      Collectors.groupingBy(
                          each -> List.of(each.source().number(), each.target().number())));
      Map<Instance, List<Event>> events =
          trace.events.stream().collect(Collectors.groupingBy(Event::instance));
      List<Instance> instances = trace.instances.stream().limit(40).toList();
      for (Instance source : instances) {
        for (Instance target : instances) {
          Set<List<Object>> said =
              conflicts
                  .getOrDefault(List.of(source.statement, target.statement), List.of())
                  .stream()
                  .filter(each -> each.pairs().contains(trace.point(source, target)))
                  .map(each -> List.of(each.kind(), each.storage()))
                  .collect(Collectors.toSet());
          Set<List<Object>> seen =
              instances.indexOf(source) < instances.indexOf(target)
                  ? hazards(
                      events.getOrDefault(source, List.of()),
                      events.getOrDefault(target, List.of()))
                  : Set.of();
          boolean isExact =
              Stream.of(source, target)
                  .allMatch(
                      each ->
                          trace
                                  .scop
                                  .mapping()
                                  .bodyOf(trace.scop.model().statements().get(each.statement))
                                  .subregion()
                              == null);
          assertThat(isExact ? said.equals(seen) : said.containsAll(seen))
              .as("%s and %s: %s, %s", source, target, said, seen)
              .isTrue();
          collisions += seen.size();
        }
      }
    }
    assertThat(collisions).isGreaterThan(500);
  }

  private static Set<List<Object>> hazards(List<Event> earlier, List<Event> later) {
    Set<List<Object>> hazards = new HashSet<>();
    for (Event first : earlier) {
      for (Event second : later) {
        if (first.base.equals(second.base)
            && (first.writes || second.writes)
            && first.offset < second.offset + second.size
            && second.offset < first.offset + first.size) {
          hazards.add(
              List.of(
                  !first.writes
                      ? ScopDependence.Kind.WAR
                      : second.writes ? ScopDependence.Kind.WAW : ScopDependence.Kind.RAW,
                  first.base));
        }
      }
    }
    return hazards;
  }
}

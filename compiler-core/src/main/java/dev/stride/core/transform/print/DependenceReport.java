package dev.stride.core.transform.print;

import static java.util.Objects.requireNonNull;

import dev.stride.core.analysis.dependence.CarriedDependenceSearch;
import dev.stride.core.analysis.dependence.Dependence;
import dev.stride.core.analysis.dependence.DependenceAnalysis;
import dev.stride.core.analysis.dependence.EarlyExits;
import dev.stride.core.analysis.dependence.LoopAccess;
import dev.stride.core.analysis.loop.NestedLoop;
import dev.stride.core.analysis.scev.ScalarEvolution;
import dev.stride.core.dialect.llvm.global.Intrinsic;
import dev.stride.core.dialect.llvm.instruction.Calls;
import dev.stride.core.ir.LocalValue;
import dev.stride.core.ir.Notation;
import dev.stride.core.ir.OpOperand;
import dev.stride.core.pass.PassContext;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Builds the remarks and structured result of {@link PrintDependences}, without read pairs. */
final class DependenceReport {

  /** A dependence, with the indices of its two accesses. */
  private record Pair(int source, int target, Dependence dependence) {}

  private final ScalarEvolution scev;
  private final DependenceAnalysis dependences;
  private final List<LoopAccess> accesses;
  private final Predicate<NestedLoop> isCovered;
  private final PassContext context;
  private final Notation notation;
  private final DependenceRemarks remarks;
  private final List<Pair> pairs = new ArrayList<>();

  /** For each loop, the indices of the pairs that it may carry. */
  private final Map<NestedLoop, List<Integer>> carried = new HashMap<>();

  /** Creates a report that judges only covered loops, whose accesses are all in the list. */
  DependenceReport(
      ScalarEvolution scev,
      DependenceAnalysis dependences,
      List<LoopAccess> accesses,
      Predicate<NestedLoop> isCovered,
      PassContext context) {
    this.isCovered = isCovered;
    this.scev = scev;
    this.dependences = dependences;
    this.accesses = accesses;
    this.context = context;
    this.remarks = new DependenceRemarks(scev, context);
    this.notation = context.notation();
  }

  void add(int first, int second, Dependence dependence) {
    LoopAccess source = accesses.get(first);
    LoopAccess target = accesses.get(second);
    if (dependence instanceof Dependence.None
        || !(source.writes() || target.writes())
        || isInert(source)
        || isInert(target)) {
      return;
    }
    context.ir().budget().borrow(OpOperand.BYTES);
    for (int level = 0;
        level < Math.min(source.loops().size(), target.loops().size())
            && source.loops().get(level) == target.loops().get(level);
        level++) {
      if (dependence.mayBeCarriedAt(level)) {
        context.ir().budget().borrow(OpOperand.BYTES);
        carried
            .computeIfAbsent(source.loops().get(level), key -> new ArrayList<>())
            .add(pairs.size());
      }
    }
    pairs.add(new Pair(first, second, dependence));
  }

  /** Adds one carried dependence for each loop that has any, instead of testing all pairs. */
  void addOneForEachLoop() {
    IdentityHashMap<LoopAccess, Integer> indices = new IdentityHashMap<>();
    accesses.forEach(access -> indices.put(access, indices.size()));
    Map<NestedLoop, List<LoopAccess>> members =
        dependences.byLoop(accesses.stream().filter(access -> !isInert(access)).toList());
    members.forEach(
        (loop, own) -> {
          CarriedDependenceSearch.Found found =
              (carried.containsKey(loop) || !isCovered.test(loop))
                  ? null
                  : CarriedDependenceSearch.in(dependences, own, own.get(0).loops().indexOf(loop));
          if (found != null) {
            add(
                requireNonNull(indices.get(found.source())),
                requireNonNull(indices.get(found.target())),
                found.dependence());
          }
        });
  }

  /** Prints a line for each loop, with what it carries. */
  void printVerdicts() {
    for (NestedLoop loop : scev.nest().all().stream().filter(isCovered).toList()) {
      Pair pair = carriedBy(loop);
      List<LocalValue> values = dependences.carriedValues(loop);
      String verdict =
          pair != null
              ? "carries " + format(pair) + " between " + describe(pair)
              : values.isEmpty() ? "parallel" : "carries " + notation.describe(values.get(0));
      context.output().appendUnicode("Loop " + loop.name(notation) + ": " + verdict + "\n");
    }
  }

  /** Returns a dependence that a loop carries, preferably one with a vector, or else null. */
  private @Nullable Pair carriedBy(NestedLoop loop) {
    List<Pair> own = carried.getOrDefault(loop, List.of()).stream().map(pairs::get).toList();
    return own.stream()
        .filter(pair -> pair.dependence instanceof Dependence.Vector)
        .findFirst()
        .orElse(own.isEmpty() ? null : own.get(0));
  }

  private static boolean isInert(LoopAccess access) {
    Intrinsic intrinsic = Calls.intrinsic(access.op());
    return intrinsic != null && (intrinsic.isLifetimeMarker() || intrinsic.isInert());
  }

  void remark() {
    for (NestedLoop loop : scev.nest().all().stream().filter(isCovered).toList()) {
      Pair pair = carriedBy(loop);
      List<LocalValue> values = dependences.carriedValues(loop);
      if (pair != null) {
        remarks.decline(
            loop, accesses.get(pair.source), accesses.get(pair.target), pair.dependence);
      } else if (!values.isEmpty()) {
        context.declined(
            loop.remarkAnchor(),
            "carried-value",
            "the loop carries no dependence through memory, but it carries %s",
            values.get(0));
      } else {
        context.applied(
            loop.remarkAnchor(), "parallel", "the loop is parallel: it carries no dependence");
      }
    }
  }

  private String format(Pair pair) {
    return PrintDependences.format(
        pair.dependence, accesses.get(pair.source).kindWith(accesses.get(pair.target)));
  }

  private String describe(Pair pair) {
    return remarks.describe(accesses.get(pair.source), accesses.get(pair.target));
  }

  Map<String, Object> asData(PostedNamesOption names) {
    Map<String, Object> data = new LinkedHashMap<>();
    data.put("accesses", ArrayReport.asData(accesses, scev, context, names.isOn));
    data.put("dependences", pairs.stream().map(this::asData).toList());
    data.put(
        "loops",
        scev.nest().all().stream().map(loop -> asData(loop, names.notation(context))).toList());
    return data;
  }

  private Map<String, Object> asData(Pair pair) {
    context.ir().budget().borrow(8L * OpOperand.BYTES);
    Map<String, Object> entry = new LinkedHashMap<>();
    entry.put("source", pair.source);
    entry.put("target", pair.target);
    if (pair.dependence instanceof Dependence.Vector vector) {
      entry.put("kind", accesses.get(pair.source).kindWith(accesses.get(pair.target)));
      entry.put("vector", vector.entries().stream().map(Object::toString).toList());
      entry.put("withinIteration", vector.isLoopIndependent());
    } else {
      entry.put("kind", "confused");
      entry.put("reason", ((Dependence.Confused) pair.dependence).reason().code());
    }
    remarks
        .unproved(pair.dependence)
        .ifPresent(
            why -> {
              entry.put("assumed", true);
              entry.put("unproved", why);
            });
    return entry;
  }

  private Map<String, Object> asData(NestedLoop loop, Notation naming) {
    if (!isCovered.test(loop)) {
      return Map.of("name", loop.name(naming));
    }
    List<Integer> own = carried.getOrDefault(loop, List.of());
    List<String> values = dependences.carriedValues(loop).stream().map(naming::describe).toList();
    Map<String, Object> entry = new LinkedHashMap<>();
    entry.put("name", loop.name(naming));
    entry.put("parallel", own.isEmpty() && values.isEmpty());
    if (EarlyExits.in(loop, scev)) {
      entry.put("earlyExit", true);
    }
    entry.put("carries", own);
    entry.put("carriedValues", values);
    return entry;
  }
}

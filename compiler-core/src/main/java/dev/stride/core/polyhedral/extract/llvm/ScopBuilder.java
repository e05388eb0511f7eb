package dev.stride.core.polyhedral.extract.llvm;

import static java.util.Objects.requireNonNull;

import dev.stride.core.analysis.alias.AliasAnalysis;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import dev.stride.core.math.Polynomial;
import dev.stride.core.math.Variable;
import dev.stride.core.math.set.PresburgerSet;
import dev.stride.core.math.set.WorkLimit;
import dev.stride.core.polyhedral.ast.Ast;
import dev.stride.core.polyhedral.ast.AstBuilder;
import dev.stride.core.polyhedral.ast.Schedule;
import dev.stride.core.polyhedral.extract.RejectReason;
import dev.stride.core.polyhedral.model.ArrayShape;
import dev.stride.core.polyhedral.model.Assumption;
import dev.stride.core.polyhedral.model.CoalescedScalars;
import dev.stride.core.polyhedral.model.Constraint;
import dev.stride.core.polyhedral.model.InvalidContext;
import dev.stride.core.polyhedral.model.Origin;
import dev.stride.core.polyhedral.model.PolynomialBounds;
import dev.stride.core.polyhedral.model.QuasiAffine;
import dev.stride.core.polyhedral.model.RangeFinder;
import dev.stride.core.polyhedral.model.RunTimeCheck;
import dev.stride.core.polyhedral.model.Scop;
import dev.stride.core.polyhedral.model.ScopStmt;
import dev.stride.core.polyhedral.model.ShapeFitter;
import dev.stride.core.polyhedral.model.Space;
import dev.stride.core.polyhedral.model.Symbol;
import dev.stride.core.support.Lists;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** Builds the model and the run-time check of a region that has passed detection. */
final class ScopBuilder {
  private static final long BASE_STEPS = 500_000;
  private static final long STEPS_PER_PART = 2_000;
  private static final int MAX_PARAMETERS = 48;

  private final DetectedScop detected;
  private final ScopRegion region;
  private final ScopMapping mapping;
  private final ArrayBuilder inferred;
  private final Space space;
  private final PolynomialBounds valueBounds = new PolynomialBounds(Map.of());
  private final InvalidContext invalid;
  private final DomainBuilder domains;
  private final ShapeFitter fitter;
  private final RangeFinder ranges;
  private final List<Assumption> others = new ArrayList<>();

  private ScopBuilder(DetectedScop detected) {
    this.detected = detected;
    this.region = detected.region();
    this.mapping = new ScopMapping(region.context().layout());
    this.inferred = new ArrayBuilder(detected, mapping);
    this.space =
        new Space(
            parameters(),
            region.depth(),
            new WorkLimit(region.context().budget(), allowance(detected)));

    this.invalid = new InvalidContext(space, valueBounds);
    this.domains = new DomainBuilder(detected, mapping, space, invalid);
    this.fitter =
        new ShapeFitter(space, origin -> domains.at(mapping.operationOf(origin)), invalid);
    this.ranges = new RangeFinder(space);
  }

  /**
   * Builds the model.
   *
   * @param requireGain whether the check has to let a loop with a store run for long
   * @throws RejectReason if the region is too complex, or its check cannot pass
   */
  static ExtractedScop build(DetectedScop detected, AliasAnalysis aliases, boolean requireGain) {
    try {
      return new ScopBuilder(detected).build(aliases, requireGain);
    } catch (WorkLimit.Exhausted exhausted) {
      throw new RejectReason(
          RejectReason.Reason.TOO_COMPLEX,
          detected.region().entry().terminator(),
          "its integer sets take over %s steps",
          allowance(detected));
    }
  }

  private static long allowance(DetectedScop detected) {
    return BASE_STEPS
        + STEPS_PER_PART
            * detected.bodies().stream().mapToInt(each -> 1 + each.accesses().size()).sum();
  }

  private List<Variable> parameters() {
    Set<Variable> parameters = new LinkedHashSet<>();
    Consumer<Polynomial> collect = number -> RangeFinder.collect(number, parameters);
    for (StmtBody body : detected.bodies()) {
      body.edges().stream().flatMap(edge -> edge.condition().sides()).forEach(collect);
      body.requirements().stream().flatMap(each -> each.holds().sides()).forEach(collect);
    }
    inferred.numbers().forEach(collect);
    if (parameters.size() > MAX_PARAMETERS) {
      throw new RejectReason(
          RejectReason.Reason.TOO_COMPLEX,
          region.entry().terminator(),
          "it has over %s parameters",
          MAX_PARAMETERS);
    }
    return List.copyOf(parameters);
  }

  private ExtractedScop build(AliasAnalysis analysis, boolean requireGain) {
    detected
        .bodies()
        .forEach(body -> body.requirements().forEach(each -> assume(each, domains.of(body))));
    List<ArrayBuilder.Array> arrays = Lists.map(inferred.arrays, this::fit);
    ScalarFlow scalars = new ScalarFlow(detected);
    List<ScopStmt> statements =
        new StmtBuilder(detected, mapping, domains, arrays, scalars).statements;
    AliasChecks aliases = new AliasChecks(detected, arrays, mapping, domains, ranges, analysis);
    if (!aliases.inspected.isEmpty() && !region.context().canGrowFrame()) {
      throw new RejectReason(
          RejectReason.Reason.VARIANT_BASE_POINTER,
          region.entry().terminator(),
          "its rows cannot be inspected on this target, or in a function with funclets");
    }
    LengthInspector lengths = inspectLengths(aliases);
    Map<Operation, Inspection.Load> preloads = planPreloads(aliases);
    others.addAll(aliases.assumptions);
    RunTimeCheck check =
        new RunTimeCheck(
            RunTimeCheck.limitsFor(space, Lists.map(statements, ScopStmt::domain)),
            invalid.violations(),
            others,
            aliases.pairs);
    new Feasibility(region.context(), space, mapping, check, requireGain ? statements : List.of())
        .require();
    Scop model =
        new Scop(
            space,
            Lists.map(arrays, ArrayBuilder.Array::info),
            statements,
            CoalescedScalars.NONE,
            check,
            region.context().canGrowFrame());
    try {
      List<Ast> loops = new AstBuilder(space, model.bounds()).build(Schedule.original(statements));
      Inspection inspection =
          new Inspection(
              preloads, lengths.lengths(), lengths.loops(model.bounds()), aliases.inspected);
      return new ExtractedScop(
          model, mapping, detected, scalars, inspection, loops, Set.of(), Map.of());
    } catch (AstBuilder.CounterOverflow overflow) {
      Block block = mapping.bodyOf(overflow.statement).entry();
      throw RejectReason.ofOverflow(block.terminator(), block);
    }
  }

  private void assume(StmtBody.Requirement requirement, PresburgerSet domain) {
    Origin origin = mapping.originOf(requirement.op());
    if (requirement.isAffine()) {
      invalid.exclude(requirement.kind(), origin, space.where(domain, requirement.holds().not()));
    } else {
      others.add(
          new Assumption(requirement.kind(), origin, ranges.holdsOn(requirement.holds(), domain)));
    }
  }

  private ArrayBuilder.Array fit(ArrayBuilder.Array array) {
    boolean isAffine = array.shape().numbers().allMatch(QuasiAffine::isAffine);
    ArrayShape shape = isAffine ? fitter.fit(array.shape()) : array.shape();
    if (array.isWritten()) {
      fitter.assumeInBounds(shape);
    }
    return new ArrayBuilder.Array(array.id(), array.base(), array.accesses(), shape);
  }

  /**
   * Plans the loads before the region, and assumes that they give what the model takes them for.
   */
  private Map<Operation, Inspection.Load> planPreloads(AliasChecks aliases) {
    DetectionContext context = region.context();
    RegionInvariants invariants = detected.invariants();
    for (Value value : invariants.equated()) {
      assumeEqual(
          region.entry().terminator(), context.parameterFor(value), invariants.leaderOf(value));
    }
    Set<Operation> early = new LinkedHashSet<>(invariants.hoisted().keySet());
    for (Operation load : early) {
      if (invariants.leaderOf(load.result()) != load.result()) {
        assumeEqual(
            load,
            context.parameterFor(new Preload(load, null)),
            invariants.leaderOf(load.result()));
      }
    }
    for (Preload first : detected.bases().uniform().keySet()) {
      early.add(first.load());
      early.add(first.minus() == null ? first.load() : first.minus());
    }
    Map<Operation, Inspection.Load> loads = new HashMap<>();
    LoadGuards guards =
        early.isEmpty()
            ? null
            : new LoadGuards(
                detected, mapping, domains, space, invalid, aliases, List.copyOf(others));
    for (Operation load : early) {
      Inspection.Load planned = requireNonNull(guards).guard(load);
      loads.put(load, planned);
      others.add(
          new Assumption(Assumption.Kind.INVARIANT_LOAD, mapping.originOf(load), planned.guard()));
    }
    return loads;
  }

  private LengthInspector inspectLengths(AliasChecks aliases) {
    Map<Operation, List<Inspection.Uniform>> fields = new HashMap<>();
    detected
        .bases()
        .uniform()
        .forEach(
            (first, loads) -> {
              aliases.requireUnwritten(tableOf(first.load()), first.load());
              Operation minus = first.minus();
              Symbol.Parameter expected =
                  QuasiAffine.parameters(region.context().parameterFor(first))
                      .findAny()
                      .orElseThrow();
              Inspection.Uniform field =
                  new Inspection.Uniform(
                      expected, tableOf(first.load()), minus == null ? -1 : tableOf(minus).field());
              loads.forEach(
                  load -> fields.computeIfAbsent(load, key -> new ArrayList<>()).add(field));
            });
    LengthInspector inspector = new LengthInspector(detected, mapping, domains, space);
    inspector.add(fields);
    return inspector;
  }

  private BasePointer.Table tableOf(Operation load) {
    return (BasePointer.Table) detected.bases().rowRead(load).base();
  }

  private void assumeEqual(Operation origin, Polynomial value, Value leader) {
    Polynomial difference = value.minus(region.context().parameterFor(leader));
    others.add(
        new Assumption(
            Assumption.Kind.INVARIANT_LOAD,
            mapping.originOf(origin),
            Constraint.test(difference, Constraint.Sign.ZERO)));
  }
}

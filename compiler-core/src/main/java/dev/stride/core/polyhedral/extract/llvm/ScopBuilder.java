package dev.stride.core.polyhedral.extract.llvm;

import dev.stride.core.analysis.affine.NoWrapAssumption;
import dev.stride.core.analysis.alias.AliasAnalysis;
import dev.stride.core.math.Interval;
import dev.stride.core.math.Polynomial;
import dev.stride.core.math.Variable;
import dev.stride.core.math.set.BasicSet;
import dev.stride.core.math.set.Row;
import dev.stride.core.math.set.WorkLimit;
import dev.stride.core.polyhedral.ast.Ast;
import dev.stride.core.polyhedral.ast.AstBuilder;
import dev.stride.core.polyhedral.ast.Schedule;
import dev.stride.core.polyhedral.model.CoalescedScalars;
import dev.stride.core.polyhedral.model.Constraint;
import dev.stride.core.polyhedral.model.InvalidContext;
import dev.stride.core.polyhedral.model.PolynomialBounds;
import dev.stride.core.polyhedral.model.QuasiAffine;
import dev.stride.core.polyhedral.model.RunTimeCheck;
import dev.stride.core.polyhedral.model.Scop;
import dev.stride.core.polyhedral.model.ScopStmt;
import dev.stride.core.polyhedral.model.ShapeFitter;
import dev.stride.core.polyhedral.model.Space;
import dev.stride.core.support.Lists;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Builds the model and the run-time check of a region that has passed detection. */
final class ScopBuilder {
  private static final long BASE_STEPS = 500_000;
  private static final long STEPS_PER_PART = 2_000;
  private static final int MAX_PARAMETERS = 48;

  /** No loop that ends within a lifetime has a bound beyond this, so the check may require it. */
  private static final Interval BOUND_LIMIT = Interval.ofWidth(53, true);

  private final DetectedScop detected;
  private final ScopRegion region;
  private final ScopMapping mapping;
  private final ArrayBuilder inferred;
  private final Space space;
  private final PolynomialBounds valueBounds;
  private final InvalidContext invalid;
  private final DomainBuilder domains;
  private final ShapeFitter fitter;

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
    this.valueBounds = new PolynomialBounds(Map.of());
    this.invalid = new InvalidContext(space, valueBounds);
    this.domains = new DomainBuilder(detected, mapping, space, invalid);
    this.fitter = new ShapeFitter(space, domains::at, invalid);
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
    Consumer<Polynomial> collect = number -> Space.collect(number, parameters);
    for (StmtBody body : detected.bodies()) {
      body.edges().stream().flatMap(edge -> edge.condition().sides()).forEach(collect);
      body.assumptions().stream()
          .map(NoWrapAssumption::polynomial)
          .filter(QuasiAffine::isAffine)
          .forEach(collect);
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

  private ExtractedScop build(AliasAnalysis aliases, boolean requireGain) {
    detected.bodies().forEach(this::assumeNoWrapping);
    List<ArrayBuilder.Array> arrays =
        Lists.map(
            inferred.arrays,
            each ->
                new ArrayBuilder.Array(
                    each.id(), each.base(), each.accesses(), fitter.fit(each.shape())));
    ScalarFlow scalars = new ScalarFlow(detected);
    List<ScopStmt> statements =
        new StmtBuilder(detected, mapping, domains, arrays, scalars).statements;
    RunTimeCheck check =
        check(new AliasChecks(arrays, fitter, region.context(), aliases), statements);
    new Feasibility(space, mapping, invalid, check)
        .require(region, requireGain ? statements : List.of());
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
      return new ExtractedScop(model, mapping, detected, scalars, loops, Set.of());
    } catch (AstBuilder.CounterOverflow overflow) {
      throw RejectReason.of(overflow, mapping);
    }
  }

  private void assumeNoWrapping(StmtBody body) {
    for (NoWrapAssumption assumption : body.assumptions()) {
      if (QuasiAffine.isAffine(assumption.polynomial())) {
        Constraint holds = Constraint.within(assumption.polynomial(), assumption.interval());
        invalid.exclude(
            InvalidContext.Cause.NO_WRAPPING,
            mapping.originOf(body.entry().terminator()),
            space.where(domains.of(body), holds.not()));
      }
    }
  }

  private RunTimeCheck check(AliasChecks addresses, List<ScopStmt> statements) {
    List<Constraint> products = inferred.products.stream().map(this::staysInRange).toList();
    List<InvalidContext.Violation> violations = invalid.violations();
    Map<Variable, Interval> limits = limits(statements);
    List<Constraint> all = new ArrayList<>();
    limits.forEach(
        (symbol, interval) -> all.add(Constraint.within(symbol.toPolynomial(), interval)));
    violations.forEach(violation -> all.add(space.constraint(violation.parameters()).not()));
    all.addAll(products);
    all.add(addresses.all());
    return new RunTimeCheck(
        valueBounds.simplify(Constraint.all(all)), violations, limits, addresses.pairs());
  }

  private Constraint staysInRange(ArrayBuilder.Product product) {
    ShapeFitter.Extent extent = fitter.extentOf(fitter.fit(product.shape()));
    return extent == null
        ? Constraint.of(true)
        : Constraint.atLeast(extent.start(), Polynomial.of(product.interval().min()))
            .and(
                Constraint.atLeast(Polynomial.of(product.interval().max()), extent.end().plus(-1)));
  }

  private Map<Variable, Interval> limits(List<ScopStmt> statements) {
    List<Row> bounds =
        statements.stream()
            .flatMap(statement -> statement.domain().disjuncts().stream())
            .flatMap(
                part ->
                    Stream.concat(
                        part.asInequalities().stream(),
                        part.divs().stream().map(BasicSet.Div::dividend)))
            .filter(row -> row.length() > space.parameters().size())
            .toList();
    Map<Variable, Interval> limits = new LinkedHashMap<>();
    for (Variable parameter : space.parameters()) {
      int dimension = space.parameters().indexOf(parameter);
      if (!BOUND_LIMIT.contains(valueBounds.of(parameter))
          && bounds.stream().anyMatch(row -> row.coefficient(dimension).signum() != 0)) {
        limits.put(parameter, BOUND_LIMIT);
      }
    }
    return limits;
  }
}

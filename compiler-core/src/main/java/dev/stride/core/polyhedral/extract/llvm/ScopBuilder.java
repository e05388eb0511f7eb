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
  private static final long STEPS_FOR_ANY = 500_000;
  private static final long STEPS_PER_PART = 2_000;
  private static final int MOST_PARAMETERS = 48;

  /** No loop that ends within a lifetime has a bound beyond this, so the check may require it. */
  private static final Interval BOUND_LIMIT = Interval.ofWidth(53, true);

  private final DetectedScop outline;
  private final ScopRegion span;
  private final ScopMapping mapping;
  private final ArrayBuilder inferred;
  private final Space space;
  private final PolynomialBounds magnitudes;
  private final InvalidContext violations;
  private final DomainBuilder domains;
  private final ShapeFitter fitting;

  private ScopBuilder(DetectedScop outline) {
    this.outline = outline;
    this.span = outline.span();
    this.mapping = new ScopMapping(span.flow().layout());
    this.inferred = new ArrayBuilder(outline, mapping);
    this.space =
        new Space(
            parameters(), span.depth(), new WorkLimit(span.flow().budget(), allowance(outline)));
    this.magnitudes = new PolynomialBounds(Map.of());
    this.violations = new InvalidContext(space, magnitudes);
    this.domains = new DomainBuilder(outline, mapping, space, violations);
    this.fitting = new ShapeFitter(space, domains::at, violations);
  }

  /**
   * Builds the model.
   *
   * @param mustGain whether the check has to let a loop with a store run for long
   * @throws RejectReason if the region is too complex, or its check cannot pass
   */
  static ExtractedScop build(DetectedScop outline, AliasAnalysis aliases, boolean mustGain) {
    try {
      return new ScopBuilder(outline).build(aliases, mustGain);
    } catch (WorkLimit.Exhausted exhausted) {
      throw new RejectReason(
          RejectReason.Reason.TOO_COMPLEX,
          outline.span().entry().terminator(),
          "its integer sets take over %s steps",
          allowance(outline));
    }
  }

  private static long allowance(DetectedScop outline) {
    return STEPS_FOR_ANY
        + STEPS_PER_PART
            * outline.passages().stream().mapToInt(each -> 1 + each.touches().size()).sum();
  }

  private List<Variable> parameters() {
    Set<Variable> parameters = new LinkedHashSet<>();
    Consumer<Polynomial> collect = number -> Space.collect(number, parameters);
    for (StmtBody passage : outline.passages()) {
      passage.ways().stream().flatMap(way -> way.condition().sides()).forEach(collect);
      passage.assumptions().stream()
          .map(NoWrapAssumption::number)
          .filter(QuasiAffine::isAffine)
          .forEach(collect);
    }
    inferred.numbers().forEach(collect);
    if (parameters.size() > MOST_PARAMETERS) {
      throw new RejectReason(
          RejectReason.Reason.TOO_COMPLEX,
          span.entry().terminator(),
          "it has over %s parameters",
          MOST_PARAMETERS);
    }
    return List.copyOf(parameters);
  }

  private ExtractedScop build(AliasAnalysis aliases, boolean mustGain) {
    outline.passages().forEach(this::assumeNoWrapping);
    List<ArrayBuilder.Array> arrays =
        Lists.map(
            inferred.arrays,
            each ->
                new ArrayBuilder.Array(
                    each.id(), each.base(), each.touches(), fitting.fit(each.grid())));
    ScalarFlow scalars = new ScalarFlow(outline);
    List<ScopStmt> statements =
        new StmtBuilder(outline, mapping, domains, arrays, scalars).statements;
    RunTimeCheck check = check(new AliasChecks(arrays, fitting, span.flow(), aliases), statements);
    new Feasibility(space, mapping, violations, check)
        .require(span, mustGain ? statements : List.of());
    Scop model =
        new Scop(
            space,
            Lists.map(arrays, ArrayBuilder.Array::info),
            statements,
            CoalescedScalars.NONE,
            check,
            span.flow().canGrowFrame());
    try {
      List<Ast> loops =
          new AstBuilder(space, model.magnitudes()).build(Schedule.original(statements));
      return new ExtractedScop(model, mapping, outline, scalars, loops, Set.of());
    } catch (AstBuilder.CounterOverflow overflow) {
      throw RejectReason.of(overflow, mapping);
    }
  }

  private void assumeNoWrapping(StmtBody passage) {
    for (NoWrapAssumption assumption : passage.assumptions()) {
      if (QuasiAffine.isAffine(assumption.number())) {
        Constraint holds = Constraint.within(assumption.number(), assumption.interval());
        violations.exclude(
            InvalidContext.Cause.NO_WRAPPING,
            mapping.originOf(passage.entry().terminator()),
            space.where(domains.of(passage), holds.not()));
      }
    }
  }

  private RunTimeCheck check(AliasChecks addresses, List<ScopStmt> statements) {
    List<Constraint> products = inferred.products.stream().map(this::staysInRange).toList();
    List<InvalidContext.Breach> breaches = violations.breaches();
    Map<Variable, Interval> limits = limits(statements);
    List<Constraint> all = new ArrayList<>();
    limits.forEach(
        (symbol, interval) -> all.add(Constraint.within(symbol.toPolynomial(), interval)));
    breaches.forEach(breach -> all.add(space.constraint(breach.parameters()).not()));
    all.addAll(products);
    all.add(addresses.all());
    return new RunTimeCheck(
        magnitudes.simplify(Constraint.all(all)), breaches, limits, addresses.pairs());
  }

  private Constraint staysInRange(ArrayBuilder.Product product) {
    ShapeFitter.Extent extent = fitting.extentOf(fitting.fit(product.grid()));
    return extent == null
        ? Constraint.of(true)
        : Constraint.atLeast(extent.start(), Polynomial.of(product.interval().min()))
            .and(
                Constraint.atLeast(Polynomial.of(product.interval().max()), extent.end().plus(-1)));
  }

  private Map<Variable, Interval> limits(List<ScopStmt> statements) {
    List<Row> bounds =
        statements.stream()
            .flatMap(statement -> statement.domain().parts().stream())
            .flatMap(
                part ->
                    Stream.concat(
                        part.asInequalities().stream(),
                        part.quotients().stream().map(BasicSet.Quotient::dividend)))
            .filter(row -> row.length() > space.parameters().size())
            .toList();
    Map<Variable, Interval> limits = new LinkedHashMap<>();
    for (Variable parameter : space.parameters()) {
      int dimension = space.parameters().indexOf(parameter);
      if (!BOUND_LIMIT.contains(magnitudes.of(parameter))
          && bounds.stream().anyMatch(row -> row.coefficient(dimension).signum() != 0)) {
        limits.put(parameter, BOUND_LIMIT);
      }
    }
    return limits;
  }
}

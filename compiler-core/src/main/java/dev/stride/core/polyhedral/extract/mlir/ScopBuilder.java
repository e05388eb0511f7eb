package dev.stride.core.polyhedral.extract.mlir;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.builtin.type.MemRefType;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.interfaces.Accesses;
import dev.stride.core.ir.interfaces.DescriptorField;
import dev.stride.core.math.Polynomial;
import dev.stride.core.math.Variable;
import dev.stride.core.math.set.PresburgerSet;
import dev.stride.core.math.set.WorkLimit;
import dev.stride.core.polyhedral.ast.AstBuilder;
import dev.stride.core.polyhedral.ast.Schedule;
import dev.stride.core.polyhedral.extract.RejectReason;
import dev.stride.core.polyhedral.model.ArrayShape;
import dev.stride.core.polyhedral.model.Assumption;
import dev.stride.core.polyhedral.model.CoalescedScalars;
import dev.stride.core.polyhedral.model.Constraint;
import dev.stride.core.polyhedral.model.ConstraintSolver;
import dev.stride.core.polyhedral.model.InvalidContext;
import dev.stride.core.polyhedral.model.IterationDomain;
import dev.stride.core.polyhedral.model.MemoryAccess;
import dev.stride.core.polyhedral.model.Origin;
import dev.stride.core.polyhedral.model.PolynomialBounds;
import dev.stride.core.polyhedral.model.QuasiAffine;
import dev.stride.core.polyhedral.model.RangeFinder;
import dev.stride.core.polyhedral.model.RunTimeCheck;
import dev.stride.core.polyhedral.model.Scop;
import dev.stride.core.polyhedral.model.ScopArrayInfo;
import dev.stride.core.polyhedral.model.ScopStmt;
import dev.stride.core.polyhedral.model.ShapeFitter;
import dev.stride.core.polyhedral.model.Space;
import dev.stride.core.support.Lists;
import dev.stride.core.support.Numbering;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** Builds the model and the run-time check of a region that has been read. */
final class ScopBuilder {
  private static final long BASE_STEPS = 500_000;
  private static final long STEPS_PER_PART = 2_000;
  private static final long FEASIBILITY_STEPS = 400_000;
  private static final int MAX_PARAMETERS = 48;

  private final DetectionContext context;
  private final RegionReader reader;
  private final ArrayBuilder arrays;
  private final List<ArrayShape> shapes;
  private final Map<Operation, RegionReader.Access> read = new HashMap<>();
  private final Space space;
  private final Domains domains;
  private final InvalidContext invalid;
  private final RangeFinder ranges;
  private final List<Assumption> others = new ArrayList<>();
  private final Map<Operation, MemoryAccess> accesses = new LinkedHashMap<>();
  private final Numbering<Type> types = new Numbering<>();

  private ScopBuilder(RegionReader reader, DetectionContext context) {
    this.context = context;
    this.reader = reader;
    this.arrays = new ArrayBuilder(reader, context);
    this.shapes = Lists.map(arrays.arrays, arrays::shapeOf);
    reader.statements.forEach(
        each -> each.accesses().forEach(access -> read.put(access.op(), access)));
    int depth = reader.scopes.stream().mapToInt(Scope::depth).max().orElse(0);
    this.space = new Space(parameters(), depth, new WorkLimit(context.budget(), allowance(reader)));
    this.domains = new Domains(reader.scopes, space);
    this.invalid = new InvalidContext(space, new PolynomialBounds(Map.of()));
    this.ranges = new RangeFinder(space);
  }

  /**
   * Builds the model of a run of operations.
   *
   * @throws RejectReason if they are no SCoP, or one that promises no gain
   */
  static StructuredScop build(List<Operation> region, DetectionContext context) {
    RegionReader reader = new RegionReader(region, context);
    if (context.requireGain()
        && reader.statements.stream()
            .flatMap(each -> each.accesses().stream())
            .noneMatch(each -> Accesses.isStore(each.op()))) {
      throw new RejectReason(
          RejectReason.Reason.UNPROFITABLE,
          region.get(0),
          "it has no store; process-unprofitable takes it all the same");
    }
    try {
      return new ScopBuilder(reader, context).build();
    } catch (WorkLimit.Exhausted exhausted) {
      throw new RejectReason(
          RejectReason.Reason.TOO_COMPLEX,
          region.get(0),
          "its integer sets take over %s steps",
          allowance(reader));
    } catch (AstBuilder.CounterOverflow overflow) {
      throw RejectReason.ofOverflow(region.get(0), StructuredScop.placeOf(region.get(0)));
    }
  }

  private static long allowance(RegionReader reader) {
    return BASE_STEPS
        + STEPS_PER_PART
            * (reader.scopes.size()
                + reader.statements.stream().mapToInt(each -> 1 + each.accesses().size()).sum());
  }

  private List<Variable> parameters() {
    Set<Variable> parameters = new LinkedHashSet<>();
    Consumer<Polynomial> collect = number -> RangeFinder.collect(number, parameters);
    reader.scopes.stream().flatMap(scope -> scope.condition.sides()).forEach(collect);
    reader.requirements.stream().flatMap(each -> each.holds().sides()).forEach(collect);
    for (int index = 0; index < shapes.size(); index++) {
      MemRefArray array = arrays.arrays.get(index);
      array.indices().values().forEach(indices -> indices.forEach(collect));
      if (isFlat(array)) {
        shapes.get(index).numbers().forEach(collect);
      }
    }
    if (parameters.size() > MAX_PARAMETERS) {
      throw new RejectReason(
          RejectReason.Reason.TOO_COMPLEX, entry(), "it has over %s parameters", MAX_PARAMETERS);
    }
    return List.copyOf(parameters);
  }

  private Operation entry() {
    return reader.values.region().get(0);
  }

  private static boolean isFlat(MemRefArray array) {
    return MemRefType.of(array.memref()).rank() == 1;
  }

  private StructuredScop build() {
    reader.requirements.forEach(this::assume);
    List<ScopArrayInfo> infos = Lists.tabulate(shapes.size(), this::addArray);
    AliasChecks aliases =
        new AliasChecks(reader, arrays.arrays, this::offsetsOf, context.aliases());
    others.addAll(aliases.assumptions);
    RunTimeCheck check =
        new RunTimeCheck(
            RunTimeCheck.limitsFor(space, domains.all()),
            invalid.violations(),
            others,
            Lists.map(aliases.pairs, pair -> Lists.map(pair, infos::get)));
    List<Statement> kept = reader.statements.stream().filter(this::hasEffect).toList();
    List<ScopStmt> statements =
        Lists.tabulate(kept.size(), number -> statementOf(kept.get(number), number));
    requireFeasible(check, statements);
    Scop model =
        new Scop(
            space,
            infos,
            statements,
            CoalescedScalars.NONE,
            check,
            !StructuredScop.isOnDevice(entry()));
    return new StructuredScop(
        model,
        new AstBuilder(space, model.bounds()).build(Schedule.original(statements)),
        Lists.map(kept, Statement::body),
        new RegionMapping(
            reader.values,
            reader.parameters,
            reader.scalars,
            arrays.arrays,
            accesses,
            reader.origins.items(),
            reader.affinator.inductions),
        reader.hasParallelLoops);
  }

  private void assume(RegionReader.Requirement requirement) {
    Origin origin = reader.originOf(requirement.op());
    PresburgerSet domain = domains.of(requirement.scope());
    if (requirement.holds().sides().allMatch(QuasiAffine::isAffine)) {
      invalid.exclude(
          Assumption.Kind.NO_WRAPPING, origin, space.where(domain, requirement.holds().not()));
    } else {
      others.add(
          new Assumption(
              Assumption.Kind.NO_WRAPPING, origin, ranges.holdsOn(requirement.holds(), domain)));
    }
  }

  private IterationDomain domainOf(Object access) {
    Scope scope = requireNonNull(read.get((Operation) access)).scope();
    return new IterationDomain(domains.of(scope), scope.depth());
  }

  /**
   * A subscript outside its dimension is undefined in MLIR, so only an inferred shape needs a
   * check.
   */
  private ArrayShape fitted(ArrayShape shape, MemRefArray array) {
    if (!isFlat(array) || !shape.numbers().allMatch(QuasiAffine::isAffine)) {
      return shape;
    }
    ShapeFitter fitter =
        new ShapeFitter(
            space, origin -> domainOf(reader.origins.items().get(origin.id())), invalid);
    ArrayShape finer = fitter.fit(shape);
    if (array.isWritten()) {
      fitter.assumeInBounds(finer);
    }
    return finer;
  }

  private ScopArrayInfo addArray(int id) {
    MemRefArray array = arrays.arrays.get(id);
    ArrayShape shape = fitted(shapes.get(id), array);
    ScopArrayInfo info =
        new ScopArrayInfo(id, shape.unit(), shape.sizes(), false, array.isWritten());
    Iterator<ArrayShape.Footprint> footprints = shape.footprints().iterator();
    for (Operation op : array.indices().keySet()) {
      ArrayShape.Footprint footprint = footprints.next();
      accesses.put(
          op,
          new MemoryAccess(
              accesses.size(),
              footprint.origin(),
              info,
              footprint.subscripts(),
              arrays.offsetOf(op, array),
              Polynomial.of(array.elementBytes()),
              Accesses.isStore(op),
              requireNonNull(read.get(op)).isConditional(),
              types.numberOf(Accesses.type(op)),
              null));
    }
    DescriptorField stride = array.unitStride();
    if (stride != null) {
      Constraint isUnit =
          Constraint.test(reader.parameters.of(stride).plus(-1), Constraint.Sign.ZERO);
      others.add(
          new Assumption(
              Assumption.Kind.UNIT_STRIDE, reader.originOf(array.firstAccess()), isUnit));
    }
    return info;
  }

  private List<RangeFinder.Range> offsetsOf(int array) {
    return arrays.arrays.get(array).indices().keySet().stream()
        .map(op -> Map.entry(requireNonNull(accesses.get(op)).offset(), domainOf(op).points()))
        .distinct()
        .flatMap(each -> ranges.rangesOf(each.getKey(), each.getValue()).stream())
        .toList();
  }

  private boolean hasEffect(Statement statement) {
    return !domains.of(statement.scope()).disjuncts().isEmpty()
        && (!statement.body().writes().isEmpty()
            || statement.accesses().stream().anyMatch(each -> Accesses.isStore(each.op())));
  }

  private ScopStmt statementOf(Statement statement, int number) {
    Scope scope = statement.scope();
    return new ScopStmt(
        number,
        scope.loops,
        domains.of(scope),
        domains.iterationsAround(scope),
        Lists.map(statement.accesses(), each -> requireNonNull(accesses.get(each.op()))),
        statement.body().scalars(Map.of()),
        StmtProperties.costOf(statement.body(), reader.values),
        StmtProperties.of(statement.body(), reader.values));
  }

  /**
   * Rejects a region on a proof that its check fails whenever the loops of its deepest statement
   * repeat.
   */
  private void requireFeasible(RunTimeCheck check, List<ScopStmt> statements) {
    Map<Constraint, Assumption> conditions = new LinkedHashMap<>();
    check.assumptions(space).stream()
        .filter(
            each ->
                each.condition()
                    .sides()
                    .flatMap(QuasiAffine::parameters)
                    .noneMatch(
                        parameter ->
                            reader.parameters.sourceOf(parameter) instanceof Parameters.Address))
        .forEach(each -> conditions.putIfAbsent(each.condition(), each));
    List<Constraint> all = new ArrayList<>(conditions.keySet());
    statements.stream()
        .filter(each -> context.requireGain() && !conditions.isEmpty())
        .max(Comparator.comparingInt(ScopStmt::depth))
        .map(
            deepest ->
                space.constraint(
                    new IterationDomain(deepest.domain(), deepest.depth()).after(1, space)))
        .filter(work -> !work.equals(Constraint.of(false)))
        .ifPresent(work -> all.add(0, work));
    for (Constraint conflicting : conflictIn(all)) {
      Assumption obstacle = conditions.get(conflicting);
      if (obstacle != null) {
        throw new RejectReason(
            RejectReason.Reason.INFEASIBLE_CHECK,
            (Operation) reader.origins.items().get(obstacle.origin().id()),
            "its check could not pass while its loops have work, since it has to assume '%s'",
            obstacle.kind().words());
      }
    }
  }

  private List<Constraint> conflictIn(List<Constraint> constraints) {
    try {
      return new ConstraintSolver(
              constraints, space.depth(), new WorkLimit(context.budget(), FEASIBILITY_STEPS))
          .conflictIn(constraints);
    } catch (WorkLimit.Exhausted undecided) {
      return List.of();
    }
  }
}

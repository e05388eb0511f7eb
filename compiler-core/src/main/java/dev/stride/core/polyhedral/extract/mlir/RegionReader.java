package dev.stride.core.polyhedral.extract.mlir;

import static java.util.Objects.requireNonNull;

import dev.stride.core.analysis.affine.AffineValue;
import dev.stride.core.analysis.affine.NoWrapAssumption;
import dev.stride.core.dialect.builtin.type.IndexType;
import dev.stride.core.ir.BlockArgument;
import dev.stride.core.ir.Notation;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Region;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.Accesses;
import dev.stride.core.ir.interfaces.Formula;
import dev.stride.core.ir.interfaces.RegionFlow;
import dev.stride.core.math.Polynomial;
import dev.stride.core.polyhedral.extract.AffineCondition;
import dev.stride.core.polyhedral.extract.RejectReason;
import dev.stride.core.polyhedral.model.Constraint;
import dev.stride.core.polyhedral.model.Origin;
import dev.stride.core.polyhedral.model.PolynomialBounds;
import dev.stride.core.polyhedral.model.QuasiAffine;
import dev.stride.core.polyhedral.model.RangeFinder;
import dev.stride.core.polyhedral.model.Scalar;
import dev.stride.core.polyhedral.model.ScopLoop;
import dev.stride.core.support.Lists;
import dev.stride.core.support.Numbering;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Reads the loops and conditionals of a region into scopes, and the rest into statements and
 * accesses.
 */
final class RegionReader {
  private static final int MAX_LOOP_DEPTH = 16;

  /** A load or a store, with its subscripts in the memref that it names. */
  record Access(Operation op, Scope scope, boolean isConditional, List<Polynomial> subscripts) {}

  /** What must hold in all of a scope for the model to be right. */
  record Requirement(Operation op, Scope scope, Constraint holds) {}

  final RegionValues values;
  final Parameters parameters = new Parameters();
  final RegionAffinator affinator;
  final ScalarFlow scalars;

  /** The induction variables and the operations that remarks may name. */
  final Numbering<Object> origins = new Numbering<>();

  final List<Scope> scopes = new ArrayList<>();
  final List<Statement> statements = new ArrayList<>();
  final List<Requirement> requirements = new ArrayList<>();
  boolean hasParallelLoops;

  private final DetectionContext context;
  private @Nullable Statement open;

  RegionReader(List<Operation> region, DetectionContext context) {
    this.context = context;
    this.values = new RegionValues(region);
    this.affinator = new RegionAffinator(context, values, parameters);
    this.scalars = new ScalarFlow(values);
    Scope outermost = enter(Scope.outermost(region.get(0)));
    for (Operation op : region) {
      read(op, outermost);
      // Inside the conditional that chooses a version, such an index would be no affine symbol.
      if (op != region.get(region.size() - 1)
          && op.results().stream()
              .anyMatch(each -> each.type() == IndexType.INDEX && values.isData(each))) {
        throw new RejectReason(
            RejectReason.Reason.VARIANT_LOAD, op, "this %s gives an index to what follows", op);
      }
    }
    scalars.findEscapes();
    List<Statement> versions =
        statements.stream().flatMap(each -> each.unswitched(values, scopes::add).stream()).toList();
    statements.clear();
    statements.addAll(versions);
  }

  Origin originOf(Object source) {
    return new Origin(origins.numberOf(source));
  }

  private Scope enter(Scope scope) {
    scopes.add(scope);
    open = null;
    return scope;
  }

  void assume(Set<NoWrapAssumption> assumptions, Operation op, Scope scope) {
    PolynomialBounds byType = new PolynomialBounds(Map.of());
    for (NoWrapAssumption each : assumptions) {
      Constraint holds = Constraint.within(each.polynomial(), each.interval());
      if (!RangeFinder.canBound(each.polynomial())) {
        throw new RejectReason(
            RejectReason.Reason.NON_AFFINE_ACCESS, op, "this %s multiplies counters", op);
      }
      requirements.add(
          new Requirement(
              op, scope, QuasiAffine.varies(each.polynomial()) ? holds : byType.simplify(holds)));
    }
  }

  private Statement statementAt(Operation op, Scope scope) {
    if (open == null) {
      open =
          new Statement(StmtBody.startingAt(op), scope, new ArrayList<>(), new LinkedHashMap<>());
      statements.add(open);
    }
    return open;
  }

  private void read(Operation op, Scope scope) {
    RegionFlow flow = RegionFlow.of(op);
    AffineCondition condition =
        isConditional(flow) ? affinator.conditionOf(requireNonNull(flow)) : null;
    if (flow instanceof RegionFlow.Counted loop) {
      readLoop(op, loop, scope);
    } else if (condition != null && isUnswitched(op, condition)) {
      readUnswitched(op, condition, statementAt(op, scope));
    } else if (condition != null && (!condition.hasFlag() || NestDetection.hasLoop(op))) {
      readConditional(op, condition, scope);
    } else if (!values.isRecomputed(op)) {
      Statement statement = statementAt(op, scope);
      statement.body().ops().add(op);
      readInto(statement, op, scope, false);
    }
  }

  private static boolean isConditional(@Nullable RegionFlow flow) {
    return flow instanceof RegionFlow.Conditional || flow instanceof RegionFlow.Constrained;
  }

  /** Reads all of a region but its terminator, which it returns. */
  private Operation readBody(Region body, Scope scope) {
    Operation terminator = body.entry().terminator();
    for (Operation op = requireNonNull(body.entry().front());
        op != terminator;
        op = requireNonNull(op.nextNode())) {
      read(op, scope);
    }
    return terminator;
  }

  /**
   * Returns true if a conditional is better a part of the open statement, which then gets a version
   * for each outcome. That is so where it only chooses a value or an address.
   */
  private boolean isUnswitched(Operation op, AffineCondition condition) {
    boolean[] isStraight = {true};
    op.regions()
        .forEach(arm -> arm.forEachOperation(inner -> isStraight[0] &= inner.regions().isEmpty()));
    Set<Constraint> tested = open == null ? Set.of() : open.tests();
    boolean choosesAddress =
        open != null
            && !op.regions().get(1).isEmpty()
            && open.accesses().stream().noneMatch(each -> Accesses.isStore(each.op()));
    return isStraight[0]
        && (tested.contains(condition.constraint())
            || (tested.size() < Statement.MAX_TESTS
                && (op.numResults() > 0 || condition.hasFlag() || choosesAddress)));
  }

  private void readUnswitched(Operation op, AffineCondition condition, Statement statement) {
    assume(condition.assumptions(), op, statement.scope());
    statement.body().ops().add(op);
    statement.conditions().put(op, condition.constraint());
    for (int index = 0; index < op.regions().size(); index++) {
      Scope arm =
          statement.scope().arm(op, (index == 0 ? condition : condition.not()).constraint());
      scopes.add(arm);
      readArm(statement, op.regions().get(index), arm, false);
    }
    scalars.define(op.results(), statement.body(), statement.scope().depth());
  }

  private void readArm(Statement statement, Region arm, Scope scope, boolean isConditional) {
    arm.forEachOperation(
        inner -> {
          if (!values.isRecomputed(inner)) {
            readInto(statement, inner, scope, isConditional);
          }
        });
  }

  private void readInto(Statement statement, Operation op, Scope scope, boolean isConditional) {
    RegionFlow flow = RegionFlow.of(op);
    if (flow instanceof RegionFlow.Counted) {
      throw new RejectReason(
          RejectReason.Reason.NON_AFFINE_BRANCH,
          op.parentOp(),
          "this %s holds a loop, and it or one around it has a condition that is not affine",
          op.parentOp());
    } else if (flow instanceof RegionFlow.While) {
      throw new RejectReason(
          RejectReason.Reason.LOOP_BOUND, op, "this %s has no induction variable", op);
    } else if (flow == null && !op.hasTrait(Trait.TERMINATOR)) {
      OpChecker.check(op);
    }
    StmtBody.dataOperands(op).forEach(operand -> scalars.use(operand, statement.body()));
    if (Accesses.isLoadOrStore(op)) {
      statement.accesses().add(readAccess(op, scope, isConditional));
    }
    op.regions().forEach(arm -> readArm(statement, arm, scope, true));
    scalars.define(op.results(), statement.body(), statement.scope().depth());
  }

  private Access readAccess(Operation op, Scope scope, boolean isConditional) {
    List<AffineValue> subscripts = affinator.readIndices(requireNonNull(Accesses.subscripts(op)));
    if (subscripts == null) {
      throw new RejectReason(
          RejectReason.Reason.NON_AFFINE_ACCESS,
          op,
          "a subscript of this %s %s",
          op,
          causeIn(op.operands(Accesses.addressIndex(op) + 1, op.numOperands())));
    }
    subscripts.forEach(each -> assume(each.assumptions(), op, scope));
    return new Access(op, scope, isConditional, Lists.map(subscripts, AffineValue::polynomial));
  }

  private Notation.Phrase causeIn(List<Value> operands) {
    return operands.stream()
        .filter(values::isData)
        .findFirst()
        .map(data -> Notation.Phrase.of("uses %s, which is loaded or carried in the region", data))
        .orElse(
            Notation.Phrase.of(
                "is no affine function of the counters and of invariants that cannot be poison"));
  }

  private void readConditional(Operation op, AffineCondition condition, Scope scope) {
    assume(condition.assumptions(), op, scope);
    List<Scalar> results =
        Lists.tabulate(op.numResults(), at -> scalars.join(op.result(at), scope.depth()));
    for (int index = 0; index < op.regions().size(); index++) {
      Region body = op.regions().get(index);
      if (!body.isEmpty()) {
        Scope arm = enter(scope.arm(op, (index == 0 ? condition : condition.not()).constraint()));
        Operation end = readBody(body, arm);
        for (int at = 0; at < results.size(); at++) {
          write(results.get(at), new StmtBody.Write(end.operand(at), null), end, arm);
        }
      }
    }
    open = null;
  }

  private void write(Scalar scalar, StmtBody.Write write, Operation at, Scope scope) {
    scalars.write(scalar, write, () -> statementAt(at, scope).body());
  }

  /** A parallel loop is read in the order in which it would run on one thread. */
  private void readLoop(Operation op, RegionFlow.Counted flow, Scope scope) {
    OpChecker.checkUnmapped(op);
    boolean isParallel = ParallelReductions.isParallel(op);
    hasParallelLoops |= isParallel;
    List<BlockArgument> arguments = op.body().entry().arguments();
    int rank = flow.dimensions().size();
    List<Scalar> carried = new ArrayList<>();
    for (int at = 0; at < op.numResults(); at++) {
      Value initial =
          isParallel ? ParallelReductions.initialOf(op.result(at)) : flow.initial().get(at);
      carried.add(scalars.carry(op.result(at), initial, scope.depth()));
      write(carried.get(at), new StmtBody.Write(initial, null), op, scope);
      if (!isParallel) {
        scalars.hold(arguments.get(rank + at), carried.get(at));
      }
    }
    Scope body = scope;
    for (int at = 0; at < rank; at++) {
      body = enterLoop(op, flow.dimensions().get(at), arguments.get(at), body);
    }
    open = null;
    Operation end = readBody(op.body(), body);
    ParallelReductions.check(end, values);
    for (int at = 0; at < carried.size(); at++) {
      write(
          carried.get(at),
          new StmtBody.Write(end.operand(at), isParallel ? op.result(at) : null),
          end,
          body);
    }
    open = null;
  }

  private Scope enterLoop(
      Operation op, RegionFlow.Dimension dimension, Value variable, Scope outer) {
    BigInteger step = affinator.constantOf(dimension.step());
    if (step == null || step.signum() <= 0) {
      throw new RejectReason(
          RejectReason.Reason.LOOP_BOUND, op, "the step of %s is no positive constant", variable);
    } else if (outer.depth() == MAX_LOOP_DEPTH) {
      throw new RejectReason(
          RejectReason.Reason.TOO_COMPLEX,
          op,
          "it has over %s loops inside each other",
          MAX_LOOP_DEPTH);
    }
    context.budget().tick(16);
    Polynomial counter = QuasiAffine.counter(outer.depth());
    Polynomial lower =
        QuasiAffine.minMax(
            true, bounds(op, dimension.lower(), variable, dimension.unsigned(), outer));
    Polynomial value = lower.plus(counter.times(step));
    affinator.enter(variable, AffineValue.exactly(value).withExact(!dimension.unsigned()));
    List<Constraint> bounds =
        new ArrayList<>(List.of(Constraint.atLeast(counter, Polynomial.ZERO)));
    bounds(op, dimension.upper(), variable, dimension.unsigned(), outer)
        .forEach(upper -> bounds.add(Constraint.atLeast(upper, value.plus(1))));
    return enter(outer.body(op, new ScopLoop(originOf(variable)), Constraint.all(bounds)));
  }

  private List<Polynomial> bounds(
      Operation op, Formula.MinMax side, Value variable, boolean unsigned, Scope outer) {
    List<AffineValue> bounds = affinator.read(side.applied(), variable, !unsigned);
    if (bounds == null || !Lists.all(bounds, each -> QuasiAffine.isAffine(each.polynomial()))) {
      throw new RejectReason(
          RejectReason.Reason.LOOP_BOUND, op, "a bound of %s %s", variable, causeIn(side.inputs()));
    }
    bounds.forEach(each -> assume(each.assumptions(), op, outer));
    return Lists.map(bounds, AffineValue::polynomial);
  }
}

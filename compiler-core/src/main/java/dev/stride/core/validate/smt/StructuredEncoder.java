package dev.stride.core.validate.smt;

import dev.stride.core.dialect.scf.ScfDialect;
import dev.stride.core.dialect.scf.SequentialLoops;
import dev.stride.core.ir.BlockArgument;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Region;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.RegionFlow;
import dev.stride.core.math.IntegerOperator;
import dev.stride.core.support.Lists;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;

/** Encodes the conditionals and the sequential loops of {@code scf}. */
final class StructuredEncoder {
  private final FunctionEncoder encoder;
  private final Operation op;
  private final PathState state;
  private final Execution execution;
  private final List<Type> resultTypes;

  /** The runs that are done, in which the operation is bound to its results. */
  private final PathState exit;

  StructuredEncoder(FunctionEncoder encoder, Operation op, PathState state) {
    this.encoder = encoder;
    this.op = op;
    this.state = state;
    this.execution = state.execution();
    this.resultTypes = Lists.map(op.results(), Value::type);
    this.exit = PathState.unreachable(execution);
  }

  /** Returns the scalars of the results. The state continues with the runs that get them. */
  List<Scalar> results() {
    RegionFlow flow = RegionFlow.of(op);
    if (flow instanceof RegionFlow.Conditional conditional) {
      Term condition = state.useDefined(conditional.condition(), op).eq(1);
      oneOf(List.of(condition, condition.not()));
    } else if (flow instanceof RegionFlow.While) {
      whileLoop();
    } else if (flow instanceof RegionFlow.Counted loop && op.kind() == SequentialLoops.FOR) {
      forLoop(loop);
    } else if (op.kind() == ScfDialect.INDEX_SWITCH) {
      List<BigInteger> labels = Lists.map(ScfDialect.caseValues(op), BigInteger::valueOf);
      oneOf(BlockEncoder.cases(state.useDefined(op.operand(0), op), labels));
    } else {
      NoEncodingException.require(op.kind() == ScfDialect.EXECUTE_REGION, op);
      oneOf(List.of(execution.terms().bool(true)));
    }
    return state.continueFrom(exit, op, resultTypes);
  }

  private void leave(PathState path, List<Scalar> results) {
    path.bind(op, results);
    exit.merge(path);
  }

  private void oneOf(List<Term> conditions) {
    for (int index = 0; index < conditions.size(); index++) {
      Region region = op.regions().get(index);
      PathState path = state.fork(conditions.get(index));
      if (path.isReachable()) {
        leave(path, region.isEmpty() ? List.of() : encoder.region(region, resultTypes, path));
      }
    }
  }

  private void whileLoop() {
    List<BlockArgument> carried = op.body().entry().arguments();
    Region after = op.regions().get(1);
    List<Type> tested = new ArrayList<>(resultTypes);
    tested.add(0, IntegerType.I1);
    state.bindAll(carried, state.useAll(op.operands(), op));
    encoder.unroll(
        state,
        top -> {
          List<Scalar> yielded = encoder.region(op.body(), tested, top);
          Term goesOn = top.requireDefined(yielded.subList(0, 1)).get(0).bits().eq(1);
          List<Scalar> passed = yielded.subList(1, yielded.size());
          leave(top.fork(goesOn.not()), passed);
          PathState next = top.fork(goesOn);
          next.bindAll(after.entry().arguments(), passed);
          next.bindAll(carried, encoder.region(after, Lists.map(carried, Value::type), next));
          return next;
        });
  }

  /** MLIR assumes that the induction variable does not overflow, so such a run is not followed. */
  private void forLoop(RegionFlow.Counted loop) {
    RegionFlow.Dimension range = loop.dimensions().get(0);
    boolean signed = !range.unsigned();
    Term lower = state.useDefined(range.lower().inputs().get(0), op);
    Term upper = state.useDefined(range.upper().inputs().get(0), op);
    Term step = state.useDefined(range.step(), op);
    state.undefinedIf(step.constant(0).less(step, signed).not());
    encoder.unroll(
        test(state, lower, lower.less(upper, signed), state.useAll(loop.initial(), op)),
        top -> {
          Term variable = top.useDefined(op.body().entry().arguments().get(0), op);
          List<Scalar> yielded = encoder.region(op.body(), resultTypes, top);
          top.abandonIf(IntegerEncoding.overflows(IntegerOperator.ADD, variable, step, signed));
          Term next = variable.plus(step);
          return test(top, next, next.less(upper, signed), yielded);
        });
  }

  /** Lets the runs go that are done, and returns the others at the start of the body. */
  private PathState test(PathState path, Term variable, Term goesOn, List<Scalar> carried) {
    leave(path.fork(goesOn.not()), carried);
    List<Scalar> arguments = new ArrayList<>(carried);
    arguments.add(0, Scalar.of(variable));
    PathState next = path.fork(goesOn);
    next.bindAll(op.body().entry().arguments(), arguments);
    return next;
  }
}

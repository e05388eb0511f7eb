package dev.stride.core.dialect.scf;

import dev.stride.core.dialect.builtin.attribute.DenseArray;
import dev.stride.core.dialect.builtin.type.IndexType;
import dev.stride.core.dialect.builtin.type.TensorType;
import dev.stride.core.dialect.declare.AttrConstraints;
import dev.stride.core.dialect.declare.Declaration;
import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.declare.DynamicIndexList;
import dev.stride.core.dialect.declare.OpAsmParser;
import dev.stride.core.dialect.declare.OpAsmPrinter;
import dev.stride.core.dialect.declare.OpFamilies;
import dev.stride.core.dialect.declare.OperationState;
import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.dialect.declare.RecursiveEffects;
import dev.stride.core.dialect.declare.RegionArgument;
import dev.stride.core.dialect.declare.TypeConstraint;
import dev.stride.core.dialect.declare.UnresolvedOperand;
import dev.stride.core.dialect.declare.Values;
import dev.stride.core.dialect.semantics.RegionSemantics;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.VerifierException;
import dev.stride.core.ir.interfaces.RegionFlow;
import dev.stride.core.support.ErrorCode;
import java.util.Collections;
import java.util.List;

/** Declares {@code scf.parallel} and {@code scf.forall}, with their terminators. */
public final class ParallelLoops {
  /** Holds the lower bounds, upper bounds and steps of {@code scf.forall}, in that order. */
  public static final List<DynamicIndexList> FORALL_RANGE =
      List.of(
          new DynamicIndexList("lower", "staticLowerBound", '(', ')'),
          new DynamicIndexList("upper", "staticUpperBound", '(', ')'),
          new DynamicIndexList("step", "staticStep", '(', ')'));

  private static final DeclaredOp REDUCE =
      OpFamilies.terminator("scf.reduce")
          .hasParent("scf.parallel")
          .variadicOperand("operands", TypeConstraint.ANY)
          .variadicRegions(Declaration.Blocks.ONE)
          .custom(
              "regions",
              ParallelLoops::readReductions,
              (op, out) ->
                  out.list(op.regions(), each -> out.region(each, OpAsmPrinter.RegionStyle.WHOLE)))
          .format("`($operands : type($operands))` $regions$attributes")
          .verifier(ParallelLoops::checkReductions)
          .lateVerifier(OpFamilies::yieldsResults)
          .recursiveEffects()
          .speculatableIf(RecursiveEffects::areSpeculatable)
          .build();

  private static final DeclaredOp REDUCE_RETURN =
      OpFamilies.yieldingOne("scf.reduce.return")
          .hasParent("scf.reduce")
          .verifyThat(
              op -> Type.same(op.operand(0).type(), op.block().arguments().get(0).type()),
              "must give the type that is reduced")
          .build();

  public static final DeclaredOp PARALLEL =
      OpFamilies.loop("scf.parallel", REDUCE)
          .variadicOperand("lower", TypeConstraint.INDEX)
          .variadicOperand("upper", TypeConstraint.INDEX)
          .variadicOperand("step", TypeConstraint.INDEX)
          .variadicOperand("initial", TypeConstraint.ANY)
          .custom("loop", ParallelLoops::readParallel, ParallelLoops::printParallel)
          .verifier(ParallelLoops::checkParallel)
          .semantics(ScfSemantics::parallel)
          .regionFlow(
              op ->
                  RegionFlow.Counted.of(
                      Ops.values(op, "lower"), Ops.values(op, "upper"), Ops.values(op, "step")))
          .build();

  private static final DeclaredOp IN_PARALLEL =
      OpFamilies.terminator("scf.forall.in_parallel")
          .hasParent("scf.forall")
          .traits(Trait.GRAPH_REGION)
          .region("body", Declaration.Blocks.ONE, OpAsmPrinter.RegionStyle.WITHOUT_ARGUMENTS)
          .format(" $body$attributes")
          .verifyThat(OpFamilies::regionsTakeNothing, "cannot have arguments")
          .recursiveEffects()
          .speculatableIf(RecursiveEffects::areSpeculatable)
          .build();

  public static final DeclaredOp FORALL =
      OpFamilies.loop("scf.forall", IN_PARALLEL)
          .with(FORALL_RANGE.get(0)::declare)
          .with(FORALL_RANGE.get(1)::declare)
          .with(FORALL_RANGE.get(2)::declare)
          .variadicOperand(
              "initial",
              TypeConstraint.of(
                  "a ranked tensor",
                  type -> type instanceof TensorType tensor && tensor.isRanked()))
          .optionalAttr("mapping", AttrConstraints.ARRAY)
          .custom("loop", ParallelLoops::readForall, ParallelLoops::printForall)
          .verifier(ParallelLoops::checkForall)
          .semantics(ScfSemantics::forall)
          .regionFlow(op -> RegionFlow.Counted.of(range(op, 0), range(op, 1), range(op, 2)))
          .build();

  static final List<DeclaredOp> ALL = List.of(REDUCE, REDUCE_RETURN, PARALLEL, IN_PARALLEL, FORALL);

  private ParallelLoops() {}

  /** Returns the values of the list with this index in {@link #FORALL_RANGE}. */
  static List<Value> range(Operation forall, int list) {
    return FORALL_RANGE.get(list).values(forall, RegionSemantics.contextOf(forall));
  }

  private static void readReductions(OpAsmParser in, OperationState state) {
    for (int index = 0; index == 0 ? in.peek() == '{' : in.accept(','); index++) {
      in.region(state.region(index), List.of());
    }
  }

  private static void checkReductions(Operation op) {
    Ops.require(
        op, op.regions().size() == op.numOperands(), "%s needs one region for each operand");
    for (int index = 0; index < op.numOperands(); index++) {
      Block body = op.regions().get(index).entry();
      List<Type> types = Collections.nCopies(2, op.operand(index).type());
      Values.requireTypes(op, "region's arguments", body.arguments(), "values to combine", types);
      if (body.back() == null || body.terminator().kind() != REDUCE_RETURN) {
        String format = "the regions of %s must end in 'scf.reduce.return'";
        throw new VerifierException(op, ErrorCode.INVALID_TERMINATOR, format, op);
      }
    }
  }

  private static void readParallel(OpAsmParser in, OperationState state) {
    List<UnresolvedOperand> variables = in.list('(', in::operand, ')');
    in.expect('=');
    state.unresolved("lower", in.list('(', in::operand, ')'));
    in.expect("to");
    state.unresolved("upper", in.list('(', in::operand, ')'));
    in.expect("step");
    state.unresolved("step", in.list('(', in::operand, ')'));
    state.unresolved("initial", in.accept("init") ? in.list('(', in::operand, ')') : List.of());
    ScfDialect.readResultTypes(in, state);
    state
        .types("initial", state.types("results"))
        .readRegion(in, 0, OpFamilies.withIndexType(in, variables));
  }

  private static void printParallel(Operation op, OpAsmPrinter out) {
    out.text('(').values(op.body().entry().arguments());
    out.text(") = (").values(Ops.values(op, "lower"));
    out.text(") to (").values(Ops.values(op, "upper"));
    out.text(") step (").values(Ops.values(op, "step")).text(')');
    if (op.numResults() > 0) {
      out.text(" init (").values(Ops.values(op, "initial"));
      out.text(") -> ").resultTypes(Values.types(op.results()));
    }
    out.text(' ').region(op.body(), OpAsmPrinter.RegionStyle.WITHOUT_ARGUMENTS);
  }

  private static void checkParallel(Operation op) {
    List<Value> steps = Ops.values(op, "step");
    if (steps.isEmpty()
        || Ops.values(op, "lower").size() != steps.size()
        || Ops.values(op, "upper").size() != steps.size()) {
      throw VerifierException.of(
          op, "%s needs two bounds and a step for each of one or more dimensions", op);
    }
    boolean positive = steps.stream().allMatch(step -> Values.integer(step).orElse(1) > 0);
    Ops.require(op, positive, "the steps of %s must be positive");
    Ops.requireArguments(op, "body's arguments", op.body(), "steps", Values.types(steps));
    Values.requireTypes(
        op, "initial values", Ops.values(op, "initial"), "results", Values.types(op.results()));
  }

  private static void readForall(OpAsmParser in, OperationState state) {
    List<RegionArgument> arguments = OpFamilies.withIndexType(in, in.list('(', in::operand, ')'));
    if (in.accept("in")) {
      FORALL_RANGE.get(1).read(in, state);
      state.set(FORALL_RANGE.get(0).slot(), repeated(0, arguments.size()));
      state.set(FORALL_RANGE.get(2).slot(), repeated(1, arguments.size()));
    } else {
      for (int index = 0; index < FORALL_RANGE.size(); index++) {
        in.expect(List.of("=", "to", "step").get(index));
        FORALL_RANGE.get(index).read(in, state);
      }
    }
    arguments.addAll(OpFamilies.readIterArgs(in, state, "shared_outs"));
    state.readRegion(in, 0, arguments);
  }

  private static DenseArray repeated(int value, int count) {
    return DenseArray.of(IntegerType.I64, Collections.nCopies(count, value));
  }

  private static void printForall(Operation op, OpAsmPrinter out) {
    int rank = FORALL_RANGE.get(0).numbers(op).size();
    out.text('(').values(op.body().entry().arguments().subList(0, rank)).text(')');
    if (Collections.frequency(FORALL_RANGE.get(0).numbers(op), 0L) == rank
        && Collections.frequency(FORALL_RANGE.get(2).numbers(op), 1L) == rank) {
      FORALL_RANGE.get(1).print(op, out.text(" in "));
    } else {
      for (int index = 0; index < FORALL_RANGE.size(); index++) {
        FORALL_RANGE.get(index).print(op, out.text(List.of(" = ", " to ", " step ").get(index)));
      }
    }
    OpFamilies.printIterArgs(op, "shared_outs", out);
    OpAsmPrinter.RegionStyle style =
        op.numResults() == 0
            ? OpAsmPrinter.RegionStyle.BARE
            : OpAsmPrinter.RegionStyle.WITHOUT_ARGUMENTS;
    out.text(' ').region(op.body(), style);
  }

  private static void checkForall(Operation op) {
    int rank = FORALL_RANGE.get(0).numbers(op).size();
    boolean complete = FORALL_RANGE.stream().allMatch(list -> list.numbers(op).size() == rank);
    Ops.require(op, complete, "%s needs two bounds and a step for each dimension");
    OpFamilies.checkIterArgs(op, Collections.nCopies(rank, IndexType.INDEX));
    int mapped = Ops.elements(op, "mapping").size();
    Ops.require(op, mapped == 0 || mapped >= rank, "the mapping of %s must cover each dimension");
  }
}

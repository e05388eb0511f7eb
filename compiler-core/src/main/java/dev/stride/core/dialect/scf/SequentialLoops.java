package dev.stride.core.dialect.scf;

import dev.stride.core.dialect.builtin.type.FunctionalType;
import dev.stride.core.dialect.builtin.type.IndexType;
import dev.stride.core.dialect.declare.Declaration;
import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.declare.OpAsmParser;
import dev.stride.core.dialect.declare.OpAsmPrinter;
import dev.stride.core.dialect.declare.OpFamilies;
import dev.stride.core.dialect.declare.OperationState;
import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.dialect.declare.RegionArgument;
import dev.stride.core.dialect.declare.TypeConstraint;
import dev.stride.core.dialect.declare.UnresolvedOperand;
import dev.stride.core.dialect.declare.Values;
import dev.stride.core.dialect.semantics.RegionSemantics;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.Effect;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.VerifierException;
import dev.stride.core.ir.interfaces.Formula;
import dev.stride.core.ir.interfaces.RegionFlow;
import dev.stride.core.support.ErrorCode;
import java.util.List;

/** Declares {@code scf.for} and {@code scf.while}. */
public final class SequentialLoops {
  public static final DeclaredOp FOR =
      OpFamilies.loop("scf.for", ScfDialect.YIELD)
          .operand("lower", TypeConstraint.INTEGER_OR_INDEX)
          .operand("upper", TypeConstraint.sameAs("lower"))
          .operand("step", TypeConstraint.sameAs("lower"))
          .variadicOperand("initial", TypeConstraint.ANY)
          .unitAttr("unsignedCmp")
          .semantics(ScfSemantics::forLoop)
          .regionFlow(SequentialLoops::regionFlow)
          .custom("loop", SequentialLoops::readFor, SequentialLoops::printFor)
          .format("` unsigned$unsignedCmp` $loop$attributes")
          .verifier(op -> OpFamilies.checkIterArgs(op, List.of(op.operand(0).type())))
          // A step other than 1 may be non-positive or overflow, which is undefined behaviour.
          .speculatableIf(
              op ->
                  Values.integer(op.operand(2)).orElse(0) == 1
                      && RegionSemantics.isSpeculatable(op, op.operands(0, 2)))
          .build();

  public static final DeclaredOp CONDITION =
      OpFamilies.terminator("scf.condition")
          .hasParent("scf.while")
          .conditionOperand()
          .variadicOperand("values", TypeConstraint.ANY)
          .format("($condition)$attributes` $values : type($values)`")
          .verifier(SequentialLoops::checkCondition)
          .pure()
          .build();

  public static final DeclaredOp WHILE =
      Declaration.of("scf.while")
          .traits(Trait.LOOP)
          .variadicOperand("initial", TypeConstraint.ANY)
          .variadicResult("results", TypeConstraint.ANY)
          .region("before", Declaration.Blocks.ONE, OpAsmPrinter.RegionStyle.WITHOUT_ARGUMENTS)
          .region("after", Declaration.Blocks.ONE, OpAsmPrinter.RegionStyle.WHOLE)
          .custom("head", SequentialLoops::readWhile, SequentialLoops::printWhile)
          .format("$head do $after$keyedAttributes")
          .verifier(SequentialLoops::checkWhile)
          .semantics(ScfSemantics::whileLoop)
          .regionFlow(op -> new RegionFlow.While())
          .recursiveEffects()
          .effects(op -> WhileTermination.isCertain(op) ? Effect.NONE : Effect.DIVERGE)
          .build();

  static final List<DeclaredOp> ALL = List.of(FOR, CONDITION, WHILE);

  private SequentialLoops() {}

  private static RegionFlow regionFlow(Operation op) {
    RegionFlow.Dimension counter =
        new RegionFlow.Dimension(
            Formula.MinMax.of(op.operand(0)),
            Formula.MinMax.of(op.operand(1)),
            op.operand(2),
            Ops.has(op, "unsignedCmp"));
    return new RegionFlow.Counted(List.of(counter), Ops.values(op, "initial"));
  }

  private static void readFor(OpAsmParser in, OperationState state) {
    UnresolvedOperand variable = in.operand();
    in.expect('=');
    state.unresolved("lower", List.of(in.operand()));
    in.expect("to");
    state.unresolved("upper", List.of(in.operand()));
    in.expect("step");
    state.unresolved("step", List.of(in.operand()));
    List<RegionArgument> arguments = OpFamilies.readIterArgs(in, state, "iter_args");
    Type type = in.accept(':') ? in.type() : IndexType.INDEX;
    arguments.add(0, new RegionArgument(variable, type));
    state.type("lower", type).readRegion(in, 0, arguments);
  }

  private static void printFor(Operation op, OpAsmPrinter out) {
    out.value(op.body().entry().arguments().get(0)).text(" = ").value(op.operand(0));
    out.text(" to ").value(op.operand(1)).text(" step ").value(op.operand(2));
    OpFamilies.printIterArgs(op, "iter_args", out);
    if (op.operand(0).type() != IndexType.INDEX) {
      out.text("  : ").type(op.operand(0).type());
    }
    out.text(' ').region(op.body(), OpAsmPrinter.RegionStyle.BARE);
  }

  private static void readWhile(OpAsmParser in, OperationState state) {
    List<UnresolvedOperand> names =
        in.peek() == '(' ? OpFamilies.readAssignments(in, state, "initial") : List.of();
    in.expect(':');
    FunctionalType type = in.functionalType();
    state.types("initial", type.inputs()).types("results", type.results());
    state.readRegion(in, 0, OpFamilies.withTypes(in, names, type.inputs()));
  }

  private static void printWhile(Operation op, OpAsmPrinter out) {
    if (op.numOperands() > 0) {
      OpFamilies.printAssignments(op.body().entry().arguments(), op.operands(), out.text(' '));
    }
    out.text(" : ").functionalType(Values.types(op.operands()), Values.types(op.results()));
    out.text(' ').region(op.body(), OpAsmPrinter.RegionStyle.WITHOUT_ARGUMENTS);
  }

  private static void checkCondition(Operation op) {
    List<Type> results = Values.types(op.parentOp().results());
    Values.requireTypes(op, "values", Ops.values(op, "values"), "results of the loop", results);
  }

  private static void checkWhile(Operation op) {
    Block before = op.body().entry();
    Block after = op.regions().get(1).entry();
    if (before.back() == null
        || before.terminator().kind() != CONDITION
        || after.back() == null
        || after.terminator().kind() != ScfDialect.YIELD) {
      String format = "the regions of %s must end in 'scf.condition' and 'scf.yield'";
      throw new VerifierException(op, ErrorCode.INVALID_TERMINATOR, format, op);
    }
    Ops.requireArguments(
        op, "first region's arguments", op.body(), "initial values", Values.types(op.operands()));
    Values.requireTypes(
        op, "second region's arguments", after.arguments(), "results", Values.types(op.results()));
  }
}

package dev.stride.core.dialect.llvm.mlir;

import dev.stride.core.dialect.cf.CfDialect;
import dev.stride.core.dialect.declare.AttrConstraints;
import dev.stride.core.dialect.declare.Declaration;
import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.declare.OpAsmParser;
import dev.stride.core.dialect.declare.OpAsmPrinter;
import dev.stride.core.dialect.declare.OperationState;
import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.dialect.declare.SuccessorOperands;
import dev.stride.core.dialect.declare.SwitchCases;
import dev.stride.core.dialect.declare.TypeConstraint;
import dev.stride.core.dialect.declare.UnresolvedOperand;
import dev.stride.core.dialect.declare.Values;
import dev.stride.core.dialect.llvm.instruction.ExitOp;
import dev.stride.core.dialect.llvm.semantics.ExceptionSemantics;
import dev.stride.core.dialect.llvm.type.ArrayType;
import dev.stride.core.dialect.semantics.ControlSemantics;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.BranchOpInterface;
import java.util.ArrayList;
import java.util.List;

/** Declares the llvm dialect's terminators except invoke, and landingpad and blocktag. */
public final class LlvmBranches {
  private static final String INDIRECT_SIZES = "indbr_operand_segments";

  public static final DeclaredOp LANDING_PAD =
      Declaration.of("llvm.landingpad")
          .variadicOperand("clauses", LlvmRules.VALUE)
          .result("result", LlvmRules.VALUE)
          .unitAttr("cleanup")
          .semantics((op, code) -> ExceptionSemantics.landingPad(op, Ops.has(op, "cleanup"), code))
          .custom("clauses", LlvmBranches::readClauses, LlvmBranches::printClauses)
          .format("` cleanup$cleanup` $clauses$attributes: type($result)")
          .verifyThat(
              op -> op.numOperands() > 0 || Ops.has(op, "cleanup"), "needs a clause or 'cleanup'")
          .verifyThat(
              op ->
                  op.parentOp().kind() != LlvmFunction.KIND
                      || Ops.has(op.parentOp(), "personality"),
              "needs a function with a personality")
          .build();

  static final List<DeclaredOp> ALL =
      List.of(
          LANDING_PAD,
          CfDialect.branch("llvm.br").with(LlvmBranches::loopAnnotation).build(),
          CfDialect.conditionalBranch("llvm.cond_br").with(LlvmBranches::loopAnnotation).build(),
          SwitchCases.declare(Declaration.of("llvm.switch"), TypeConstraint.INTEGER)
              .with(CfDialect::weighted)
              .semantics(ControlSemantics::switchOnCases)
              .printableIf(SwitchCases.hasPlainNamesIn("cases"))
              .custom(
                  "cases",
                  (in, state) -> SwitchCases.read(in, state, in.peek() != ']'),
                  LlvmBranches::printCases)
              .format(" $flag : type($flag), $otherwise [$cases]$attributes")
              .build(),
          Declaration.of("llvm.indirectbr")
              .operand("address", LlvmRules.POINTER)
              .variadicSuccessors("targets", INDIRECT_SIZES)
              .custom("targets", LlvmBranches::readTargets, LlvmBranches::printTargets)
              .format(" $address : type($address), $targets$attributes")
              .pure()
              .build(),
          Declaration.of("llvm.return")
              .traits(Trait.TERMINATOR)
              .optionalOperand("value", LlvmRules.VALUE)
              .format("$attributes` $value : type($value)`")
              .verifier(LlvmBranches::checkReturn)
              .semantics(ControlSemantics::ret)
              .pure()
              .build(),
          Declaration.of("llvm.resume")
              .semantics(ExceptionSemantics::resume)
              .traits(Trait.TERMINATOR)
              .operand("value", LlvmRules.VALUE)
              .format(" $value$attributes : type($value)")
              .build(),
          Declaration.forInstruction(ExitOp.UNREACHABLE).format("$attributes").build(),
          Declaration.of("llvm.blocktag")
              .traits(Trait.PINS_BLOCK)
              .semantics(ControlSemantics::nothing)
              .attr("tag", AttrConstraints.node("llvm.blocktag"))
              .format(" $tag$attributes")
              .build());

  private LlvmBranches() {}

  private static Declaration loopAnnotation(Declaration declaration) {
    return declaration.optionalAttr(
        "loop_annotation", AttrConstraints.node("llvm.loop_annotation"));
  }

  private static void printCases(Operation op, OpAsmPrinter out) {
    SwitchCases.print(op, out, 1, IntegerAttribute::signedValue);
    out.newLine();
  }

  private static void readTargets(OpAsmParser in, OperationState state) {
    List<List<Value>> forwarded = in.list('[', () -> readTarget(in, state), ']');
    state
        .operands("targets", forwarded.stream().flatMap(List::stream).toList())
        .set(INDIRECT_SIZES, SuccessorOperands.sizesOf(forwarded));
  }

  private static List<Value> readTarget(OpAsmParser in, OperationState state) {
    state.successor(in.successor());
    return in.forwardedOperands();
  }

  private static void printTargets(Operation op, OpAsmPrinter out) {
    List<List<Value>> forwarded = BranchOpInterface.forwarded(op);
    out.text('[');
    for (int index = 0; index < forwarded.size(); index++) {
      out.text(index == 0 ? "" : ",")
          .newLine()
          .successor(op.successor(index), forwarded.get(index));
    }
    (forwarded.isEmpty() ? out : out.newLine()).text(']');
  }

  private static void readClauses(OpAsmParser in, OperationState state) {
    List<Value> clauses = new ArrayList<>();
    while (in.accept('(')) {
      if (!in.accept("filter")) {
        in.expect("catch");
      }
      UnresolvedOperand value = in.operand();
      in.expect(':');
      clauses.add(in.resolve(value, in.type()));
      in.expect(')');
    }
    state.operands("clauses", clauses);
  }

  private static void printClauses(Operation op, OpAsmPrinter out) {
    for (Value clause : op.operands()) {
      out.text(clause.type() instanceof ArrayType ? "(filter " : "(catch ")
          .typedValues(List.of(clause))
          .text(") ");
    }
  }

  private static void checkReturn(Operation op) {
    Operation owner = op.parentOp();
    while (owner.kind() != LlvmFunction.KIND
        && owner.isAttached()
        && !owner.hasTrait(Trait.UNREGISTERED)) {
      owner = owner.parentOp();
    }
    if (owner.kind() == LlvmFunction.KIND) {
      List<Type> results = LlvmFunction.signature(owner).results();
      Values.requireTypes(op, "operands", op.operands(), "results of the function", results);
    }
  }
}

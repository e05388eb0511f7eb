package dev.stride.core.dialect.cf;

import dev.stride.core.dialect.builtin.attribute.DenseArray;
import dev.stride.core.dialect.builtin.attribute.StringAttribute;
import dev.stride.core.dialect.declare.AttrConstraints;
import dev.stride.core.dialect.declare.Declaration;
import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.declare.Dialect;
import dev.stride.core.dialect.declare.OpAsmPrinter;
import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.dialect.declare.SwitchCases;
import dev.stride.core.dialect.declare.TypeConstraint;
import dev.stride.core.dialect.semantics.ControlSemantics;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Trait;
import dev.stride.core.machine.Assembler;
import dev.stride.core.machine.StopException;

/** Declares the branches and the assertion of the {@code cf} dialect. */
public final class CfDialect {
  public static final DeclaredOp BR = branch("cf.br").build();
  public static final DeclaredOp COND_BR = conditionalBranch("cf.cond_br").build();

  public static final DeclaredOp SWITCH =
      SwitchCases.declare(Declaration.of("cf.switch"), TypeConstraint.ANY_INTEGER)
          .semantics(ControlSemantics::switchOnCases)
          .printableIf(SwitchCases.hasPlainNamesIn("otherwise"))
          .custom("line", (in, state) -> {}, (op, out) -> out.newLine())
          .custom(
              "cases",
              (in, state) -> SwitchCases.read(in, state, in.accept(',')),
              CfDialect::printCases)
          .format(" $flag : type($flag), [$line  default: $otherwise$cases]$attributes")
          .build();

  public static final DeclaredOp ASSERT =
      Declaration.of("cf.assert")
          .traits(Trait.ASSUMPTION)
          .operand("condition", TypeConstraint.I1)
          .attr("msg", AttrConstraints.STRING)
          .format(" $condition, $msg$attributes")
          .semantics(CfDialect::translateAssert)
          .build();

  public static final Dialect DIALECT = Dialect.of("cf", BR, COND_BR, SWITCH, ASSERT);

  private CfDialect() {}

  private static void translateAssert(Operation op, Assembler code) {
    code.act(
        op.operands(),
        (frame, in) -> {
          if (!ControlSemantics.holds(in[0])) {
            throw StopException.exited(
                "the assertion fails: %s", StringAttribute.decode(Ops.string(op, "msg")));
          }
        });
  }

  /** Declares an unconditional branch, for this dialect or for {@code llvm}. */
  public static Declaration branch(String name) {
    return Declaration.of(name)
        .successor("target")
        .format(" $target$attributes")
        .semantics(ControlSemantics::branch)
        .pure();
  }

  /** Declares a conditional branch, for this dialect or for {@code llvm}. */
  public static Declaration conditionalBranch(String name) {
    return Declaration.of(name)
        .conditionOperand()
        .successor("whenTrue")
        .successor("whenFalse")
        .with(CfDialect::weighted)
        .semantics(ControlSemantics::branch)
        .format(" $condition` weights($branch_weights)`, $whenTrue, $whenFalse$attributes")
        .pure();
  }

  /** Declares the optional {@code branch_weights}, which has one weight for each successor. */
  public static Declaration weighted(Declaration declaration) {
    return declaration
        .optionalAttr("branch_weights", AttrConstraints.I32_ARRAY)
        .verifyThat(
            op ->
                !(Ops.find(op, "branch_weights") instanceof DenseArray weights)
                    || weights.numbers().size() == 0
                    || weights.numbers().size() == op.numSuccessors(),
            "needs one weight for each successor");
  }

  private static void printCases(Operation op, OpAsmPrinter out) {
    SwitchCases.print(op, out, 0, IntegerAttribute::unsignedValue);
    if (op.numSuccessors() > 1) {
      out.newLine();
    }
  }
}

package dev.stride.core.dialect.pto;

import dev.stride.core.dialect.declare.AttrConstraints;
import dev.stride.core.dialect.declare.Declaration;
import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.declare.OpAsmParser;
import dev.stride.core.dialect.declare.OpAsmPrinter;
import dev.stride.core.dialect.declare.OpFamilies;
import dev.stride.core.dialect.declare.OperationState;
import dev.stride.core.dialect.declare.TypeConstraint;
import dev.stride.core.dialect.declare.Values;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Trait;
import dev.stride.core.machine.Assembler;
import java.util.List;

/** Declares the operations of {@code pto} that hold code, apart from {@code pto.vecscope}. */
final class RegionOps {
  /** A vector scope that takes all it uses as arguments. */
  static final DeclaredOp STRICT_VECSCOPE =
      PtoConstraints.declare("strict_vecscope")
          .traits(Trait.NO_TERMINATOR, Trait.ISOLATED_FROM_ABOVE)
          .variadicOperand("captures", TypeConstraint.ANY)
          .region("body", Declaration.Blocks.ONE, OpAsmPrinter.RegionStyle.WHOLE)
          .format("($captures) $body$attributes : $signature")
          .verifyThat(
              op -> Values.types(op.body().entry().arguments()).equals(Values.types(op.operands())),
              "needs an argument of the same type for each of its operands")
          .semantics(
              (op, code) -> {
                code.move(op.operands(), op.body().entry().arguments());
                code.region(op.body(), exit -> {});
              })
          .recursiveEffects()
          .build();

  static final List<DeclaredOp> ALL =
      List.of(
          STRICT_VECSCOPE,
          runOnce("section.vector").build(),
          runOnce("section.cube").build(),
          block("section.simt")
              .attr("dimX dimY dimZ", AttrConstraints.I32)
              .format("<<<$dimX, $dimY, $dimZ>>> $body$attributes")
              .build(),
          PtoConstraints.declare("fusion_region")
              .variadicResult("outputs", TypeConstraint.ANY)
              .region("body", Declaration.Blocks.ONE, OpAsmPrinter.RegionStyle.WITHOUT_ARGUMENTS)
              .custom("types", RegionOps::readOutputs, (op, out) -> out.typesOf(op.results()))
              .format(" $body$attributes : $types")
              .verifyThat(OpFamilies::regionsTakeNothing, "cannot have arguments in its region")
              .verifyThat(RegionOps::yieldsItsResults, "must end in a 'pto.yield' of its results")
              .semantics(
                  (op, code) ->
                      code.region(op.body(), exit -> code.move(exit.operands(), op.results())))
              .build(),
          PtoConstraints.declare("yield")
              .traits(Trait.TERMINATOR)
              .hasParent("pto.fusion_region")
              .variadicOperand("values", TypeConstraint.ANY)
              .format("($values)$attributes : $signature")
              .semantics(Assembler::leaveRegion)
              .pure()
              .build());

  private RegionOps() {}

  private static Declaration block(String name) {
    return PtoConstraints.declare(name)
        .traits(Trait.NO_TERMINATOR)
        .region("body", Declaration.Blocks.ONE, OpAsmPrinter.RegionStyle.WITHOUT_ARGUMENTS)
        .verifyThat(OpFamilies::regionsTakeNothing, "cannot have arguments in its region");
  }

  /** Starts the declaration of an operation that only runs its block. */
  static Declaration runOnce(String name) {
    return block(name)
        .format(" $body$attributes")
        .semantics((op, code) -> code.region(op.body(), exit -> {}))
        .recursiveEffects();
  }

  /** Reads the types after the colon. There may be none, and then the next operation follows. */
  private static void readOutputs(OpAsmParser in, OperationState state) {
    Block body = state.region(0).front();
    Operation last = body == null ? null : body.back();
    state.types(
        "outputs", (last == null || last.numOperands() == 0) ? List.of() : in.list(in::type));
  }

  private static boolean yieldsItsResults(Operation op) {
    Operation last = op.body().entry().back();
    return last != null
        && last.kind().name().equals("pto.yield")
        && Values.types(last.operands()).equals(Values.types(op.results()));
  }
}

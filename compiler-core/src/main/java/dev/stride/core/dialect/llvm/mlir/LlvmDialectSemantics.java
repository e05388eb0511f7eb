package dev.stride.core.dialect.llvm.mlir;

import dev.stride.core.dialect.builtin.attribute.TypeAttribute;
import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.dialect.func.SignatureSyntax;
import dev.stride.core.dialect.llvm.instruction.CallSemantics;
import dev.stride.core.dialect.llvm.semantics.IntrinsicSemantics;
import dev.stride.core.dialect.llvm.type.PointerType;
import dev.stride.core.dialect.semantics.ControlSemantics;
import dev.stride.core.dialect.semantics.RegionSemantics;
import dev.stride.core.ir.BlockArgument;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.TypedAttribute;
import dev.stride.core.ir.Value;
import dev.stride.core.machine.Assembler;
import java.util.ArrayList;
import java.util.List;

/** Executes the ops whose shape in the llvm dialect differs from that in LLVM IR. */
final class LlvmDialectSemantics {
  /** The attributes that stand for an intrinsic's trailing arguments, in argument order. */
  private static final List<String> IMMEDIATES =
      List.of("len", "isVolatile", "is_zero_poison", "is_int_min_poison", "bit", "pos");

  private LlvmDialectSemantics() {}

  static void intrinsic(Operation op, Assembler code) {
    DeclaredOp kind = (DeclaredOp) op.kind();
    List<Value> arguments =
        new ArrayList<>(
            kind.schema().findSlot("op_bundle_sizes") == null ? op.operands() : op.operands(0, 1));
    for (String slot : IMMEDIATES) {
      if (kind.schema().findSlot(slot) != null) {
        arguments.add(RegionSemantics.contextOf(op).constant((TypedAttribute) Ops.get(op, slot)));
      }
    }
    IntrinsicSemantics.translate(kind.name().replace(".intr.", "."), op, arguments, code);
  }

  static void callIntrinsic(Operation op, Assembler code) {
    IntrinsicSemantics.translate(Ops.string(op, "intrin"), op, Ops.values(op, "arguments"), code);
  }

  static void function(Operation op, Assembler code) {
    for (BlockArgument parameter : op.body().entry().arguments()) {
      if (SignatureSyntax.attributeOf(parameter, "llvm.byval") instanceof TypeAttribute copied
          && parameter.type() instanceof PointerType) {
        CallSemantics.copyToStack(parameter, copied.type(), 1, code);
      }
    }
    ControlSemantics.body(op, code);
  }
}

package dev.stride.core.polyhedral.extract.mlir;

import dev.stride.core.dialect.Dialects;
import dev.stride.core.dialect.builtin.type.MemRefType;
import dev.stride.core.dialect.builtin.type.TensorType;
import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.dialect.linalg.LinalgDialect;
import dev.stride.core.dialect.scf.ParallelLoops;
import dev.stride.core.ir.Effect;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.NamedAttribute;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.interfaces.Accesses;
import dev.stride.core.ir.interfaces.CallOpInterface;
import dev.stride.core.polyhedral.extract.RejectReason;
import dev.stride.core.polyhedral.extract.RejectReason.Reason;

/** Rejects the operations that no statement may hold, and says what would help. */
final class OpChecker {
  private OpChecker() {}

  /** Checks an operation that is neither a loop nor a conditional. */
  static void check(Operation op) {
    if (RegionValues.isPure(op)) {
      return;
    } else if (isStructured(op)) {
      throw ofStructured(op);
    } else if (CallOpInterface.of(op) != null) {
      throw new RejectReason(
          Reason.FUNCTION_CALL, op, "this %s may have any effect; inline it first", op);
    } else if ((op.kind().effects(op) & Effect.ALLOCATE) != 0 && op.regions().isEmpty()) {
      throw new RejectReason(
          Reason.ALLOCA, op, "this %s allocates memory; hoist it out of the loops", op);
    } else if (!Accesses.isLoadOrStore(op) || Accesses.subscripts(op) == null) {
      String advice = Accesses.isLoadOrStore(op) ? "; raise it with llvm-to-affine-access" : "";
      throw new RejectReason(
          Reason.UNKNOWN_INSTRUCTION, op, "the model has nothing for this %s%s", op, advice);
    } else if (!Accesses.isPlain(op)
        || op.discardableAttrs().stream().anyMatch(OpChecker::ordersAccess)
        || !Type.same(Accesses.type(op), MemRefType.of(Accesses.address(op)).element())) {
      throw new RejectReason(
          Reason.NON_SIMPLE_ACCESS, op, "this %s is no plain access to one element", op);
    }
  }

  /** A raised access may keep the attributes that made its original volatile or atomic. */
  private static boolean ordersAccess(NamedAttribute attribute) {
    return attribute.name().is("volatile_")
        || (attribute.name().is("ordering")
            && !(attribute.value() instanceof IntegerAttribute ordering && ordering.is(0)));
  }

  /** Returns true for an operation of {@code linalg} that stands for a loop nest. */
  static boolean isStructured(Operation op) {
    return op.kind() instanceof DeclaredOp
        && Dialects.of(op).name().equals(LinalgDialect.DIALECT.name())
        && !op.regions().isEmpty();
  }

  static RejectReason ofStructured(Operation op) {
    boolean hasTensors = op.operands().stream().anyMatch(each -> each.type() instanceof TensorType);
    return new RejectReason(
        Reason.STRUCTURED_OP,
        op,
        "this %s has no loops yet; %s convert-linalg-to-affine-loops first",
        op,
        hasTensors ? "bufferize, and run" : "run");
  }

  /** The order of such a loop belongs to the hardware. */
  static void checkUnmapped(Operation loop) {
    boolean isMapped =
        loop.discardableAttrs().stream().anyMatch(each -> each.name().is("mapping"))
            || (loop.kind() == ParallelLoops.FORALL && Ops.has(loop, "mapping"));
    if (isMapped) {
      throw new RejectReason(
          Reason.UNKNOWN_INSTRUCTION, loop, "this %s is mapped to processors", loop);
    }
  }
}

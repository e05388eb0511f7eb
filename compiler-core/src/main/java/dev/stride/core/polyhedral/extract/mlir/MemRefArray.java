package dev.stride.core.polyhedral.extract.mlir;

import dev.stride.core.analysis.array.ComposedView;
import dev.stride.core.dialect.llvm.type.PointerType;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.Accesses;
import dev.stride.core.ir.interfaces.DescriptorField;
import dev.stride.core.math.Polynomial;
import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The elements of an invariant memref, to which some accesses go directly or through views.
 *
 * @param indices for each of those accesses, its subscripts in the memref
 * @param unitStride a dynamic innermost stride that is assumed to be 1, or null
 */
public record MemRefArray(
    ComposedView view,
    Map<Operation, List<Polynomial>> indices,
    @Nullable DescriptorField unitStride) {
  public Value memref() {
    return view.memref();
  }

  /** Returns what users know a memref by, which for a view of a pointer is that pointer. */
  static Value namesakeOf(Value memref) {
    Operation op = memref.definingOp();
    return (op != null && op.numOperands() == 1 && op.operand(0).type() instanceof PointerType)
        ? op.operand(0)
        : memref;
  }

  boolean isWritten() {
    return indices.keySet().stream().anyMatch(Accesses::isStore);
  }

  Operation firstAccess() {
    return indices.keySet().iterator().next();
  }

  BigInteger elementBytes() {
    return BigInteger.valueOf(view.layout().elementSize());
  }
}

package dev.stride.core.interpret;

import dev.stride.core.dialect.builtin.type.MemRefType;
import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.declare.EnumAttribute;
import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.dialect.declare.SymbolTableCollection;
import dev.stride.core.dialect.llvm.global.VariableHeader;
import dev.stride.core.dialect.llvm.type.ArrayType;
import dev.stride.core.dialect.memref.AllocationOps;
import dev.stride.core.ir.Attribute;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.machine.Linker;
import dev.stride.core.machine.StopException;
import dev.stride.core.machine.ValueLayout;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A global variable of either language.
 *
 * @param isLocal true if no other module can refer to it by name
 * @param initializer its initial value, or null if it has none or computes it in a region
 */
public record GlobalVariable(
    Operation op,
    ValueLayout layout,
    long alignment,
    boolean isConstant,
    boolean isLocal,
    @Nullable Attribute initializer) {
  /** Returns the global variable that an operation defines or declares, or else null. */
  public static @Nullable GlobalVariable of(Operation op, Linker linker) {
    if (op.properties() instanceof VariableHeader header) {
      return new GlobalVariable(
          op,
          linker.layout(header.valueType()),
          header.placement().alignment(),
          header.constant(),
          header.linking().linkage().isLocal(),
          op.numOperands() == 0 ? null : op.operand(0).constantValue());
    } else if (op.kind() == AllocationOps.GLOBAL) {
      return new GlobalVariable(
          op,
          linker.layout(asArray((MemRefType) Ops.type(op, "type"))),
          alignment(op),
          Ops.has(op, "constant"),
          "private".equals(SymbolTableCollection.stringOf(op, SymbolTableCollection.VISIBILITY)),
          Ops.find(op, "initial_value"));
    } else if (op.kind() instanceof DeclaredOp kind
        && kind.schema().findSlot("global_type") != null) {
      EnumAttribute linkage = (EnumAttribute) Ops.get(op, "linkage");
      boolean isLocal =
          List.of("internal", "private").contains(linkage.kind().spell(linkage.value()));
      return new GlobalVariable(
          op,
          linker.layout(Ops.type(op, "global_type")),
          alignment(op),
          Ops.has(op, "constant"),
          isLocal,
          Ops.find(op, "value"));
    }
    return null;
  }

  private static Type asArray(MemRefType type) {
    if (type.layout() != null) {
      throw StopException.unsupported("a global of type %s cannot be executed", type);
    }
    return new ArrayType(type.elementCount(), type.element());
  }

  private static long alignment(Operation op) {
    return Ops.has(op, "alignment") ? Ops.number(op, "alignment") : 1;
  }

  boolean hasRegion() {
    return !op.regions().isEmpty() && !op.body().isEmpty();
  }

  /** Returns true if another module defines its contents. */
  public boolean isExternal() {
    return initializer == null && !hasRegion() && !isLocal;
  }
}

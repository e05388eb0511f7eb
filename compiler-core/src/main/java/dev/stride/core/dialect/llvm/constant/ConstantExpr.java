package dev.stride.core.dialect.llvm.constant;

import dev.stride.core.ir.Constant;
import dev.stride.core.ir.Context;
import dev.stride.core.ir.OpKind;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Properties;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.TypedAttribute;
import java.util.List;

/** An instruction applied to constants, like {@code llvm::ConstantExpr}. */
public record ConstantExpr(
    OpKind kind, Type type, int flags, Properties properties, List<Constant> operands)
    implements TypedAttribute {

  /** Returns the same computation as an operation that is not inserted in any block. */
  public Operation toOperation(Context context) {
    return new Operation(context, kind)
        .setOperands(operands)
        .setFlags(flags)
        .setProperties(properties)
        .addResult(context, type);
  }
}

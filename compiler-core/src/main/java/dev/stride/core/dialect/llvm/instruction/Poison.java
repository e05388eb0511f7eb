package dev.stride.core.dialect.llvm.instruction;

import dev.stride.core.dialect.llvm.attribute.AttributeKind;
import dev.stride.core.dialect.llvm.attribute.Signature;
import dev.stride.core.dialect.llvm.constant.Constants;
import dev.stride.core.dialect.llvm.global.FunctionHeader;
import dev.stride.core.dialect.llvm.global.GlobalSymbol;
import dev.stride.core.ir.BlockArgument;
import dev.stride.core.ir.OpKind;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;

/** A cheap subset of LLVM's {@code isGuaranteedNotToBePoison}. */
public final class Poison {
  private Poison() {}

  /** Returns true if the value's own definition shows that it is not poison. */
  public static boolean isKnownNotPoison(Value value) {
    if (value instanceof BlockArgument argument) {
      Signature signature = FunctionHeader.of(argument.owner().parent().parentOp()).signature();
      return signature.parameter(argument.argNumber()).has(AttributeKind.NOUNDEF);
    }
    Operation definition = value.definingOp();
    if (definition == null) {
      return Constants.isNumber(value) || Constants.isZero(value) || GlobalSymbol.of(value) != null;
    }
    OpKind kind = definition.kind();
    return kind == AllocaOp.KIND
        || kind == UnaryOp.FREEZE
        || (kind instanceof CallOp
            && CallSite.of(definition).signature().result().has(AttributeKind.NOUNDEF));
  }
}

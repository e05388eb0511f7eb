package dev.stride.core.dialect.llvm.module;

import dev.stride.core.dialect.llvm.constant.Constants;
import dev.stride.core.dialect.llvm.global.Linkage;
import dev.stride.core.dialect.llvm.global.VariableHeader;
import dev.stride.core.dialect.llvm.type.ArrayType;
import dev.stride.core.dialect.llvm.type.Sizing;
import dev.stride.core.dialect.llvm.type.Types;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.VerifierException;
import dev.stride.core.support.Budget;

/** A global variable. Its one operand, if it has one, is its initializer. */
public final class VariableOp extends GlobalOp {
  public static final VariableOp KIND = new VariableOp();

  private VariableOp() {
    super("llvm.mlir.global");
  }

  @Override
  public boolean isDeclaration(Operation op) {
    return op.numOperands() == 0;
  }

  @Override
  void verifyGlobal(Operation op, Budget budget) {
    VariableHeader header = (VariableHeader) op.properties();
    Type type = header.valueType();
    Sizing sizing = Sizing.of(type);
    boolean isStorable = sizing == Sizing.FIXED || (isDeclaration(op) && Types.isAggregate(type));
    if (!isStorable || sizing == Sizing.SCALABLE) {
      throw VerifierException.ofType(op, "a global variable cannot have type %s", type);
    }
    Linkage linkage = header.linking().linkage();
    if (linkage == Linkage.APPENDING && !(type instanceof ArrayType)) {
      throw VerifierException.ofType(op, "'appending' linkage needs an array, not %s", type);
    }
    if (linkage == Linkage.COMMON && (header.constant() || !Constants.isZero(op.operand(0)))) {
      throw VerifierException.of(op, "a 'common' variable must start as zero and not be constant");
    }
  }
}

package dev.stride.core.dialect.llvm.module;

import dev.stride.core.dialect.llvm.attribute.AttributeKind;
import dev.stride.core.dialect.llvm.attribute.AttributeSet;
import dev.stride.core.dialect.llvm.attribute.Signature;
import dev.stride.core.dialect.llvm.global.FunctionHeader;
import dev.stride.core.dialect.llvm.instruction.CallSemantics;
import dev.stride.core.dialect.llvm.instruction.ConvergenceVerifier;
import dev.stride.core.dialect.llvm.type.FunctionType;
import dev.stride.core.dialect.llvm.type.KeywordType;
import dev.stride.core.ir.Context;
import dev.stride.core.ir.FunctionLike;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.VerifierException;
import dev.stride.core.machine.Assembler;
import dev.stride.core.machine.Executable;
import dev.stride.core.support.Budget;
import dev.stride.core.support.ErrorCode;

/** A function, like {@code llvm::Function}. A declaration has an empty region. */
public final class FunctionOp extends GlobalOp implements FunctionLike, Executable {
  public static final FunctionOp KIND = new FunctionOp();

  private FunctionOp() {
    super("llvm.func", Trait.ISOLATED_FROM_ABOVE);
  }

  /** Creates a function with an empty body, and makes it the definition of its header's symbol. */
  public static Operation create(Context context, FunctionHeader header) {
    Operation function = new Operation(context, KIND).setProperties(header);
    function.addRegion(context);
    header.symbol().define(function);
    return function;
  }

  @Override
  public boolean isDeclaration(Operation op) {
    return op.body().isEmpty();
  }

  @Override
  public boolean isOptimizationDisabled(Operation function) {
    return FunctionHeader.of(function).has(AttributeKind.OPTNONE);
  }

  @Override
  public boolean isNullValid(Operation function) {
    return FunctionHeader.of(function).has(AttributeKind.NULL_POINTER_IS_VALID);
  }

  @Override
  public void enableOptimization(Operation function) {
    FunctionHeader header = FunctionHeader.of(function);
    AttributeSet remaining = header.signature().function().without(AttributeKind.OPTNONE);
    function.setProperties(header.withSignature(header.signature().withFunction(remaining)));
  }

  @Override
  void verifyGlobal(Operation op, Budget budget) {
    FunctionHeader header = FunctionHeader.of(op);
    Signature signature = header.signature();
    signature.verify(op, signature.type().parameters()::get);
    AttributeSet attributes = signature.function();
    if (attributes.has(AttributeKind.OPTNONE) && !attributes.has(AttributeKind.NOINLINE)) {
      throw new VerifierException(op, ErrorCode.INVALID_ATTRIBUTE, "'optnone' requires 'noinline'");
    }
    if (attributes.has(AttributeKind.BUILTIN)) {
      throw new VerifierException(
          op, ErrorCode.INVALID_ATTRIBUTE, "'builtin' belongs on calls only");
    }
    if (header.support().personality() != null && isDeclaration(op)) {
      throw VerifierException.of(op, "a declaration cannot have a personality");
    }
    if (!header.symbol().isReserved()) {
      verifyOrdinaryTypes(op, signature.type());
    } else if (!isDeclaration(op)) {
      throw VerifierException.of(
          op, "names that start with 'llvm.' are for intrinsics, which have no body");
    }
  }

  @Override
  public void verifyRegions(Operation op, Budget budget) {
    ConvergenceVerifier.verify(op, budget);
  }

  private static void verifyOrdinaryTypes(Operation op, FunctionType type) {
    boolean isSpecial = isIntrinsicOnly(type.result());
    for (int index = 0; index < type.parameters().size(); index++) {
      isSpecial |= isIntrinsicOnly(type.parameters().get(index));
    }
    if (isSpecial) {
      throw VerifierException.ofType(op, "only an intrinsic can have type %s", type);
    }
  }

  private static boolean isIntrinsicOnly(Type type) {
    return type instanceof KeywordType && type != KeywordType.VOID;
  }

  @Override
  public void translate(Operation op, Assembler code) {
    CallSemantics.function(op, code);
  }
}

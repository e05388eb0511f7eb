package dev.stride.core.dialect.llvm.instruction;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.llvm.attribute.AttributeKind;
import dev.stride.core.dialect.llvm.attribute.Signature;
import dev.stride.core.dialect.llvm.constant.Constants;
import dev.stride.core.dialect.llvm.constant.InlineAsm;
import dev.stride.core.dialect.llvm.global.FunctionHeader;
import dev.stride.core.dialect.llvm.global.GlobalSymbol;
import dev.stride.core.dialect.llvm.global.Intrinsic;
import dev.stride.core.dialect.llvm.type.FunctionType;
import dev.stride.core.dialect.llvm.type.KeywordType;
import dev.stride.core.dialect.llvm.type.StructType;
import dev.stride.core.ir.KeywordConstant;
import dev.stride.core.ir.LocalValue;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.TypedAttribute;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.VerifierException;

/** Verifies a call's arguments, attributes, intrinsic signature and assembly constraints. */
final class CallVerifier {
  private CallVerifier() {}

  static void verify(Operation op) {
    CallSite site = CallSite.of(op);
    FunctionType type = site.signature().type();
    verifyArguments(op, site, type);
    site.signature().verify(op, index -> Calls.argument(op, index).type());
    Instruction.checkFastMath(op, type.result());
    TypedAttribute callee = Calls.callee(op).constantValue();
    if (callee instanceof GlobalSymbol symbol && symbol.isReserved()) {
      verifyIntrinsicCall(op, symbol, type);
    } else if (callee instanceof InlineAsm assembly) {
      verifyConstraints(op, assembly, type);
    } else if (op.kind() == CallOp.CALLBR) {
      throw VerifierException.of(op, "%s can only call inline assembly", op);
    }
    if (site.tail() == CallSite.Tail.MUSTTAIL) {
      verifyReturnFollows(op);
    }
  }

  /** Returns true if the argument is a local value passed as in {@code metadata i32 %x}. */
  static boolean isWrappedValue(Type parameter, Value argument) {
    return parameter == KeywordType.METADATA && argument instanceof LocalValue;
  }

  private static void verifyArguments(Operation op, CallSite site, FunctionType type) {
    int expected = type.parameters().size();
    if (type.variadic() ? site.argumentCount() < expected : site.argumentCount() != expected) {
      String format = "the call passes %s arguments to a function of type %s";
      throw VerifierException.ofType(op, format, site.argumentCount(), type);
    }
    for (int index = 0; index < expected; index++) {
      Type parameter = type.parameters().get(index);
      Value argument = Calls.argument(op, index);
      if (!Type.same(parameter, argument.type()) && !isWrappedValue(parameter, argument)) {
        String format = "argument %s has type %s, but the function takes %s";
        throw VerifierException.ofType(op, format, index + 1, argument.type(), parameter);
      }
    }
  }

  private static void verifyIntrinsicCall(Operation op, GlobalSymbol symbol, FunctionType type) {
    FunctionHeader declaration = symbol.function();
    if (declaration == null) {
      throw VerifierException.of(op, "'%s' is not a function", symbol);
    }
    Signature declared = declaration.signature();
    if (!Type.same(declared.type(), type)) {
      String format = "the intrinsic '%s' has type %s, but is called as %s";
      throw VerifierException.ofType(op, format, symbol, declared.type(), type);
    }
    Intrinsic known = symbol.intrinsic();
    for (int index = 0; index < type.parameters().size(); index++) {
      boolean isImmArg =
          declared.parameter(index).has(AttributeKind.IMMARG)
              || (known != null && known.isImmArg(index));
      if (isImmArg && !Constants.isNumber(Calls.argument(op, index))) {
        throw VerifierException.of(
            op, "argument %s of '%s' must be a literal number", index + 1, symbol);
      }
    }
    if (known != null && known.isLifetimeMarker()) {
      verifyMarkedObject(op, Calls.argument(op, 0));
    }
  }

  private static void verifyMarkedObject(Operation op, Value object) {
    Operation definition = object.definingOp();
    if (!Constants.isPoison(object) && (definition == null || definition.kind() != AllocaOp.KIND)) {
      throw VerifierException.of(op, "a lifetime marker needs an alloca, which %s is not", object);
    }
  }

  /** Checks that the constraints match the call's numbers of results, arguments and labels. */
  private static void verifyConstraints(Operation op, InlineAsm assembly, FunctionType type) {
    int results = 0;
    int arguments = 0;
    int labels = 0;
    for (String constraint : assembly.constraints().split(",", -1)) {
      if (constraint.startsWith("=") && !constraint.startsWith("=*")) {
        results++;
      } else if (constraint.startsWith("!")) {
        labels++;
      } else if (!constraint.isEmpty() && !constraint.startsWith("~")) {
        arguments++;
      }
    }
    int returned =
        type.result() instanceof StructType struct
            ? struct.members().size()
            : type.result() == KeywordType.VOID ? 0 : 1;
    int targets = op.kind() == CallOp.CALLBR ? op.numSuccessors() - 1 : 0;
    // Like opt, let a call ignore a single result.
    if ((results != returned && (results != 1 || returned != 0))
        || arguments != type.parameters().size()
        || labels != targets) {
      String format = "the constraints ask for %s results, %s arguments and %s labels";
      throw VerifierException.ofType(
          op, format + ", which a call of type %s does not have", results, arguments, labels, type);
    }
  }

  private static void verifyReturnFollows(Operation call) {
    Operation last = call;
    Operation next = nextNonDebug(call);
    if (next.kind() == CastOp.BITCAST && next.operand(0).definingOp() == call) {
      last = next;
      next = nextNonDebug(next);
    }
    if (next.kind() != ExitOp.RETURN
        || (next.numOperands() > 0
            && next.operand(0).definingOp() != last
            && !(next.operand(0).constantValue() instanceof KeywordConstant))) {
      throw VerifierException.of(
          call, "a 'musttail' call must be followed by a 'ret' of its result");
    }
  }

  private static Operation nextNonDebug(Operation op) {
    Operation next = requireNonNull(op.nextNode());
    while (next.hasTrait(Trait.DEBUG)) {
      next = requireNonNull(next.nextNode());
    }
    return next;
  }
}

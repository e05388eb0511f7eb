package dev.stride.core.polyhedral.extract.llvm;

import dev.stride.core.dialect.llvm.attribute.AttributeKind;
import dev.stride.core.dialect.llvm.attribute.MemoryEffects;
import dev.stride.core.dialect.llvm.global.GlobalSymbol;
import dev.stride.core.dialect.llvm.instruction.CallOp;
import dev.stride.core.dialect.llvm.instruction.Calls;
import dev.stride.core.dialect.llvm.module.FunctionOp;
import dev.stride.core.dialect.llvm.type.PointerType;
import dev.stride.core.ir.Effect;
import dev.stride.core.ir.FloatType;
import dev.stride.core.ir.Name;
import dev.stride.core.ir.Operation;
import dev.stride.core.support.Lists;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Recognises the calls of the C library and the compiler's runtime that are pure, or nearly so. */
public final class LibraryCalls {
  /**
   * A front end calls these where a complex product or quotient gives NaN, and declares no effects.
   */
  private static final Pattern COMPLEX_ARITHMETIC = Pattern.compile("__(mul|div)[hsdxt]c3");

  /**
   * These functions of {@code math.h} have only domain errors, and those below only range errors.
   */
  private static final Pattern SETS_EDOM =
      Pattern.compile("(sqrt|sin|cos|asin|acos|acosh|fmod)[fl]?");

  private static final Pattern SETS_ERANGE =
      Pattern.compile("(exp|exp2|exp10|expm1|sinh|cosh|hypot|ldexp)[fl]?");

  static final Pattern MATH =
      Pattern.compile(
          "c?(a?(sin|cos|tan)h?|atan2|sincos|exp(2|10|m1)?|log(2|10|1p|b)?|pow|sqrt|cbrt|hypot|erfc?|tgamma|fmod|remainder|fdim|ldexp|l?l(round|rint))[fl]?");

  private LibraryCalls() {}

  /** Returns true for a function of {@code math.h} that does not even set {@code errno}. */
  static boolean isPureMath(Operation call) {
    return isOneOf(call, MATH) && call.kind().effects(call) == Effect.NONE;
  }

  public static boolean isComplexArithmetic(Operation call) {
    return call.kind() == CallOp.CALL
        && call.numResults() == 1
        && isOneOf(call, COMPLEX_ARITHMETIC)
        && Calls.isMovable(call);
  }

  /**
   * Returns true for a call that returns, and whose only effect is that it may set {@code errno}.
   */
  static boolean setsOnlyErrno(Operation call) {
    return call.kind() == CallOp.CALL
        && (isDeclaredSo(call) || isUndescribedMath(call))
        && Calls.isMovable(call)
        && !Calls.has(call, AttributeKind.NODUPLICATE);
  }

  private static boolean isDeclaredSo(Operation call) {
    return Calls.allowed(call, MemoryEffects::onErrno) == Effect.WRITE
        && Calls.allowed(call, MemoryEffects::onOtherMemory) == Effect.NONE
        && Calls.allowed(call, MemoryEffects::onArguments) == Effect.NONE
        && (call.kind().effects(call) & ~Effect.WRITE) == Effect.NONE;
  }

  /**
   * Before LLVM's own passes have run, only its name says what a function of {@code math.h} does.
   */
  private static boolean isUndescribedMath(Operation call) {
    return !Calls.has(call, AttributeKind.MEMORY)
        && call.numResults() == 1
        && call.numOperands() > 1
        && Calls.argument(call, 0).type() instanceof FloatType
        && !Lists.any(
            call.operands(1, call.numOperands()), each -> each.type() instanceof PointerType)
        && isOneOf(call, MATH);
  }

  /** Returns true if the calls can only set the same code, so that their order leaves no trace. */
  static boolean commute(List<Operation> calls) {
    return Stream.of(SETS_EDOM, SETS_ERANGE)
        .anyMatch(names -> Lists.all(calls, call -> isOneOf(call, names)));
  }

  private static boolean isOneOf(Operation call, Pattern names) {
    GlobalSymbol callee = GlobalSymbol.of(Calls.callee(call));
    Name name = callee == null ? null : callee.name();
    Operation definition = callee == null ? null : callee.definition();
    return name != null
        && definition != null
        && definition.kind() == FunctionOp.KIND
        && definition.body().isEmpty()
        && !Calls.has(call, AttributeKind.NOBUILTIN)
        && names.matcher(name.toString()).matches();
  }
}

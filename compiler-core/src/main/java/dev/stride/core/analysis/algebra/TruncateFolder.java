package dev.stride.core.analysis.algebra;

import dev.stride.core.analysis.algebra.SCEV.Kind;
import dev.stride.core.dialect.llvm.constant.Constants;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Folds trunc and ptrtoint. */
record TruncateFolder(SCEVFactory factory) {

  SCEV truncate(SCEV operand, int width) {
    UnaryOperator<SCEV> narrow = part -> factory.resize(part, width, false);
    SCEV folded =
        switch (operand.kind()) {
          case CONSTANT -> factory.constant(width, operand.number());
          case TRUNCATE, ZERO_EXTEND, SIGN_EXTEND ->
              factory.resize(operand.operand(0), width, operand.kind().isSigned());
          case ADD, MUL -> distribute(operand, narrow);
          case ADD_REC -> factory.rebuild(operand, narrow);
          default -> null;
        };
    if (folded != null) {
      return folded;
    }
    return factory.ranges().trailingZeros(operand) >= width
        ? factory.constant(width, 0)
        : factory.interner.of(Kind.TRUNCATE, width, List.of(operand), null);
  }

  /** Truncates each operand. Returns null if that would create more than one new trunc. */
  private @Nullable SCEV distribute(SCEV operation, UnaryOperator<SCEV> narrow) {
    List<SCEV> parts = new ArrayList<>();
    int truncations = 0;
    for (SCEV operand : operation.operands()) {
      SCEV part = narrow.apply(operand);
      parts.add(part);
      boolean wasCast = operand.is(Kind.TRUNCATE) || operand.kind().isExtension();
      if (part.is(Kind.TRUNCATE) && !wasCast && ++truncations > 1) {
        return null;
      }
    }
    return operation.is(Kind.ADD) ? factory.addExpr(parts) : factory.mulExpr(parts);
  }

  SCEV ptrToInt(SCEV pointer) {
    return replaceBase(pointer, this::baseToInt, true);
  }

  private SCEV baseToInt(SCEV base) {
    if (!base.is(Kind.UNKNOWN)) {
      return factory.rebuild(base, factory::ptrToInt);
    }
    return Constants.isZero(base.value())
        ? factory.constant(base.width(), 0)
        : factory.interner.of(Kind.PTR_TO_INT, base.width(), List.of(base), null);
  }

  /** Replaces a pointer's base. An addrec keeps all flags if the value is kept, else only nw. */
  SCEV replaceBase(SCEV pointer, UnaryOperator<SCEV> replacement, boolean keepsValue) {
    if (!pointer.is(Kind.ADD) && !pointer.is(Kind.ADD_REC)) {
      return replacement.apply(pointer);
    }
    SCEV result =
        factory.rebuild(
            pointer, part -> part.isPointer() ? replaceBase(part, replacement, keepsValue) : part);
    if (pointer.isAffine()) {
      int kept = keepsValue ? NoWrapFlags.ALL : NoWrapFlags.NW;
      factory.noWrap().set(result, factory.noWrap().recorded(pointer) & kept);
    }
    return result;
  }
}

package dev.stride.core.analysis.algebra;

import dev.stride.core.analysis.algebra.SCEV.Kind;
import dev.stride.core.analysis.loop.NestedLoop;
import dev.stride.core.ir.Notation;
import dev.stride.core.math.ConstantIntRanges;
import dev.stride.core.math.ConstantRange;
import dev.stride.core.support.TextBuffer;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.Map;

/** Prints SCEVs and their ranges as opt's {@code print<scalar-evolution>} does. */
public final class SCEVPrinter {
  private final SCEVFactory algebra;
  private final Notation notation;
  private final TextBuffer out;
  private final Map<NestedLoop, String> loopNames = new HashMap<>();

  public SCEVPrinter(SCEVFactory algebra, Notation notation, TextBuffer out) {
    this.algebra = algebra;
    this.notation = notation;
    this.out = out;
  }

  public String nameOf(NestedLoop loop) {
    return loopNames.computeIfAbsent(loop, key -> key.name(notation));
  }

  /** Returns the mnemonic of a cast, or the separator between the operands of another kind. */
  static String operator(Kind kind) {
    return switch (kind) {
      case SUM -> " + ";
      case PRODUCT -> " * ";
      case QUOTIENT -> " /u ";
      case UNSIGNED_MAXIMUM -> " umax ";
      case SIGNED_MAXIMUM -> " smax ";
      case UNSIGNED_MINIMUM -> " umin ";
      case SIGNED_MINIMUM -> " smin ";
      case SEQUENTIAL_MINIMUM -> " umin_seq ";
      case TRUNCATE -> "trunc";
      case ZERO_EXTEND -> "zext";
      case SIGN_EXTEND -> "sext";
      case ADDRESS -> "ptrtoint";
      default -> ",+,";
    };
  }

  public void write(SCEV given) {
    algebra.budget.tick();
    SCEV expression = given.spelling();
    switch (expression.kind()) {
      case CONSTANT -> constant(expression);
      case VECTOR_SCALE -> out.append("vscale");
      case UNKNOWN -> notation.write(expression.value(), out);
      case TRUNCATE, ZERO_EXTEND, SIGN_EXTEND, ADDRESS -> cast(expression);
      case ADD_REC -> {
        operands(expression, '{', '}');
        out.append('<').appendUnicode(nameOf(expression.loop())).append('>');
      }
      default -> operands(expression, '(', ')');
    }
  }

  private void constant(SCEV constant) {
    if (constant.width() == 1) {
      out.append(constant.isConstant(0) ? "false" : "true");
    } else {
      number(constant.number());
    }
  }

  private void number(BigInteger number) {
    if (number.bitLength() < Long.SIZE) {
      out.append(number.longValue());
    } else {
      out.append(number.toString());
    }
  }

  private void cast(SCEV cast) {
    SCEV operand = cast.operand(0);
    out.append('(').append(operator(cast.kind())).append(' ');
    if (operand.isPointer()) {
      out.append(notation.describe(operand.value().type()));
    } else {
      out.append('i').append(operand.width());
    }
    out.append(' ');
    write(operand);
    out.append(" to i").append(cast.width()).append(')');
  }

  private void operands(SCEV expression, char opening, char closing) {
    out.append(opening);
    for (int index = 0; index < expression.operands().size(); index++) {
      out.append(index == 0 ? "" : operator(expression.kind()));
      write(expression.operand(index));
    }
    out.append(closing);
    int flags = algebra.wraps().flagsOf(expression);
    out.append((flags & NoWrapFlags.UNSIGNED) != 0 ? "<nuw>" : "")
        .append((flags & NoWrapFlags.SIGNED) != 0 ? "<nsw>" : "");
    out.append((flags == NoWrapFlags.SELF && expression.is(Kind.ADD_REC)) ? "<nw>" : "");
  }

  /** Prints an expression, followed by its unsigned and its signed range. */
  public void writeWithRanges(SCEV expression) {
    write(expression);
    ConstantIntRanges bounds = algebra.ranges().of(expression);
    range(" U: ", bounds.unsigned());
    range(" S: ", bounds.signed());
  }

  private void range(String label, ConstantRange range) {
    out.append(label);
    if (range.isFull()) {
      out.append("full-set");
    } else {
      out.append('[');
      number(range.span().min());
      out.append(',');
      number(range.end());
      out.append(')');
    }
  }
}

package dev.stride.core.analysis.algebra;

import dev.stride.core.analysis.algebra.Expression.Kind;
import dev.stride.core.analysis.loop.NestedLoop;
import dev.stride.core.ir.Notation;
import dev.stride.core.math.ConstantIntRanges;
import dev.stride.core.math.ConstantRange;
import dev.stride.core.support.TextBuffer;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.Map;

/** Writes expressions and ranges as opt does. */
public final class OptSpelling {
  private final Algebra algebra;
  private final Notation notation;
  private final TextBuffer out;
  private final Map<NestedLoop, String> loopNames = new HashMap<>();

  public OptSpelling(Algebra algebra, Notation notation, TextBuffer out) {
    this.algebra = algebra;
    this.notation = notation;
    this.out = out;
  }

  public String nameOf(NestedLoop loop) {
    return loopNames.computeIfAbsent(loop, key -> key.name(notation));
  }

  /** What stands between the operands of a minimum, a maximum or an arithmetic node. */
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

  public void write(Expression given) {
    algebra.budget.tick();
    Expression expression = given.spelling();
    switch (expression.kind()) {
      case CONSTANT -> constant(expression);
      case VECTOR_SCALE -> out.append("vscale");
      case UNKNOWN -> notation.write(expression.value(), out);
      case TRUNCATE, ZERO_EXTEND, SIGN_EXTEND, ADDRESS -> cast(expression);
      case RECURRENCE -> {
        operands(expression, '{', '}');
        out.append('<').appendUnicode(nameOf(expression.loop())).append('>');
      }
      default -> operands(expression, '(', ')');
    }
  }

  private void constant(Expression constant) {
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

  private void cast(Expression cast) {
    Expression operand = cast.operand(0);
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

  private void operands(Expression expression, char opening, char closing) {
    out.append(opening);
    for (int index = 0; index < expression.operands().size(); index++) {
      out.append(index == 0 ? "" : operator(expression.kind()));
      write(expression.operand(index));
    }
    out.append(closing);
    int flags = algebra.wraps().flagsOf(expression);
    out.append((flags & Wraps.UNSIGNED) != 0 ? "<nuw>" : "")
        .append((flags & Wraps.SIGNED) != 0 ? "<nsw>" : "");
    out.append((flags == Wraps.SELF && expression.is(Kind.RECURRENCE)) ? "<nw>" : "");
  }

  /** The expression and its two ranges. */
  public void writeWithRanges(Expression expression) {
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
      number(range.span().least());
      out.append(',');
      number(range.end());
      out.append(')');
    }
  }
}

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
  private final SCEVFactory factory;
  private final Notation notation;
  private final TextBuffer out;
  private final Map<NestedLoop, String> loopNames = new HashMap<>();

  public SCEVPrinter(SCEVFactory factory, Notation notation, TextBuffer out) {
    this.factory = factory;
    this.notation = notation;
    this.out = out;
  }

  public String nameOf(NestedLoop loop) {
    return loopNames.computeIfAbsent(loop, key -> key.name(notation));
  }

  /** Returns the mnemonic of a cast, or the separator between the operands of another kind. */
  static String operator(Kind kind) {
    return switch (kind) {
      case ADD -> " + ";
      case MUL -> " * ";
      case UDIV -> " /u ";
      case UMAX -> " umax ";
      case SMAX -> " smax ";
      case UMIN -> " umin ";
      case SMIN -> " smin ";
      case UMIN_SEQ -> " umin_seq ";
      case TRUNCATE -> "trunc";
      case ZERO_EXTEND -> "zext";
      case SIGN_EXTEND -> "sext";
      case PTR_TO_INT -> "ptrtoint";
      default -> ",+,";
    };
  }

  public void write(SCEV node) {
    factory.budget.tick();
    SCEV expr = node.llvmForm();
    switch (expr.kind()) {
      case CONSTANT -> constant(expr);
      case VSCALE -> out.append("vscale");
      case UNKNOWN -> notation.write(expr.value(), out);
      case TRUNCATE, ZERO_EXTEND, SIGN_EXTEND, PTR_TO_INT -> cast(expr);
      case ADD_REC -> {
        operands(expr, '{', '}');
        out.append('<').appendUnicode(nameOf(expr.loop())).append('>');
      }
      default -> operands(expr, '(', ')');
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

  private void operands(SCEV expr, char opening, char closing) {
    out.append(opening);
    for (int index = 0; index < expr.operands().size(); index++) {
      out.append(index == 0 ? "" : operator(expr.kind()));
      write(expr.operand(index));
    }
    out.append(closing);
    int flags = factory.noWrap().flagsOf(expr);
    out.append((flags & NoWrapFlags.NUW) != 0 ? "<nuw>" : "")
        .append((flags & NoWrapFlags.NSW) != 0 ? "<nsw>" : "");
    out.append((flags == NoWrapFlags.NW && expr.is(Kind.ADD_REC)) ? "<nw>" : "");
  }

  /** Prints an expression, followed by its unsigned and its signed range. */
  public void writeWithRanges(SCEV expr) {
    write(expr);
    ConstantIntRanges bounds = factory.ranges().of(expr);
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
      number(range.upper());
      out.append(')');
    }
  }
}

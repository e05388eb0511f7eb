package dev.stride.core.analysis.algebra;

import dev.stride.core.analysis.algebra.SCEV.Kind;
import dev.stride.core.analysis.loop.NestedLoop;
import dev.stride.core.ir.Notation;
import dev.stride.core.ir.Value;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Prints SCEVs in infix form, such as {@code %obj + (%cond ? 42 : 24)} or {@code %n - 1}. */
public record SCEVInfixPrinter(SCEVFactory factory, Notation notation, boolean postedNames) {
  /** Returns the name of a value as it was posted if {@code postedNames}, or else as it prints. */
  public String nameOf(Value value) {
    return postedNames ? notation.describeAsPosted(value) : notation.describe(value);
  }

  public String of(SCEV expr) {
    factory.budget.tick(expr.operands().size() + 1);
    String operator = SCEVPrinter.operator(expr.kind());
    return switch (expr.kind()) {
      case CONSTANT ->
          expr.width() == 1 ? String.valueOf(!expr.isConstant(0)) : expr.number().toString();
      case VSCALE -> "vscale";
      case UNKNOWN -> nameOf(expr.value());
      case TRUNCATE, ZERO_EXTEND, SIGN_EXTEND ->
          "%s(%s to i%d)".formatted(operator, of(expr.operand(0)), expr.width());
      case PTR_TO_INT -> "ptrtoint(" + of(expr.operand(0)) + ")";
      case FREEZE -> "freeze(" + of(expr.operand(0)) + ")";
      case ADD -> sum(expr);
      case SELECT -> select(expr, factory.constant(expr.width(), 0));
      case MUL, UDIV -> join(expr, this::factor, operator);
      case ADD_REC -> "{" + join(expr, this::of, ",+,") + "}<" + nameOf(expr.loop()) + ">";
      default -> operator.strip() + "(" + join(expr, this::of, ", ") + ")";
    };
  }

  /** Prints a count, which is unsigned if it is a constant. */
  public String ofCount(SCEV count) {
    return count.isConstant() ? count.number(false).toString() : of(count);
  }

  public String nameOf(NestedLoop loop) {
    return loop.shape() instanceof NestedLoop.Counting counting
        ? nameOf(counting.counter())
        : loop.name(notation);
  }

  private static String join(SCEV expr, Function<SCEV, String> each, String separator) {
    return expr.operands().stream().map(each).collect(Collectors.joining(separator));
  }

  private String factor(SCEV operand) {
    return (operand.is(Kind.ADD) || operand.is(Kind.MUL) || operand.is(Kind.UDIV))
        ? "(" + of(operand) + ")"
        : of(operand);
  }

  private String select(SCEV select, SCEV added) {
    String chosen = of(factory.addExpr(added, select.operand(1)));
    return "(%s ? %s : %s)"
        .formatted(
            factor(select.operand(0)),
            select.isNegated() ? of(added) : chosen,
            select.isNegated() ? chosen : of(added));
  }

  /** Prints an add with the pointer first, and the constant last or in the arms of a select. */
  private String sum(SCEV sum) {
    List<SCEV> terms = new ArrayList<>(sum.operands());
    terms.sort(
        Comparator.comparingInt(
            term -> term.isPointer() ? 0 : term.isConstant() ? 3 : isNegative(term) ? 2 : 1));
    SCEV select =
        sum.operand(0).isConstant()
            ? terms.stream().filter(term -> term.is(Kind.SELECT)).findFirst().orElse(null)
            : null;
    StringBuilder text = new StringBuilder();
    for (SCEV term : select == null ? terms : terms.subList(0, terms.size() - 1)) {
      boolean subtracts = !text.isEmpty() && isNegative(term);
      SCEV shown = subtracts ? factory.negative(term) : term;
      text.append(text.isEmpty() ? "" : subtracts ? " - " : " + ");
      text.append(
          term == select
              ? select(term, sum.operand(0))
              : shown.is(Kind.ADD) ? factor(shown) : of(shown));
    }
    return text.toString();
  }

  /** Returns true for a negative coefficient, except the minimum, which is its own negation. */
  private static boolean isNegative(SCEV term) {
    SCEV number = term.isScaled() ? term.operand(0) : term;
    return number.isConstant()
        && number.number().signum() < 0
        && number.number().getLowestSetBit() < term.width() - 1;
  }
}

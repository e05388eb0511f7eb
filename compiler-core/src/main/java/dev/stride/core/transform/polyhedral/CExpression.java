package dev.stride.core.transform.polyhedral;

import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.ir.FloatAttribute;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.Notation;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.CallOpInterface;
import dev.stride.core.ir.interfaces.CmpPredicate;
import dev.stride.core.ir.interfaces.FCmpPredicate;
import dev.stride.core.ir.interfaces.ICmpPredicate;
import dev.stride.core.support.Lists;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * An expression in a notation like C's. An operation that C has no operator for is written as a
 * call of its name.
 *
 * @param precedence higher if it binds more tightly
 */
record CExpression(String text, int precedence) {
  private static final int CHOICE = 0;
  private static final int BITS = 1;
  private static final int SUM = 2;
  private static final int PRODUCT = 3;
  private static final int UNARY = 4;
  private static final int ATOM = 5;

  static CExpression atom(String text) {
    return new CExpression(text, ATOM);
  }

  /** Wraps the spelling of a polynomial. */
  static CExpression sum(String text) {
    return new CExpression(text, text.contains(" ") ? SUM : UNARY);
  }

  /** Returns the literal for a number, or null for any other value. */
  static @Nullable CExpression literal(Value value) {
    if (value.constantValue() instanceof IntegerAttribute integer) {
      boolean isBit = integer.type().width() == 1;
      return sum((isBit ? integer.unsignedValue() : integer.signedValue()).toString());
    } else if (value.constantValue() instanceof FloatAttribute number
        && number.type().width() <= Double.SIZE) {
      double wide = number.doubleValue();
      return sum(number.type().width() == Float.SIZE ? (float) wide + "f" : String.valueOf(wide));
    }
    return null;
  }

  /** Spells an operation with one result, of which {@code operand} spells the operands. */
  static CExpression of(Operation op, Function<Value, CExpression> operand, Notation notation) {
    CallOpInterface.Call call = CallOpInterface.of(op);
    if (call != null && call.callee() != null) {
      String callee = notation.describe(call.callee()).substring(1);
      List<CExpression> arguments = Lists.map(call.arguments(), operand);
      return callee.startsWith("llvm.fmuladd.")
          ? arguments.get(0).infix("*", PRODUCT, arguments.get(1)).infix("+", SUM, arguments.get(2))
          : call(callee.replaceFirst("^llvm\\.(\\w+)\\.[fi]\\d+$", "$1"), arguments);
    }
    List<CExpression> parts = Lists.map(op.operands(), operand);
    String name = notation.describe(op).replaceFirst("^(arith|math|llvm|index)\\.", "");
    return switch (name) {
      case "add", "fadd", "addi", "addf" -> infix(parts, "+", SUM);
      case "sub", "fsub", "subi", "subf" -> infix(parts, "-", SUM);
      case "mul", "fmul", "muli", "mulf" -> infix(parts, "*", PRODUCT);
      case "sdiv", "fdiv", "divsi", "divf" -> infix(parts, "/", PRODUCT);
      case "srem", "remsi" -> infix(parts, "%", PRODUCT);
      case "and", "andi" -> infix(parts, "&", BITS);
      case "or", "ori" -> infix(parts, "|", BITS);
      case "xor", "xori" -> infix(parts, "^", BITS);
      case "shl", "shli" -> infix(parts, "<<", BITS);
      case "ashr", "shrsi" -> infix(parts, ">>", BITS);
      case "fneg", "negf" -> new CExpression("-" + parts.get(0).within(ATOM), UNARY);
      case "icmp", "cmpi", "fcmp", "cmpf" -> comparison(op, name, parts);
      case "sitofp",
          "fptosi",
          "fpext",
          "fptrunc",
          "extf",
          "truncf",
          "trunc",
          "trunci",
          "sext",
          "extsi",
          "index_cast" ->
          new CExpression(
              "(" + notation.describe(op.result().type()) + ") " + parts.get(0).within(UNARY),
              UNARY);
      case "select" ->
          new CExpression(
              "%s ? %s : %s".formatted(parts.stream().map(each -> each.within(BITS)).toArray()),
              CHOICE);
      default -> call(name, parts);
    };
  }

  private static CExpression comparison(Operation op, String name, List<CExpression> parts) {
    String predicate = predicateOf(op);
    return switch (predicate) {
      case "eq", "oeq" -> infix(parts, "==", BITS);
      case "ne", "une" -> infix(parts, "!=", BITS);
      case "slt", "olt" -> infix(parts, "<", BITS);
      case "sle", "ole" -> infix(parts, "<=", BITS);
      case "sgt", "ogt" -> infix(parts, ">", BITS);
      case "sge", "oge" -> infix(parts, ">=", BITS);
      default -> call(name + "_" + predicate, parts);
    };
  }

  private static String predicateOf(Operation op) {
    CmpPredicate[] all =
        op.kind().name().equals("arith.cmpf") ? FCmpPredicate.values() : ICmpPredicate.values();
    CmpPredicate predicate =
        op.properties() instanceof CmpPredicate own ? own : all[(int) Ops.number(op, "predicate")];
    return predicate.name().toLowerCase(Locale.ROOT);
  }

  static CExpression call(String name, List<CExpression> arguments) {
    return atom(name + "(" + String.join(", ", Lists.map(arguments, CExpression::text)) + ")");
  }

  private static CExpression infix(List<CExpression> parts, String operator, int precedence) {
    return parts.get(0).infix(operator, precedence, parts.get(1));
  }

  /** Few readers know how C ranks shifts, comparisons and bits, so those get parentheses. */
  private CExpression infix(String operator, int level, CExpression right) {
    return new CExpression(
        within(Math.max(level, SUM)) + " " + operator + " " + right.within(level + 1), level);
  }

  private String within(int level) {
    return precedence >= level ? text : "(" + text + ")";
  }
}

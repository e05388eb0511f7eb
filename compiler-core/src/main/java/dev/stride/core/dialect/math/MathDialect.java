package dev.stride.core.dialect.math;

import dev.stride.core.dialect.arith.ArithDialect;
import dev.stride.core.dialect.arith.ConversionOps;
import dev.stride.core.dialect.arith.Elementwise;
import dev.stride.core.dialect.declare.Declaration;
import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.declare.Dialect;
import dev.stride.core.dialect.declare.Families;
import dev.stride.core.dialect.declare.TypeRule;
import dev.stride.core.ir.FloatAttribute;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.TypedAttribute;
import dev.stride.core.math.FloatFormat;
import java.math.BigInteger;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** {@code math}. Functions fold with {@link StrictMath}, so the result is the same everywhere. */
public final class MathDialect {
  private static final TypeRule FLOATS = TypeRule.FLOAT.elementwise();
  private static final TypeRule INTEGERS = TypeRule.INTEGER_OR_INDEX.elementwise();
  private static final String END = ArithDialect.FAST_MATH_SYNTAX + "$attributes : ";
  private static final double LN_2 = StrictMath.log(2);

  private static final List<DeclaredOp> OF_FLOATS =
      List.of(
          unary("absf", Math::abs),
          unary("acos", StrictMath::acos),
          unary("asin", StrictMath::asin),
          unary("atan", StrictMath::atan),
          unary("cbrt", StrictMath::cbrt),
          unary("ceil", Math::ceil),
          unary("cos", StrictMath::cos),
          unary("cosh", StrictMath::cosh),
          unary("exp", StrictMath::exp),
          unary("exp2", x -> StrictMath.pow(2, x)),
          unary("expm1", StrictMath::expm1),
          unary("floor", Math::floor),
          unary("log", StrictMath::log),
          unary("log10", StrictMath::log10),
          unary("log1p", StrictMath::log1p),
          unary("log2", MathDialect::log2),
          unary("round", MathDialect::round),
          unary("roundeven", Math::rint),
          unary("sin", StrictMath::sin),
          unary("sinh", StrictMath::sinh),
          unary("sqrt", Math::sqrt),
          unary("tan", StrictMath::tan),
          unary("tanh", StrictMath::tanh),
          unary("trunc", x -> x < 0 ? Math.ceil(x) : Math.floor(x)),
          unary(
              "acosh",
              x ->
                  x > 0x1p28
                      ? StrictMath.log(x) + LN_2
                      : StrictMath.log1p(x - 1 + Math.sqrt((x - 1) * (x + 1)))),
          unary("asinh", MathDialect::asinh),
          unary("atanh", x -> (StrictMath.log1p(x) - StrictMath.log1p(-x)) / 2),
          unary("erf").build(),
          unary("erfc").build(),
          unary("rsqrt").build(),
          unary("sincos")
              .result("cosine", TypeRule.sameAs("operand"))
              .named(op -> List.of("sin", "cos"))
              .build(),
          binary("atan2", StrictMath::atan2),
          binary(
              "copysign",
              (magnitude, sign) -> Double.isNaN(sign) ? sign : Math.copySign(magnitude, sign)),
          binary("powf", StrictMath::pow),
          ternary("fma", " $a, $b, $c"),
          ternary("clampf", " $a to [$b, $c]"),
          test("isfinite", (x, format) -> Double.isFinite(x)),
          test("isinf", (x, format) -> Double.isInfinite(x)),
          test("isnan", (x, format) -> Double.isNaN(x)),
          test(
              "isnormal",
              (x, format) ->
                  Double.isFinite(x) && Math.abs(x) >= Math.scalb(1.0, 1 - format.bias())),
          floats("fpowi", " $base, $exponent", "type($base), type($exponent)")
              .operand("base", FLOATS)
              .operand("exponent", INTEGERS)
              .result("result", TypeRule.sameAs("base"))
              .requires(
                  op -> ConversionOps.haveOneShape(op.operand(0).type(), op.operand(1).type()),
                  "needs operands of one shape")
              .build());

  private static final List<DeclaredOp> OF_INTEGERS =
      List.of(
          integer("absi", number -> number.signedValue().abs()),
          integer(
              "ctlz",
              number ->
                  BigInteger.valueOf(
                      number.type().width() - (long) number.unsignedValue().bitLength())),
          integer(
              "cttz",
              number ->
                  BigInteger.valueOf(
                      number.is(0)
                          ? number.type().width()
                          : number.signedValue().getLowestSetBit())),
          integer("ctpop", number -> BigInteger.valueOf(number.unsignedValue().bitCount())),
          Families.binary(Declaration.of("math.ipowi"), INTEGERS)
              .format(" $lhs, $rhs$attributes : type($lhs)")
              .pure()
              .folds((op, context) -> Elementwise.fold(op, context, MathDialect::power))
              .build());

  public static final Dialect DIALECT =
      new Dialect("math", Dialect.join(OF_FLOATS, OF_INTEGERS), List.of(), ArithDialect::constant);

  private MathDialect() {}

  private static Declaration floats(String name, String operands, String types) {
    return Declaration.of("math." + name)
        .with(ArithDialect::fastMath)
        .format(operands + END + types)
        .pure();
  }

  private static Declaration unary(String name) {
    return Families.unary(floats(name, " $operand", "type($operand)"), FLOATS);
  }

  private static DeclaredOp unary(String name, DoubleUnaryOperator function) {
    return unary(name)
        .folds(Elementwise.floats(operands -> function.applyAsDouble(operands[0])))
        .build();
  }

  private static DeclaredOp binary(String name, DoubleBinaryOperator function) {
    return Families.binary(floats(name, " $lhs, $rhs", "type($lhs)"), FLOATS)
        .folds(Elementwise.floats(operands -> function.applyAsDouble(operands[0], operands[1])))
        .build();
  }

  private static DeclaredOp ternary(String name, String operands) {
    TypeRule same = TypeRule.sameAs("a");
    return floats(name, operands, "type($a)")
        .operand("a", FLOATS)
        .operand("b", same)
        .operand("c", same)
        .result("result", same)
        .build();
  }

  private static DeclaredOp test(String name, BiPredicate<Double, FloatFormat> test) {
    Function<List<TypedAttribute>, @Nullable TypedAttribute> evaluate =
        numbers ->
            numbers.get(0) instanceof FloatAttribute number && number.type().width() <= Long.SIZE
                ? IntegerAttribute.of(test.test(number.doubleValue(), number.type().format()))
                : null;
    return floats(name, " $operand", "type($operand)")
        .operand("operand", FLOATS)
        .result("result", TypeRule.truthOf("operand"))
        .folds((op, context) -> Elementwise.fold(op, context, evaluate))
        .build();
  }

  private static DeclaredOp integer(String name, Function<IntegerAttribute, BigInteger> function) {
    Function<List<TypedAttribute>, @Nullable TypedAttribute> evaluate =
        numbers ->
            numbers.get(0) instanceof IntegerAttribute number
                ? IntegerAttribute.of(number.type(), function.apply(number))
                : null;
    return Families.unary(Declaration.of("math." + name), INTEGERS)
        .format(" $operand$attributes : type($operand)")
        .pure()
        .folds((op, context) -> Elementwise.fold(op, context, evaluate))
        .build();
  }

  private static @Nullable TypedAttribute power(List<TypedAttribute> numbers) {
    IntegerAttribute base = (IntegerAttribute) numbers.get(0);
    BigInteger exponent = ((IntegerAttribute) numbers.get(1)).signedValue();
    return exponent.signum() < 0 || exponent.bitLength() >= Long.SIZE
        ? null
        : IntegerAttribute.of(
            base.type(),
            base.signedValue().modPow(exponent, BigInteger.ONE.shiftLeft(base.type().width())));
  }

  /** Exact for powers of two, and free of cancellation near 1. */
  private static double log2(double x) {
    int exponent = x > 0.5 && x < 2 ? 0 : Math.getExponent(x);
    return exponent + StrictMath.log(Math.scalb(x, -exponent)) / LN_2;
  }

  /** Halves go away from zero. */
  private static double round(double x) {
    double whole = Math.floor(Math.abs(x));
    return Math.copySign(Math.abs(x) - whole >= 0.5 ? whole + 1 : whole, x);
  }

  private static double asinh(double x) {
    double size = Math.abs(x);
    return Math.copySign(
        size > 0x1p28
            ? StrictMath.log(size) + LN_2
            : StrictMath.log1p(size + x * x / (1 + StrictMath.hypot(1, x))),
        x);
  }
}

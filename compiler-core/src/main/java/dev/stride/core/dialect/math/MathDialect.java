package dev.stride.core.dialect.math;

import dev.stride.core.dialect.arith.ArithDialect;
import dev.stride.core.dialect.arith.ConversionOps;
import dev.stride.core.dialect.arith.Elementwise;
import dev.stride.core.dialect.declare.Declaration;
import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.declare.Dialect;
import dev.stride.core.dialect.declare.OpFamilies;
import dev.stride.core.dialect.declare.TypeConstraint;
import dev.stride.core.dialect.declare.Values;
import dev.stride.core.dialect.llvm.attribute.FloatClasses;
import dev.stride.core.dialect.semantics.CombiningKinds;
import dev.stride.core.dialect.semantics.ComparisonSemantics;
import dev.stride.core.dialect.semantics.FloatFunctions;
import dev.stride.core.dialect.semantics.IntegerFunctions;
import dev.stride.core.dialect.semantics.Lanes;
import dev.stride.core.dialect.semantics.PoisonSources;
import dev.stride.core.ir.Effect;
import dev.stride.core.ir.FloatAttribute;
import dev.stride.core.ir.FloatType;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.TypedAttribute;
import dev.stride.core.machine.Assembler;
import dev.stride.core.machine.Computation;
import dev.stride.core.machine.Executable;
import dev.stride.core.machine.Numbers;
import dev.stride.core.machine.RuntimeValue;
import dev.stride.core.machine.StopException;
import dev.stride.core.machine.ValueLayout;
import dev.stride.core.math.CorrectRounding;
import dev.stride.core.math.FloatFormat;
import dev.stride.core.math.RealFunction;
import dev.stride.core.support.Budget;
import java.math.BigInteger;
import java.util.List;
import java.util.Locale;
import java.util.function.BiPredicate;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Declares the {@code math} dialect. An op folds only to an exact or correctly rounded value. */
public final class MathDialect {
  private static final TypeConstraint FLOATS = TypeConstraint.FLOAT.elementwise();
  private static final TypeConstraint INTEGERS = TypeConstraint.INTEGER_OR_INDEX.elementwise();
  private static final String END = ArithDialect.FAST_MATH_SYNTAX + "$attributes : ";

  private static final List<DeclaredOp> APPROXIMATE =
      Dialect.family(
          "acos acosh asin asinh atan atanh cbrt cos cosh exp exp2 expm1 log log10 log1p log2 sin sinh tan tanh",
          MathDialect::approximate);

  private static final List<DeclaredOp> OF_FLOATS =
      List.of(
          exact("absf", "fabs", Math::abs),
          exact("ceil", "ceil", Math::ceil),
          exact("floor", "floor", Math::floor),
          exact("round", "round", RealFunction::round),
          exact("roundeven", "roundeven", Math::rint),
          exact("sqrt", "sqrt", Math::sqrt),
          exact("trunc", "trunc", x -> x < 0 ? Math.ceil(x) : Math.floor(x)),
          unary("erf").semantics(FloatFunctions.of("erf")).build(),
          unary("erfc").semantics(FloatFunctions.of("erfc")).build(),
          unary("rsqrt").semantics(FloatFunctions.of("rsqrt")).build(),
          unary("sincos")
              .semantics(MathDialect::sineAndCosine)
              .result("cosine", TypeConstraint.sameAs("operand"))
              .resultNames(op -> List.of("sin", "cos"))
              .build(),
          binary("atan2", "atan2", correctlyRounded(RealFunction.ATAN2)),
          binary(
              "copysign",
              "copysign",
              Elementwise.floats(in -> Double.isNaN(in[1]) ? in[1] : Math.copySign(in[0], in[1]))),
          binary("powf", "pow", correctlyRounded(RealFunction.POW)),
          ternary("fma", " $a, $b, $c", FloatFunctions.of("fma")),
          ternary("clampf", " $a to [$b, $c]", FloatFunctions.of(MathDialect::clamp)),
          test("isfinite", "zero sub norm", (x, format) -> Double.isFinite(x)),
          test("isinf", "inf", (x, format) -> Double.isInfinite(x)),
          test("isnan", "nan", (x, format) -> Double.isNaN(x)),
          test(
              "isnormal",
              "norm",
              (x, format) ->
                  Double.isFinite(x) && Math.abs(x) >= Math.scalb(1.0, 1 - format.bias())),
          floats("fpowi", " $base, $exponent", "type($base), type($exponent)")
              .operand("base", FLOATS)
              .operand("exponent", INTEGERS)
              .semantics(FloatFunctions.of(FloatFunctions::integerPower))
              .result("result", TypeConstraint.sameAs("base"))
              .verifyThat(
                  op -> ConversionOps.haveSameShape(op.operand(0).type(), op.operand(1).type()),
                  "needs operands of one shape")
              .build());

  private static final List<DeclaredOp> OF_INTEGERS =
      List.of(
          integer("absi", "abs"),
          integer("ctlz", "ctlz"),
          integer("cttz", "cttz"),
          integer("ctpop", "ctpop"),
          OpFamilies.binary(Declaration.of("math.ipowi"), INTEGERS)
              .format(" $lhs, $rhs$attributes : type($lhs)")
              .semantics(MathDialect::translatePower)
              .effects(Effect.NONE)
              .speculatableIf(MathDialect::isSafePower)
              .folder((op, context) -> Elementwise.fold(op, context, MathDialect::power))
              .build());

  private static final List<DeclaredOp> OPS = Dialect.join(APPROXIMATE, OF_FLOATS, OF_INTEGERS);

  public static final Dialect DIALECT = new Dialect("math", OPS, List.of(), ArithDialect::constant);

  private MathDialect() {}

  private static void sineAndCosine(Operation op, Assembler code) {
    ValueLayout lane = Lanes.of(op.result(), code);
    Lanes.emitPair(
        op, code, CombiningKinds.floating("sin", lane), CombiningKinds.floating("cos", lane));
  }

  private static Computation clamp(FloatType type) {
    Computation min = FloatFunctions.named("minimum", type);
    Computation max = FloatFunctions.named("maximum", type);
    return (machine, in) -> {
      RuntimeValue capped = min.apply(machine, new RuntimeValue[] {in[0], in[2]});
      return max.apply(machine, new RuntimeValue[] {capped, in[1]});
    };
  }

  private static Declaration floats(String name, String operands, String types) {
    return Declaration.of("math." + name)
        .with(ArithDialect::fastMath)
        .format(operands + END + types)
        .pure();
  }

  private static Declaration unary(String name) {
    return OpFamilies.unary(floats(name, " $operand", "type($operand)"), FLOATS);
  }

  private static Declaration approximate(String name) {
    RealFunction function = RealFunction.valueOf(name.toUpperCase(Locale.ROOT));
    return unary(name).semantics(FloatFunctions.of(name)).folder(correctlyRounded(function));
  }

  private static Declaration.Folder correctlyRounded(RealFunction function) {
    return (op, context) ->
        Elementwise.fold(op, context, numbers -> evaluate(function, numbers, context.budget()));
  }

  private static @Nullable TypedAttribute evaluate(
      RealFunction function, List<TypedAttribute> numbers, Budget budget) {
    FloatAttribute first = (FloatAttribute) numbers.get(0);
    FloatAttribute last = (FloatAttribute) numbers.get(numbers.size() - 1);
    FloatType type = first.type();
    BigInteger bits =
        Elementwise.isComputedInDoubles(type)
            ? CorrectRounding.of(
                function, first.doubleValue(), last.doubleValue(), type.format(), budget)
            : null;
    return bits == null ? null : FloatAttribute.ofBits(type, bits);
  }

  private static DeclaredOp exact(String name, String llvmName, DoubleUnaryOperator function) {
    return unary(name)
        .semantics(FloatFunctions.of(llvmName))
        .folder(Elementwise.floats(operands -> function.applyAsDouble(operands[0])))
        .build();
  }

  private static DeclaredOp binary(String name, String llvmName, Declaration.Folder folder) {
    return OpFamilies.binary(floats(name, " $lhs, $rhs", "type($lhs)"), FLOATS)
        .semantics(FloatFunctions.of(llvmName))
        .folder(folder)
        .build();
  }

  private static DeclaredOp ternary(String name, String operands, Executable semantics) {
    TypeConstraint same = TypeConstraint.sameAs("a");
    return floats(name, operands, "type($a)")
        .operand("a", FLOATS)
        .operand("b", same)
        .operand("c", same)
        .result("result", same)
        .semantics(semantics)
        .build();
  }

  private static DeclaredOp test(
      String name, String classes, BiPredicate<Double, FloatFormat> test) {
    Function<List<TypedAttribute>, @Nullable TypedAttribute> evaluate =
        numbers ->
            numbers.get(0) instanceof FloatAttribute number && number.type().width() <= Long.SIZE
                ? IntegerAttribute.of(test.test(number.doubleValue(), number.type().format()))
                : null;
    return floats(name, " $operand", "type($operand)")
        .operand("operand", FLOATS)
        .result("result", TypeConstraint.i1Like("operand"))
        .semantics(
            (op, code) ->
                ComparisonSemantics.ofClasses(op, op.operand(0), FloatClasses.parse(classes), code))
        .folder((op, context) -> Elementwise.fold(op, context, evaluate))
        .build();
  }

  private static DeclaredOp integer(String name, String llvmName) {
    return OpFamilies.unary(Declaration.of("math." + name), INTEGERS)
        .format(" $operand$attributes : type($operand)")
        .semantics(IntegerFunctions.of(llvmName))
        .pure()
        .folder(Elementwise.folder((op, in) -> apply(llvmName, (IntegerAttribute) in.get(0))))
        .build();
  }

  private static IntegerAttribute apply(String llvmName, IntegerAttribute number) {
    UnaryOperator<BigInteger> function = IntegerFunctions.onBits(llvmName, number.type().width());
    return IntegerAttribute.of(number.type(), function.apply(number.unsignedValue()));
  }

  /** Returns true if {@code ipowi} cannot take a negative power of 0, which divides by zero. */
  private static boolean isSafePower(Operation op) {
    return (Values.splatValue(op.operand(0)) instanceof IntegerAttribute base
            && !base.is(0)
            && !PoisonSources.mayReach(op.operands(1, 2)))
        || (Values.splatValue(op.operand(1)) instanceof IntegerAttribute exponent
            && exponent.signedValue().signum() >= 0);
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

  /** Executes {@code math.ipowi}. A negative exponent divides, rounding towards zero. */
  private static void translatePower(Operation op, Assembler code) {
    int width = Lanes.of(op.result(), code).width();
    Computation power =
        (machine, operands) -> {
          BigInteger base = Numbers.signed(operands[0]);
          BigInteger exponent = Numbers.signed(operands[1]);
          if (exponent.signum() < 0 && base.signum() == 0) {
            throw StopException.undefined("division by zero");
          } else if (exponent.signum() < 0 && !base.abs().equals(BigInteger.ONE)) {
            return Numbers.of(0, width);
          } else if (!Elementwise.isFoldable(op.result().type().scalar())) {
            throw StopException.exhausted("it takes a power of numbers of %s bits", width);
          }
          machine.meter().spend((long) exponent.bitLength() * width / Long.SIZE);
          return Numbers.of(base.modPow(exponent.abs(), BigInteger.ONE.shiftLeft(width)), width);
        };
    Lanes.emit(op, code, Lanes.strict(power));
  }
}

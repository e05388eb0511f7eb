package dev.stride.core.dialect.llvm.semantics;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.declare.Values;
import dev.stride.core.dialect.llvm.type.Types;
import dev.stride.core.dialect.semantics.CastSemantics;
import dev.stride.core.dialect.semantics.CombiningKinds;
import dev.stride.core.dialect.semantics.ComparisonSemantics;
import dev.stride.core.dialect.semantics.FloatFunctions;
import dev.stride.core.dialect.semantics.IntegerFunctions;
import dev.stride.core.dialect.semantics.Lanes;
import dev.stride.core.ir.FloatType;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.machine.Computation;
import dev.stride.core.machine.Numbers;
import dev.stride.core.machine.RuntimeValue;
import dev.stride.core.math.IntegerOperator;
import java.math.BigInteger;
import java.util.Locale;
import java.util.Map;

/** Executes the integer and floating-point arithmetic intrinsics. */
final class NumberIntrinsics {
  private static final Map<String, IntegerOperator> OPERATORS =
      Map.of(
          "add", IntegerOperator.ADD,
          "sub", IntegerOperator.SUBTRACT,
          "mul", IntegerOperator.MULTIPLY,
          "shl", IntegerOperator.SHIFT_LEFT,
          "smax", IntegerOperator.SIGNED_MAXIMUM,
          "smin", IntegerOperator.SIGNED_MINIMUM,
          "umax", IntegerOperator.UNSIGNED_MAXIMUM,
          "umin", IntegerOperator.UNSIGNED_MINIMUM);

  private NumberIntrinsics() {}

  static IntegerOperator operator(String name) {
    IntegerOperator listed = OPERATORS.get(name);
    return listed != null ? listed : IntegerOperator.valueOf(name.toUpperCase(Locale.ROOT));
  }

  static void addTo(IntrinsicSemantics.Table table) {
    addFloats(table);
    table.add("smax smin umax umin", use -> minMax(use.expect("I0:0")));
    table.add(
        "ctpop bswap bitreverse",
        use -> use.expect("I:0").total(IntegerFunctions.unary(use.name(), use.lane(0).width())));
    table.add("abs ctlz cttz", NumberIntrinsics::withPoisonFlag);
    table.add("fshl fshr", use -> funnelShift(use.expect("I00:0")));
    table.add(
        "sadd.sat uadd.sat ssub.sat usub.sat",
        use -> use.expect("I0:0").total(unbounded(use).saturated()));
    table.add("sshl.sat ushl.sat", use -> use.expect("I0:0").strict(unbounded(use).saturated()));
    table.add(
        "sadd.with.overflow uadd.with.overflow ssub.with.overflow usub.with.overflow smul.with.overflow umul.with.overflow",
        use -> withOverflow(use.expect("I0:?")));
    table.add("scmp ucmp", use -> threeWayCompare(use.expect("I0:I")));
  }

  private static void minMax(IntrinsicCall use) {
    use.compute(
        Lanes.over(use.result(), CombiningKinds.integer(operator(use.name()), use.lane(0))));
  }

  private static void funnelShift(IntrinsicCall use) {
    use.total(IntegerFunctions.funnelShift(use.name().equals("fshl"), use.lane(0).width()));
  }

  private static void withOverflow(IntrinsicCall use) {
    use.require(use.result().count() == 2 && Types.isBoolean(use.result().member(1).lane().type()));
    use.pair(unbounded(use).bitsFrom(0), unbounded(use).overflows());
  }

  private static void threeWayCompare(IntrinsicCall use) {
    int from = use.lane(0).width();
    int to = use.result().lane().width();
    boolean unsigned = use.name().equals("ucmp");
    use.total(
        (machine, in) ->
            Numbers.of(
                Integer.signum(ComparisonSemantics.order(in[0], in[1], from, unsigned)), to));
  }

  /** Returns the unbounded operation behind a name such as {@code sadd.sat}. */
  private static IntegerFunctions.Unbounded unbounded(IntrinsicCall use) {
    return new IntegerFunctions.Unbounded(
        operator(use.name().substring(1, 4)), use.name().startsWith("s"), use.lane(0).width());
  }

  /** Translates abs, ctlz and cttz, whose flag makes the minimum value or zero yield poison. */
  private static void withPoisonFlag(IntrinsicCall use) {
    int width = use.expect("Ii:0").lane(0).width();
    BigInteger bits =
        use.name().equals("abs") ? BigInteger.ONE.shiftLeft(width - 1) : BigInteger.ZERO;
    RuntimeValue poisonInput = Numbers.of(bits, width);
    Computation function = IntegerFunctions.unary(use.name(), width);
    use.strict(
        (machine, in) ->
            Numbers.low(in[1]) != 0 && in[0].equals(poisonInput)
                ? RuntimeValue.POISON
                : function.apply(machine, in));
  }

  private static void addFloats(IntrinsicSemantics.Table table) {
    table.add(
        "sqrt fabs floor ceil trunc rint nearbyint round roundeven canonicalize sin cos tan asin acos atan sinh cosh tanh exp exp2 exp10 log log2 log10"
            + " pow atan2 copysign minnum maxnum minimum maximum minimumnum maximumnum fma fmuladd",
        NumberIntrinsics::floatFunction);
    table.add(
        "powi", use -> use.expect("Fi:0").floating(FloatFunctions.integerPower(use.floatType())));
    table.add("ldexp", use -> use.expect("FI:0").floating(FloatFunctions.scaled(use.floatType())));
    table.add("sincos", use -> sinCos(use.expect("F:?")));
    table.add("fptosi.sat fptoui.sat", use -> toSaturatedInteger(use.expect("F:I")));
    table.add("lround llround lrint llrint", use -> toNearestInteger(use.expect("F:I")));
    table.add("is.fpclass", use -> isFPClass(use.expect("Fi:I")));
  }

  private static void floatFunction(IntrinsicCall use) {
    int arity = requireNonNull(FloatFunctions.find(use.name())).arity();
    use.expect("F" + "0".repeat(arity - 1) + ":0");
    use.floating(FloatFunctions.named(use.name(), use.floatType()));
  }

  private static void sinCos(IntrinsicCall use) {
    use.require(
        use.result().count() == 2 && use.result().member(1).type().equals(use.layout(0).type()));
    FloatType type = use.floatType();
    use.pair(FloatFunctions.named("sin", type), FloatFunctions.named("cos", type));
  }

  private static void toSaturatedInteger(IntrinsicCall use) {
    boolean signed = use.name().startsWith("fptosi");
    use.total(CastSemantics.toInteger(use.floatType(), use.result().lane().width(), signed, true));
  }

  private static void toNearestInteger(IntrinsicCall use) {
    int width = use.result().lane().width();
    use.total(CastSemantics.toNearestInteger(use.name(), use.floatType(), width));
  }

  private static void isFPClass(IntrinsicCall use) {
    use.require(use.arguments().get(1).constantValue() instanceof IntegerAttribute);
    long mask = Values.integer(use.arguments().get(1)).orElse(0);
    ComparisonSemantics.ofClasses(use.op(), use.arguments().get(0), mask, use.code());
  }
}

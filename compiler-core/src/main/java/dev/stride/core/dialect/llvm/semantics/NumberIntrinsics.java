package dev.stride.core.dialect.llvm.semantics;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.declare.Values;
import dev.stride.core.dialect.llvm.type.Types;
import dev.stride.core.dialect.semantics.CastSemantics;
import dev.stride.core.dialect.semantics.CombiningKinds;
import dev.stride.core.dialect.semantics.ComparisonSemantics;
import dev.stride.core.dialect.semantics.DirectedRounding;
import dev.stride.core.dialect.semantics.FloatFunctions;
import dev.stride.core.dialect.semantics.FloatParts;
import dev.stride.core.dialect.semantics.Floats;
import dev.stride.core.dialect.semantics.IntegerFunctions;
import dev.stride.core.dialect.semantics.Lanes;
import dev.stride.core.ir.FloatType;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.machine.Computation;
import dev.stride.core.machine.Nondeterminism;
import dev.stride.core.machine.Numbers;
import dev.stride.core.machine.RuntimeValue;
import dev.stride.core.machine.ValueLayout;
import dev.stride.core.math.IntegerOperator;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.Locale;
import java.util.Map;

/** Executes the integer and floating-point arithmetic intrinsics. */
final class NumberIntrinsics {
  private static final Map<String, IntegerOperator> OPERATORS =
      Map.of(
          "add", IntegerOperator.ADD,
          "sub", IntegerOperator.SUB,
          "mul", IntegerOperator.MUL,
          "shl", IntegerOperator.SHL,
          "smax", IntegerOperator.SMAX,
          "smin", IntegerOperator.SMIN,
          "umax", IntegerOperator.UMAX,
          "umin", IntegerOperator.UMIN);

  private NumberIntrinsics() {}

  static IntegerOperator operator(String name) {
    IntegerOperator listed = OPERATORS.get(name);
    return listed != null ? listed : IntegerOperator.valueOf(name.toUpperCase(Locale.ROOT));
  }

  static void addTo(IntrinsicSemantics.Table table) {
    addFloats(table);
    table.add("smax smin umax umin", call -> minMax(call.expect("I0:0")));
    table.add(
        "ctpop bswap bitreverse",
        call ->
            call.expect("I:0").total(IntegerFunctions.unary(call.name(), call.lane(0).width())));
    table.add("abs ctlz cttz", NumberIntrinsics::withPoisonFlag);
    table.add("fshl fshr", call -> funnelShift(call.expect("I00:0")));
    table.add(
        "sadd.sat uadd.sat ssub.sat usub.sat",
        call -> call.expect("I0:0").total(unbounded(call).saturated()));
    table.add("sshl.sat ushl.sat", call -> call.expect("I0:0").strict(unbounded(call).saturated()));
    table.add(
        "sadd.with.overflow uadd.with.overflow ssub.with.overflow usub.with.overflow smul.with.overflow umul.with.overflow",
        call -> withOverflow(call.expect("I0:?")));
    table.add(
        "clmul",
        call -> call.expect("I0:0").total(IntegerFunctions.carrylessProduct(call.lane(0).width())));
    table.add("scmp ucmp", call -> threeWayCompare(call.expect("I0:I")));
  }

  private static void minMax(IntrinsicCall call) {
    call.compute(
        Lanes.over(call.result(), CombiningKinds.integer(operator(call.name()), call.lane(0))));
  }

  private static void funnelShift(IntrinsicCall call) {
    call.total(IntegerFunctions.funnelShift(call.name().equals("fshl"), call.lane(0).width()));
  }

  private static void withOverflow(IntrinsicCall call) {
    call.require(
        call.result().count() == 2 && Types.isBoolean(call.result().member(1).lane().type()));
    call.pair(unbounded(call).bitsFrom(0), unbounded(call).overflows());
  }

  private static void threeWayCompare(IntrinsicCall call) {
    int from = call.lane(0).width();
    int to = call.result().lane().width();
    boolean unsigned = call.name().equals("ucmp");
    call.total(
        (machine, in) ->
            Numbers.of(
                Integer.signum(ComparisonSemantics.order(in[0], in[1], from, unsigned)), to));
  }

  /** Returns the unbounded operation behind a name such as {@code sadd.sat}. */
  private static IntegerFunctions.Unbounded unbounded(IntrinsicCall call) {
    return new IntegerFunctions.Unbounded(
        operator(call.name().substring(1, 4)), call.name().startsWith("s"), call.lane(0).width());
  }

  /** Translates abs, ctlz and cttz, whose flag makes the minimum value or zero yield poison. */
  private static void withPoisonFlag(IntrinsicCall call) {
    int width = call.expect("Ii:0").lane(0).width();
    BigInteger bits =
        call.name().equals("abs") ? BigInteger.ONE.shiftLeft(width - 1) : BigInteger.ZERO;
    RuntimeValue poisonInput = Numbers.of(bits, width);
    Computation function = IntegerFunctions.unary(call.name(), width);
    call.strict(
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
        "powi",
        call -> call.expect("Fi:0").floating(FloatFunctions.integerPower(call.floatType())));
    table.add(
        "ldexp", call -> call.expect("FI:0").floating(FloatFunctions.scaled(call.floatType())));
    table.add("sincos sincospi", call -> sinCos(call.expect("F:?")));
    table.add("modf", call -> modf(call.expect("F:?")));
    table.add("frexp", call -> frexp(call.expect("F:?")));
    table.add("convert.to.fp16", call -> toHalf(call.expect("f:i")));
    table.add("convert.from.fp16", call -> fromHalf(call.expect("i:f")));
    table.add("fptosi.sat fptoui.sat", call -> toSaturatedInteger(call.expect("F:I")));
    table.add("lround llround lrint llrint", call -> toNearestInteger(call.expect("F:I")));
    table.add("is.fpclass", call -> isFPClass(call.expect("Fi:I")));
  }

  private static void floatFunction(IntrinsicCall call) {
    int arity = requireNonNull(FloatFunctions.find(call.name())).arity();
    call.expect("F" + "0".repeat(arity - 1) + ":0");
    call.floating(FloatFunctions.named(call.name(), call.floatType()));
  }

  private static void pairOfFloats(IntrinsicCall call, Computation first, Computation second) {
    call.require(
        call.result().count() == 2 && call.result().member(1).type().equals(call.layout(0).type()));
    call.pair(first, second);
  }

  private static void sinCos(IntrinsicCall call) {
    String suffix = call.name().substring("sincos".length());
    pairOfFloats(
        call,
        FloatFunctions.named("sin" + suffix, call.floatType()),
        FloatFunctions.named("cos" + suffix, call.floatType()));
  }

  private static void modf(IntrinsicCall call) {
    FloatType type = call.floatType();
    pairOfFloats(call, FloatParts.modfFraction(type), FloatFunctions.named("trunc", type));
  }

  private static void frexp(IntrinsicCall call) {
    call.require(
        call.result().count() == 2
            && call.result().member(1).lane().kind() == ValueLayout.Kind.INTEGER);
    int width = call.result().member(1).lane().width();
    call.pair(
        FloatParts.frexpFraction(call.floatType()),
        FloatParts.frexpExponent(call.floatType(), width));
  }

  private static void toHalf(IntrinsicCall call) {
    call.require(call.result().width() == Short.SIZE);
    Computation convert =
        DirectedRounding.betweenFloats(call.floatType(), FloatType.HALF, RoundingMode.HALF_EVEN);
    call.total(
        (machine, in) -> {
          if (Floats.isNaN(in[0], call.floatType())) {
            machine.use(Nondeterminism.VALUE);
          }
          return convert.apply(machine, in);
        });
  }

  private static void fromHalf(IntrinsicCall call) {
    call.require(call.layout(0).width() == Short.SIZE);
    FloatType type = Floats.typeOf(call.result());
    call.total(DirectedRounding.betweenFloats(FloatType.HALF, type, RoundingMode.HALF_EVEN));
  }

  private static void toSaturatedInteger(IntrinsicCall call) {
    boolean signed = call.name().startsWith("fptosi");
    call.total(
        CastSemantics.toInteger(call.floatType(), call.result().lane().width(), signed, true));
  }

  private static void toNearestInteger(IntrinsicCall call) {
    int width = call.result().lane().width();
    call.total(CastSemantics.toNearestInteger(call.name(), call.floatType(), width));
  }

  private static void isFPClass(IntrinsicCall call) {
    call.require(call.arguments().get(1).constantValue() instanceof IntegerAttribute);
    long mask = Values.integer(call.arguments().get(1)).orElse(0);
    ComparisonSemantics.ofClasses(call.op(), call.arguments().get(0), mask, call.code());
  }
}

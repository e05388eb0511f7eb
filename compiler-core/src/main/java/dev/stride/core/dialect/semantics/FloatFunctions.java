package dev.stride.core.dialect.semantics;

import static java.util.Objects.requireNonNull;

import dev.stride.core.ir.FloatType;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.FCmpPredicate;
import dev.stride.core.machine.Assembler;
import dev.stride.core.machine.Bits;
import dev.stride.core.machine.Computation;
import dev.stride.core.machine.Executable;
import dev.stride.core.machine.Machine;
import dev.stride.core.machine.Nondeterminism;
import dev.stride.core.machine.Numbers;
import dev.stride.core.machine.RuntimeValue;
import dev.stride.core.machine.StopException;
import dev.stride.core.machine.ValueLayout;
import dev.stride.core.math.CorrectRounding;
import dev.stride.core.math.RealFunction;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Computes the floating-point functions whose operands and result have one type, by LLVM name. */
public final class FloatFunctions {
  /** This is far more digits than the widest format has, so rounding twice changes nothing. */
  private static final MathContext DIGITS = new MathContext(120);

  private static final int STEPS_PER_SERIES = 4096;

  /** The bit of {@link Floats#classOf} for a signalling NaN. */
  private static final int SIGNALLING_NAN = 1;

  /** Describes a function of defined scalars, which is specialised for each float type. */
  public record Entry(int arity, Function<FloatType, Computation> forType) {}

  /** Computes in doubles. For basic operations, rounding again to a narrower type is correct. */
  @FunctionalInterface
  private interface OfDoubles {
    double apply(double x, double y, double z);
  }

  private static final Map<String, Entry> BY_NAME = table();

  private FloatFunctions() {}

  private static Map<String, Entry> table() {
    Map<String, Entry> all = new HashMap<>();
    all.put("fadd", exact(2, (x, y, z) -> x + y, in -> in[0].add(in[1])));
    all.put("fsub", exact(2, (x, y, z) -> x - y, in -> in[0].subtract(in[1])));
    all.put("fmul", exact(2, (x, y, z) -> x * y, in -> in[0].multiply(in[1])));
    all.put("fdiv", exact(2, (x, y, z) -> x / y, in -> in[0].divide(in[1], DIGITS)));
    all.put("frem", new Entry(2, FloatFunctions::remainder));
    all.put("sqrt", exact(1, (x, y, z) -> Math.sqrt(x), in -> in[0].round(DIGITS).sqrt(DIGITS)));
    all.put("canonicalize", exact(1, (x, y, z) -> x, in -> in[0]));
    all.put("floor", toIntegral(Math::floor, RoundingMode.FLOOR));
    all.put("ceil", toIntegral(Math::ceil, RoundingMode.CEILING));
    all.put("trunc", toIntegral(x -> x < 0 ? Math.ceil(x) : Math.floor(x), RoundingMode.DOWN));
    all.put("round", toIntegral(RealFunction::round, RoundingMode.HALF_UP));
    List.of("rint", "nearbyint", "roundeven")
        .forEach(name -> all.put(name, toIntegral(Math::rint, RoundingMode.HALF_EVEN)));
    all.put("fma", new Entry(3, FloatFunctions::fma));
    all.put(
        "fmuladd",
        new Entry(3, type -> fmuladd(fma(type), named("fmul", type), named("fadd", type), type)));
    all.put(
        "fneg",
        new Entry(1, type -> (Denormals.Unaffected) (machine, in) -> Floats.negate(in[0], type)));
    all.put(
        "fabs",
        new Entry(1, type -> (Denormals.Unaffected) (machine, in) -> withSign(in[0], false, type)));
    all.put("copysign", new Entry(2, FloatFunctions::copySign));
    for (String side : List.of("min", "max")) {
      boolean max = side.equals("max");
      all.put(side + "imum", new Entry(2, type -> minMax(type, max, true)));
      all.put(side + "num", new Entry(2, type -> minMaxNum(type, max)));
      all.put(side + "imumnum", new Entry(2, type -> minMax(type, max, false)));
    }
    Arrays.stream(RealFunction.values())
        .forEach(function -> all.put(function.spelling(), approximate(function)));
    return Map.copyOf(all);
  }

  public static @Nullable Entry find(String name) {
    return BY_NAME.get(name);
  }

  public static Computation named(String name, FloatType type) {
    return requireNonNull(find(name)).forType.apply(type);
  }

  /** Returns the semantics of an operation that applies the named function to its operands. */
  public static Executable of(String name) {
    return of(type -> named(name, type));
  }

  /** Returns the semantics of an operation that applies a function chosen by its result type. */
  public static Executable of(Function<FloatType, Computation> forType) {
    return (op, code) ->
        emit(op, op.operands(), code, forType.apply(Floats.typeOf(code.layout(op.result()))));
  }

  /** Emits a lane-wise function of defined scalars under the operation's fast-math flags. */
  public static void emit(Operation op, List<Value> operands, Assembler code, Computation defined) {
    ValueLayout result = code.layout(op.result());
    List<ValueLayout> layouts = code.layouts(operands);
    Computation flushing = Denormals.around(op, code.linker(), layouts, result.lane(), defined);
    Computation scalar = FastMath.around(op.flags(), layouts, result.lane(), flushing);
    code.compute(op.result(), operands, Lanes.over(result, scalar));
  }

  private static Entry exact(int arity, OfDoubles narrow, Function<BigDecimal[], BigDecimal> wide) {
    return new Entry(
        arity,
        type -> Floats.isWide(type) ? inDecimals(type, narrow, wide) : inDoubles(type, narrow));
  }

  private static Entry toIntegral(DoubleUnaryOperator narrow, RoundingMode mode) {
    return exact(1, (x, y, z) -> narrow.applyAsDouble(x), in -> in[0].setScale(0, mode));
  }

  private static Computation inDoubles(FloatType type, OfDoubles function) {
    int cost = type == FloatType.DOUBLE || type == FloatType.FLOAT ? 0 : 32;
    return (machine, in) -> {
      machine.meter().spend(cost);
      return Floats.of(
          function.apply(
              Floats.value(in[0], type),
              in.length > 1 ? Floats.value(in[1], type) : 0,
              in.length > 2 ? Floats.value(in[2], type) : 0),
          type);
    };
  }

  /** Computes exactly, but lets doubles decide infinities, NaNs and the sign of a zero. */
  private static Computation inDecimals(
      FloatType type, OfDoubles special, Function<BigDecimal[], BigDecimal> function) {
    return (machine, in) -> {
      double[] rough =
          Arrays.copyOf(
              Arrays.stream(in).mapToDouble(each -> Floats.surrogate(each, type)).toArray(), 3);
      double guess = special.apply(rough[0], rough[1], rough[2]);
      if (!Double.isFinite(guess) || !Arrays.stream(rough).allMatch(Double::isFinite)) {
        return Floats.of(guess, type);
      }
      BigDecimal exact =
          function.apply(
              Arrays.stream(in)
                  .map(each -> requireNonNull(Floats.exact(each, type, machine)))
                  .toArray(BigDecimal[]::new));
      return Floats.of(exact, Double.doubleToRawLongBits(guess) < 0, type);
    };
  }

  private static Computation remainder(FloatType type) {
    Computation finite =
        exact(2, (x, y, z) -> x % y, in -> in[0].remainder(in[1])).forType.apply(type);
    return (machine, in) ->
        Double.isInfinite(Floats.surrogate(in[1], type))
                && Double.isFinite(Floats.surrogate(in[0], type))
            ? in[0]
            : finite.apply(machine, in);
  }

  private static Computation fma(FloatType type) {
    return switch (type) {
      case DOUBLE -> inDoubles(type, Math::fma);
      case FLOAT -> inDoubles(type, (x, y, z) -> Math.fma((float) x, (float) y, (float) z));
      default -> inDecimals(type, Math::fma, in -> in[0].multiply(in[1]).add(in[2]));
    };
  }

  /** Computes {@code fmuladd}, which may round the product or not. */
  static Computation fmuladd(
      Computation fma, Computation multiply, Computation add, FloatType type) {
    return (machine, in) -> {
      RuntimeValue once = fma.apply(machine, in);
      RuntimeValue product = multiply.apply(machine, new RuntimeValue[] {in[0], in[1]});
      RuntimeValue twice = add.apply(machine, new RuntimeValue[] {product, in[2]});
      if (once.equals(twice)) {
        return once;
      }
      machine.use(Nondeterminism.ROUNDING);
      RuntimeValue chosen = machine.choices().takesAlternative() ? once : twice;
      // Variants 1 and 2 make one choice throughout, and the others stand for any mixture.
      return machine.variant() <= 2
          ? chosen
          : Floats.perturb(chosen, Math.abs(Floats.value(product, type)), type, machine);
    };
  }

  static RuntimeValue withSign(RuntimeValue number, boolean negative, FloatType type) {
    BigInteger bits = Numbers.unsigned(number, type.width());
    return Numbers.of(
        negative ? bits.setBit(type.width() - 1) : bits.clearBit(type.width() - 1), type.width());
  }

  private static Denormals.Unaffected copySign(FloatType type) {
    return (machine, in) -> {
      if (Floats.isNaN(in[1], type)) {
        machine.use(Nondeterminism.VALUE);
      }
      return withSign(in[0], Floats.isNegative(in[1], type), type);
    };
  }

  private static Computation minMax(FloatType type, boolean isMax, boolean prefersNaN) {
    return (machine, in) -> {
      double order = Floats.order(in[0], in[1], type);
      if (Double.isNaN(order)) {
        return in[Floats.isNaN(in[0], type) == prefersNaN ? 0 : 1];
      }
      return in[(order == 0 ? Floats.isNegative(in[1], type) : order > 0) == isMax ? 0 : 1];
    };
  }

  /** Targets disagree on the order of the zeros, and on whether a signalling NaN is ignored. */
  private static Computation minMaxNum(FloatType type, boolean isMax) {
    Computation ordered = minMax(type, isMax, false);
    return (machine, in) -> {
      double order = Floats.order(in[0], in[1], type);
      if (order == 0 && !in[0].equals(in[1])) {
        machine.use(Nondeterminism.ROUNDING);
        return Floats.of(machine.choices().takesAlternative() == isMax ? -0.0 : 0.0, type);
      } else if (Double.isNaN(order)
          && ((Floats.classOf(in[0], type) | Floats.classOf(in[1], type)) & SIGNALLING_NAN) != 0) {
        machine.use(Nondeterminism.VALUE);
      }
      return ordered.apply(machine, in);
    };
  }

  private static Entry approximate(RealFunction function) {
    return new Entry(
        function.arity(),
        type -> {
          Computation nearest =
              Floats.isWide(type)
                  ? (machine, in) -> approximateWide(function, type, machine, in)
                  : inDoubles(type, (x, y, z) -> function.apply(x, y));
          return (machine, in) -> Floats.perturb(nearest.apply(machine, in), type, machine);
        });
  }

  /** Sums a series if there is one, and otherwise has the range and precision of a double. */
  private static RuntimeValue approximateWide(
      RealFunction function, FloatType type, Machine machine, RuntimeValue[] in) {
    RuntimeValue last = in[in.length - 1];
    BigDecimal x = Floats.exact(in[0], type, machine);
    BigDecimal y = Floats.exact(last, type, machine);
    double rough = function.apply(inRange(in[0], type), inRange(last, type));
    if (x == null || y == null || !Double.isFinite(rough) || rough == 0) {
      return Floats.of(rough, type);
    }
    machine.meter().spend(STEPS_PER_SERIES);
    // An argument that rounds onto the edge of the domain may lie outside it.
    boolean isOnEdge = Math.abs(x.doubleValue()) == 1 && x.abs().compareTo(BigDecimal.ONE) != 0;
    BigDecimal fine = isOnEdge ? null : CorrectRounding.digits(function, x, y);
    return fine == null ? Floats.of(rough, type) : Floats.of(fine, rough < 0, type);
  }

  /** Returns the nearest double, which must be zero or infinite only if the number is. */
  private static double inRange(RuntimeValue number, FloatType type) {
    double value = Floats.value(number, type);
    if ((value == 0 || Double.isInfinite(value)) && value != Floats.surrogate(number, type)) {
      throw StopException.unsupported("libm cannot be run on a %s beyond a double's range", type);
    }
    return value;
  }

  public static Computation comparison(FCmpPredicate predicate, FloatType type) {
    return (machine, in) -> Bits.of(predicate.holds(Floats.order(in[0], in[1], type), 0));
  }

  /** Computes {@code powi}: a float to the power of an integer. */
  public static Computation integerPower(FloatType type) {
    if (Floats.isWide(type)) {
      Computation power = named("pow", type);
      return (machine, in) -> {
        RuntimeValue exponent = Floats.of(Numbers.signed(in[1]).doubleValue(), type);
        return power.apply(machine, new RuntimeValue[] {in[0], exponent});
      };
    }
    return (machine, in) -> {
      double exponent = Numbers.signed(in[1]).doubleValue();
      double power = RealFunction.POW.apply(Floats.value(in[0], type), exponent);
      return Floats.perturb(Floats.of(power, type), type, machine);
    };
  }

  /** Computes {@code ldexp}: a float times two to the power of an integer. */
  public static Computation scaled(FloatType type) {
    return scaled(type, RoundingMode.HALF_EVEN);
  }

  public static Computation scaled(FloatType type, RoundingMode mode) {
    return (machine, in) -> {
      BigDecimal exact = Floats.exact(in[0], type, machine);
      int exponent =
          IntegerFunctions.clamp(Numbers.signed(in[1]), true, type.format().exponentBits() + 3)
              .intValue();
      machine.meter().spend(Math.abs(exponent));
      if (exact == null) {
        return in[0];
      }
      BigDecimal base = BigDecimal.valueOf(exponent < 0 ? 0.5 : 2).stripTrailingZeros();
      BigDecimal scaled = exact.multiply(base.pow(Math.abs(exponent)));
      return DirectedRounding.round(scaled, Floats.isNegative(in[0], type), type, mode);
    };
  }
}

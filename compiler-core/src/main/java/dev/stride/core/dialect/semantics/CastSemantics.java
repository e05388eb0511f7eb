package dev.stride.core.dialect.semantics;

import static java.util.Objects.requireNonNull;

import dev.stride.core.ir.FloatType;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.Flags;
import dev.stride.core.machine.AggregateValue;
import dev.stride.core.machine.Assembler;
import dev.stride.core.machine.BitCaster;
import dev.stride.core.machine.Bits;
import dev.stride.core.machine.Computation;
import dev.stride.core.machine.Executable;
import dev.stride.core.machine.Nondeterminism;
import dev.stride.core.machine.Numbers;
import dev.stride.core.machine.PartialBits;
import dev.stride.core.machine.RuntimeValue;
import dev.stride.core.machine.StopException;
import dev.stride.core.machine.TensorValue;
import dev.stride.core.machine.ValueLayout;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;

/** Executes the casts between integer and floating-point types, for all dialects. */
public final class CastSemantics {
  private CastSemantics() {}

  /** Returns the semantics of an integer truncation, or of a sign or zero extension. */
  public static Executable resizing(boolean signed) {
    return (op, code) -> {
      int from = integerWidth(op.operand(0), code);
      int to = integerWidth(op.result(), code);
      Lanes.emit(op, code, resizing(op.flags(), from, to, signed));
    };
  }

  private static Computation resizing(int flags, int from, int to, boolean signed) {
    int safeBits = Math.min(from, to) - (flags == Flags.NUW ? 0 : 1);
    Computation defined =
        (machine, in) ->
            violates(flags, in[0], from, to)
                ? RuntimeValue.POISON
                : resize(in[0], from, to, signed);
    // The copies of an undef sign bit are not independent, and flags may or may not be violated.
    boolean isInexact = flags != 0 || (signed && to > from);
    return (machine, in) -> {
      if (in[0] instanceof PartialBits partial) {
        if (isInexact && machine.choices().isTarget()) {
          return requireNonNull(UndefSemantics.apply(machine, in, defined, to));
        }
        RuntimeValue unknown = resize(Numbers.of(partial.undef(), from), from, to, signed);
        boolean mayViolate = flags != 0 && partial.undef().bitLength() > safeBits;
        return mayViolate || violates(flags, partial.sample(), from, to)
            ? RuntimeValue.POISON
            : PartialBits.filtered(
                PartialBits.of(
                    resize(partial.sample(), from, to, signed), Numbers.unsigned(unknown, to), to),
                value -> !signed || value.bitLength() < from);
      }
      return in[0] == RuntimeValue.POISON ? in[0] : defined.apply(machine, in);
    };
  }

  private static int integerWidth(Value value, Assembler code) {
    ValueLayout lane = Lanes.of(value, code);
    if (lane.kind() == ValueLayout.Kind.HANDLE) {
      throw StopException.unsupported("a conversion of %s cannot be executed", value.type());
    }
    return lane.width();
  }

  private static boolean violates(int flags, RuntimeValue value, int from, int to) {
    if (flags == 0) {
      return false;
    }
    BigInteger signed = Numbers.signed(value);
    return ((flags & Flags.NNEG) != 0 && signed.signum() < 0)
        || ((flags & Flags.NSW) != 0 && signed.bitLength() >= to)
        || ((flags & Flags.NUW) != 0 && Numbers.unsigned(value, from).bitLength() > to);
  }

  /** Truncates or extends an integer or pointer that is neither poison nor undef. */
  public static RuntimeValue resize(RuntimeValue value, int from, int to, boolean signed) {
    if (from <= Long.SIZE && to <= Long.SIZE) {
      return Bits.of(signed ? Numbers.low(value) : Bits.zeroExtend(Numbers.low(value), from), to);
    }
    return Numbers.of(signed ? Numbers.signed(value) : Numbers.unsigned(value, from), to);
  }

  public static Executable toFloat(boolean signed) {
    return (op, code) -> {
      int width = Lanes.of(op.operand(0), code).width();
      ValueLayout lane = Lanes.of(op.result(), code);
      FloatType type = Floats.typeOf(lane);
      Computation convert =
          (machine, in) -> {
            BigInteger number = signed ? Numbers.signed(in[0]) : Numbers.unsigned(in[0], width);
            if (violates(op.flags(), in[0], width, width)) {
              return RuntimeValue.POISON;
            }
            boolean fitsDouble = number.bitLength() <= FloatType.DOUBLE.format().fractionBits();
            return fitsDouble
                ? Floats.of(number.doubleValue(), type)
                : Floats.of(
                    new BigDecimal(IntegerArithmetic.chargeMultiply(number, machine)), false, type);
          };
      // No integer sets the fraction's bits below its own width.
      BigInteger reached =
          Numbers.ones(lane.width()).shiftLeft(Math.max(0, type.format().fractionBits() - width));
      Computation bound =
          (machine, in) ->
              op.flags() != 0
                  ? RuntimeValue.POISON
                  : PartialBits.of(lane.zero(), reached, lane.width());
      Lanes.emit(op, code, Lanes.lift(lane.width(), convert, bound));
    };
  }

  /** Returns the semantics of {@code fptosi} or {@code fptoui}. Overflow gives poison. */
  public static Executable toInteger(boolean signed) {
    return (op, code) -> {
      FloatType type = Floats.typeOf(code.layout(op.operand(0)));
      int width = Lanes.of(op.result(), code).width();
      Lanes.emit(op, code, Lanes.strict(toInteger(type, width, signed, false)));
    };
  }

  /** Rounds towards zero. If it {@code saturates}, it clamps the result and maps NaN to 0. */
  public static Computation toInteger(
      FloatType type, int width, boolean signed, boolean saturates) {
    return (machine, in) -> {
      double rough = Floats.surrogate(in[0], type);
      BigInteger integer;
      if (!Floats.isWide(type) && Math.abs(rough) < 0x1p62) {
        integer = BigInteger.valueOf((long) rough);
      } else {
        BigDecimal exact = Floats.exact(in[0], type, machine);
        integer =
            exact != null
                ? exact.toBigInteger()
                : BigInteger.valueOf((long) Math.signum(rough)).shiftLeft(width + 1);
      }
      BigInteger nearest = IntegerFunctions.clamp(integer, signed, width);
      return saturates || (nearest.equals(integer) && !Double.isNaN(rough))
          ? Numbers.of(nearest, width)
          : RuntimeValue.POISON;
    };
  }

  /** Computes {@code lround}, {@code lrint} and so on. Overflow gives an unspecified value. */
  public static Computation toNearestInteger(String name, FloatType type, int width) {
    Computation round = FloatFunctions.named(name.endsWith("rint") ? "rint" : "round", type);
    Computation convert = toInteger(type, width, true, false);
    return (machine, in) -> {
      RuntimeValue number = convert.apply(machine, new RuntimeValue[] {round.apply(machine, in)});
      if (number != RuntimeValue.POISON) {
        return number;
      }
      machine.use(Nondeterminism.VALUE);
      return Numbers.of(BigInteger.ONE.shiftLeft(width - 1), width);
    };
  }

  /** Executes a conversion between floating-point types, which rounds to nearest. */
  public static void betweenFloats(Operation op, Assembler code) {
    FloatType from = Floats.typeOf(code.layout(op.operand(0)));
    FloatType to = Floats.typeOf(code.layout(op.result()));
    Computation convert =
        (machine, in) -> {
          BigDecimal exact = Floats.isWide(from) ? Floats.exact(in[0], from, machine) : null;
          return exact == null
              ? Floats.of(Floats.value(in[0], from), to)
              : Floats.of(exact, Floats.isNegative(in[0], from), to);
        };
    FloatFunctions.emit(op, op.operands(), code, convert);
  }

  /** Executes a bitcast. Exposing the bits of a NaN counts as a nondeterministic choice. */
  public static void bitcast(Operation op, Assembler code) {
    ValueLayout from = code.layout(op.operand(0));
    ValueLayout to = code.layout(op.result());
    if (from.lane().kind() == ValueLayout.Kind.HANDLE || from.width() != to.width()) {
      throw Assembler.unsupported(op);
    }
    boolean showsBits =
        from.lane().kind() == ValueLayout.Kind.FLOAT
            && from.lane().type() != FloatType.PPC_FP128
            && !from.lane().type().equals(to.lane().type());
    boolean keepsLanes =
        from.isScalar() == to.isScalar() && from.lane().width() == to.lane().width();
    code.compute(
        op,
        (machine, in) -> {
          for (RuntimeValue lane :
              in[0] instanceof AggregateValue vector
                  ? vector.members()
                  : in[0] instanceof TensorValue tensor ? tensor.elements() : List.of(in[0])) {
            if (showsBits
                && Numbers.isDefined(lane)
                && Floats.isNaN(lane, from.lane().floatType())) {
              machine.use(Nondeterminism.VALUE);
            }
          }
          machine.meter().spend(keepsLanes ? 0 : from.scalars() * (1 + to.lane().size() / 64));
          return keepsLanes
              ? in[0]
              : to.lane().kind() == ValueLayout.Kind.POINTER
                  ? rewrap(in[0])
                  : BitCaster.cast(in[0], from, to);
        });
  }

  /** Converts between a pointer and a vector of one pointer. */
  private static RuntimeValue rewrap(RuntimeValue pointer) {
    return pointer instanceof AggregateValue vector
        ? vector.get(0)
        : new AggregateValue(List.of(pointer));
  }
}

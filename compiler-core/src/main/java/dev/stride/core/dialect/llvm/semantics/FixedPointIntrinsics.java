package dev.stride.core.dialect.llvm.semantics;

import dev.stride.core.dialect.declare.Values;
import dev.stride.core.dialect.semantics.IntegerFunctions;
import dev.stride.core.machine.Machine;
import dev.stride.core.machine.Nondeterminism;
import dev.stride.core.machine.Numbers;
import dev.stride.core.machine.RuntimeValue;
import dev.stride.core.machine.StopException;
import java.math.BigInteger;
import java.util.function.Function;

/** Executes the multiplication and division of fixed-point numbers, which may round either way. */
final class FixedPointIntrinsics {
  private FixedPointIntrinsics() {}

  static void addTo(IntrinsicSemantics.Table table) {
    table.add(
        "smul.fix umul.fix sdiv.fix udiv.fix smul.fix.sat umul.fix.sat sdiv.fix.sat udiv.fix.sat",
        call -> translate(call.expect("I0i:0")));
  }

  private static void translate(IntrinsicCall call) {
    int width = call.lane(0).width();
    long scale = Values.integer(call.arguments().get(2)).orElse(-1);
    call.require(scale >= 0 && scale <= width);
    BigInteger one = BigInteger.ONE.shiftLeft((int) scale);
    boolean signed = call.name().startsWith("s");
    boolean divides = call.name().contains("div");
    Function<RuntimeValue, BigInteger> read =
        value -> signed ? Numbers.signed(value) : Numbers.unsigned(value, width);
    call.total(
        (machine, in) -> {
          machine.meter().spend((long) (width / Long.SIZE) * (width / Long.SIZE));
          BigInteger left = read.apply(in[0]);
          BigInteger right = read.apply(in[1]);
          BigInteger result =
              divides
                  ? quotient(left.multiply(one), right, machine)
                  : quotient(left.multiply(right), one, machine);
          BigInteger nearest = IntegerFunctions.clamp(result, signed, width);
          if (!nearest.equals(result) && !call.name().endsWith(".sat")) {
            throw StopException.undefined("the result of 'llvm.%s' does not fit", call.name());
          }
          return Numbers.of(nearest, width);
        });
  }

  private static BigInteger quotient(BigInteger dividend, BigInteger divisor, Machine machine) {
    if (divisor.signum() == 0) {
      throw StopException.undefined("division by zero");
    }
    BigInteger[] parts = dividend.divideAndRemainder(divisor);
    if (parts[1].signum() == 0) {
      return parts[0];
    }
    machine.use(Nondeterminism.FREEZE);
    boolean isNegative = dividend.signum() != divisor.signum();
    return parts[0].add(BigInteger.valueOf(machine.variant() % 2 - (isNegative ? 1L : 0L)));
  }
}

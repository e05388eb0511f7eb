package dev.stride.core.dialect.semantics;

import dev.stride.core.ir.FloatType;
import dev.stride.core.ir.Operation;
import dev.stride.core.machine.Computation;
import dev.stride.core.machine.Linker;
import dev.stride.core.machine.Machine;
import dev.stride.core.machine.Nondeterminism;
import dev.stride.core.machine.Numbers;
import dev.stride.core.machine.RuntimeValue;
import dev.stride.core.machine.ValueLayout;
import dev.stride.core.support.Lists;
import java.util.Arrays;
import java.util.List;

/** Flushes denormal floats to zero, as a function's {@code "denormal-fp-math"} asks. */
final class Denormals {
  private static final String IEEE = "ieee";

  /** The bits of {@link Floats#classOf} for the denormals of both signs. */
  private static final int DENORMAL = 1 << 4 | 1 << 7;

  /** A function that only moves or tests bits, and so never flushes. */
  interface Unaffected extends Computation {}

  private Denormals() {}

  /** Extends a function of defined scalars to the modes of the function around an operation. */
  static Computation around(
      Operation op,
      Linker linker,
      List<ValueLayout> operands,
      ValueLayout result,
      Computation defined) {
    List<String> inputs = Lists.map(operands, each -> mode(op, linker, each.lane(), true));
    String output = mode(op, linker, result, false);
    if (defined instanceof Unaffected || (output.equals(IEEE) && Lists.all(inputs, IEEE::equals))) {
      return defined;
    }
    return (machine, in) -> {
      RuntimeValue[] flushed = new RuntimeValue[in.length];
      Arrays.setAll(flushed, at -> flush(in[at], operands.get(at).lane(), inputs.get(at), machine));
      RuntimeValue exact = defined.apply(machine, flushed);
      RuntimeValue zero = flush(exact, result, output, machine);
      if (!zero.equals(exact)) {
        // A result may be flushed, whereas an operand must be.
        machine.use(Nondeterminism.FREEZE);
      }
      return machine.variant() % 2 == 0 ? zero : exact;
    };
  }

  /** Returns one side of an attribute such as {@code "preserve-sign,ieee"}: output, then input. */
  private static String mode(Operation op, Linker linker, ValueLayout scalar, boolean ofInput) {
    String own =
        scalar.type() == FloatType.FLOAT
            ? linker.functionAttribute(op, "denormal-fp-math-f32")
            : null;
    String modes = own != null ? own : linker.functionAttribute(op, "denormal-fp-math");
    if (modes == null || modes.isEmpty() || scalar.kind() != ValueLayout.Kind.FLOAT) {
      return IEEE;
    }
    String[] sides = modes.split(",", -1);
    return sides[ofInput ? sides.length - 1 : 0];
  }

  private static RuntimeValue flush(
      RuntimeValue number, ValueLayout scalar, String mode, Machine machine) {
    if (mode.equals(IEEE)
        || !Numbers.isDefined(number)
        || (Floats.classOf(number, scalar.floatType()) & DENORMAL) == 0) {
      return number;
    }
    FloatType type = scalar.floatType();
    return switch (mode) {
      case "preserve-sign" -> Floats.of(Floats.isNegative(number, type) ? -0.0 : 0.0, type);
      case "positive-zero" -> Floats.of(0, type);
      default -> {
        machine.use(Nondeterminism.VALUE);
        yield number;
      }
    };
  }
}

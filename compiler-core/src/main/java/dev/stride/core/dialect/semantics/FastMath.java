package dev.stride.core.dialect.semantics;

import dev.stride.core.ir.FloatType;
import dev.stride.core.ir.interfaces.Flags;
import dev.stride.core.machine.Computation;
import dev.stride.core.machine.Machine;
import dev.stride.core.machine.Numbers;
import dev.stride.core.machine.RuntimeValue;
import dev.stride.core.machine.ValueLayout;
import java.util.List;

/** Applies the fast-math flags to the operands and result of a computation. */
public final class FastMath {
  private static final int NO_NAN = Flags.BY_WORD.get("nnan");
  private static final int NO_INFINITY = Flags.BY_WORD.get("ninf");
  private static final int NO_SIGNED_ZERO = Flags.BY_WORD.get("nsz");

  /** The flags that allow a differently rounded result. */
  static final int INEXACT = Flags.FAST & ~(NO_NAN | NO_INFINITY | NO_SIGNED_ZERO);

  private FastMath() {}

  /** Extends a function of defined scalars to poison, undef and these fast-math flags. */
  public static Computation around(
      int allFlags, List<ValueLayout> operands, ValueLayout result, Computation defined) {
    int flags = allFlags & Flags.FAST;
    Computation checked =
        (machine, values) -> {
          for (int index = 0; index < values.length; index++) {
            if (ofResult(flags & ~INEXACT, operands.get(index).lane(), values[index], machine)
                == RuntimeValue.POISON) {
              return RuntimeValue.POISON;
            }
          }
          return ofResult(flags, result, defined.apply(machine, values), machine);
        };
    return Lanes.flagged(flags, result, flags == 0 ? defined : checked);
  }

  static RuntimeValue ofResult(int flags, ValueLayout scalar, RuntimeValue value, Machine machine) {
    if (!(scalar.type() instanceof FloatType type)) {
      return value;
    } else if (!Numbers.isDefined(value)) {
      return RuntimeValue.POISON;
    }
    double rough = Floats.surrogate(value, type);
    if (((flags & NO_NAN) != 0 && Double.isNaN(rough))
        || ((flags & NO_INFINITY) != 0 && Double.isInfinite(rough))) {
      return RuntimeValue.POISON;
    }
    return (flags & (rough == 0 ? NO_SIGNED_ZERO | INEXACT : INEXACT)) != 0
        ? Floats.perturb(value, type, machine)
        : value;
  }
}

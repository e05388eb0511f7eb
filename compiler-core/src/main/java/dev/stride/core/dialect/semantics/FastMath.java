package dev.stride.core.dialect.semantics;

import dev.stride.core.ir.FloatType;
import dev.stride.core.ir.interfaces.Flags;
import dev.stride.core.machine.Computation;
import dev.stride.core.machine.Machine;
import dev.stride.core.machine.Nondeterminism;
import dev.stride.core.machine.Numbers;
import dev.stride.core.machine.PartialBits;
import dev.stride.core.machine.RuntimeValue;
import dev.stride.core.machine.ValueLayout;
import java.util.List;

/** Applies the fast-math flags to the operands and result of a computation. */
public final class FastMath {
  private static final int NO_NAN = Flags.BY_WORD.get("nnan");
  private static final int NO_INFINITY = Flags.BY_WORD.get("ninf");
  private static final int NO_SIGNED_ZERO = Flags.BY_WORD.get("nsz");

  /** The flags that allow a differently rounded result. */
  private static final int INEXACT = Flags.FAST & ~(NO_NAN | NO_INFINITY | NO_SIGNED_ZERO);

  /** A relative change that even the narrowest formats show. */
  private static final double STEP = 0x1p-5;

  private FastMath() {}

  /** Extends a function of defined scalars to poison, undef and these fast-math flags. */
  public static Computation around(
      int allFlags, List<ValueLayout> operands, ValueLayout result, Computation defined) {
    int flags = allFlags & Flags.FAST;
    Computation checked =
        (machine, given) -> {
          RuntimeValue[] values = new RuntimeValue[given.length];
          for (int index = 0; index < values.length; index++) {
            values[index] = ofOperand(flags, operands.get(index).lane(), given[index], machine);
            if (values[index] == RuntimeValue.POISON) {
              return RuntimeValue.POISON;
            }
          }
          RuntimeValue value = ofResult(flags, result, defined.apply(machine, values), machine);
          return (flags & INEXACT) != 0 && result.type() instanceof FloatType type
              ? inexact(value, values, operands, defined, type, machine)
              : value;
        };
    return Lanes.flagged(flags, result, flags == 0 ? defined : checked);
  }

  private static RuntimeValue ofOperand(
      int flags, ValueLayout scalar, RuntimeValue value, Machine machine) {
    // Variant 0 flips only results, since a second flip would undo the first.
    int applied = machine.variant() > 2 ? flags : flags & ~NO_SIGNED_ZERO;
    return ofResult(applied, scalar, value, machine);
  }

  /** Applies {@code nnan}, {@code ninf} and {@code nsz} to a scalar. */
  static RuntimeValue ofResult(int flags, ValueLayout scalar, RuntimeValue value, Machine machine) {
    if (!(scalar.type() instanceof FloatType type) || value == RuntimeValue.POISON) {
      return value;
    } else if (value instanceof PartialBits) {
      boolean mayBePoison = (flags & (NO_NAN | NO_INFINITY)) != 0 && !machine.choices().isTarget();
      return mayBePoison ? RuntimeValue.POISON : value;
    }
    double rough = Floats.surrogate(value, type);
    if (((flags & NO_NAN) != 0 && Double.isNaN(rough))
        || ((flags & NO_INFINITY) != 0 && Double.isInfinite(rough))) {
      return RuntimeValue.POISON;
    } else if (rough == 0 && (flags & NO_SIGNED_ZERO) != 0) {
      machine.use(Nondeterminism.ROUNDING);
      return machine.choices().takesAlternative() ? Floats.negate(value, type) : value;
    }
    return value;
  }

  /** Marks a result that reassociation or an approximation may change. */
  private static RuntimeValue inexact(
      RuntimeValue value,
      RuntimeValue[] operands,
      List<ValueLayout> layouts,
      Computation defined,
      FloatType type,
      Machine machine) {
    machine.use(Nondeterminism.ROUNDING);
    if (machine.variant() == 0 || value == RuntimeValue.POISON) {
      return value;
    }
    double rough = Floats.surrogate(value, type);
    if (!Double.isFinite(rough)) {
      // Another order of operations may avoid an overflow.
      return machine.variant() == 2 ? Floats.of(1, type) : value;
    }
    double scale = sensitivity(value, operands, layouts, defined, type, machine);
    return rough == 0 && scale == 0 && machine.choices().takesAlternative()
        ? Floats.negate(value, type)
        : Floats.perturb(value, scale, type, machine);
  }

  /** Returns how far the result moves for a relative change of an operand: a sum's largest term. */
  private static double sensitivity(
      RuntimeValue value,
      RuntimeValue[] operands,
      List<ValueLayout> layouts,
      Computation defined,
      FloatType type,
      Machine machine) {
    double largest = 0;
    for (int index = 0; operands.length > 1 && index < operands.length; index++) {
      if (layouts.get(index).lane().type() == type) {
        RuntimeValue[] changed = operands.clone();
        changed[index] = Floats.of(Floats.value(operands[index], type) * (1 - STEP), type);
        RuntimeValue other = defined.apply(machine, changed);
        double moved =
            Numbers.isDefined(other) ? Floats.value(other, type) - Floats.value(value, type) : 0;
        largest = Double.isFinite(moved) ? Math.max(largest, Math.abs(moved) / STEP) : largest;
      }
    }
    return largest;
  }
}

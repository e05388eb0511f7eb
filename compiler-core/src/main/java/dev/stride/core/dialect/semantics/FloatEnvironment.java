package dev.stride.core.dialect.semantics;

import dev.stride.core.machine.Machine;
import java.math.RoundingMode;
import java.util.List;

/** The dynamic rounding mode of one run. The flags of floating-point exceptions are not kept. */
public final class FloatEnvironment {
  /** The rounding modes, in the order of their numbers in C's {@code FLT_ROUNDS}. */
  public static final List<RoundingMode> MODES =
      List.of(
          RoundingMode.DOWN,
          RoundingMode.HALF_EVEN,
          RoundingMode.CEILING,
          RoundingMode.FLOOR,
          RoundingMode.HALF_UP);

  private RoundingMode mode;

  private FloatEnvironment(RoundingMode mode) {
    this.mode = mode;
  }

  public static FloatEnvironment of(Machine machine) {
    return machine.state(
        FloatEnvironment.class,
        () -> new FloatEnvironment(machine.environment().initialRoundingMode()));
  }

  public RoundingMode mode() {
    return mode;
  }

  public void setMode(RoundingMode next) {
    mode = next;
  }
}

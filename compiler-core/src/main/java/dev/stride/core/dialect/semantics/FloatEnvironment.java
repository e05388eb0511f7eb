package dev.stride.core.dialect.semantics;

import dev.stride.core.machine.Environment;
import dev.stride.core.machine.Machine;
import java.math.RoundingMode;
import java.util.List;
import org.jspecify.annotations.Nullable;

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

  private final Environment environment;

  /** The mode that the run has set. Until then the environment is asked, and so sees the need. */
  private @Nullable RoundingMode chosen;

  private FloatEnvironment(Environment environment) {
    this.environment = environment;
  }

  public static FloatEnvironment of(Machine machine) {
    return machine.state(FloatEnvironment.class, () -> new FloatEnvironment(machine.environment()));
  }

  /** Returns the name that LLVM gives one of the {@link #MODES}. */
  public static String nameOf(RoundingMode mode) {
    return switch (mode) {
      case DOWN -> "round.towardzero";
      case CEILING -> "round.upward";
      case FLOOR -> "round.downward";
      case HALF_UP -> "round.tonearestaway";
      default -> "round.tonearest";
    };
  }

  public RoundingMode mode() {
    return chosen != null ? chosen : environment.initialRoundingMode();
  }

  public void setMode(RoundingMode next) {
    chosen = next;
  }

  /** Returns true if another run, which started in the same mode, is in the same mode now. */
  public boolean hasModeOf(FloatEnvironment other) {
    return chosen == other.chosen || mode() == other.mode();
  }
}

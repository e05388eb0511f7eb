package dev.stride.core.machine;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * Resolves what the language leaves open in one run.
 *
 * <p>Refinement asks whether each behaviour of the target is one of the source. So a source's
 * {@link PartialBits} stand for at least the values that it may have, and a target's for at most
 * those: a difference between the two is then real.
 */
public final class Choices {
  /** Says what {@code freeze} gives for undefined bits. */
  @FunctionalInterface
  public interface Frozen {
    /**
     * Returns the bits, or null to keep those that stand in for undef.
     *
     * @param ordinal the number of scalars that the run has frozen before, defined ones included
     * @param used the number of undefined bits that it has frozen before
     */
    @Nullable BigInteger bits(int ordinal, long used, int width);
  }

  private static final int MAX_RECORDED = 256;

  private final int variant;
  private final Frozen frozen;
  private final SplittableRandom random;
  private final List<RuntimeValue> freezeResults = new ArrayList<>(0);
  private boolean isTarget;
  private boolean takesAlternatives;
  private int freezes;
  private long frozenBits;

  /** Creates choices. Each variant above 0 rounds differently, and places objects differently. */
  public Choices(int variant, long seed, Frozen frozen) {
    this.variant = variant;
    this.frozen = frozen;
    this.random = new SplittableRandom(seed + variant);
  }

  /** Returns the choices of a run on its own. */
  public static Choices usual() {
    return new Choices(0, 0, (ordinal, used, width) -> null);
  }

  public Choices asTarget() {
    isTarget = true;
    return this;
  }

  /** Makes the run fuse each {@code fmuladd}, and flip the sign of each zero under {@code nsz}. */
  public Choices withAlternatives(boolean takes) {
    takesAlternatives = takes;
    return this;
  }

  public int variant() {
    return variant;
  }

  public boolean isTarget() {
    return isTarget;
  }

  public SplittableRandom random() {
    return random;
  }

  /** Returns true to take the less usual of two exact results that are both allowed. */
  public boolean takesAlternative() {
    return variant == 0 ? takesAlternatives : variant == 1 || (variant > 2 && random.nextBoolean());
  }

  /** Returns a defined scalar in place of one that may be poison or have undef bits. */
  public RuntimeValue freeze(RuntimeValue value, ValueLayout scalar) {
    RuntimeValue result = value == RuntimeValue.POISON ? scalar.asUndef(scalar.filler()) : value;
    if (result instanceof PartialBits partial) {
      BigInteger bits = frozen.bits(freezes, frozenBits, partial.width());
      frozenBits += partial.width();
      result = bits == null ? partial.sample() : partial.with(bits);
    }
    if (freezes++ < MAX_RECORDED) {
      freezeResults.add(result);
    }
    return result;
  }

  /** Returns the results of the first executions of {@code freeze}, lane by lane. */
  public List<RuntimeValue> freezeResults() {
    return freezeResults;
  }

  /** Returns the total width of the undefined scalars that the run has frozen. */
  public long frozenBits() {
    return frozenBits;
  }
}

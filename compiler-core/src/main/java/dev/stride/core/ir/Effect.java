package dev.stride.core.ir;

/** The side effects that an operation may have, as the bits of an {@code int}. */
public final class Effect {
  public static final int NONE = 0;
  public static final int READ = 1;

  /** The op writes memory, or is ordered against other accesses as a volatile or atomic is. */
  public static final int WRITE = 2;

  /** The op may throw, exit or never finish. */
  public static final int DIVERGE = 4;

  /** The op returns fresh memory each time, so two identical ops cannot be merged. */
  public static final int ALLOCATE = 8;

  public static final int ANY = READ | WRITE | DIVERGE;

  private Effect() {}
}

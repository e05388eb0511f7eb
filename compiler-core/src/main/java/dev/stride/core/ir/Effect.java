package dev.stride.core.ir;

/** What running an operation may do besides computing its results, as bits of a set. */
public final class Effect {
  public static final int NONE = 0;
  public static final int READ = 1;

  /** Writes memory, or is ordered against other accesses as volatile and atomic ones are. */
  public static final int WRITE = 2;

  /** May throw, exit or never finish. */
  public static final int DIVERGE = 4;

  /** Gives fresh memory each time, so that two of them are not the same. */
  public static final int ALLOCATE = 8;

  public static final int ANY = READ | WRITE | DIVERGE;

  private Effect() {}
}

package dev.stride.core.support;

/**
 * Ends a parallel attempt that might not give what one thread gives. The request then starts again
 * on one thread, so the parallel code needs to handle only what is common.
 */
public final class SequentialOnlyException extends RuntimeException {
  public SequentialOnlyException() {
    super("this work needs one thread", null, false, false);
  }

  /** Throws unless the condition holds. */
  public static void unless(boolean condition) {
    if (!condition) {
      throw new SequentialOnlyException();
    }
  }
}

package dev.stride.core.support;

/** Unwinds a worker whose request has timed out, is cancelled, or was refused shared memory. */
public final class DeadlineException extends RuntimeException {
  DeadlineException() {
    super("the deadline passed", null, false, false);
  }
}

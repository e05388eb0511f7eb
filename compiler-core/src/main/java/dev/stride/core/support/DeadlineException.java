package dev.stride.core.support;

/** Unwinds a worker whose request has run out of time. */
public final class DeadlineException extends RuntimeException {
  DeadlineException() {
    super("the deadline passed", null, false, false);
  }
}

package dev.stride.service.work;

import java.util.Objects;

/** Makes exceptions fit for the log. */
public final class Faults {
  private Faults() {}

  /** Only its class and its frames, because a message may quote the user's IR. */
  public static Throwable withoutMessage(Throwable exception) {
    Throwable origin = Objects.requireNonNullElse(exception.getCause(), exception);
    Throwable trace = new Throwable(origin.getClass().getName());
    trace.setStackTrace(exception.getStackTrace());
    return trace;
  }
}

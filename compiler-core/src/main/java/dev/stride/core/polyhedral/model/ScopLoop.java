package dev.stride.core.polyhedral.model;

/** A loop of the original code. Loops compare by identity. */
public final class ScopLoop {
  private final Origin origin;

  public ScopLoop(Origin origin) {
    this.origin = origin;
  }

  public Origin origin() {
    return origin;
  }
}

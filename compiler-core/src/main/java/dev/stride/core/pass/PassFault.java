package dev.stride.core.pass;

import dev.stride.core.ir.VerifierException;
import java.util.List;

/** Passes have left IR that does not verify. */
public final class PassFault extends RuntimeException {
  private final List<String> suspects;

  /** {@code suspects} are the passes that changed the faulty function since it was last valid. */
  PassFault(List<String> suspects, String problem, VerifierException violation) {
    super(
        "the IR is invalid after %s: %s".formatted(String.join(", ", suspects), problem),
        violation);
    this.suspects = suspects;
  }

  /** The last pass that could be to blame. */
  public String pass() {
    return suspects.get(suspects.size() - 1);
  }
}

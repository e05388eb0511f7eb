package dev.stride.core.pass;

import dev.stride.core.ir.VerifierException;
import java.util.List;

/** Is thrown when passes have left IR that does not verify. */
public final class PassVerifierException extends RuntimeException {
  private final List<String> suspects;

  /** Takes as suspects the passes that changed the function since it was last verified. */
  PassVerifierException(List<String> suspects, String problem, VerifierException violation) {
    super(
        "the IR is invalid after %s: %s".formatted(String.join(", ", suspects), problem),
        violation);
    this.suspects = suspects;
  }

  /** Returns the last of the suspects. */
  public String pass() {
    return suspects.get(suspects.size() - 1);
  }
}

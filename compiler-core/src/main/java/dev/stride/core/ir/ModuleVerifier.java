package dev.stride.core.ir;

/** Checks IR against the rules of the language that it was written in. */
public interface ModuleVerifier {
  /**
   * Verifies an op and all ops in it, and throws a {@link VerifierException} at the first error.
   *
   * @return the number of executable operations nested in it
   */
  int verify(Operation op);
}

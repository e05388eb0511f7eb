package dev.stride.core.ir;

/** Holds IR to the rules of the language that it was written in. */
public interface ModuleVerifier {
  /**
   * Checks an operation and all inside it, and throws a {@link VerifierException} at the first
   * fault.
   *
   * @return how many operations that can run are inside it
   */
  int verify(Operation op);
}

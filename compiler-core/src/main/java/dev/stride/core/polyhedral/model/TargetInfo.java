package dev.stride.core.polyhedral.model;

/**
 * What the optimiser knows of the machine that a function is for, like {@code TargetTransformInfo}.
 *
 * @param vectorBytes the width that the back end's vectoriser uses
 * @param kernelVectorBytes the width for explicit vector code, or 0 if there is to be none
 * @param hasHeap whether new code may call {@code malloc} and {@code free}
 * @param hasThreads whether it may call the GOMP interface
 */
public record TargetInfo(
    int vectorBytes,
    int kernelVectorBytes,
    int vectorRegisters,
    boolean hasFma,
    boolean hasHeap,
    boolean hasThreads) {
  /** Returns the same target for code that has no explicit vectors. */
  public TargetInfo withScalarKernels() {
    return new TargetInfo(vectorBytes, 0, vectorRegisters, hasFma, hasHeap, hasThreads);
  }
}

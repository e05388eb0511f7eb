package dev.stride.core.polyhedral.model;

import java.util.Map;

/**
 * What the extractor has found out about copies and liveness, to remove false dependences.
 *
 * @param shared for a scalar, the one whose memory it uses
 * @param privateDepths for a scalar, how many loops from the outermost start it afresh in each
 *     iteration. There are no dependences on it between such iterations.
 */
public record CoalescedScalars(Map<Scalar, Scalar> shared, Map<Scalar, Integer> privateDepths) {
  /** Gives each scalar its own memory, which orders all its accesses. */
  public static final CoalescedScalars NONE = new CoalescedScalars(Map.of(), Map.of());

  public Scalar storageOf(Scalar scalar) {
    return shared.getOrDefault(scalar, scalar);
  }

  public int privateDepth(Scalar scalar) {
    return privateDepths.getOrDefault(scalar, 0);
  }
}

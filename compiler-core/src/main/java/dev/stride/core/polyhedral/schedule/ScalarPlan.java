package dev.stride.core.polyhedral.schedule;

import dev.stride.core.ir.Operation;
import dev.stride.core.polyhedral.extract.llvm.ScalarSlot;
import java.util.Map;
import java.util.Set;

/**
 * How generated code keeps the slots of a region.
 *
 * @param shared for a slot, the one whose memory it uses
 * @param cells for such a one, how many values it holds if that is more than one
 * @param reordered the operations of integer reductions, whose flags no longer hold
 */
public record ScalarPlan(
    Map<ScalarSlot, ScalarSlot> shared, Map<ScalarSlot, Integer> cells, Set<Operation> reordered) {
  /** Each has one cell of its own. */
  public static final ScalarPlan PLAIN = new ScalarPlan(Map.of(), Map.of(), Set.of());

  public ScalarSlot sharedFor(ScalarSlot slot) {
    return shared.getOrDefault(slot, slot);
  }
}

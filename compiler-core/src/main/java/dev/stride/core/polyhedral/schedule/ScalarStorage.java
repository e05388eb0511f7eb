package dev.stride.core.polyhedral.schedule;

import dev.stride.core.math.set.WorkLimit;
import dev.stride.core.polyhedral.extract.llvm.IntegerReduction;
import dev.stride.core.polyhedral.extract.llvm.ScalarCoalescing;
import dev.stride.core.polyhedral.extract.llvm.ScalarSlot;
import dev.stride.core.polyhedral.model.Scop;
import dev.stride.core.polyhedral.model.ScopDependence;
import dev.stride.core.polyhedral.model.ScopStmt;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The slots of a region, with as few dependences as they can be given. */
final class ScalarStorage {
  private final Scop scop;
  private final @Nullable ScalarCoalescing sharing;
  private final List<ScopStmt> statements;
  private final Map<List<Object>, IntegerReduction> updates = new HashMap<>();

  /** Without {@code relax}, each slot stays as it is, and orders all its accesses. */
  ScalarStorage(Scop scop, boolean relax, WorkLimit steps) {
    this.scop = scop;
    this.sharing = relax ? new ScalarCoalescing(scop, steps) : null;
    this.statements =
        sharing == null
            ? scop.statements()
            : scop.statements().stream()
                .map(sharing::withoutCopies)
                .filter(each -> !(each.accesses().isEmpty() && each.scalars().writes().isEmpty()))
                .toList();
    for (ScopStmt statement : relax ? statements : List.<ScopStmt>of()) {
      for (ScalarSlot slot : statement.scalars().writes().keySet()) {
        steps.spend(statement.scalars().writes().size());
        IntegerReduction update =
            IntegerReduction.of(statement, sharedFor(slot), this::sharedFor, scop.scalars());
        if (update != null) {
          updates.put(List.of(statement.number(), sharedFor(slot)), update);
        }
      }
    }
  }

  /** Those that still do something. */
  List<ScopStmt> statements() {
    return statements;
  }

  /** The slot whose memory it uses. */
  ScalarSlot sharedFor(ScalarSlot slot) {
    return sharing == null ? slot : sharing.sharedFor(slot);
  }

  /**
   * How many loops, from the outermost, start it afresh in each iteration. The model gives each
   * such iteration its own cell.
   */
  int freshDepth(ScalarSlot slot) {
    return sharing == null ? 0 : scop.span().depthOf(sharing.homeOf(slot));
  }

  int bytesOf(ScalarSlot slot) {
    return (int)
        Math.min(
            Math.max(1, scop.span().flow().layout().allocationSize(slot.value().type())),
            Integer.MAX_VALUE);
  }

  /** Whether the two ends of a conflict may run in either order. */
  boolean commutes(ScopDependence conflict) {
    IntegerReduction source = updates.get(List.of(conflict.source().number(), conflict.storage()));
    IntegerReduction target = updates.get(List.of(conflict.target().number(), conflict.storage()));
    return source != null && target != null && source.operator() == target.operator();
  }

  /** How the generated code is to keep them, given the cells of those that need several. */
  ScalarPlan plan(Map<ScalarSlot, Integer> cells) {
    return new ScalarPlan(
        sharing == null
            ? Map.of()
            : sharing.slots().stream().collect(Collectors.toMap(slot -> slot, sharing::sharedFor)),
        cells,
        updates.values().stream()
            .flatMap(update -> update.operations().stream())
            .collect(Collectors.toSet()));
  }
}

package dev.stride.core.dialect.llvm.metadata;

import dev.stride.core.ir.Block;
import dev.stride.core.ir.Effect;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Trait;
import dev.stride.core.support.Budget;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** Reads the metadata by which {@code #pragma omp simd} marks a loop as parallel. */
public final class ParallelAnnotation {
  private static final Metadata PARALLEL_ACCESSES =
      new Metadata.Text("llvm.loop.parallel_accesses");

  private ParallelAnnotation() {}

  /** Returns true if it covers each access in the loop, like {@code Loop::isAnnotatedParallel}. */
  public static boolean isAnnotatedParallel(
      List<Block> blocks, Predicate<Block> isLatch, Budget budget) {
    List<Optional<MDNode>> ids =
        blocks.stream()
            .filter(isLatch)
            .map(latch -> Optional.ofNullable(Attachments.find(latch.terminator(), "llvm.loop")))
            .distinct()
            .toList();
    MDNode id = ids.size() == 1 ? ids.get(0).orElse(null) : null;
    if (id == null || Attachments.elements(id).indexOf(id) != 0) {
      return false;
    }
    Set<Metadata> groups = parallelGroups(id);
    for (Block block : blocks) {
      for (Operation op = block.front(); op != null; op = op.nextNode()) {
        budget.tick();
        if (accessesMemory(op) && !isCovered(op, id, groups)) {
          return false;
        }
      }
    }
    return true;
  }

  private static Set<Metadata> parallelGroups(MDNode id) {
    Set<Metadata> groups = new HashSet<>();
    for (Metadata option : Attachments.elements(id)) {
      List<Metadata> parts = Attachments.elements(option);
      if (!parts.isEmpty() && parts.get(0).equals(PARALLEL_ACCESSES)) {
        groups.addAll(parts);
      }
    }
    return groups;
  }

  private static boolean accessesMemory(Operation op) {
    return !op.hasTrait(Trait.DEBUG) && (op.kind().effects(op) & (Effect.READ | Effect.WRITE)) != 0;
  }

  private static boolean isCovered(Operation op, MDNode id, Set<Metadata> groups) {
    MDNode group = Attachments.find(op, "llvm.access.group");
    return groups.contains(group)
        || Attachments.elements(group).stream().anyMatch(groups::contains)
        || Attachments.elements(Attachments.find(op, "llvm.mem.parallel_loop_access")).contains(id);
  }
}

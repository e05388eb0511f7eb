package dev.stride.polyhedral;

import dev.stride.core.dialect.llvm.metadata.Attachments;
import dev.stride.core.dialect.llvm.metadata.MDNode;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.Operation;
import dev.stride.core.machine.Machine;
import dev.stride.core.machine.MemoryObject;
import dev.stride.core.machine.StackFrame;
import dev.stride.core.machine.Tracer;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/**
 * Watches a run for accesses that break what their metadata promises: separate arrays, and
 * independent iterations.
 */
final class AliasMetadataCheck implements Tracer {
  private record Touched(MDNode scope, MDNode apart, MDNode group, int iteration, boolean writes) {}

  private final Map<Long, Set<Touched>> touched = new HashMap<>();
  private int iteration;
  private int loopStart;
  int scoped;
  int grouped;

  @Override
  public void entered(Block block, StackFrame frame) {
    String name = String.valueOf(block.name());
    if (name.startsWith("polly.start")) {
      touched.clear();
    } else if (name.startsWith("polly.loop_preheader")) {
      loopStart = ++iteration;
    } else if (name.startsWith("polly.loop_header")) {
      iteration++;
    }
  }

  @Override
  public void accessed(
      Machine machine, MemoryObject object, long offset, long size, boolean writes) {
    Operation op = machine.currentOp();
    Touched now =
        new Touched(
            Attachments.find(op, "alias.scope"),
            Attachments.find(op, "noalias"),
            Attachments.find(op, "llvm.access.group"),
            iteration,
            writes);
    scoped += now.scope == null ? 0 : 1;
    grouped += now.group == null ? 0 : 1;
    for (long at = 0; at < size && (now.scope != null || now.group != null); at += Integer.BYTES) {
      Set<Touched> earlier =
          touched.computeIfAbsent(object.base() + offset + at, key -> new HashSet<>());
      earlier.forEach(before -> check(before, now));
      earlier.removeIf(before -> before.iteration <= loopStart && before.scope == now.scope);
      if (earlier.stream()
          .noneMatch(before -> before.scope == now.scope && before.writes == writes)) {
        earlier.add(now);
      }
    }
  }

  private void check(Touched before, Touched now) {
    if (!Collections.disjoint(
        Attachments.elements(before.scope), Attachments.elements(now.apart))) {
      throw new AssertionError("two arrays that are said to be apart overlap");
    } else if (now.group != null
        && now.group == before.group
        && before.iteration > loopStart
        && before.iteration != now.iteration
        && (before.writes || now.writes)) {
      throw new AssertionError("iterations that are said to be independent conflict");
    }
  }
}

package dev.stride.core.validate;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.llvm.attribute.AttributeKind;
import dev.stride.core.dialect.llvm.global.FunctionHeader;
import dev.stride.core.dialect.llvm.metadata.Attachments;
import dev.stride.core.dialect.llvm.metadata.Metadata;
import dev.stride.core.dialect.llvm.metadata.TBAATags;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.Accesses;
import dev.stride.core.machine.Machine;
import dev.stride.core.machine.MemoryObject;
import dev.stride.core.machine.Pointer;
import dev.stride.core.machine.StackFrame;
import dev.stride.core.machine.Tracer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Detects accesses that violate TBAA, {@code noalias} and similar guarantees. The machine does not
 * check these, because that would slow every run, and they matter only once two runs differ. In a
 * doubtful case, this reports a violation.
 */
final class AliasViolationTracer implements Tracer {
  private record Location(MemoryObject object, long offset) {}

  private record Access(Operation op, boolean writes) {}

  private final Map<Location, Set<Access>> accesses = new HashMap<>();
  private final Set<MemoryObject> written = new HashSet<>();

  /** Objects that were passed as {@code noalias} although they were reachable in another way. */
  private final Set<MemoryObject> sharedNoAlias = new HashSet<>();

  /** True if a store may change the type of memory, as in C. LLVM's passes assume it cannot. */
  private final boolean storesRetype;

  private final Map<Location, Operation> lastWriters = new HashMap<>();
  private boolean violated;

  AliasViolationTracer(boolean storesRetype) {
    this.storesRetype = storesRetype;
  }

  boolean foundViolation() {
    return violated || sharedNoAlias.stream().anyMatch(written::contains);
  }

  @Override
  public void accessed(
      Machine machine, MemoryObject object, long offset, long size, boolean writes) {
    Access access = new Access(requireNonNull(machine.currentOp()), writes);
    if (writes) {
      written.add(object);
    }
    for (long at = offset; at < offset + size && !violated; at++) {
      Location location = new Location(object, at);
      Operation writer = writes ? lastWriters.put(location, access.op) : lastWriters.get(location);
      violated = !writes && writer != null && TBAATags.isNoAlias(writer, access.op);
      Set<Access> earlier = accesses.computeIfAbsent(location, key -> new HashSet<>(2));
      if (earlier.add(access)) {
        machine.meter().allocate(Long.SIZE);
        machine.meter().spend(earlier.size());
        for (Access other : earlier) {
          violated =
              violated
                  || ((writes || other.writes)
                      && other.op != access.op
                      && isNoAlias(access.op, other.op));
        }
      }
    }
  }

  private boolean isNoAlias(Operation left, Operation right) {
    return (!storesRetype && TBAATags.isNoAlias(left, right))
        || excludes(left, right)
        || excludes(right, left);
  }

  private static boolean excludes(Operation op, Operation other) {
    List<Metadata> scopes = Attachments.elements(Attachments.find(other, "alias.scope"));
    return Attachments.find(op, "invariant.load") != null
        || Attachments.find(op, "invariant.group") != null
        || TBAATags.isConstant(op)
        || (Attachments.find(op, "llvm.access.group") != null
            && Attachments.find(other, "llvm.access.group") != null
            && Accesses.isLoadOrStore(op)
            && Accesses.isLoadOrStore(other)
            && Accesses.address(op) != Accesses.address(other))
        || Attachments.elements(Attachments.find(op, "noalias")).stream()
            .anyMatch(scopes::contains);
  }

  @Override
  public void entered(Block block, StackFrame frame) {
    if (block.index() != 0
        || !(block.parent().parentOp().properties() instanceof FunctionHeader header)) {
      return;
    }
    List<@Nullable MemoryObject> objects = new ArrayList<>();
    for (Value param : block.arguments()) {
      objects.add(frame.valueOf(param) instanceof Pointer pointer ? pointer.object() : null);
    }
    for (int index = 0; index < objects.size(); index++) {
      MemoryObject object = objects.get(index);
      if (object != null
          && !object.isLocal()
          && header.signature().parameter(index).has(AttributeKind.NOALIAS)
          && (object.kind() == MemoryObject.Kind.GLOBAL
              || Collections.frequency(objects, object) > 1)) {
        sharedNoAlias.add(object);
      }
    }
  }
}

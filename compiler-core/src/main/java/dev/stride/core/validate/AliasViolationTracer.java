package dev.stride.core.validate;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.llvm.metadata.Attachments;
import dev.stride.core.dialect.llvm.metadata.Metadata;
import dev.stride.core.dialect.llvm.metadata.TBAATags;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.interfaces.Accesses;
import dev.stride.core.machine.Machine;
import dev.stride.core.machine.MemoryObject;
import dev.stride.core.machine.Tracer;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Detects accesses that violate TBAA, alias scopes and similar metadata. The machine does not check
 * these, because that would slow every run, and they matter only once two runs differ. In a
 * doubtful case, this reports a violation.
 */
final class AliasViolationTracer implements Tracer {
  /** A byte, or with the offset -1 a whole object, which has the same address in each run. */
  private record Location(long base, long offset) {}

  private record Access(Operation op, boolean writes) {}

  private final Map<Location, Set<Access>> accesses = new HashMap<>();
  private final Map<Location, Operation> lastWriters = new HashMap<>();

  /** True if a store may change the type of memory, as in C. LLVM's passes assume it cannot. */
  private final boolean storesRetype;

  /** The addresses of the objects whose bytes are followed, or null to follow whole objects. */
  private final @Nullable Set<Long> suspects;

  /** The addresses of the objects at which a violation was found. */
  private final Set<Long> violated = new HashSet<>();

  private AliasViolationTracer(boolean storesRetype, @Nullable Set<Long> suspects) {
    this.storesRetype = storesRetype;
    this.suspects = suspects;
  }

  /** Traces a run by objects, which is quick, and then again by the bytes of those in doubt. */
  static boolean findsViolation(Consumer<Tracer> run, boolean storesRetype) {
    AliasViolationTracer objects = new AliasViolationTracer(false, null);
    run.accept(objects);
    AliasViolationTracer bytes = new AliasViolationTracer(storesRetype, objects.violated);
    if (!objects.violated.isEmpty()) {
      run.accept(bytes);
    }
    return !bytes.violated.isEmpty();
  }

  @Override
  public void accessed(
      Machine machine, MemoryObject object, long offset, long size, boolean writes) {
    Access access = new Access(requireNonNull(machine.currentOp()), writes);
    if (suspects == null) {
      add(new Location(object.base(), -1), access, machine);
    } else if (suspects.contains(object.base())) {
      for (long at = offset; at < offset + size && violated.isEmpty(); at++) {
        Location location = new Location(object.base(), at);
        Operation writer =
            writes ? lastWriters.put(location, access.op) : lastWriters.get(location);
        if (!writes && writer != null && TBAATags.isNoAlias(writer, access.op)) {
          violated.add(object.base());
        }
        add(location, access, machine);
      }
    }
  }

  private void add(Location location, Access access, Machine machine) {
    Set<Access> earlier = accesses.computeIfAbsent(location, key -> new HashSet<>(2));
    if (earlier.add(access)) {
      machine.meter().allocate(Long.SIZE);
      machine.meter().spend(earlier.size());
      for (Access other : earlier) {
        if ((access.writes || other.writes)
            && other.op != access.op
            && isNoAlias(access.op, other.op)) {
          violated.add(location.base);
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
}

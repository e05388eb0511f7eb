package dev.stride.core.transform.loop;

import static java.util.Objects.requireNonNull;

import dev.stride.core.analysis.alias.AliasAnalysis;
import dev.stride.core.analysis.alias.MemoryLocation;
import dev.stride.core.analysis.alias.StackLifetimes;
import dev.stride.core.analysis.loop.Loop;
import dev.stride.core.dialect.llvm.instruction.AllocaOp;
import dev.stride.core.dialect.llvm.instruction.LoadOp;
import dev.stride.core.dialect.llvm.instruction.StoreOp;
import dev.stride.core.dialect.llvm.type.Sizing;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.Context;
import dev.stride.core.ir.Effect;
import dev.stride.core.ir.NamedAttribute;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.Accesses;
import dev.stride.core.math.DominatorTree;
import dev.stride.core.pass.PassContext;
import dev.stride.core.support.Lists;
import dev.stride.core.transform.scalar.Mem2Reg;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Keeps an unaliased location that a loop writes in a register, like LLVM's {@code
 * promoteLoopAccessesToScalars}. It redirects the accesses to a new alloca, which is filled in the
 * preheader, written back in the exits, and then promoted by {@link Mem2Reg}.
 */
final class ScalarPromotion {
  private final LoopMemoryInfo info;
  private final List<Runnable> refusals;
  private final PassContext context;
  private final Context ir;
  private final StackLifetimes lifetimes;
  private final Set<Value> allocas = new LinkedHashSet<>();

  /** All accesses of a loop to one invariant address. */
  private record Candidate(
      Loop loop, Value address, List<Operation> accesses, List<Operation> stores) {
    Operation store() {
      return stores.get(0);
    }
  }

  ScalarPromotion(LoopMemoryInfo info, List<Runnable> refusals, PassContext context) {
    this.info = info;
    this.refusals = refusals;
    this.context = context;
    this.ir = context.ir();
    this.lifetimes = new StackLifetimes(ir.budget());
  }

  /** Returns true if anything was promoted. Outer loops go first, to load as seldom as possible. */
  boolean run() {
    for (Loop loop : info.loops.all()) {
      List<Candidate> groups = info.of(loop).preheader == null ? List.of() : candidates(loop);
      List<Block> exits = groups.isEmpty() ? List.of() : info.exitBlocks(loop);
      groups.stream()
          .filter(
              group ->
                  !exits.isEmpty() && isUnaliased(group, exits) && canMoveAccesses(group, exits))
          .toList()
          .forEach(group -> promote(group, exits));
    }
    Mem2Reg.promoteTemporaries(
        info.body,
        allocas.stream().map(each -> requireNonNull(each.definingOp())).toList(),
        context);
    return !allocas.isEmpty();
  }

  private List<Candidate> candidates(Loop loop) {
    Map<Value, Candidate> groups = new LinkedHashMap<>();
    for (Operation op : info.of(loop).accesses) {
      ir.budget().tick();
      if (Accesses.isPlain(op)
          && info.contains(loop, op.block())
          && !allocas.contains(Accesses.address(op))
          && info.isInvariant(loop, Accesses.address(op))) {
        Candidate group =
            groups.computeIfAbsent(
                Accesses.address(op),
                address -> new Candidate(loop, address, new ArrayList<>(), new ArrayList<>()));
        group.accesses.add(op);
        if (op.kind() == StoreOp.KIND) {
          group.stores.add(op);
        }
      }
    }
    return groups.values().stream()
        .filter(group -> !group.stores.isEmpty() && hasOneType(group))
        .toList();
  }

  private static boolean hasOneType(Candidate group) {
    Type type = Accesses.type(group.store());
    return Sizing.of(type) == Sizing.FIXED
        && group.accesses.stream().allMatch(access -> Type.same(Accesses.type(access), type));
  }

  private boolean isUnaliased(Candidate group, List<Block> exits) {
    List<Operation> all = info.of(group.loop).accesses;
    if (all.size() > LoopMemoryInfo.MAX_LISTED) {
      return refuse(
          group,
          "too-many-accesses",
          "the loop has more than %s accesses to check",
          LoopMemoryInfo.MAX_LISTED);
    }
    MemoryLocation location = info.aliases.locationOf(group.store());
    // TBAA covers only accesses that run, and private memory is written back even if none did.
    boolean trustsTags = !sharedTag(group).isEmpty() && !info.aliases.isPrivate(location);
    Set<Operation> own = new HashSet<>(group.accesses);
    List<Operation> foreignStores = new ArrayList<>();
    for (Operation other : all) {
      boolean isMoved =
          !info.contains(group.loop, other.block())
              || (Accesses.isLoadOrStore(other) && allocas.contains(Accesses.address(other)));
      if (isMoved || own.contains(other) || info.aliases.modRef(other, location) == Effect.NONE) {
        continue;
      }
      if (!trustsTags || !AliasAnalysis.isTypeDisjoint(other, group.store())) {
        return refuse(group, "may-alias", "a %s in the loop may touch the same memory", other);
      } else if (other.kind() == StoreOp.KIND) {
        foreignStores.add(other);
      }
    }
    return foreignStores.isEmpty()
        || LastAccess.isAlwaysAmong(
            group.accesses, foreignStores, preheaderOf(group), exits, ir.budget())
        || refuse(
            group,
            "may-alias",
            "a later %s in the loop may reuse the memory for another type",
            foreignStores.get(0));
  }

  private static List<NamedAttribute> sharedTag(Candidate group) {
    return group.store().discardableAttrs().stream()
        .filter(each -> each.name().is("tbaa"))
        .filter(tag -> Lists.all(group.accesses, access -> access.discardableAttrs().contains(tag)))
        .toList();
  }

  /** Returns true if loading in the preheader is safe, and storing in the exits is unobservable. */
  private boolean canMoveAccesses(Candidate group, List<Block> exits) {
    LoopMemoryInfo.Summary summary = info.of(group.loop);
    if (summary.suspending != null) {
      return refuse(
          group,
          "may-suspend",
          "a %s in the loop may hand the coroutine over, and its exits may not write memory then",
          summary.suspending);
    }
    Operation diverging = summary.diverging;
    boolean isPrivate = info.aliases.isPrivate(info.aliases.locationOf(group.store()));
    if (diverging != null && !isPrivate) {
      return refuse(
          group,
          "may-not-return",
          "a %s in the loop may throw or not return, and the memory would then be out of date",
          diverging);
    }
    boolean isReadable =
        info.memory.isDereferenceable(group.store())
            || group.accesses.stream().anyMatch(access -> info.mustExecute(group.loop, access));
    boolean isStored = storesBeforeExits(group, exits);
    return (isReadable
            && (isStored
                || group.stores.stream().anyMatch(store -> info.mustExecute(group.loop, store))
                || (isPrivate && isAlive(group))))
        || (isStored && group.stores.size() == group.accesses.size())
        || refuse(
            group,
            "not-speculatable",
            "the loop might be left without having run this %s",
            group.store());
  }

  /** Checks only the preheader, as a lifetime marker in the loop would count as an access. */
  private boolean isAlive(Candidate group) {
    return lifetimes.isAliveAfter(info.aliases.locationOf(group.store()), preheaderOf(group));
  }

  private Block preheaderOf(Candidate group) {
    return requireNonNull(info.of(group.loop).preheader);
  }

  private boolean storesBeforeExits(Candidate group, List<Block> exits) {
    DominatorTree tree = info.body.cfg().dominators();
    ir.budget().tick(exits.size() * group.stores.size());
    Predicate<Block> isAfterStore =
        exit ->
            group.stores.stream().anyMatch(op -> tree.dominates(op.block().index(), exit.index()));
    return Lists.all(exits, isAfterStore);
  }

  private boolean refuse(Candidate group, String code, String reason, Object argument) {
    String format = "the address of this store does not change in the loop, but ";
    refusals.add(() -> context.declined(group.store(), code, format + reason, argument));
    return false;
  }

  private void promote(Candidate group, List<Block> exits) {
    context.countApplied(
        group.store(),
        LICM.PROMOTED,
        "kept what %s points to in a register during the loop",
        group.address);
    Value temporary = addAlloca(group);
    if (group.stores.size() < group.accesses.size() || !storesBeforeExits(group, exits)) {
      copy(group, group.address, temporary, preheaderOf(group).terminator());
    }
    exits.forEach(
        exit -> copy(group, temporary, group.address, LoopMemoryInfo.insertionPoint(exit)));
    for (Operation access : group.accesses) {
      int address = access.kind() == StoreOp.KIND ? StoreOp.ADDRESS : 0;
      context.rewriter().modify(() -> access.setOperand(address, temporary));
    }
  }

  private Value addAlloca(Candidate group) {
    Operation alloca =
        new Operation(ir, AllocaOp.KIND)
            .setProperties(new AllocaOp.Allocation(Accesses.type(group.store()), 1))
            .setPosition(group.store().position());
    alloca.addResult(ir, group.address.type()).result().setName(ir.names().intern("promoted"));
    context.rewriter().insertBefore(requireNonNull(info.body.entry().front()), alloca);
    allocas.add(alloca.result());
    return alloca.result();
  }

  private void copy(Candidate group, Value from, Value to, Operation successor) {
    Operation weakest =
        Collections.min(group.accesses, Comparator.comparingLong(Accesses::alignment));
    Operation load =
        new Operation(ir, LoadOp.KIND).setOperands(from).addResult(ir, Accesses.type(weakest));
    Operation store =
        new Operation(ir, StoreOp.KIND)
            .setOperands(load.result(), to)
            .setLoc(group.stores.size() == 1 ? group.store().loc() : null);
    for (Operation access : List.of(load, store)) {
      boolean keepsTag = !info.aliases.isPrivate(info.aliases.locationOf(weakest));
      access
          .setProperties(weakest.properties())
          .setPosition(weakest.position())
          .setDiscardableAttrs(keepsTag ? sharedTag(group) : List.of());
      context.rewriter().insertBefore(successor, access);
    }
  }
}

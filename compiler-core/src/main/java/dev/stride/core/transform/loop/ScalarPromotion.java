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
  private final LoopMemoryInfo facts;
  private final List<Runnable> refusals;
  private final PassContext context;
  private final Context ir;
  private final StackLifetimes lifetimes;
  private final Set<Value> variables = new LinkedHashSet<>();

  /** All accesses of a loop to one invariant address. */
  private record Place(Loop loop, Value address, List<Operation> accesses, List<Operation> stores) {
    Operation store() {
      return stores.get(0);
    }
  }

  ScalarPromotion(LoopMemoryInfo facts, List<Runnable> refusals, PassContext context) {
    this.facts = facts;
    this.refusals = refusals;
    this.context = context;
    this.ir = context.ir();
    this.lifetimes = new StackLifetimes(ir.budget());
  }

  /** Returns true if anything was promoted. Outer loops go first, to load as seldom as possible. */
  boolean run() {
    for (Loop loop : facts.loops.all()) {
      List<Place> places = facts.of(loop).preheader == null ? List.of() : places(loop);
      List<Block> exits = places.isEmpty() ? List.of() : facts.exitBlocks(loop);
      places.stream()
          .filter(place -> !exits.isEmpty() && isAlone(place, exits) && canDefer(place, exits))
          .toList()
          .forEach(place -> promote(place, exits));
    }
    Mem2Reg.promoteTemporaries(
        facts.body,
        variables.stream().map(each -> requireNonNull(each.definingOp())).toList(),
        context);
    return !variables.isEmpty();
  }

  private List<Place> places(Loop loop) {
    Map<Value, Place> places = new LinkedHashMap<>();
    for (Operation op : facts.of(loop).accesses) {
      ir.budget().tick();
      if (Accesses.isPlain(op)
          && facts.contains(loop, op.block())
          && !variables.contains(Accesses.address(op))
          && facts.isInvariant(loop, Accesses.address(op))) {
        Place place =
            places.computeIfAbsent(
                Accesses.address(op),
                address -> new Place(loop, address, new ArrayList<>(), new ArrayList<>()));
        place.accesses.add(op);
        if (op.kind() == StoreOp.KIND) {
          place.stores.add(op);
        }
      }
    }
    return places.values().stream()
        .filter(place -> !place.stores.isEmpty() && hasOneType(place))
        .toList();
  }

  private static boolean hasOneType(Place place) {
    Type type = Accesses.type(place.store());
    return Sizing.of(type) == Sizing.FIXED
        && place.accesses.stream().allMatch(access -> Type.same(Accesses.type(access), type));
  }

  private boolean isAlone(Place place, List<Block> exits) {
    List<Operation> all = facts.of(place.loop).accesses;
    if (all.size() > LoopMemoryInfo.MOST_LISTED) {
      return refuse(
          place,
          "too-many-accesses",
          "the loop has more than %s accesses to check",
          LoopMemoryInfo.MOST_LISTED);
    }
    MemoryLocation location = facts.aliases.locationOf(place.store());
    // TBAA covers only accesses that run, and private memory is written back even if none did.
    boolean trustsTags = !sharedTag(place).isEmpty() && !facts.aliases.isPrivate(location);
    Set<Operation> own = new HashSet<>(place.accesses);
    List<Operation> foreignStores = new ArrayList<>();
    for (Operation other : all) {
      boolean isMoved =
          !facts.contains(place.loop, other.block())
              || (Accesses.isLoadOrStore(other) && variables.contains(Accesses.address(other)));
      if (isMoved
          || own.contains(other)
          || facts.aliases.effectOn(other, location) == Effect.NONE) {
        continue;
      }
      if (!trustsTags || !AliasAnalysis.areApartByType(other, place.store())) {
        return refuse(place, "may-alias", "a %s in the loop may touch the same memory", other);
      } else if (other.kind() == StoreOp.KIND) {
        foreignStores.add(other);
      }
    }
    return foreignStores.isEmpty()
        || LastAccess.isAlwaysAmong(
            place.accesses, foreignStores, preheaderOf(place), exits, ir.budget())
        || refuse(
            place,
            "may-alias",
            "a later %s in the loop may reuse the memory for another type",
            foreignStores.get(0));
  }

  private static List<NamedAttribute> sharedTag(Place place) {
    return place.store().attributes().stream()
        .filter(each -> each.name().is("tbaa"))
        .filter(tag -> Lists.all(place.accesses, access -> access.attributes().contains(tag)))
        .toList();
  }

  /** Returns true if loading in the preheader is safe, and storing in the exits is unobservable. */
  private boolean canDefer(Place place, List<Block> exits) {
    LoopMemoryInfo.Summary summary = facts.of(place.loop);
    if (summary.suspending != null) {
      return refuse(
          place,
          "may-suspend",
          "a %s in the loop may hand the coroutine over, and its exits may not write memory then",
          summary.suspending);
    }
    Operation diverging = summary.diverging;
    boolean isPrivate = facts.aliases.isPrivate(facts.aliases.locationOf(place.store()));
    if (diverging != null && !isPrivate) {
      return refuse(
          place,
          "may-not-return",
          "a %s in the loop may throw or not return, and the memory would then be out of date",
          diverging);
    }
    boolean isReadable =
        facts.memory.canReadEarly(place.store())
            || place.accesses.stream().anyMatch(access -> facts.alwaysReaches(place.loop, access));
    boolean isStored = storesBeforeExits(place, exits);
    return (isReadable
            && (isStored
                || place.stores.stream().anyMatch(store -> facts.alwaysReaches(place.loop, store))
                || (isPrivate && isAlive(place))))
        || (isStored && place.stores.size() == place.accesses.size())
        || refuse(
            place,
            "not-speculatable",
            "the loop might be left without having run this %s",
            place.store());
  }

  /**
   * Checks the preheader only, as a lifetime marker in the loop would have counted as an access.
   */
  private boolean isAlive(Place place) {
    return lifetimes.isAliveAfter(facts.aliases.locationOf(place.store()), preheaderOf(place));
  }

  private Block preheaderOf(Place place) {
    return requireNonNull(facts.of(place.loop).preheader);
  }

  private boolean storesBeforeExits(Place place, List<Block> exits) {
    DominatorTree tree = facts.body.graph().dominators();
    ir.budget().tick(exits.size() * place.stores.size());
    Predicate<Block> isAfterStore =
        exit ->
            place.stores.stream().anyMatch(op -> tree.dominates(op.block().index(), exit.index()));
    return Lists.all(exits, isAfterStore);
  }

  private boolean refuse(Place place, String code, String reason, Object argument) {
    String format = "the address of this store does not change in the loop, but ";
    refusals.add(() -> context.declined(place.store(), code, format + reason, argument));
    return false;
  }

  private void promote(Place place, List<Block> exits) {
    context.countApplied(
        place.store(),
        LICM.PROMOTED,
        "kept what %s points to in a register during the loop",
        place.address);
    Value variable = addVariable(place);
    if (place.stores.size() < place.accesses.size() || !storesBeforeExits(place, exits)) {
      copy(place, place.address, variable, preheaderOf(place).terminator());
    }
    exits.forEach(exit -> copy(place, variable, place.address, LoopMemoryInfo.startOf(exit)));
    for (Operation access : place.accesses) {
      int address = access.kind() == StoreOp.KIND ? StoreOp.ADDRESS : 0;
      context.rewriter().modify(() -> access.setOperand(address, variable));
    }
  }

  private Value addVariable(Place place) {
    Operation alloca =
        new Operation(ir, AllocaOp.KIND)
            .setProperties(new AllocaOp.Allocation(Accesses.type(place.store()), 1))
            .setPosition(place.store().position());
    alloca.addResult(ir, place.address.type()).result().setName(ir.names().intern("promoted"));
    context.rewriter().insertBefore(requireNonNull(facts.body.entry().first()), alloca);
    variables.add(alloca.result());
    return alloca.result();
  }

  private void copy(Place place, Value from, Value to, Operation successor) {
    Operation least =
        Collections.min(place.accesses, Comparator.comparingLong(Accesses::alignment));
    Operation load =
        new Operation(ir, LoadOp.KIND).setOperands(from).addResult(ir, Accesses.type(least));
    Operation store =
        new Operation(ir, StoreOp.KIND)
            .setOperands(load.result(), to)
            .setLocation(place.stores.size() == 1 ? place.store().location() : null);
    for (Operation access : List.of(load, store)) {
      boolean isSure = !facts.aliases.isPrivate(facts.aliases.locationOf(least));
      access
          .setProperties(least.properties())
          .setPosition(least.position())
          .setAttributes(isSure ? sharedTag(place) : List.of());
      context.rewriter().insertBefore(successor, access);
    }
  }
}

package dev.stride.core.polyhedral.extract.llvm;

import dev.stride.core.analysis.loop.Loop;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Phis;
import dev.stride.core.ir.Value;
import dev.stride.core.math.set.WorkLimit;
import dev.stride.core.polyhedral.model.CoalescedScalars;
import dev.stride.core.polyhedral.model.Scalar;
import dev.stride.core.support.Lists;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Lets slots share their memory where one is a copy of another, as a register allocator coalesces.
 * An accumulator then is one scalar, and the statements that only pass it on disappear.
 */
public final class ScalarCoalescing {
  /**
   * Slots that share one memory.
   *
   * @param interfering the slots that interfere: they hold another value while one of these is live
   * @param home the innermost loop that they are private to
   * @param isCarried whether they pass a value from one iteration of some loop to the next
   */
  private record Group(
      BitSet members, BitSet interfering, @Nullable Loop home, boolean isCarried) {}

  private final ExtractedScop scop;
  private final ScopRegion region;
  private final WorkLimit steps;
  private final ScalarLiveness liveness;
  private final List<List<Integer>> copies = new ArrayList<>();
  private final List<Group> groups = new ArrayList<>();

  public ScalarCoalescing(ExtractedScop scop, WorkLimit steps) {
    this.scop = scop;
    this.region = scop.region();
    this.steps = steps;
    this.liveness = new ScalarLiveness(scop, steps);
    steps.spend(slots().size() * (scop.detected().bodies().size() + slots().size() / Long.SIZE));
    slots().forEach(slot -> groups.add(alone(slot)));
    scop.detected().bodies().forEach(this::relate);
    BitSet atEntry = liveness.before(region.entry());
    atEntry.stream().forEach(slot -> groups.get(slot).interfering.or(atEntry));
    copies.forEach(pair -> merge(pair, this::keepsPrivacy));
    mergeReductions();
  }

  public ScalarSlot sharedFor(ScalarSlot slot) {
    return slots().get(groupOf(slot).members.nextSetBit(0));
  }

  private List<ScalarSlot> slots() {
    return liveness.slots.items();
  }

  CoalescedScalars result() {
    Map<Scalar, Scalar> shared = new HashMap<>();
    Map<Scalar, Integer> privateDepths = new HashMap<>();
    for (ScalarSlot slot : slots()) {
      Scalar scalar = scop.mapping().scalarFor(slot);
      shared.put(scalar, scop.mapping().scalarFor(sharedFor(slot)));
      privateDepths.put(scalar, region.depthOf(groupOf(slot).home));
    }
    return new CoalescedScalars(shared, privateDepths);
  }

  @Nullable Reduction reductionOf(StmtBody body, ScalarFlow.SlotUses uses, ScalarSlot shared) {
    return Reduction.ofSlots(body, uses, slot -> sharedFor(slot).equals(shared), scop.scalars());
  }

  private Group groupOf(ScalarSlot slot) {
    return groups.get(liveness.slots.numberOf(slot));
  }

  private Group alone(ScalarSlot slot) {
    int number = liveness.slots.numberOf(slot);
    Predicate<Loop> carries = loop -> liveness.before(loop.header()).get(number);
    List<StmtBody> users = Lists.filter(scop.detected().bodies(), each -> uses(each, slot));
    Loop home =
        (users.isEmpty() || scop.scalars().escapes().contains(slot))
            ? null
            : region.loopOf(users.get(0).entry());
    for (StmtBody user : users) {
      home = around(home, region.loopOf(user.entry()));
    }
    while (home != null && carries.test(home)) {
      home = region.parentOf(home);
    }
    BitSet members = new BitSet();
    members.set(number);
    return new Group(members, new BitSet(), home, region.loops().stream().anyMatch(carries));
  }

  private boolean uses(StmtBody body, ScalarSlot slot) {
    ScalarFlow.SlotUses uses = scop.scalars().usesOf(body);
    return uses.reads().contains(slot) || uses.writes().containsKey(slot);
  }

  private @Nullable Loop around(@Nullable Loop first, @Nullable Loop second) {
    Loop both = first;
    while (both != null && !both.contains(second)) {
      both = region.parentOf(both);
    }
    return both;
  }

  /** Records the copies in a body, and that each slot it writes interferes with other live ones. */
  private void relate(StmtBody body) {
    ScalarFlow.SlotUses uses = scop.scalars().usesOf(body);
    Map<ScalarSlot, Set<Value>> contents = new LinkedHashMap<>();
    uses.reads().forEach(slot -> contents.put(slot, Set.of(slot.value())));
    uses.writes().keySet().forEach(slot -> contents.put(slot, uses.valuesFor(slot)));
    for (ScalarSlot slot : uses.writes().keySet()) {
      steps.spend(contents.size());
      int number = liveness.slots.numberOf(slot);
      Set<Value> values = uses.valuesFor(slot);
      BitSet interfering = liveness.after(body);
      contents.forEach(
          (other, held) -> {
            if (held.size() == 1 && held.equals(values)) {
              interfering.clear(liveness.slots.numberOf(other));
              copies.add(List.of(number, liveness.slots.numberOf(other)));
            }
          });
      groups.get(number).interfering.or(interfering);
    }
  }

  /** Refuses a merge that would make a private slot shared, unless that is a mere temporary. */
  private boolean keepsPrivacy(Group first, Group second) {
    Group inner = region.depthOf(first.home) > region.depthOf(second.home) ? first : second;
    Group outer = inner.members.equals(first.members) ? second : first;
    return inner.home == outer.home || (outer.isCarried && !inner.isCarried);
  }

  private void merge(List<Integer> pair, BiPredicate<Group, Group> isWanted) {
    Group first = groups.get(pair.get(0));
    Group second = groups.get(pair.get(1));
    if (!first.members.equals(second.members)
        && !first.interfering.intersects(second.members)
        && !second.interfering.intersects(first.members)
        && isWanted.test(first, second)) {
      Group both =
          new Group(
              union(first.members, second.members),
              union(first.interfering, second.interfering),
              around(first.home, second.home),
              first.isCarried || second.isCarried);
      steps.spend(both.members.cardinality());
      both.members.stream().forEach(member -> groups.set(member, both));
    }
  }

  private static BitSet union(BitSet first, BitSet second) {
    BitSet both = (BitSet) first.clone();
    both.or(second);
    return both;
  }

  /** Merges a reduction over a whole nest all the same, since its updates may come in any order. */
  private void mergeReductions() {
    List<Group> before = List.copyOf(groups);
    copies.forEach(pair -> merge(pair, (first, second) -> true));
    List<Group> rejected =
        IntStream.range(0, groups.size())
            .filter(slot -> groups.get(slot).members.nextSetBit(0) == slot)
            .filter(
                slot ->
                    !groups.get(slot).members.equals(before.get(slot).members)
                        && !isReduction(slots().get(slot)))
            .mapToObj(groups::get)
            .toList();
    rejected.forEach(
        group -> group.members.stream().forEach(slot -> groups.set(slot, before.get(slot))));
  }

  private boolean isReduction(ScalarSlot shared) {
    steps.spend(scop.model().statements().size());
    return scop.model().statements().stream()
        .filter(each -> each.depth() > region.depthOf(groupOf(shared).home))
        .map(scop.mapping()::bodyOf)
        .allMatch(
            body -> {
              ScalarFlow.SlotUses uses = withoutCopies(body);
              return uses.all().map(this::sharedFor).noneMatch(shared::equals)
                  || reductionOf(body, uses, shared) != null;
            });
  }

  /** Returns a body's slots without the stores that change nothing, and their loads. */
  public ScalarFlow.SlotUses withoutCopies(StmtBody body) {
    ScalarFlow.SlotUses uses = scop.scalars().usesOf(body);
    Map<ScalarSlot, Set<Value>> contents = new HashMap<>();
    uses.reads().forEach(slot -> contents.put(sharedFor(slot), Set.of(slot.value())));
    Map<ScalarSlot, Map<Block, Value>> writes = new LinkedHashMap<>();
    Set<Value> needed = new HashSet<>();
    body.blocks().forEach(block -> needed.addAll(operandsIn(block)));
    uses.writes()
        .forEach(
            (slot, operands) -> {
              Set<Value> values = uses.valuesFor(slot);
              if (!values.equals(contents.put(sharedFor(slot), values)) || values.size() > 1) {
                writes.put(slot, operands);
                needed.addAll(values);
              }
            });
    Set<ScalarSlot> reads = new LinkedHashSet<>(uses.reads());
    reads.removeIf(slot -> body.subregion() == null && !needed.contains(slot.value()));
    return new ScalarFlow.SlotUses(reads, writes);
  }

  private Set<Value> operandsIn(Block block) {
    Set<Value> operands = new HashSet<>();
    for (Operation op = Phis.firstNonPhi(block); op != null; op = op.nextNode()) {
      steps.spend(1);
      if (scop.scalars().isCopied(op)) {
        operands.addAll(op.operands());
      }
    }
    return operands;
  }
}

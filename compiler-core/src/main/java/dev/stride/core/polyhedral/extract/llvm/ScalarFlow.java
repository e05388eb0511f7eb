package dev.stride.core.polyhedral.extract.llvm;

import static java.util.Objects.requireNonNull;

import dev.stride.core.analysis.affine.AffineValue;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.Dominance;
import dev.stride.core.ir.IncomingBlocks;
import dev.stride.core.ir.LocalValue;
import dev.stride.core.ir.OpOperand;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Phis;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.Value;
import dev.stride.core.polyhedral.extract.RejectReason;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the instructions of a region that must be copied, and the slots that pass values between
 * statements. It works back from the memory accesses, the branches of subregions, and the values
 * that are used after the region.
 */
public final class ScalarFlow {
  /**
   * The slots of one body, which reads all at its start and writes all at its end.
   *
   * @param writes for the slot of a phi, the incoming value by the block that is left
   */
  public record SlotUses(Set<ScalarSlot> reads, Map<ScalarSlot, Map<Block, Value>> writes) {
    public Stream<ScalarSlot> all() {
      return Stream.concat(reads.stream(), writes.keySet().stream());
    }

    /** Returns the values that the body may write to a slot. */
    public Set<Value> valuesFor(ScalarSlot slot) {
      Map<Block, Value> operands = requireNonNull(writes.get(slot));
      return operands.isEmpty() ? Set.of(slot.value()) : new HashSet<>(operands.values());
    }
  }

  private final DetectedScop detected;
  private final ScopRegion region;
  private final Map<Block, SlotUses> uses = new HashMap<>();
  private final Set<Operation> copied = new HashSet<>();
  private final Map<Operation, BitSet> addresses = new HashMap<>();
  private final Deque<Operation> pending = new ArrayDeque<>();
  private final Map<LocalValue, AffineValue> finalValues = new LinkedHashMap<>();
  private final Map<List<Object>, AffineValue> closedForms = new HashMap<>();
  private final Set<ScalarSlot> escapes = new LinkedHashSet<>();

  ScalarFlow(DetectedScop detected) {
    this.detected = detected;
    this.region = detected.region();
    for (StmtBody body : detected.bodies()) {
      for (MemoryOperand access : body.accesses()) {
        if (access.operand() >= 0) {
          addresses.computeIfAbsent(access.op(), key -> new BitSet()).set(access.operand());
        }
        // A load that only leads to addresses and bounds is of no use to the new code.
        if (!LoadNumbering.isCandidate(access.op())
            || !detected.invariants().isInSlice(access.op().result())) {
          copy(access.op());
        }
      }
      for (Block block : body.blocks()) {
        findEscapes(block);
        if (body.subregion() != null && region.normalSuccessors(block).size() > 1) {
          copy(block.terminator());
        }
      }
    }
    detected.errnoCalls().forEach(this::copy);
    findExitPhis();
    while (!pending.isEmpty()) {
      supply(pending.poll());
    }
  }

  public SlotUses usesOf(StmtBody body) {
    return uses.computeIfAbsent(
        body.entry(), key -> new SlotUses(new LinkedHashSet<>(), new LinkedHashMap<>()));
  }

  public boolean isCopied(Operation op) {
    return copied.contains(op);
  }

  /**
   * Returns the instructions of a body that are copied, in order, less its phis and terminators.
   */
  public List<Operation> copiedIn(StmtBody body) {
    List<Operation> operations = new ArrayList<>();
    for (Block block : body.blocks()) {
      for (Operation op = Phis.firstNonPhi(block);
          op != null && op != block.back();
          op = op.nextNode()) {
        if (isCopied(op)) {
          operations.add(op);
        }
      }
    }
    return operations;
  }

  /** Returns the slots that are needed after the region, even if their statement never runs. */
  public Set<ScalarSlot> escapes() {
    return escapes;
  }

  /**
   * Returns the values that are needed after the region and that need no slot, as they are there.
   */
  public Map<LocalValue, AffineValue> finalValues() {
    return finalValues;
  }

  /** Returns the closed form that a block computes in place of reading a slot, or null. */
  public @Nullable AffineValue closedForm(Value value, Block reader) {
    return closedForms.get(List.of(value, reader));
  }

  private void copy(Operation op) {
    if (copied.add(op)) {
      pending.add(op);
    }
  }

  private void findEscapes(Block block) {
    for (Operation op = block.front(); op != null; op = op.nextNode()) {
      if (op.numResults() == 1
          && usersOutside(op.result()).anyMatch(user -> isAfter(user, block))) {
        escape(op.result());
      }
    }
  }

  private Stream<Block> usersOutside(LocalValue value) {
    region.context().budget().tick();
    return value.uses().stream()
        .map(Phis::useBlock)
        .filter(user -> !region.contains(user) && Dominance.isReachable(user));
  }

  /**
   * Unless its definition dominates the exit, only side exits lead to a user outside the region.
   */
  private boolean isAfter(Block user, Block definition) {
    return user != definition && region.context().dominates(definition, region.exit());
  }

  private void escape(LocalValue value) {
    // Each user outside gets the value that merges both versions, so the merge must dominate it.
    Block shared =
        usersOutside(value)
            .filter(
                user ->
                    !isAfter(user, value.parentBlock())
                        || !region.context().dominates(region.exit(), user))
            .findAny()
            .orElse(null);
    if (shared != null) {
      throw new RejectReason(
          RejectReason.Reason.INVALID_TERMINATOR,
          shared.terminator(),
          "%s is needed both after it and in %s, which a side exit leads to",
          value,
          shared);
    }
    ScalarSlot slot = new ScalarSlot(ScalarSlot.Role.VALUE, value);
    AffineValue last = detected.closedForm(value, null);
    if (last != null && region.loopOf(value.parentBlock()) != null) {
      finalValues.put(value, last);
    } else {
      escapes.add(slot);
      publish(slot);
    }
  }

  private void findExitPhis() {
    for (Operation phi : Phis.of(region.exit())) {
      Value only = InductionVariable.onlyInput(phi, region::contains);
      if (only == null) {
        checkStorable(phi);
        ScalarSlot slot = new ScalarSlot(ScalarSlot.Role.EXIT, phi.result());
        escapes.add(slot);
        feed(slot, phi);
      } else if (region.defines(only)
          && detected.bodyOf(((LocalValue) only).parentBlock()) != null) {
        escape((LocalValue) only);
      }
    }
  }

  private static void checkStorable(Operation phi) {
    if (!MemoryOperand.isStorable(phi.result().type())) {
      throw new RejectReason(
          RejectReason.Reason.UNSUPPORTED_TYPE, phi, "%s cannot be kept in memory", phi.result());
    }
  }

  /** Makes the body that defines a value store it to its slot. */
  private void publish(ScalarSlot slot) {
    Block block = slot.value().parentBlock();
    StmtBody home = requireNonNull(detected.bodyOf(block));
    if (usesOf(home).writes.putIfAbsent(slot, Map.of()) == null) {
      need(slot.value(), block);
    }
  }

  /** Makes each predecessor of a phi inside the region store its incoming value. */
  private void feed(ScalarSlot slot, Operation phi) {
    for (int index = 0; index < phi.numOperands(); index++) {
      Block source = IncomingBlocks.block(phi, index);
      StmtBody body = detected.bodyOf(source);
      if (body != null) {
        usesOf(body)
            .writes
            .computeIfAbsent(slot, key -> new LinkedHashMap<>())
            .put(source, phi.operand(index));
        need(phi.operand(index), source);
      }
    }
  }

  private void supply(Operation op) {
    region.context().budget().tick(op.numOperands());
    StmtBody body = requireNonNull(detected.bodyOf(op.block()));
    if (op.hasTrait(Trait.PHI) && op.block() == body.entry()) {
      ScalarSlot slot = new ScalarSlot(ScalarSlot.Role.PHI, op.result());
      usesOf(body).reads.add(slot);
      feed(slot, op);
      return;
    }
    for (OpOperand use : op.opOperands()) {
      Block reader = Phis.useBlock(use);
      if (!addresses.getOrDefault(op, new BitSet()).get(use.operandNumber())
          && detected.bodyOf(reader) != null) {
        need(use.value(), reader);
      }
    }
  }

  private void need(Value value, Block reader) {
    if (!region.defines(value) || detected.synthesizable().isPossible(value, reader)) {
      return;
    }
    Operation definition = requireNonNull(value.definingOp());
    AffineValue form = detected.closedForm(value, region.loopOf(reader));
    if (form != null) {
      closedForms.put(List.of(value, reader), form);
      return;
    }
    StmtBody user = requireNonNull(detected.bodyOf(reader));
    if (requireNonNull(detected.bodyOf(definition.block())).entry() == user.entry()) {
      copy(definition);
    } else {
      ScalarSlot slot = new ScalarSlot(ScalarSlot.Role.VALUE, definition.result());
      usesOf(user).reads.add(slot);
      publish(slot);
    }
  }
}

package dev.stride.core.polyhedral.extract.llvm;

import static java.util.Objects.requireNonNull;

import dev.stride.core.ir.Block;
import dev.stride.core.ir.Dominance;
import dev.stride.core.ir.IncomingBlocks;
import dev.stride.core.ir.LocalValue;
import dev.stride.core.ir.OpOperand;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Phis;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.Value;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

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
  private final Set<ScalarSlot> escapes = new LinkedHashSet<>();

  ScalarFlow(DetectedScop detected) {
    this.detected = detected;
    this.region = detected.region();
    for (StmtBody body : detected.bodies()) {
      for (MemoryOperand access : body.accesses()) {
        addresses.computeIfAbsent(access.op(), key -> new BitSet()).set(access.operand());
        copy(access.op());
      }
      for (Block block : body.blocks()) {
        findEscapes(block);
        if (body.subregion() != null) {
          copy(block.terminator());
        }
      }
    }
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

  /** Returns the slots that are needed after the region, even if their statement never runs. */
  public Set<ScalarSlot> escapes() {
    return escapes;
  }

  private void copy(Operation op) {
    if (copied.add(op)) {
      pending.add(op);
    }
  }

  private void findEscapes(Block block) {
    for (Operation op = block.front(); op != null; op = op.nextNode()) {
      if (op.numResults() == 1 && op.result().uses().stream().filter(this::isAfter).count() > 0) {
        escape(op.result());
      }
    }
  }

  private boolean isAfter(OpOperand use) {
    Block reader = Phis.useBlock(use);
    region.context().budget().tick();
    if (region.contains(reader) || !Dominance.isReachable(reader)) {
      return false;
    } else if (region.context().isDeadEnd(reader)
        && region.context().regions().predecessors(reader).stream().anyMatch(region::contains)) {
      throw new RejectReason(
          RejectReason.Reason.INVALID_TERMINATOR,
          reader.terminator(),
          "%s ends in unreachable, uses %s, and is reached from both inside and outside",
          reader,
          use.value());
    }
    return true;
  }

  private void escape(LocalValue value) {
    ScalarSlot slot = new ScalarSlot(ScalarSlot.Role.VALUE, value);
    escapes.add(slot);
    publish(slot);
  }

  private void findExitPhis() {
    for (Operation phi : Phis.of(region.exit())) {
      Value only = InductionVariable.onlyInput(phi, region::contains);
      if (only == null) {
        checkStorable(phi);
        ScalarSlot slot = new ScalarSlot(ScalarSlot.Role.EXIT, phi.result());
        escapes.add(slot);
        feed(slot, phi);
      } else if (region.defines(only)) {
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
          && region.contains(reader)) {
        need(use.value(), reader);
      }
    }
  }

  private void need(Value value, Block reader) {
    if (!region.defines(value) || detected.synthesizable().isPossible(value, reader)) {
      return;
    }
    Operation definition = requireNonNull(value.definingOp());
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

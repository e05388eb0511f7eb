package dev.stride.core.polyhedral.extract.llvm;

import static java.util.Objects.requireNonNull;

import dev.stride.core.ir.Block;
import dev.stride.core.ir.Dominance;
import dev.stride.core.ir.IncomingBlocks;
import dev.stride.core.ir.LocalValue;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Phis;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.Use;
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
  public record Traffic(Set<ScalarSlot> reads, Map<ScalarSlot, Map<Block, Value>> writes) {
    public Stream<ScalarSlot> all() {
      return Stream.concat(reads.stream(), writes.keySet().stream());
    }

    /** Returns the values that the body may write to a slot. */
    public Set<Value> valuesFor(ScalarSlot slot) {
      Map<Block, Value> operands = requireNonNull(writes.get(slot));
      return operands.isEmpty() ? Set.of(slot.value()) : new HashSet<>(operands.values());
    }
  }

  private final DetectedScop outline;
  private final ScopRegion span;
  private final Map<Block, Traffic> traffic = new HashMap<>();
  private final Set<Operation> copied = new HashSet<>();
  private final Map<Operation, BitSet> addresses = new HashMap<>();
  private final Deque<Operation> pending = new ArrayDeque<>();
  private final Set<ScalarSlot> escapes = new LinkedHashSet<>();

  ScalarFlow(DetectedScop outline) {
    this.outline = outline;
    this.span = outline.span();
    for (StmtBody passage : outline.passages()) {
      for (MemoryOperand touch : passage.touches()) {
        addresses.computeIfAbsent(touch.op(), key -> new BitSet()).set(touch.operand());
        copy(touch.op());
      }
      for (Block block : passage.blocks()) {
        findEscapes(block);
        if (passage.subregion() != null) {
          copy(block.terminator());
        }
      }
    }
    findExitPhis();
    while (!pending.isEmpty()) {
      supply(pending.poll());
    }
  }

  public Traffic trafficOf(StmtBody passage) {
    return traffic.computeIfAbsent(
        passage.entry(), key -> new Traffic(new LinkedHashSet<>(), new LinkedHashMap<>()));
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
    for (Operation op = block.first(); op != null; op = op.next()) {
      if (op.resultCount() == 1 && op.result().uses().stream().filter(this::isAfter).count() > 0) {
        escape(op.result());
      }
    }
  }

  private boolean isAfter(Use use) {
    Block reader = Phis.readingBlock(use);
    span.flow().budget().tick();
    if (span.contains(reader) || !Dominance.isReachable(reader)) {
      return false;
    } else if (span.flow().isDeadEnd(reader)
        && span.flow().regions().predecessors(reader).stream().anyMatch(span::contains)) {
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
    for (Operation phi : Phis.of(span.exit())) {
      Value only = InductionVariable.onlyInput(phi, span::contains);
      if (only == null) {
        checkStorable(phi);
        ScalarSlot slot = new ScalarSlot(ScalarSlot.Role.EXIT, phi.result());
        escapes.add(slot);
        feed(slot, phi);
      } else if (span.defines(only)) {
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
    Block block = slot.value().block();
    StmtBody home = requireNonNull(outline.passageOf(block));
    if (trafficOf(home).writes.putIfAbsent(slot, Map.of()) == null) {
      need(slot.value(), block);
    }
  }

  /** Makes each predecessor of a phi inside the region store its incoming value. */
  private void feed(ScalarSlot slot, Operation phi) {
    for (int index = 0; index < phi.operandCount(); index++) {
      Block source = IncomingBlocks.block(phi, index);
      StmtBody passage = outline.passageOf(source);
      if (passage != null) {
        trafficOf(passage)
            .writes
            .computeIfAbsent(slot, key -> new LinkedHashMap<>())
            .put(source, phi.operand(index));
        need(phi.operand(index), source);
      }
    }
  }

  private void supply(Operation op) {
    span.flow().budget().tick(op.operandCount());
    StmtBody passage = requireNonNull(outline.passageOf(op.block()));
    if (op.is(Trait.PHI) && op.block() == passage.entry()) {
      ScalarSlot slot = new ScalarSlot(ScalarSlot.Role.PHI, op.result());
      trafficOf(passage).reads.add(slot);
      feed(slot, op);
      return;
    }
    for (Use use : op.opOperands()) {
      Block reader = Phis.readingBlock(use);
      if (!addresses.getOrDefault(op, new BitSet()).get(use.index()) && span.contains(reader)) {
        need(use.value(), reader);
      }
    }
  }

  private void need(Value value, Block reader) {
    if (!span.defines(value) || outline.recomputation().isPossible(value, reader)) {
      return;
    }
    Operation definition = requireNonNull(value.definingOp());
    StmtBody user = requireNonNull(outline.passageOf(reader));
    if (requireNonNull(outline.passageOf(definition.block())).entry() == user.entry()) {
      copy(definition);
    } else {
      ScalarSlot slot = new ScalarSlot(ScalarSlot.Role.VALUE, definition.result());
      trafficOf(user).reads.add(slot);
      publish(slot);
    }
  }
}

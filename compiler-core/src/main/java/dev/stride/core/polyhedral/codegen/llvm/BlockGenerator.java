package dev.stride.core.polyhedral.codegen.llvm;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.llvm.constant.Constants;
import dev.stride.core.dialect.llvm.instruction.BinaryOp;
import dev.stride.core.dialect.llvm.instruction.LoadOp;
import dev.stride.core.dialect.llvm.metadata.Attachments;
import dev.stride.core.dialect.llvm.type.PointerType;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.OpResult;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Phis;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Use;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.Accesses;
import dev.stride.core.math.Polynomial;
import dev.stride.core.polyhedral.ast.Ast;
import dev.stride.core.polyhedral.extract.llvm.InductionVariable;
import dev.stride.core.polyhedral.extract.llvm.MemoryOperand;
import dev.stride.core.polyhedral.extract.llvm.ScalarSlot;
import dev.stride.core.polyhedral.extract.llvm.ScopRegion;
import dev.stride.core.polyhedral.extract.llvm.SynthesizableValues;
import dev.stride.core.rewrite.Cloner;
import dev.stride.core.rewrite.IRMapping;
import dev.stride.core.rewrite.OpBuilder;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Copies instructions for one instance of a statement, and finds the new value of each operand. */
final class BlockGenerator {
  /** They speak of the original loops or of the original instruction alone. */
  private static final List<String> DROPPED_METADATA =
      List.of(
          "alias.scope",
          "noalias",
          "llvm.access.group",
          "llvm.mem.parallel_loop_access",
          "llvm.loop",
          "DIAssignID");

  private final AstNodeBuilder region;
  private final OpBuilder writer;
  private final ScopRegion span;
  private final Ast.Run run;
  private final Map<Operation, List<MemoryOperand>> touches;
  private final IdentityHashMap<MemoryOperand, Polynomial> offsets = new IdentityHashMap<>();

  BlockGenerator(AstNodeBuilder region, Ast.Run run) {
    this.region = region;
    this.writer = region.writer;
    this.span = region.scop.span();
    this.run = run;
    this.touches =
        region.scop.mapping().bodyOf(run.statement()).touches().stream()
            .collect(Collectors.groupingBy(MemoryOperand::op));
  }

  /** Loads all slots that it reads. */
  void reload(IRMapping visible) {
    for (ScalarSlot slot : region.scop.trafficOf(run.statement()).reads()) {
      visible.map(slot.value(), region.slots.load(slot, run.cells()));
    }
  }

  void store(ScalarSlot slot, Value value) {
    region.slots.store(slot, run.cells(), value);
  }

  /** All that is needed of a block, short of its phis and its terminator. */
  void copyBody(Block block, IRMapping visible) {
    for (Operation op = Phis.after(block); op != null && op != block.last(); op = op.next()) {
      if (region.scop.scalars().isCopied(op)) {
        copy(op, visible);
      }
    }
  }

  void copy(Operation op, IRMapping visible) {
    List<MemoryOperand> own = touches.getOrDefault(op, List.of());
    MemoryOperand access = Accesses.isLoadOrStore(op) ? own.get(0) : null;
    Value held = access == null ? null : region.held.slotFor(access, offsetOf(access));
    List<Value> operands = new ArrayList<>();
    for (Use use : op.opOperands()) {
      MemoryOperand touch =
          own.stream().filter(each -> each.operand() == use.index()).findAny().orElse(null);
      operands.add(
          touch == null
              ? valueOf(use.value(), op.block(), visible)
              : held != null ? held : region.addressOf(touch, offsetOf(touch)));
    }
    Operation copy = new Cloner(writer, visible).clone(op, operands);
    DROPPED_METADATA.forEach(kind -> Attachments.set(copy, writer.ir.names().intern(kind), null));
    if (held != null) {
      // Nothing that was said of the element is true of its slot.
      copy.setAttributes(List.of());
    } else if (access != null) {
      region.marks.mark(copy, access.base());
    } else if (region.scop.reordered().contains(op)) {
      copy.setFlags(0);
    }
    if (op.resultCount() == 1) {
      OpResult result = op.result();
      boolean isLoad = op.kind() == LoadOp.KIND;
      writer.named(copy.result(), isLoad ? "" : "p_", result.name(), isLoad ? "_p_scalar_" : "");
      region.surrounding.choiceOf(result).ifPresent(chosen -> visible.map(result, chosen));
    }
  }

  /** What an original block reads, in a generated block that sees these values. */
  Value valueOf(Value original, Block reader, IRMapping visible) {
    Value generated = visible.lookupOrNull(original);
    if (generated != null) {
      return generated;
    } else if (!span.defines(original)) {
      return region.surrounding.invariant(original);
    }
    SynthesizableValues recomputation = region.scop.outline().recomputation();
    if (!recomputation.isPossible(original, reader)) {
      // The original never runs on this path, so it must not stand in.
      throw new IllegalStateException("a value of the region has no copy where it is needed");
    }
    InductionVariable induction = recomputation.inductionOf(original);
    if (induction == null) {
      copy(requireNonNull(original.definingOp()), visible);
    } else {
      visible.map(original, count(induction, original.type(), visible));
    }
    return requireNonNull(visible.lookupOrNull(original));
  }

  /** A gain is frozen, since the first iteration does not depend on it. */
  private Value count(InductionVariable induction, Type type, IRMapping visible) {
    Block header = induction.loop().header();
    IntegerType gains = type instanceof IntegerType integer ? integer : IntegerType.I64;
    Polynomial counter = run.counters().get(span.depthOf(induction.loop()) - 1);
    Value sum = valueOf(induction.start(), header, visible);
    for (InductionVariable.Gain gain : induction.gains()) {
      Value amount = gain.amount();
      BigInteger factor = BigInteger.valueOf(gain.factor());
      if (amount != null && amount.constantValue() instanceof IntegerAttribute number) {
        factor = factor.multiply(number.signedValue());
        amount = null;
      }
      Value gained = region.numbers.emit(counter.times(factor), gains);
      if (amount != null) {
        Value step = writer.freezeIfMaybePoison(valueOf(amount, header, visible));
        gained = writer.binary(BinaryOp.MUL, 0, gained, writer.sextOrTrunc(step, gains));
      }
      sum = add(sum, gained);
    }
    return sum;
  }

  private Value add(Value sum, Value gained) {
    if (sum.type() instanceof PointerType) {
      return writer.gep(sum, IntegerType.I8, gained, 0);
    }
    return Constants.isZero(sum) ? gained : writer.binary(BinaryOp.ADD, 0, sum, gained);
  }

  private Polynomial offsetOf(MemoryOperand touch) {
    return offsets.computeIfAbsent(touch, key -> run.at(key.address().number()));
  }
}

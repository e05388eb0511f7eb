package dev.stride.core.polyhedral.codegen.llvm;

import static java.util.Objects.requireNonNull;

import dev.stride.core.analysis.affine.AffineValue;
import dev.stride.core.dialect.llvm.constant.Constants;
import dev.stride.core.dialect.llvm.instruction.BinaryOp;
import dev.stride.core.dialect.llvm.instruction.LoadOp;
import dev.stride.core.dialect.llvm.type.PointerType;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.OpResult;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Phis;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.Accesses;
import dev.stride.core.math.Polynomial;
import dev.stride.core.polyhedral.ast.Ast;
import dev.stride.core.polyhedral.extract.llvm.InductionVariable;
import dev.stride.core.polyhedral.extract.llvm.MemoryOperand;
import dev.stride.core.polyhedral.extract.llvm.RegionInvariants;
import dev.stride.core.polyhedral.extract.llvm.ScalarSlot;
import dev.stride.core.polyhedral.extract.llvm.ScopRegion;
import dev.stride.core.polyhedral.extract.llvm.SynthesizableValues;
import dev.stride.core.rewrite.Cloner;
import dev.stride.core.rewrite.IRMapping;
import dev.stride.core.rewrite.OpBuilder;
import dev.stride.core.support.Lists;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Copies the instructions of one statement instance, like Polly's {@code BlockGenerator}. */
final class BlockGenerator {
  /** The metadata that is true only of the original loops or of the original instruction. */
  private static final List<String> DROPPED_METADATA =
      List.of(
          "alias.scope",
          "noalias",
          "llvm.access.group",
          "llvm.mem.parallel_loop_access",
          "llvm.loop",
          "DIAssignID");

  private final AstNodeBuilder codegen;
  private final OpBuilder builder;
  private final ScopRegion region;
  private final Ast.User instance;
  private final Map<Operation, List<MemoryOperand>> accesses;

  BlockGenerator(AstNodeBuilder codegen, Ast.User instance) {
    this.codegen = codegen;
    this.builder = codegen.builder;
    this.region = codegen.scop.region();
    this.instance = instance;
    this.accesses =
        instance.statement().accesses().stream()
            .map(codegen.scop.mapping()::operandOf)
            .collect(Collectors.groupingBy(MemoryOperand::op));
  }

  /** Loads or computes the values that the statement takes from others. */
  void loadScalars(IRMapping bbMap) {
    for (ScalarSlot slot : codegen.scop.usesOf(instance.statement()).reads()) {
      bbMap.map(slot.value(), codegen.allocas.load(slot, instance.expanded()));
    }
    codegen
        .scop
        .forwardedInto(instance.statement())
        .forEach((value, op) -> copyAs(value, op, bbMap));
  }

  /** Copies an operation whose result stands for a value. */
  void copyAs(Value value, Operation op, IRMapping bbMap) {
    copy(op, bbMap);
    bbMap.map(value, bbMap.lookupOrDefault(op.result()));
  }

  void store(ScalarSlot slot, Value value) {
    codegen.allocas.store(slot, instance.expanded(), value);
  }

  /** Copies the instructions of a block that are needed, except its phis and its terminator. */
  void copyBlockBody(Block block, IRMapping bbMap) {
    for (Operation op = Phis.firstNonPhi(block);
        op != null && op != block.back();
        op = op.nextNode()) {
      if (codegen.scop.scalars().isCopied(op)) {
        copy(op, bbMap);
      }
    }
  }

  void copy(Operation op, IRMapping bbMap) {

    List<MemoryOperand> ownAccesses = accesses.getOrDefault(op, List.of());
    MemoryOperand access = Accesses.isLoadOrStore(op) ? ownAccesses.get(0) : null;
    Value slot = access == null ? null : codegen.promoted.slotFor(access, instance);
    List<Value> operands = new ArrayList<>();
    for (int index = 0; index < op.numOperands(); index++) {
      MemoryOperand operand = atOperand(ownAccesses, index);
      operands.add(
          operand == null
              ? valueOf(op.operand(index), op.block(), bbMap)
              : slot != null ? slot : codegen.addressOf(operand, instance));
    }
    Operation copy = new Cloner(builder, bbMap).clone(op, operands);
    if (!copy.discardableAttrs().isEmpty()) {
      copy.setDiscardableAttrs(
          Lists.filter(
              copy.discardableAttrs(), each -> !Lists.any(DROPPED_METADATA, each.name()::is)));
    }
    if (slot != null) {
      // The metadata of the array element is not true of its stack slot.
      copy.setDiscardableAttrs(List.of());
    } else if (access != null) {
      codegen.annotator.annotate(copy, access.base());
    } else if (codegen.scop.reordered().contains(op)) {
      copy.setFlags(0);
    }
    if (op.numResults() == 1) {
      OpResult result = op.result();
      boolean isLoad = op.kind() == LoadOp.KIND;
      builder.named(copy.result(), isLoad ? "" : "p_", result.name(), isLoad ? "_p_scalar_" : "");
      codegen.invariants.hoistedFreeze(result).ifPresent(chosen -> bbMap.map(result, chosen));
    }
  }

  private static @Nullable MemoryOperand atOperand(List<MemoryOperand> accesses, int index) {
    for (MemoryOperand access : accesses) {
      if (access.operand() == index) {
        return access;
      }
    }
    return null;
  }

  /** Returns the new value for an operand in {@code reader}, and recomputes it if need be. */
  Value valueOf(Value original, Block reader, IRMapping bbMap) {
    Value generated = bbMap.lookupOrNull(original);
    if (generated != null) {
      return generated;
    } else if (!region.defines(original)) {
      return codegen.invariants.invariant(original);
    }
    AffineValue form = codegen.scop.scalars().closedForm(original, reader);
    RegionInvariants invariants = codegen.scop.detected().invariants();
    if (form != null) {
      bbMap.map(original, codegen.valueOf(form, original.type(), instance::at));
      return bbMap.lookupOrDefault(original);
    } else if (invariants.leaderOf(original) != original
        || invariants.isInvariantLoad(((OpResult) original).owner())) {
      return codegen.invariants.invariant(original);
    }
    SynthesizableValues synthesizable = codegen.scop.detected().synthesizable();
    if (!synthesizable.isPossible(original, reader)) {
      // The original does not run on this path, so it must not be used instead.
      throw new IllegalStateException("a value of the region has no copy where it is needed");
    }
    InductionVariable induction = synthesizable.inductionOf(original);
    if (induction == null) {
      copy(requireNonNull(original.definingOp()), bbMap);
    } else {
      bbMap.map(original, inductionValue(induction, original.type(), bbMap));
    }
    return requireNonNull(bbMap.lookupOrNull(original));
  }

  /** Computes an induction variable. Steps are frozen, as the first iteration ignores them. */
  private Value inductionValue(InductionVariable induction, Type type, IRMapping bbMap) {
    Block header = induction.loop().header();
    IntegerType stepType = type instanceof IntegerType integer ? integer : IntegerType.I64;
    Polynomial counter = instance.counters().get(region.depthOf(induction.loop()) - 1);
    Value sum = valueOf(induction.start(), header, bbMap);
    for (InductionVariable.Term term : induction.terms()) {
      Value amount = term.amount();
      BigInteger factor = BigInteger.valueOf(term.factor());
      if (amount != null && amount.constantValue() instanceof IntegerAttribute number) {
        factor = factor.multiply(number.signedValue());
        amount = null;
      }
      Value advance = codegen.exprBuilder.emit(counter.times(factor), stepType);
      if (amount != null) {
        Value step = builder.freezeIfMaybePoison(valueOf(amount, header, bbMap));
        advance = builder.binary(BinaryOp.MUL, 0, advance, builder.sextOrTrunc(step, stepType));
      }
      sum = add(sum, advance);
    }
    return sum;
  }

  private Value add(Value sum, Value advance) {
    if (sum.type() instanceof PointerType) {
      return builder.gep(sum, IntegerType.I8, advance, 0);
    }
    return Constants.isZero(sum) ? advance : builder.binary(BinaryOp.ADD, 0, sum, advance);
  }
}

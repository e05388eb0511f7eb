package dev.stride.core.transform.loop;

import static java.util.Objects.requireNonNull;

import dev.stride.core.analysis.algebra.SCEV;
import dev.stride.core.analysis.alias.DecomposedGEP;
import dev.stride.core.analysis.loop.Loop;
import dev.stride.core.analysis.loop.NestedLoop;
import dev.stride.core.analysis.scev.ScalarEvolution;
import dev.stride.core.dialect.llvm.global.GlobalSymbol;
import dev.stride.core.dialect.llvm.global.Intrinsic;
import dev.stride.core.dialect.llvm.global.ModuleContents;
import dev.stride.core.dialect.llvm.global.VariableHeader;
import dev.stride.core.dialect.llvm.instruction.BinaryOp;
import dev.stride.core.dialect.llvm.instruction.Calls;
import dev.stride.core.dialect.llvm.instruction.CastOp;
import dev.stride.core.dialect.llvm.instruction.CompareOp;
import dev.stride.core.dialect.llvm.instruction.GetElementPtrOp;
import dev.stride.core.dialect.llvm.type.DataLayout;
import dev.stride.core.dialect.llvm.type.PointerType;
import dev.stride.core.ir.OpOperand;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.Accesses;
import dev.stride.core.transform.scalar.SROA;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Finds the loops that step through a small table which unrolling can remove. That is an alloca
 * whose address does not escape, or a constant whose elements go into subscripts. Clang makes such
 * a constant of a local array that is never written.
 */
final class LocalTables {
  private static final int MAX_VISITED = 256;
  private static final int MAX_DEPTH = 5;

  private final DataLayout layout;
  private final Map<Value, Boolean> isTable = new HashMap<>();

  LocalTables(Operation function) {
    this.layout = ModuleContents.of(function).target().layout();
  }

  /** A cheap test, which spares most functions their scalar evolution. */
  boolean mayBeIndexedIn(Loop loop) {
    return LoopFullUnroll.operationsIn(loop.ownBlocks())
        .filter(op -> op.kind() == GetElementPtrOp.KIND || op.hasTrait(Trait.PHI))
        .filter(op -> op.result().type() instanceof PointerType)
        .anyMatch(op -> op.operands().stream().anyMatch(input -> mayStep(op, input, loop)));
  }

  private boolean mayStep(Operation address, Value input, Loop loop) {
    if (!(input.type() instanceof PointerType)) {
      return false;
    }
    Value base = DecomposedGEP.of(input, layout).base();
    return isTable(base)
        && mayFollowCounter(address.result(), loop, MAX_DEPTH)
        && (base.definingOp() != null || address.hasTrait(Trait.PHI) || loadsSubscript(address));
  }

  /** Returns false if a value is surely no arithmetic on a phi of the loop's header. */
  private static boolean mayFollowCounter(Value value, Loop loop, int depth) {
    Operation op = value.definingOp();
    if (op == null || op.hasTrait(Trait.PHI)) {
      return op != null && op.block() == loop.header();
    }
    boolean isArithmetic =
        op.kind() instanceof BinaryOp
            || op.kind() instanceof CastOp
            || op.kind() == GetElementPtrOp.KIND;
    return isArithmetic
        && (depth == 0
            || op.operands().stream().anyMatch(each -> mayFollowCounter(each, loop, depth - 1)));
  }

  private static boolean loadsSubscript(Operation address) {
    return Stream.iterate(address.result().firstUse(), Objects::nonNull, OpOperand::nextUse)
        .map(OpOperand::owner)
        .anyMatch(user -> user.kind() == GetElementPtrOp.KIND || feedsSubscript(user));
  }

  /** Returns true if an access moves through a table, at offsets that depend only on counters. */
  boolean isIndexedIn(Loop loop, ScalarEvolution scev) {
    NestedLoop nested = requireNonNull(scev.nest().loopOf(loop.header()));
    return LoopFullUnroll.operationsIn(loop.ownBlocks())
        .filter(Accesses::isLoadOrStore)
        .anyMatch(access -> stepsThroughTable(access, scev.of(Accesses.address(access)), nested));
  }

  private boolean stepsThroughTable(Operation access, SCEV address, NestedLoop loop) {
    SCEV base = address.pointerBase();
    return !address.isInvariantIn(loop)
        && base.is(SCEV.Kind.UNKNOWN)
        && isTable(base.value())
        && !address.contains(part -> part.is(SCEV.Kind.UNKNOWN) && !part.isPointer())
        && (base.value().definingOp() != null || feedsSubscript(access));
  }

  private boolean isTable(Value base) {
    return isTable.computeIfAbsent(base, key -> isSmallConstant(key) || isPrivateAlloca(key));
  }

  private boolean isSmallConstant(Value base) {
    GlobalSymbol symbol = GlobalSymbol.of(base);
    Operation definition = symbol == null ? null : symbol.definition();
    return definition != null
        && definition.numOperands() > 0
        && definition.properties() instanceof VariableHeader variable
        && variable.constant()
        && SROA.isSmall(variable.valueType(), layout);
  }

  private boolean isPrivateAlloca(Value base) {
    Operation alloca = base.definingOp();
    if (alloca == null || !SROA.isCandidate(alloca, layout)) {
      return false;
    }
    Set<Operation> seen = new HashSet<>();
    Deque<Operation> pending = new ArrayDeque<>(List.of(alloca));
    while (!pending.isEmpty()) {
      for (OpOperand use = pending.pop().result().firstUse(); use != null; use = use.nextUse()) {
        Operation user = use.owner();
        alloca.block().parent().context().budget().tick();
        if (user.kind() == GetElementPtrOp.KIND || isMerge(user)) {
          if (seen.add(user)) {
            pending.add(user);
          }
        } else if (!isRemovable(use)) {
          return false;
        }
      }
    }
    return true;
  }

  private static boolean isMerge(Operation op) {
    return op.hasTrait(Trait.PHI) || op.hasTrait(Trait.SELECT);
  }

  /** A comparison counts, because the exit test of a loop over pointers goes with the loop. */
  private static boolean isRemovable(OpOperand use) {
    Intrinsic intrinsic = Calls.intrinsic(use.owner());
    return Accesses.isPlainAddress(use)
        || use.owner().kind() == CompareOp.ICMP
        || (intrinsic != null && (intrinsic.isLifetimeMarker() || intrinsic.isMemIntrinsic()));
  }

  private static boolean feedsSubscript(Operation load) {
    Deque<Operation> pending = new ArrayDeque<>(load.hasUses() ? List.of(load) : List.of());
    int visited = 0;
    while (!pending.isEmpty()) {
      OpOperand use = pending.remove().result().firstUse();
      for (; use != null && visited++ < MAX_VISITED; use = use.nextUse()) {
        Operation user = use.owner();
        if (user.kind() == GetElementPtrOp.KIND && use.operandNumber() > 0) {
          return true;
        } else if (user.kind() instanceof BinaryOp || user.kind() instanceof CastOp) {
          pending.add(user);
        }
      }
    }
    return false;
  }
}

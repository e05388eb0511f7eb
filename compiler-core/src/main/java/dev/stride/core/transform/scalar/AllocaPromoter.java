package dev.stride.core.transform.scalar;

import static java.util.Objects.requireNonNull;

import dev.stride.core.analysis.cfg.ReachingDefinitions;
import dev.stride.core.dialect.llvm.constant.Constants;
import dev.stride.core.dialect.llvm.global.Intrinsic;
import dev.stride.core.dialect.llvm.instruction.AllocaOp;
import dev.stride.core.dialect.llvm.instruction.Calls;
import dev.stride.core.dialect.llvm.instruction.LoadOp;
import dev.stride.core.dialect.llvm.instruction.PhiOp;
import dev.stride.core.dialect.llvm.instruction.StoreOp;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.Context;
import dev.stride.core.ir.FlowGraph;
import dev.stride.core.ir.IncomingBlocks;
import dev.stride.core.ir.Name;
import dev.stride.core.ir.OpOperand;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Region;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.math.DominatorTree;
import dev.stride.core.pass.PassContext;
import dev.stride.core.rewrite.Rewriter;
import dev.stride.core.support.IntList;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Promotes the allocas of one function, like LLVM's {@code PromoteMemToReg}, but one at a time. It
 * creates a phi only when a load or another phi needs the value where definitions meet.
 */
final class AllocaPromoter {
  private final Context ir;
  private final Rewriter rewriter;
  private final FlowGraph graph;
  private final DominatorTree tree;
  private final ReachingDefinitions reaching;
  private final Replacements replacements;
  private final DebugValueUpdater debugValues;
  private final NewPhis newPhis;

  /** The allocas of this round, which are erased together with their loads. */
  private final List<Operation> promoted = new ArrayList<>();

  /** The allocas whose address was stored in a promoted one, and which may now be promotable. */
  private final List<Operation> nextCandidates = new ArrayList<>();

  // The remaining fields describe the current alloca. The arrays are indexed by block.
  private final List<Operation> users = new ArrayList<>();
  private final List<Operation> accesses = new ArrayList<>();
  private final List<Operation> exposedLoads = new ArrayList<>();
  private final IntList readingBlocks = new IntList();
  private final IntList storingBlocks = new IntList();
  private final IntList phiBlocks = new IntList();
  private final @Nullable Value[] lastStored;
  private final @Nullable Operation[] phiAt;

  AllocaPromoter(Region body, PassContext context, Replacements replacements) {
    this.ir = context.ir();
    this.rewriter = context.rewriter();
    this.graph = body.cfg();
    this.tree = graph.dominators();
    this.reaching = new ReachingDefinitions(body, context.analyses());
    this.replacements = replacements;
    this.debugValues = new DebugValueUpdater(ir, rewriter);
    this.newPhis = new NewPhis(ir, rewriter);
    this.lastStored = new Value[graph.size()];
    this.phiAt = new Operation[graph.size()];
  }

  /** Finds the value of each load and erases the stores. Loads stay until {@link #finishRound}. */
  void promote(Operation alloca) {
    Type type = AllocaOp.allocatedType(alloca);
    debugValues.start(alloca);
    collectAccesses(alloca, type);
    forwardWithinBlocks();
    if (!exposedLoads.isEmpty()) {
      reaching.compute(storingBlocks, readingBlocks);
      for (Operation load : exposedLoads) {
        replacements.add(load, valueAtStart(load.block().index(), type));
      }
      completePhis(alloca, type);
    }
    for (Operation user : users) {
      if (user.kind() == StoreOp.KIND) {
        eraseStore(user);
      }
    }
    promoted.add(alloca);
  }

  /** Collects the reachable loads and stores, and disposes of unreachable loads and other users. */
  private void collectAccesses(Operation alloca, Type type) {
    users.clear();
    accesses.clear();
    for (OpOperand use = alloca.result().firstUse(); use != null; use = use.nextUse()) {
      users.add(use.owner());
    }
    boolean inOrder = true;
    for (int index = users.size() - 1; index >= 0; index--) {
      Operation user = users.get(index);
      ir.budget().tick();
      if (user.kind() != LoadOp.KIND && user.kind() != StoreOp.KIND) {
        dispose(user, alloca.result());
      } else if (tree.isReachable(user.block().index())) {
        inOrder &=
            accesses.isEmpty() || comparePositions(accesses.get(accesses.size() - 1), user) < 0;
        accesses.add(user);
      } else if (user.kind() == LoadOp.KIND) {
        replacements.add(user, Constants.poison(ir, type));
      }
    }
    // Use lists are newest first, so the uses of parsed code are already in order.
    if (!inOrder) {
      accesses.sort(AllocaPromoter::comparePositions);
    }
  }

  /** Removes a use of {@code address} that is only a hint, such as a lifetime marker. */
  private void dispose(Operation user, Value address) {
    if (!user.isAttached()) {
      return;
    }
    Intrinsic intrinsic = Calls.intrinsic(user);
    if (intrinsic != null && intrinsic.family() == Intrinsic.Family.ASSUME) {
      rewriter.modify(() -> Calls.dropAssumptions(ir, user, address));
      return;
    }
    while (user.hasUses()) {
      dispose(requireNonNull(user.result().firstUse()).owner(), user.result());
    }
    rewriter.erase(user);
  }

  private static int comparePositions(Operation left, Operation right) {
    if (left.block() == right.block()) {
      return left == right ? 0 : left.isBeforeInBlock(right) ? -1 : 1;
    }
    return Integer.compare(left.block().index(), right.block().index());
  }

  /** Forwards stores to later loads in their block. The other loads are upward-exposed. */
  private void forwardWithinBlocks() {
    while (!storingBlocks.isEmpty()) {
      lastStored[storingBlocks.removeLast()] = null;
    }
    exposedLoads.clear();
    readingBlocks.clear();
    for (Operation access : accesses) {
      int block = access.block().index();
      Value stored = lastStored[block];
      if (access.kind() == StoreOp.KIND) {
        lastStored[block] = StoreOp.storedValue(access);
        if (stored == null) {
          storingBlocks.add(block);
        }
      } else if (stored != null) {
        replacements.add(access, stored);
      } else {
        exposedLoads.add(access);
        readingBlocks.add(block);
      }
    }
  }

  private Value valueAtStart(int block, Type type) {
    return reaching.needsPhi(block)
        ? phi(block, type)
        : valueOf(reaching.sourceAtStart(block), type);
  }

  private Value valueOf(int source, Type type) {
    if (source == ReachingDefinitions.NONE) {
      return Constants.undef(ir, type);
    }
    Value stored = lastStored[source];
    return stored != null ? stored : phi(source, type);
  }

  private Value phi(int block, Type type) {
    Operation phi = phiAt[block];
    if (phi == null) {
      phi = new Operation(ir, PhiOp.KIND).addResult(ir, type);
      rewriter.insertBefore(requireNonNull(graph.block(block).front()), phi);
      phiAt[block] = phi;
      phiBlocks.add(block);
    }
    return phi.result();
  }

  /** Fills in the operands of the phis, which can create more phis, and then names them. */
  private void completePhis(Operation alloca, Type type) {
    for (int index = 0; index < phiBlocks.size(); index++) {
      fill(requireNonNull(phiAt[phiBlocks.get(index)]).setPosition(alloca.position()), type);
    }
    phiBlocks.sort();
    Name stem = alloca.result().name();
    for (int version = 0; version < phiBlocks.size(); version++) {
      Operation phi = requireNonNull(phiAt[phiBlocks.get(version)]);
      String suffix = "." + version;
      phi.result()
          .setName(stem == null ? ir.names().intern(suffix) : ir.names().withSuffix(stem, suffix));
      phiAt[phi.block().index()] = null;
      debugValues.describeAtPhi(phi);
      newPhis.add(phi);
    }
    phiBlocks.clear();
  }

  private void fill(Operation phi, Type type) {
    int block = phi.block().index();
    Value[] values = new Value[graph.predecessors().degree(block)];
    Block[] blocks = new Block[values.length];
    for (int index = 0; index < values.length; index++) {
      ir.budget().tick();
      int predecessor = graph.predecessors().target(block, index);
      blocks[index] = graph.block(predecessor);
      values[index] =
          tree.isReachable(predecessor)
              ? valueOf(reaching.sourceAtEnd(predecessor), type)
              : Constants.poison(ir, type);
    }
    ir.budget().allocate((long) OpOperand.BYTES * values.length);
    phi.setOperands(values).setProperties(new IncomingBlocks(List.of(blocks)));
  }

  private void eraseStore(Operation store) {
    Operation stored = StoreOp.storedValue(store).definingOp();
    if (stored != null && stored.kind() == AllocaOp.KIND) {
      nextCandidates.add(stored);
    }
    debugValues.describeAtStore(store);
    rewriter.erase(store);
  }

  /** Erases the round's loads and allocas, and returns the allocas that may now be promotable. */
  List<Operation> finishRound() {
    replacements.apply(rewriter);
    promoted.forEach(rewriter::erase);
    promoted.clear();
    newPhis.foldTrivial();
    List<Operation> candidates =
        nextCandidates.isEmpty() ? List.of() : nextCandidates.stream().distinct().toList();
    nextCandidates.clear();
    return candidates;
  }

  /** Inserts the pending debug records, and returns how many of the new phis remain. */
  int finish() {
    debugValues.placeAfterPhis();
    return newPhis.remaining();
  }
}

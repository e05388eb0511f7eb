package dev.stride.core.transform.flow;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.declare.Values;
import dev.stride.core.dialect.llvm.attribute.AttributeKind;
import dev.stride.core.dialect.llvm.global.FunctionHeader;
import dev.stride.core.dialect.llvm.global.GlobalSymbol;
import dev.stride.core.dialect.llvm.global.Intrinsic;
import dev.stride.core.dialect.llvm.instruction.BranchOp;
import dev.stride.core.dialect.llvm.instruction.CallOp;
import dev.stride.core.dialect.llvm.instruction.CallSite;
import dev.stride.core.dialect.llvm.instruction.Calls;
import dev.stride.core.dialect.llvm.instruction.ExitOp;
import dev.stride.core.dialect.llvm.instruction.LandingPadOp;
import dev.stride.core.dialect.llvm.instruction.SwitchOp;
import dev.stride.core.dialect.llvm.metadata.BranchWeights;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.BlockOperand;
import dev.stride.core.ir.Constant;
import dev.stride.core.ir.FlowGraph;
import dev.stride.core.ir.Name;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.interfaces.Accesses;
import dev.stride.core.math.DominatorTree;
import dev.stride.core.rewrite.CFGEditor;
import dev.stride.core.support.Lists;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Erases unreachable code, and the edges that lead only to {@code unreachable}. */
record UnreachableBlocks(BlockWorklist work) {
  /** The personalities that catch hardware faults, even in a {@code nounwind} callee. */
  private static final List<String> SEH_PERSONALITIES =
      List.of("__C_specific_handler", "_except_handler3", "_except_handler4");

  /** How many instructions may precede an {@code unreachable} or {@code resume} that is folded. */
  private static final int MAX_SCANNED = 16;

  /** Ends blocks after {@code noreturn} calls, and turns {@code nounwind} invokes into calls. */
  void applyCallAttributes() {
    boolean catchesFaults = catchesFaults(work.body.parentOp());
    for (Block block = work.body.front(); block != null; block = block.nextNode()) {
      Operation last = block.terminator();
      if (last.kind() == CallOp.INVOKE
          && !catchesFaults
          && Calls.has(last, AttributeKind.NOUNWIND)) {
        changeToCall(last);
      }
      for (Operation op = block.front(); op != null; op = op.nextNode()) {
        work.ir.budget().tick();
        if (op.kind() == CallOp.CALL
            && neverContinues(op)
            && nextNonDebug(op).kind() != ExitOp.UNREACHABLE) {
          work.report(CFGChange.CUT, op);
          work.editor.changeToUnreachable(nextNonDebug(op));
        }
      }
    }
  }

  private static boolean catchesFaults(Operation function) {
    Constant personality = FunctionHeader.of(function).support().personality();
    GlobalSymbol symbol = personality == null ? null : GlobalSymbol.of(personality);
    Name name = symbol == null ? null : symbol.name();
    // The MSVC C++ personality catches faults too, under /EHa.
    return name != null
        && (SEH_PERSONALITIES.stream().anyMatch(name::is) || name.startsWith("__CxxFrameHandler"));
  }

  private static boolean neverContinues(Operation call) {
    return Calls.is(call, Intrinsic.Family.ASSUME)
        ? Values.is(Calls.argument(call, 0), 0)
        : Calls.has(call, AttributeKind.NORETURN)
            && CallSite.of(call).tail() != CallSite.Tail.MUSTTAIL;
  }

  private static Operation nextNonDebug(Operation op) {
    Operation next = requireNonNull(op.nextNode());
    while (next.hasTrait(Trait.DEBUG)) {
      next = requireNonNull(next.nextNode());
    }
    return next;
  }

  /** Turns an {@code invoke} into a {@code call} and a branch, like LLVM's {@code changeToCall}. */
  private void changeToCall(Operation invoke) {
    work.report(CFGChange.FOLDED, invoke);
    Operation call =
        new Operation(work.ir, CallOp.CALL)
            .withLocOf(invoke)
            .setFlags(invoke.flags())
            .setProperties(invoke.properties())
            .setOperands(invoke.operands());
    call.setDiscardableAttrs(
        invoke.discardableAttrs().stream().filter(each -> !each.name().is("llvm.loop")).toList());
    BranchWeights.set(work.ir, call, invoke, Arrays.stream(BranchWeights.of(invoke)).sum());
    work.rewriter.insertBefore(invoke, call);
    if (invoke.numResults() > 0) {
      call.addResult(work.ir, invoke.result().type()).result().setName(invoke.result().name());
      work.rewriter.replaceAllUses(invoke.result(), call.result());
    }
    work.jumpTo(invoke.block(), invoke.successor(0));
  }

  void eraseUnreachable() {
    FlowGraph graph = work.body.cfg();
    DominatorTree tree = graph.dominators();
    erase(
        IntStream.range(0, graph.size())
            .filter(node -> !tree.isReachable(node))
            .mapToObj(graph::block)
            .filter(block -> !isStub(block))
            .toList());
  }

  /** Returns true for the stub that remains of an erased block whose address is taken. */
  private static boolean isStub(Block block) {
    return block.hasAddressTaken() && requireNonNull(block.front()).kind() == ExitOp.UNREACHABLE;
  }

  boolean eraseOrphan(Block block) {
    Block only = CFGEditor.singlePredecessor(block);
    if (block == work.body.entry()
        || (block.firstUse() != null && only != block)
        || isStub(block)) {
      return false;
    }
    erase(List.of(block));
    return true;
  }

  private void erase(List<Block> blocks) {
    blocks.forEach(block -> work.report(CFGChange.ERASED, block.terminator()));
    work.editor.erase(blocks);
  }

  /** Returns true if entering the block is undefined, as it runs into {@code unreachable}. */
  boolean endsInUnreachable(Block block) {
    List<Operation> before =
        block.terminator().kind() == ExitOp.UNREACHABLE
            ? work.instructions(block, MAX_SCANNED)
            : null;
    return before != null && Lists.all(before, UnreachableBlocks::alwaysContinues);
  }

  private static boolean alwaysContinues(Operation op) {
    return isErasable(op) || Accesses.isPlain(op) || Calls.is(op, Intrinsic.Family.ASSUME);
  }

  private static boolean isErasable(Operation op) {
    return op.kind().wouldBeTriviallyDead(op) || Calls.isLifetimeMarker(op);
  }

  boolean removeEdgesToUnreachable(Block block) {
    boolean changed = false;
    for (BlockOperand edge :
        endsInUnreachable(block) ? CFGEditor.incomingEdges(block) : List.<BlockOperand>of()) {
      Operation branch = edge.owner();
      if (branch.kind() == BranchOp.KIND && branch.isAttached()) {
        removeEdge(branch, block);
        changed = true;
      } else if (branch.kind() == SwitchOp.KIND && edge.operandNumber() > 0) {
        // BranchFolding removes all such cases of the switch at once.
        work.revisit(edge.source());
      }
    }
    return changed;
  }

  private void removeEdge(Operation branch, Block avoided) {
    work.report(CFGChange.FOLDED, branch);
    Optional<Block> other =
        branch.successors().stream().filter(successor -> successor != avoided).findFirst();
    other.ifPresentOrElse(
        successor -> work.jumpTo(branch.block(), successor),
        () -> work.editor.changeToUnreachable(branch));
  }

  /** Bypasses a cleanup pad that only resumes, by turning the invokes that use it into calls. */
  boolean dropEmptyCleanup(Block block) {
    Operation resume = block.terminator();
    List<Operation> before =
        resume.kind() == ExitOp.RESUME ? work.instructions(block, MAX_SCANNED) : null;
    if (before == null || before.isEmpty() || block.firstUse() == null) {
      return false;
    }
    Operation pad = before.get(0);
    if (pad.kind() != LandingPadOp.KIND
        || pad.numOperands() > 0
        || resume.operand(0) != pad.result()
        || !before.stream().skip(1).allMatch(UnreachableBlocks::isErasable)) {
      return false;
    }
    Lists.map(CFGEditor.incomingEdges(block), BlockOperand::owner).forEach(this::changeToCall);
    return true;
  }
}

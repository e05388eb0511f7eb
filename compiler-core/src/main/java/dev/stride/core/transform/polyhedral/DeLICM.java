package dev.stride.core.transform.polyhedral;

import static java.util.Objects.requireNonNull;

import dev.stride.core.analysis.loop.Loop;
import dev.stride.core.analysis.loop.LoopInfo;
import dev.stride.core.dialect.llvm.global.Intrinsic;
import dev.stride.core.dialect.llvm.instruction.Calls;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.Dominance;
import dev.stride.core.ir.Effect;
import dev.stride.core.ir.Language;
import dev.stride.core.ir.OpOperand;
import dev.stride.core.ir.OpResult;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Phis;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.Accesses;
import dev.stride.core.pass.Pass;
import dev.stride.core.pass.PassContext;
import dev.stride.core.pass.PassDefinition;
import dev.stride.core.rewrite.CFGEditor;
import dev.stride.core.rewrite.OpBuilder;
import dev.stride.core.rewrite.Rewriter;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Gives an accumulator back to the array element that a loop stores it to in each iteration. It
 * undoes LLVM's load elimination, like the simplest case of Polly's pass of this name. Otherwise a
 * new order would have to expand the scalar, and store both.
 *
 * <pre>
 * before: s = C[i][j]; for (k) { s += A[i][k] * B[k][j]; C[i][j] = s; }
 * after:  for (k) { C[i][j] += A[i][k] * B[k][j]; }
 * </pre>
 */
final class DeLICM implements Pass.OnFunctions {
  static final PassDefinition DEFINITION =
      PassDefinition.of(
              "polly-delicm",
              PassDefinition.Role.TRANSFORM,
              "Reloads accumulators that are stored in each iteration.",
              DeLICM::new)
          .onlyFor(Language.LLVM)
          .local();

  /** How many blocks before the loop are searched for the element's first value. */
  private static final int MAX_BLOCKS_BEFORE = 4;

  @Override
  public void run(Operation function, PassContext context) {
    LoopInfo loops = context.analyses().get(LoopInfo.ANALYSIS, function.body());
    for (Loop loop : loops.all()) {
      Operation store =
          (loop.parent() != null && loop.children().isEmpty()) ? onlyWrite(loop, context) : null;
      Value address = store == null ? null : Accesses.address(store);
      if (store != null
          && !requireNonNull(Phis.firstNonPhi(loop.header())).hasTrait(Trait.EXCEPTION_PAD)
          && !(address instanceof OpResult result && loops.loopOf(result.parentBlock()) == loop)) {
        for (Operation phi : Phis.of(loop.header())) {
          Operation first = firstAccess(phi, store, loop, loops);
          if (first != null) {
            reload(phi, first, context.rewriter());
          }
        }
      }
    }
  }

  /** Returns the one operation of a loop that may write memory, if that is a plain store. */
  private static @Nullable Operation onlyWrite(Loop loop, PassContext context) {
    List<Operation> writes = new ArrayList<>();
    for (Block block : loop.ownBlocks()) {
      for (Operation op = block.front(); op != null; op = op.nextNode()) {
        context.ir().budget().tick();
        if (writes(op)) {
          writes.add(op);
        }
      }
    }
    return (writes.size() == 1 && isPlainStore(writes.get(0))) ? writes.get(0) : null;
  }

  private static boolean writes(Operation op) {
    Intrinsic intrinsic = Calls.intrinsic(op);
    return (op.kind().effects(op) & Effect.WRITE) != 0
        && (intrinsic == null || !intrinsic.isInert());
  }

  private static boolean isPlainStore(Operation op) {
    return Accesses.isStore(op) && Accesses.isPlain(op);
  }

  /**
   * Returns the access before the loop if the stored element always holds the phi's value, or null.
   */
  private static @Nullable Operation firstAccess(
      Operation phi, Operation store, Loop loop, LoopInfo loops) {
    Operation first = null;
    for (OpOperand input : phi.numOperands() == 2 ? phi.opOperands() : List.<OpOperand>of()) {
      Block source = Phis.useBlock(input);
      if (loops.loopOf(source) != loop) {
        first = lastAccess(source, Accesses.address(store), input.value());
      } else if (input.value() != Accesses.value(store)
          || input.value() == phi.result()
          || !Dominance.properlyDominates(store, source.terminator())) {
        return null;
      }
    }
    return first;
  }

  /**
   * Returns the access that has loaded or stored a value at an address with no write since, or
   * null.
   */
  private static @Nullable Operation lastAccess(Block preheader, Value address, Value value) {
    Block block = preheader;
    for (int count = 0; block != null && count < MAX_BLOCKS_BEFORE; count++) {
      for (Operation op = block.back(); op != null; op = op.prevNode()) {
        if (Accesses.isLoadOrStore(op)
            && Accesses.isPlain(op)
            && Accesses.address(op) == address
            && Accesses.value(op) == value) {
          return op;
        } else if (writes(op)) {
          return null;
        }
      }
      block = CFGEditor.singlePredecessor(block);
    }
    return null;
  }

  private static void reload(Operation phi, Operation first, Rewriter rewriter) {
    List<Value> inputs = phi.operands();
    OpBuilder builder =
        OpBuilder.llvm(rewriter).before(requireNonNull(Phis.firstNonPhi(phi.block()))).at(first);
    OpResult value =
        builder.load(Accesses.address(first), phi.result().type(), Accesses.alignment(first));
    value.setName(phi.result().name());
    rewriter.replaceOp(phi, value);
    inputs.forEach(new CFGEditor(rewriter, block -> {})::eraseIfDead);
  }
}

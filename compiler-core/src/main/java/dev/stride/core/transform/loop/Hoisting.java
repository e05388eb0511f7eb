package dev.stride.core.transform.loop;

import static java.util.Objects.requireNonNull;

import dev.stride.core.analysis.alias.Speculation;
import dev.stride.core.analysis.loop.Loop;
import dev.stride.core.dialect.llvm.instruction.CallOp;
import dev.stride.core.dialect.llvm.instruction.Calls;
import dev.stride.core.dialect.llvm.instruction.LoadOp;
import dev.stride.core.dialect.llvm.type.KeywordType;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.Effect;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.interfaces.Accesses;
import dev.stride.core.pass.PassContext;
import java.util.List;

/** Hoists each invariant instruction to the preheader of the outermost loop that it can leave. */
record Hoisting(
    LoopMemoryInfo info, boolean speculates, List<Runnable> refusals, PassContext context) {
  /** The most loops that one instruction leaves, which keeps the time linear in a deep nest. */
  private static final int MAX_LEVELS = 32;

  void run() {
    for (Block block : info.body.cfg().reversePostorder()) {
      Operation op =
          info.loops.loopOf(block) == null ? block.terminator() : block.firstNonPhiOrDbg();
      while (op != block.back()) {
        Operation next = requireNonNull(op.nextNode());
        context.ir().budget().tick();
        if (isMovable(op)) {
          hoist(op);
        }
        op = next;
      }
    }
  }

  /** Returns true if an instruction only computes a result, from its operands and memory. */
  static boolean isMovable(Operation op) {
    return op.numResults() == 1
        && !op.hasTrait(Trait.PHI)
        && !op.hasTrait(Trait.EXCEPTION_PAD)
        && !op.hasTrait(Trait.TERMINATOR)
        && op.result().type() != KeywordType.TOKEN
        && (op.kind().effects(op) & ~Effect.READ) == 0
        && (op.kind() == LoadOp.KIND
            ? Accesses.isPlain(op)
            : op.kind() != CallOp.CALL || Calls.isMovable(op));
  }

  private void hoist(Operation op) {
    Operation place = op;
    boolean isSpeculated = false;
    Loop loop = info.loops.loopOf(op.block());
    for (int level = 0; loop != null && level < MAX_LEVELS && canHoist(op, loop, place); level++) {
      isSpeculated |= !info.mustExecute(loop, place);
      place = requireNonNull(info.of(loop).preheader).terminator();
      loop = loop.parent();
    }
    if (place != op) {
      context.countApplied(op, LICM.HOISTED, "moved this %s out of the loop", op);
      if (isSpeculated) {
        Speculation.dropConditionalFacts(op);
      }
      Speculation.dropLocation(op);
      context.rewriter().moveBefore(place, op);
    }
  }

  /** Returns true if an instruction, already hoisted as far as {@code place}, can leave a loop. */
  private boolean canHoist(Operation op, Loop loop, Operation place) {
    for (int index = 0; index < op.numOperands(); index++) {
      if (!info.isInvariant(loop, op.operand(index))) {
        return false;
      }
    }
    if (info.of(loop).preheader == null
        || (op.kind().effects(op) != Effect.NONE && !isUnclobbered(op, loop))) {
      return false;
    }
    return info.mustExecute(loop, place)
        || (speculates && Speculation.isSafe(op, info.memory))
        || refuse(
            op, "not-speculatable", "the loop might not run it, and it may be undefined then", op);
  }

  private boolean isUnclobbered(Operation reader, Loop loop) {
    List<Operation> writers = info.of(loop).writers;
    if (reader.kind() == LoadOp.KIND && info.aliases.isConstant(reader)) {
      return true;
    } else if (writers.size() > LoopMemoryInfo.MAX_LISTED) {
      return refuse(
          reader,
          "too-many-accesses",
          "the loop has more than %s writes to check",
          LoopMemoryInfo.MAX_LISTED);
    }
    for (Operation writer : writers) {
      if (info.aliases.mayClobber(writer, reader)) {
        return refuse(reader, "may-alias", "a %s in the loop may change what it reads", writer);
      }
    }
    return true;
  }

  private boolean refuse(Operation op, String code, String reason, Object argument) {
    String format = "the operands of this %s do not change in the loop, but ";
    refusals.add(() -> context.declined(op, code, format + reason, op, argument));
    return false;
  }
}

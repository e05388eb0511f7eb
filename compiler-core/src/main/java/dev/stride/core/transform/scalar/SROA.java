package dev.stride.core.transform.scalar;

import dev.stride.core.analysis.loop.LoopInfo;
import dev.stride.core.dialect.llvm.global.ModuleContents;
import dev.stride.core.dialect.llvm.instruction.AllocaOp;
import dev.stride.core.dialect.llvm.type.DataLayout;
import dev.stride.core.dialect.llvm.type.Sizing;
import dev.stride.core.ir.Language;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.pass.Pass;
import dev.stride.core.pass.PassContext;
import dev.stride.core.pass.PassDefinition;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The {@code sroa} pass, scalar replacement of aggregates. It splits a small alloca that is
 * accessed only at constant offsets into pieces, and promotes those as {@link Mem2Reg} does.
 *
 * <pre>
 * before: %a = alloca [2 x i32]                        after: %v = select i1 %c, i32 %x, i32 %y
 *         %second = getelementptr i8, ptr %a, i64 4
 *         store i32 %x, ptr %a
 *         store i32 %y, ptr %second
 *         %p = select i1 %c, ptr %a, ptr %second
 *         %v = load i32, ptr %p
 * </pre>
 */
public final class SROA implements Pass.OnFunctions {
  private static final String SPLIT = "split";
  private static final String PIECES = "pieces";
  private static final int MAX_BYTES = 256;

  /**
   * Splitting an alloca can free one that it was copied from or pointed to, so there are rounds.
   */
  private static final int MAX_ROUNDS = 4;

  public static final PassDefinition DEFINITION =
      PassDefinition.of(
              "sroa",
              PassDefinition.Role.TRANSFORM,
              "Splits small stack arrays and structs into their elements, and turns those into values.",
              SROA::new,
              SPLIT,
              PIECES)
          .onlyFor(Language.LLVM)
          .local();

  @Override
  public void run(Operation function, PassContext context) {
    DataLayout layout = ModuleContents.of(function).target().layout();
    splitAll(function, slices -> true, context);
    function.body().forEachOperation(op -> reportIfKept(op, layout, context));
  }

  /** Splits just the allocas that a loop accesses. Returns true if there were any. */
  public static boolean splitInLoops(Operation function, PassContext context) {
    Predicate<Operation> isInLoop =
        op -> context.analyses().get(LoopInfo.ANALYSIS, function.body()).loopOf(op.block()) != null;
    return splitAll(function, slices -> slices.accesses().stream().anyMatch(isInLoop), context);
  }

  /** Returns true for an alloca of one small value in the entry block. */
  public static boolean isCandidate(Operation op, DataLayout layout) {
    return op.kind() == AllocaOp.KIND
        && op.block() == op.block().parent().entry()
        && op.numOperands() == 0
        && op.flags() == 0
        && isSmall(AllocaOp.allocatedType(op), layout);
  }

  public static boolean isSmall(Type type, DataLayout layout) {
    return layout.isKnown()
        && Sizing.of(type) == Sizing.FIXED
        && Long.compareUnsigned(layout.allocSize(type), MAX_BYTES) <= 0;
  }

  private static boolean splitAll(
      Operation function, Predicate<AllocaSlices> isWanted, PassContext context) {
    int rounds = 0;
    while (rounds < MAX_ROUNDS && splitOnce(function, isWanted, context)) {
      rounds++;
    }
    return rounds > 0;
  }

  private static boolean splitOnce(
      Operation function, Predicate<AllocaSlices> isWanted, PassContext context) {
    DataLayout layout = ModuleContents.of(function).target().layout();
    List<Operation> allocas =
        Stream.iterate(function.body().entry().front(), Objects::nonNull, Operation::nextNode)
            .filter(op -> isCandidate(op, layout))
            .toList();
    List<Operation> pieces = new ArrayList<>();
    boolean changed = false;
    for (Operation alloca : allocas) {
      AllocaSlices slices = new AllocaSlices(alloca, layout);
      if (slices.obstacle() == null && isWanted.test(slices)) {
        context.countApplied(alloca, SPLIT, "split %s into registers", alloca.result());
        pieces.addAll(new AllocaSliceRewriter(alloca, slices, layout, context.rewriter()).run());
        changed = true;
      }
    }
    context.count(PIECES, pieces.size());
    Mem2Reg.promoteTemporaries(function.body(), pieces, context);
    return changed;
  }

  private static void reportIfKept(Operation op, DataLayout layout, PassContext context) {
    if (isCandidate(op, layout)) {
      AllocaSlices.Obstacle obstacle = new AllocaSlices(op, layout).obstacle();
      if (obstacle != null) {
        String format = "%s stays in memory: this %s %s";
        Operation culprit = obstacle.culprit();
        context.declined(culprit, obstacle.code(), format, op.result(), culprit, obstacle.reason());
      }
    } else if (op.kind() == AllocaOp.KIND) {
      String format =
          "%s stays in memory: it is not one value of at most %s bytes in the entry block";
      context.declined(op, "not-small", format, op.result(), MAX_BYTES);
    }
  }
}

package dev.stride.core.transform.loop;

import static java.util.Objects.requireNonNull;

import dev.stride.core.analysis.algebra.SCEV;
import dev.stride.core.analysis.loop.Loop;
import dev.stride.core.analysis.loop.LoopInfo;
import dev.stride.core.analysis.loop.NestedLoop;
import dev.stride.core.analysis.scev.ExitLimit;
import dev.stride.core.analysis.scev.ScalarEvolution;
import dev.stride.core.dialect.llvm.attribute.AttributeKind;
import dev.stride.core.dialect.llvm.instruction.AllocaOp;
import dev.stride.core.dialect.llvm.instruction.CallOp;
import dev.stride.core.dialect.llvm.instruction.Calls;
import dev.stride.core.dialect.llvm.instruction.Convergence;
import dev.stride.core.dialect.llvm.metadata.Attachments;
import dev.stride.core.dialect.llvm.metadata.Metadata;
import dev.stride.core.dialect.llvm.type.KeywordType;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.Language;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Trait;
import dev.stride.core.pass.Pass;
import dev.stride.core.pass.PassContext;
import dev.stride.core.pass.PassDefinition;
import dev.stride.core.rewrite.CFGEditor;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiPredicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The {@code loop-unroll-full} pass. It replaces an innermost loop that has a small constant trip
 * count with a copy of its body for each iteration.
 *
 * <pre>
 * before: loop: %i = phi i32 [ 0, %entry ], [ %next, %loop ]    after: loop.1: call void &#64;use(i32 0)
 *               call void &#64;use(i32 %i)                                     %next.1 = add i32 0, 1
 *               %next = add i32 %i, 1                                          br label %loop
 *               %more = icmp ne i32 %next, 2                           loop:   call void &#64;use(i32 %next.1)
 *               br i1 %more, label %loop, label %end                           br label %end
 * </pre>
 */
public final class LoopFullUnroll implements Pass.OnFunctions {
  private static final String UNROLLED = "unrolled";
  private static final int MAX_TRIPS = 16;

  /** The limit on the instructions of all copies of a loop together. */
  private static final int MAX_SIZE = 1024;

  public static final PassDefinition DEFINITION =
      PassDefinition.of(
              "loop-unroll-full",
              PassDefinition.Role.TRANSFORM,
              "Replaces innermost loops that have a small constant trip count by copies of their bodies.",
              LoopFullUnroll::new,
              UNROLLED,
              LCSSA.PHIS)
          .onlyFor(Language.LLVM)
          .local();

  @Override
  public void run(Operation function, PassContext context) {
    LoopInfo loops = context.analyses().get(LoopInfo.ANALYSIS, function.body());
    List<Loop> candidates = new ArrayList<>();
    for (Loop loop : loops.all()) {
      if (loop.children().isEmpty() && isDisabled(loop)) {
        decline(loop, "unroll-disabled", "it has llvm.loop.unroll.disable", context);
      } else if (loop.children().isEmpty()) {
        candidates.add(loop);
      }
    }
    unroll(function, candidates, (loop, scev) -> true, context);
  }

  /**
   * Unrolls just the inner loops that step through a small local table, whatever their metadata
   * says. Returns true if there were any.
   */
  public static boolean unrollTableLoops(Operation function, PassContext context) {
    LoopInfo loops = context.analyses().get(LoopInfo.ANALYSIS, function.body());
    LocalTables tables = new LocalTables(function);
    List<Loop> candidates =
        loops.all().stream()
            .filter(loop -> loop.parent() != null && loop.children().isEmpty())
            .filter(tables::mayBeIndexedIn)
            .toList();
    return unroll(function, candidates, tables::isIndexedIn, context);
  }

  private static boolean unroll(
      Operation function,
      List<Loop> candidates,
      BiPredicate<Loop, ScalarEvolution> isWanted,
      PassContext context) {
    if (candidates.isEmpty()) {
      return false;
    }
    LoopInfo loops = context.analyses().get(LoopInfo.ANALYSIS, function.body());
    Map<Loop, LoopUnroller> plans = new LinkedHashMap<>();
    try (ScalarEvolution scev = new ScalarEvolution(function, context.analyses())) {
      for (Loop loop : candidates) {
        LoopUnroller plan = isWanted.test(loop, scev) ? plan(loop, scev, context) : null;
        if (plan != null) {
          plans.put(loop, plan);
        }
      }
    }
    LCSSA.closeInnermost(plans.keySet(), loops, context);
    plans.values().forEach(LoopUnroller::run);
    return !plans.isEmpty();
  }

  private static @Nullable LoopUnroller plan(Loop loop, ScalarEvolution scev, PassContext context) {
    NestedLoop nested = requireNonNull(scev.nest().loopOf(loop.header()));
    Block counted = null;
    BigInteger trips = null;
    for (Block exiting : nested.exiting()) {
      ExitLimit limit = scev.backedgeTakenInfo(nested).exits().get(exiting);
      SCEV count = limit == null ? null : limit.exact();
      if (count != null
          && count.isConstant()
          && CFGEditor.isConditionalBranch(exiting.terminator())
          && nested.dominatesLatches(exiting)
          && (trips == null || count.number(false).compareTo(trips) < 0)) {
        counted = exiting;
        trips = count.number(false).add(BigInteger.ONE);
      }
    }
    if (counted == null || trips == null) {
      decline(loop, "unknown-trip-count", "no exit is taken after a constant count", context);
    } else if (isTooLarge(loop, trips)) {
      String limits = "it has over " + MAX_TRIPS + " iterations, or they have over " + MAX_SIZE;
      decline(loop, "too-large", limits + " instructions", context);
    } else if (!canDuplicate(loop)) {
      decline(
          loop,
          "not-duplicable",
          "it has an instruction or an edge that cannot be copied",
          context);
    } else {
      String format = "unrolled the loop %s, whose header runs at most %s times";
      context.countApplied(loop.header().terminator(), UNROLLED, format, loop.header(), trips);
      return new LoopUnroller(loop.ownBlocks(), counted, trips.intValue(), context);
    }
    return null;
  }

  private static void decline(Loop loop, String code, String reason, PassContext context) {
    Block header = loop.header();
    context.declined(header.terminator(), code, "the loop %s is not unrolled: %s", header, reason);
  }

  private static boolean isDisabled(Loop loop) {
    Metadata name = new Metadata.Text("llvm.loop.unroll.disable");
    return loop.ownBlocks().stream()
        .map(Block::terminator)
        .filter(branch -> branch.successors().contains(loop.header()))
        .flatMap(latch -> Attachments.elements(CFGEditor.loopId(latch)).stream())
        .anyMatch(property -> Attachments.elements(property).contains(name));
  }

  private static boolean isTooLarge(Loop loop, BigInteger trips) {
    long size = operationsIn(loop.ownBlocks()).filter(op -> !op.hasTrait(Trait.DEBUG)).count();
    return trips.compareTo(BigInteger.valueOf(MAX_TRIPS)) > 0 || size * trips.intValue() > MAX_SIZE;
  }

  private static boolean canDuplicate(Loop loop) {
    return loop.ownBlocks().stream().noneMatch(Block::hasAddressTaken)
        && CFGEditor.incomingEdges(loop.header()).stream().allMatch(CFGEditor::canRedirect)
        && operationsIn(loop.ownBlocks()).allMatch(LoopFullUnroll::canDuplicate);
  }

  /** No phi can merge the copies of a token, or of an alloca for its lifetime markers. */
  private static boolean canDuplicate(Operation op) {
    return op.kind() != AllocaOp.KIND
        && (op.numResults() == 0 || op.result().type() != KeywordType.TOKEN)
        && op.blockOperands().stream().allMatch(CFGEditor::canRedirect)
        && !Convergence.mayBeConvergent(op)
        && !(op.kind() instanceof CallOp
            && (Calls.has(op, AttributeKind.NODUPLICATE) || Calls.returnsTwice(op)));
  }

  static Stream<Operation> operationsIn(List<Block> blocks) {
    return blocks.stream()
        .flatMap(block -> Stream.iterate(block.front(), Objects::nonNull, Operation::nextNode));
  }
}

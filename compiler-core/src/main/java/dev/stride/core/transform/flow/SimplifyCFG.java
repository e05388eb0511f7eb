package dev.stride.core.transform.flow;

import dev.stride.core.ir.Block;
import dev.stride.core.ir.Language;
import dev.stride.core.ir.Operation;
import dev.stride.core.pass.Pass;
import dev.stride.core.pass.PassArguments;
import dev.stride.core.pass.PassContext;
import dev.stride.core.pass.PassDefinition;
import dev.stride.core.pass.PassParameter;
import dev.stride.core.transform.simplify.InstSimplifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The {@code simplifycfg} pass. It erases unreachable blocks, merges and bypasses blocks, and turns
 * small branches into selects.
 *
 * <pre>
 * before: entry: br i1 %c, label %then, label %end       after: entry: %y = add i32 %x, 1
 *         then:  %y = add i32 %x, 1                                    %v = select i1 %c, i32 %y, i32 %x
 *                br label %end                                         ret i32 %v
 *         end:   %v = phi i32 [ %y, %then ], [ %x, %entry ]
 *                ret i32 %v
 * </pre>
 *
 * <p>No rule uses dominance, which every edit would invalidate. A cycle that an edit cuts off stays
 * until the next round, so the rules must tolerate unreachable code.
 */
public final class SimplifyCFG implements Pass.OnFunctions {
  private static final PassParameter.Count BONUS =
      new PassParameter.Count(
          "bonus-inst-threshold",
          "How many instructions may run early, besides a condition, so that two branches become one.",
          1,
          0,
          64);
  private static final PassParameter.Switch KEEP_LOOPS =
      new PassParameter.Switch(
          "keep-loops", "Keep the empty blocks that gather the edges into a loop's header.", true);
  private static final PassParameter.Switch SPECULATE =
      new PassParameter.Switch(
          "speculate-blocks", "Turn branches around a few instructions into selects.", true);
  private static final PassParameter.Switch CONDITIONS =
      new PassParameter.Switch(
          "simplify-cond-branch",
          "Combine conditional branches, and thread edges past them.",
          true);

  public static final PassDefinition DEFINITION =
      new PassDefinition(
              "simplifycfg",
              PassDefinition.Role.TRANSFORM,
              "Erases, merges and bypasses blocks, and turns small branches into selects.",
              Set.of(Language.LLVM),
              List.of(BONUS, KEEP_LOOPS, SPECULATE, CONDITIONS),
              Arrays.stream(CFGChange.values()).map(CFGChange::code).toList(),
              SimplifyCFG::new)
          .local();

  /** A round takes linear time, and two are enough for nearly all functions. */
  private static final int MAX_ROUNDS = 8;

  private final PassArguments arguments;
  private @Nullable InstSimplifier simplifier;

  private SimplifyCFG(PassArguments arguments) {
    this.arguments = arguments;
  }

  @Override
  public void run(Operation function, PassContext context) {
    simplifier = simplifier == null ? new InstSimplifier(function) : simplifier;
    BlockWorklist work = new BlockWorklist(function.body(), context);
    UnreachableBlocks unreachable = new UnreachableBlocks(work);
    unreachable.applyCallAttributes();
    List<Predicate<Block>> rules = rules(work, unreachable, simplifier);
    EmptyBlockForwarding forwarding = new EmptyBlockForwarding(work, arguments.get(KEEP_LOOPS));
    for (int round = 0; round < MAX_ROUNDS; round++) {
      unreachable.eraseUnreachable();
      if (!work.runRound(rules, forwarding::forward)) {
        break;
      }
    }
    unreachable.eraseUnreachable();
    if (speculates()) {
      function.body().cfg().reversePostorder().forEach(new IfConversion(work)::explain);
    }
  }

  private boolean speculates() {
    return arguments.get(SPECULATE) && arguments.get(CONDITIONS);
  }

  private List<Predicate<Block>> rules(
      BlockWorklist work, UnreachableBlocks unreachable, InstSimplifier values) {
    BlockMerging merging = new BlockMerging(work);
    List<Predicate<Block>> rules =
        new ArrayList<>(
            List.of(
                unreachable::eraseOrphan,
                merging::foldPhis,
                new BranchFolding(work, unreachable, values)::fold,
                merging::mergeSuccessor,
                unreachable::removeEdgesToUnreachable,
                unreachable::dropEmptyCleanup));
    if (speculates()) {
      rules.add(new IfConversion(work)::convert);
    }
    if (arguments.get(CONDITIONS)) {
      rules.add(new EmptyBlockForwarding(work, arguments.get(KEEP_LOOPS))::thread);
      rules.add(new CommonDestFolding(work, arguments.get(BONUS))::combine);
    }
    return rules;
  }
}

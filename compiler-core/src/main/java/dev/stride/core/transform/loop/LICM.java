package dev.stride.core.transform.loop;

import dev.stride.core.analysis.loop.LoopInfo;
import dev.stride.core.ir.Language;
import dev.stride.core.ir.Operation;
import dev.stride.core.pass.Pass;
import dev.stride.core.pass.PassContext;
import dev.stride.core.pass.PassDefinition;
import dev.stride.core.pass.PassParameter;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * The {@code licm} pass. It hoists invariant instructions, promotes invariant memory locations to
 * registers, and sinks instructions that are used only after the loop.
 *
 * <pre>
 * before: loop: %step = mul i32 %a, %b             after: entry: %step = mul i32 %a, %b
 *               %old = load i32, ptr @sum                        %first = load i32, ptr @sum
 *               %new = add i32 %old, %step                loop:  %old = phi i32 [ %first, %entry ], [ %new, %loop ]
 *               store i32 %new, ptr @sum                         %new = add i32 %old, %step
 *                                                         end:   store i32 %new.lcssa, ptr @sum
 * </pre>
 *
 * <p>As in opt, it starts with {@code loop-simplify} and leaves the function in LCSSA form.
 */
public final class LICM implements Pass.OnFunctions {
  static final String HOISTED = "hoisted";
  static final String PROMOTED = "promoted";
  static final String SUNK = "sunk";

  private static final PassParameter.Switch SPECULATE =
      new PassParameter.Switch(
          "allowspeculation",
          "Also hoist harmless instructions that the loop might not have run.",
          true);

  public static final PassDefinition DEFINITION =
      new PassDefinition(
              "licm",
              PassDefinition.Role.TRANSFORM,
              "Moves invariant instructions out of loops, and keeps memory that a loop updates in a register.",
              Set.of(Language.LLVM),
              List.of(SPECULATE),
              List.of(
                  HOISTED,
                  PROMOTED,
                  SUNK,
                  LoopSimplify.PREHEADERS,
                  LoopSimplify.LATCHES,
                  LoopSimplify.EXITS,
                  LCSSA.PHIS),
              arguments -> new LICM(arguments.get(SPECULATE)))
          .local();

  /** The limit on rounds. Promoting one location can make the address of another invariant. */
  private static final int MAX_ROUNDS = 4;

  private final boolean speculates;

  private LICM(boolean speculates) {
    this.speculates = speculates;
  }

  @Override
  public void run(Operation function, PassContext context) {
    new LoopSimplifier(function.body(), context).run();
    LoopInfo loops = context.analyses().get(LoopInfo.ANALYSIS, function.body());
    if (loops.all().isEmpty()) {
      return;
    }
    List<Runnable> refusals = new ArrayList<>();
    boolean promoted = true;
    for (int round = 1; promoted; round++) {
      // Only the refusals of the last round become remarks.
      refusals.clear();
      LoopMemoryInfo info = new LoopMemoryInfo(function, loops);
      new Hoisting(info, speculates, refusals, context).run();
      promoted = round <= MAX_ROUNDS && new ScalarPromotion(info, refusals, context).run();
    }
    refusals.forEach(Runnable::run);
    new Sinking(new LoopMemoryInfo(function, loops), context).run();
    new LCSSA().run(function, context);
  }
}

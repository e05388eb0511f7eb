package dev.stride.core.transform.loop;

import dev.stride.core.ir.Language;
import dev.stride.core.ir.Operation;
import dev.stride.core.pass.Pass;
import dev.stride.core.pass.PassContext;
import dev.stride.core.pass.PassDefinition;

/**
 * The {@code loop-simplify} pass. It gives each loop a preheader, one latch and dedicated exits.
 *
 * <pre>
 * before: entry: br i1 %any, label %loop, label %end    after: entry:          br i1 %any, label %loop.preheader, label %end
 *         loop:  br i1 %more, label %loop, label %end          loop.preheader: br label %loop
 *                                                              loop:           br i1 %more, label %loop, label %end.loopexit
 *                                                              end.loopexit:   br label %end
 * </pre>
 */
public final class LoopSimplify implements Pass.OnFunctions {
  static final String PREHEADERS = "preheaders";
  static final String LATCHES = "latches";
  static final String EXITS = "exits";

  public static final PassDefinition DEFINITION =
      PassDefinition.of(
              "loop-simplify",
              PassDefinition.Role.TRANSFORM,
              "Gives each loop a preheader, one back edge and exit blocks of its own.",
              LoopSimplify::new,
              PREHEADERS,
              LATCHES,
              EXITS)
          .onlyFor(Language.LLVM)
          .local();

  @Override
  public void run(Operation function, PassContext context) {
    new LoopSimplifier(function.body(), context).run();
  }
}

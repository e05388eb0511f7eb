package dev.stride.core.transform.access;

import dev.stride.core.analysis.access.SelectedAddresses;
import dev.stride.core.analysis.alias.UnderlyingObjects;
import dev.stride.core.analysis.cfg.DominanceOrder;
import dev.stride.core.dialect.llvm.module.FunctionOp;
import dev.stride.core.ir.Operation;
import dev.stride.core.pass.Pass;
import dev.stride.core.pass.PassContext;
import dev.stride.core.pass.PassDefinition;
import java.util.List;
import java.util.stream.Stream;

/**
 * Replaces a load or store through a selected address by a branch with one copy for each buffer.
 * The branch stands where the access stood, because there its condition cannot be poison.
 *
 * <pre>
 * before: %m = arith.select %c, %a, %b
 *         affine.store %v, %m[%i]
 * after:  scf.if %c { affine.store %v, %a[%i] } else { affine.store %v, %b[%i] }
 * </pre>
 */
public final class SplitSelectedAccess implements Pass.OnFunctions {
  private static final String BEFORE = "view-ifs-before";
  private static final String AFTER = "view-ifs-after";

  static final List<String> COUNTERS =
      Stream.of(
              List.of(
                  AccessSplitter.LOADS,
                  AccessSplitter.STORES,
                  AccessSplitter.SELECTS,
                  AccessSplitter.IFS,
                  AccessSplitter.NULLS),
              IfSplitter.COUNTERS,
              List.of(DeadOpCleanup.REMOVED, DeadOpCleanup.RESULTS, BEFORE, AFTER))
          .flatMap(List::stream)
          .toList();

  public static final PassDefinition DEFINITION =
      PassDefinition.of(
          "split-selected-access",
          PassDefinition.Role.TRANSFORM,
          "Turns a load or store through a selected pointer or memref into one on each buffer, under a branch.",
          SplitSelectedAccess::new,
          COUNTERS.toArray(String[]::new));

  @Override
  public void run(Operation function, PassContext context) {
    if (function.kind() == FunctionOp.KIND) {
      DiamondSplitter.run(function, context);
    } else {
      countingViewIfs(function, context, () -> IfSplitter.run(function, context));
    }
  }

  /** Counts the ifs that yield a memref or a pointer, before and after running {@code work}. */
  static void countingViewIfs(Operation function, PassContext context, Runnable work) {
    context.count(BEFORE, countViewIfs(function));
    work.run();
    context.count(AFTER, countViewIfs(function));
  }

  private static int countViewIfs(Operation function) {
    DominanceOrder ifs =
        new DominanceOrder(
            function,
            op ->
                SelectedAddresses.isIf(op)
                    && op.results().stream()
                        .anyMatch(result -> UnderlyingObjects.isAddress(result.type())));
    return ifs.regular.size() + ifs.irregular.size();
  }
}

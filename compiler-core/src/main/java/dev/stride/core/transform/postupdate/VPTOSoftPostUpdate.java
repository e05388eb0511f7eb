package dev.stride.core.transform.postupdate;

import dev.stride.core.analysis.cfg.DominanceOrder;
import dev.stride.core.dialect.declare.SymbolTableCollection;
import dev.stride.core.dialect.pto.PtoDialect;
import dev.stride.core.dialect.pto.VectorAccess;
import dev.stride.core.dialect.scf.SequentialLoops;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.IndexWidths;
import dev.stride.core.ir.Language;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Trait;
import dev.stride.core.pass.Pass;
import dev.stride.core.pass.PassContext;
import dev.stride.core.pass.PassDefinition;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Turns vector accesses that advance by a regular step into post-update accesses. It never adds,
 * drops or reorders an access, and never changes an address.
 *
 * <pre>
 * before: scf.for %i = %c0 to %n step %c64 { %v = pto.vlds %buffer[%i] }
 * after:  scf.for %i = %c0 to %n step %c64 iter_args(%p = %buffer) {
 *           %v, %next = pto.vlds %p[%c64]
 *           scf.yield %next
 *         }
 * </pre>
 */
public final class VPTOSoftPostUpdate implements Pass.OnFunctions {
  private static final int BYTES_PER_CANDIDATE = 512;

  public static final PassDefinition DEFINITION =
      PassDefinition.of(
              "vpto-soft-postupdate",
              PassDefinition.Role.TRANSFORM,
              "Turns the pto vector accesses of loops and regular sequences into chains of post-update accesses.",
              VPTOSoftPostUpdate::new,
              PostUpdateContext.GROUPS,
              PostUpdateContext.RUNS,
              PostUpdateContext.CONVERTED,
              PostUpdateContext.REMOVED,
              PostUpdateContext.ITER_ARGS_REMOVED)
          .onlyFor(Language.MLIR);

  @Override
  public void run(Operation function, PassContext context) {
    if (IndexWidths.at(function) != Long.SIZE) {
      context.declined(
          function, "index-width", "offsets are followed only where 'index' has 64 bits");
      return;
    }
    convertIn(function, context);
  }

  /** Converts the accesses of a function, or of a strict scope, which is as isolated as one. */
  private static void convertIn(Operation function, PassContext context) {
    DominanceOrder order =
        new DominanceOrder(
            function,
            op -> op.kind() == SequentialLoops.FOR || isPlainAccess(op) || isStrictScope(op));
    context.ir().budget().borrow((long) BYTES_PER_CANDIDATE * order.regular.size());
    PostUpdateContext state = new PostUpdateContext(context);
    Map<Block, List<Candidate>> byBlock = candidates(function, order, state);
    // In reverse order, inner loops come before the loops around them.
    for (int index = order.regular.size() - 1; index >= 0; index--) {
      Operation op = order.regular.get(index);
      List<Candidate> direct =
          op.kind() == SequentialLoops.FOR ? byBlock.get(op.body().entry()) : null;
      if (direct != null) {
        LoopPostUpdate.run(op, direct, state);
      }
    }
    SequentialPostUpdate sequential = new SequentialPostUpdate(state);
    byBlock.forEach(sequential::run);
    state.finish();
    order.regular.stream()
        .filter(VPTOSoftPostUpdate::isStrictScope)
        .forEach(scope -> convertIn(scope, context));
  }

  private static boolean isStrictScope(Operation op) {
    return PtoDialect.isAnyScope(op) && op.hasTrait(Trait.ISOLATED_FROM_ABOVE);
  }

  private static boolean isPlainAccess(Operation op) {
    VectorAccess info = VectorAccess.of(op);
    return info != null && info.isPlain(op);
  }

  private static Map<Block, List<Candidate>> candidates(
      Operation function, DominanceOrder order, PostUpdateContext state) {
    PassContext context = state.context;
    order.irregular.stream()
        .filter(VPTOSoftPostUpdate::isPlainAccess)
        .forEach(context::declineIrregular);
    boolean isA5 = "a5".equals(targetOf(function));
    Map<Block, List<Candidate>> byBlock = new LinkedHashMap<>();
    List<Operation> unscoped = new ArrayList<>();
    for (Operation op : order.regular) {
      VectorAccess info = VectorAccess.of(op);
      boolean isInScope =
          info != null && (isStrictScope(function) || PtoDialect.scopeAround(op) != null);
      Candidate candidate =
          (info != null && isInScope) ? Candidate.of(op, info, isA5, context) : null;
      if (candidate != null) {
        state.addCandidate(candidate);
        byBlock.computeIfAbsent(op.block(), key -> new ArrayList<>()).add(candidate);
      } else if (info != null && !isInScope) {
        unscoped.add(op);
      }
    }
    if (!unscoped.isEmpty()) {
      context.warn(
          unscoped.get(0),
          "outside-vecscope",
          "this %s%s outside any 'pto.vecscope', and left plain; run 'pto-infer-vpto-vecscope' first",
          unscoped.get(0),
          unscoped.size() == 1 ? " is" : " and " + (unscoped.size() - 1) + " more accesses are");
    }
    return byBlock;
  }

  private static @Nullable String targetOf(Operation op) {
    String target = SymbolTableCollection.stringOf(op, "pto.target_arch");
    return (target != null || !op.isAttached()) ? target : targetOf(op.parentOp());
  }
}

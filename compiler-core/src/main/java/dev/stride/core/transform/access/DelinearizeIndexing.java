package dev.stride.core.transform.access;

import static java.util.Objects.requireNonNull;

import dev.stride.core.analysis.access.FlatSubscripts;
import dev.stride.core.analysis.algebra.SCEV;
import dev.stride.core.analysis.array.ArrayAccess;
import dev.stride.core.analysis.array.DelinearizedAccess;
import dev.stride.core.analysis.cfg.DominanceOrder;
import dev.stride.core.analysis.scev.ScalarEvolution;
import dev.stride.core.dialect.builtin.type.IndexType;
import dev.stride.core.dialect.builtin.type.MemRefType;
import dev.stride.core.dialect.declare.OperationState;
import dev.stride.core.dialect.memref.AccessOps;
import dev.stride.core.ir.IndexWidths;
import dev.stride.core.ir.Language;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.affine.AffineValueMap;
import dev.stride.core.ir.interfaces.Accesses;
import dev.stride.core.math.Interval;
import dev.stride.core.pass.Pass;
import dev.stride.core.pass.PassContext;
import dev.stride.core.pass.PassDefinition;
import dev.stride.core.rewrite.expand.SCEVExpander;
import dev.stride.core.support.Lists;
import java.math.BigInteger;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Turns a flat subscript into one for each dimension of a view, where each inner subscript is
 * proved to stay within its row. A view of the address of a memref with a static shape becomes that
 * memref again.
 *
 * <pre>
 * before: affine.load %A[%i * symbol(%m) + %j] : memref&lt;?xf32&gt;
 * after:  %rows = memref.reinterpret_cast %A to offset: [0], sizes: [%n, %m], strides: [%m, 1]
 *         affine.load %rows[%i, %j] : memref&lt;?x?xf32&gt;
 * </pre>
 */
public final class DelinearizeIndexing implements Pass.OnFunctions {
  private static final String DELINEARIZED = "delinearized";

  public static final PassDefinition DEFINITION =
      PassDefinition.of(
              "delinearize-indexing",
              PassDefinition.Role.TRANSFORM,
              "Turns flat subscripts into those of a view with several dimensions, where its shape is proved.",
              DelinearizeIndexing::new,
              Stream.of(
                      List.of(DELINEARIZED, DeadOpCleanup.REMOVED, DeadOpCleanup.RESULTS),
                      AccessRaiser.COUNTERS)
                  .flatMap(List::stream)
                  .toArray(String[]::new))
          .onlyFor(Language.MLIR);

  /** An access, its subscripts, and whether they are those of the memref behind its pointer. */
  private record Plan(Operation access, DelinearizedAccess shape, boolean isOriginal) {}

  @Override
  public void run(Operation function, PassContext context) {
    List<Operation> flat = new DominanceOrder(function, DelinearizeIndexing::isFlatAccess).regular;
    if (flat.isEmpty() || IndexWidths.at(function) != Long.SIZE) {
      return;
    }
    Set<Operation> raised = new HashSet<>();
    try (ScalarEvolution scev = new ScalarEvolution(function, context.analyses())) {
      SCEVExpander expander = new SCEVExpander(function, scev, context.rewriter());
      ShapedViews views = new ShapedViews(expander, context.rewriter());
      List<Plan> plans =
          flat.stream()
              .map(access -> plan(access, scev, expander, context))
              .filter(Objects::nonNull)
              .toList();
      // A subscript may use the result of an access, so all are expanded before any is replaced.
      List<List<Value>> indices =
          Lists.map(
              plans,
              plan ->
                  Lists.map(
                      plan.shape.subscripts(),
                      each -> expander.expandCodeFor(each, IndexType.INDEX, plan.access)));
      List<Value> memrefs =
          Lists.map(
              plans,
              plan ->
                  plan.isOriginal
                      ? views.originalOf(plan.access)
                      : views.shaped(plan.access, plan.shape.sizes()));
      for (int at = plans.size() - 1; at >= 0; at--) {
        Operation access = plans.get(at).access;
        OperationState state =
            (Accesses.isLoad(access) ? AccessOps.LOAD : AccessOps.STORE).newState(context.ir());
        raised.add(
            AccessRaiser.replace(
                access, state, memrefs.get(at), indices.get(at), context.rewriter()));
      }
    }
    if (!raised.isEmpty()) {
      AccessRaiser.run(function, raised::contains, context, () -> false);
      new DeadOpCleanup(context).sweepAll(function);
    }
  }

  private static boolean isFlatAccess(Operation op) {
    return Accesses.isPlain(op)
        && Accesses.address(op).type() instanceof MemRefType type
        && type.rank() == 1
        && Type.same(Accesses.type(op), type.element());
  }

  private static @Nullable Plan plan(
      Operation access, ScalarEvolution scev, SCEVExpander expander, PassContext context) {
    AffineValueMap map = requireNonNull(Accesses.subscripts(access));
    SCEV subscript = scev.of(map.map().result(0), map);
    if (subscript == null) {
      return null;
    }
    ArrayAccess array =
        ArrayAccess.ofSubscript(
            scev.atScope(subscript, scev.nest().loopOf(access.block())), access, scev);
    DelinearizedAccess original = inOriginalShape(array, access, scev);
    DelinearizedAccess shape = original != null ? original : array.delinearize();
    if (shape == null || shape.sizes().isEmpty()) {
      return null;
    }
    String obstacle = obstacle(access, shape, scev, expander);
    if (obstacle != null) {
      context.declined(access, "invalid-shape", "this %s stays flat, since %s", access, obstacle);
      return null;
    }
    context.countApplied(
        access, DELINEARIZED, "this %s now has %s subscripts", access, shape.subscripts().size());
    return new Plan(access, shape, original != null);
  }

  /** A pointer may go on past its memref, so even the outermost subscript has to be in bounds. */
  private static @Nullable DelinearizedAccess inOriginalShape(
      ArrayAccess array, Operation access, ScalarEvolution scev) {
    MemRefType type = ShapedViews.originalTypeOf(Accesses.address(access));
    if (type == null) {
      return null;
    }
    DelinearizedAccess shape = array.inShape(type.shape().subList(1, type.rank()));
    Interval rows = new Interval(BigInteger.ZERO, BigInteger.valueOf(type.shape().get(0) - 1));
    return (shape.isValid()
            && rows.contains(scev.factsAt(access.block()).range(shape.subscripts().get(0), true)))
        ? shape
        : null;
  }

  private static @Nullable String obstacle(
      Operation access, DelinearizedAccess shape, ScalarEvolution scev, SCEVExpander expander) {
    Value memref = Accesses.address(access);
    if (!shape.isValid()) {
      return "a subscript may leave its row";
    } else if (!new FlatSubscripts(scev).cannotWrap(access, shape)) {
      return "its subscript may wrap; 'overflow<nsw>' or an affine map would rule that out";
    } else if (MemRefType.of(memref).layout() != null) {
      return "its memref has a layout of its own";
    } else if (ShapedViews.needsFirstRow(memref, shape.sizes())
        && !scev.factsAt(access.block()).range(shape.subscripts().get(0), true).isNonNegative()) {
      return "it may lie before its pointer";
    }
    return Stream.concat(shape.sizes().stream(), shape.subscripts().stream())
            .allMatch(each -> expander.isSafeToExpandAt(each, access))
        ? null
        : "its subscripts cannot be computed there";
  }
}

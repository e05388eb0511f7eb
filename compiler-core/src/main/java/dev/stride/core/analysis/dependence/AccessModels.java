package dev.stride.core.analysis.dependence;

import static java.util.Objects.requireNonNull;

import dev.stride.core.analysis.alias.UnderlyingObjects;
import dev.stride.core.analysis.array.ArrayAccess;
import dev.stride.core.analysis.array.ComposedView;
import dev.stride.core.analysis.array.ViewComposition;
import dev.stride.core.analysis.loop.NestedLoop;
import dev.stride.core.analysis.scev.ScalarEvolution;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.Value;
import dev.stride.core.support.Budget;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Chooses the terms in which two accesses to one base are compared, and caches their models. */
final class AccessModels {
  private static final int BYTES_PER_MODEL = 2048;

  /** Accesses with one pattern number differ only by constants, as in an unrolled loop. */
  record CachedModel(AccessModel model, int pattern) {}

  /** Two models that hold for executions that agree in at least {@code level} outer loops. */
  record Comparison(int level, CachedModel source, CachedModel target) {
    /** Returns a key that is equal for comparisons with the same answer. */
    List<Object> key() {
      return List.of(
          level, source.pattern, target.pattern, source.model.constantDifferences(target.model));
    }
  }

  /** The level of a value that may differ between any two executions. */
  static final int NEVER = Integer.MAX_VALUE;

  private final ScalarEvolution scev;
  private final ViewComposition views;
  private final Budget budget;
  private final IdentityHashMap<LoopAccess, MemRefSubscripts> subscripts = new IdentityHashMap<>();
  private final IdentityHashMap<LoopAccess, Map<List<Object>, CachedModel>> models =
      new IdentityHashMap<>();
  private final Map<List<Object>, Integer> patterns = new HashMap<>();

  AccessModels(ScalarEvolution scev, ViewComposition views) {
    this.scev = scev;
    this.views = views;
    this.budget = scev.factory().budget();
  }

  /** Returns in how many outer loops two executions must agree to have the same base or root. */
  int levelOfBase(LoopAccess source, LoopAccess target) {
    ArrayAccess array = source.array();
    return array != null
        ? levelOf(scev.loopOf(array.base()), source, target)
        : levelOf(source.root(), source, target);
  }

  private int levelOf(Value memref, LoopAccess source, LoopAccess target) {
    Block block = UnderlyingObjects.definingBlock(memref);
    return levelOf(block == null ? null : scev.nest().loopOf(block), source, target);
  }

  private static int levelOf(@Nullable NestedLoop defining, LoopAccess source, LoopAccess target) {
    if (defining == null || !(isInNest(defining, source) || isInNest(defining, target))) {
      return 0;
    }
    return (source.loops().contains(defining) && target.loops().contains(defining))
        ? NestedLoop.depthOf(defining)
        : NEVER;
  }

  private static boolean isInNest(NestedLoop loop, LoopAccess access) {
    return !access.loops().isEmpty() && access.loops().get(0).contains(loop);
  }

  /**
   * Returns the comparisons by falling level, down to that of the base. The nearest view that both
   * accesses are part of has the simplest subscripts, but serves only in the loops that keep it.
   */
  List<Comparison> of(LoopAccess source, LoopAccess target, int baseLevel) {
    if (source.array() != null) {
      return List.of(new Comparison(baseLevel, inBytes(source), inBytes(target)));
    }
    List<Comparison> comparisons = new ArrayList<>();
    List<ComposedView> others = subscriptsOf(target).views();
    int reached = NEVER;
    for (ComposedView view : subscriptsOf(source).views()) {
      budget.tick(others.size());
      int level = view.isInjective() ? levelOf(view.memref(), source, target) : NEVER;
      ComposedView same = level < reached ? find(view, others) : null;
      if (same != null) {
        comparisons.add(compare(level, source, view, target, same));
        reached = level;
      }
    }
    if (baseLevel < reached) {
      comparisons.add(new Comparison(baseLevel, inBytes(source), inBytes(target)));
    }
    return comparisons;
  }

  private static @Nullable ComposedView find(ComposedView view, List<ComposedView> others) {
    for (ComposedView other : others) {
      if (UnderlyingObjects.isSameView(view.memref(), other.memref())) {
        return other;
      }
    }
    return null;
  }

  /** Equal subscripts have equal offsets, which may keep what the subscripts have lost. */
  private Comparison compare(
      int level, LoopAccess source, ComposedView view, LoopAccess target, ComposedView same) {
    MemRefSubscripts first = subscriptsOf(source);
    MemRefSubscripts second = subscriptsOf(target);
    boolean addsOffset =
        first.hasOffset()
            && second.hasOffset()
            && source.root() == target.root()
            && (first.losesSubscripts(view) || second.losesSubscripts(same));
    return new Comparison(
        level,
        cached(source, List.of(view, addsOffset), () -> first.in(view, addsOffset)),
        cached(target, List.of(same, addsOffset), () -> second.in(same, addsOffset)));
  }

  private CachedModel inBytes(LoopAccess access) {
    return cached(
        access,
        List.of(),
        () ->
            access.array() == null
                ? subscriptsOf(access).inBytes()
                : AccessModel.of(access, requireNonNull(access.array()), scev, views));
  }

  private MemRefSubscripts subscriptsOf(LoopAccess access) {
    return subscripts.computeIfAbsent(access, key -> new MemRefSubscripts(access, scev, views));
  }

  private CachedModel cached(LoopAccess access, List<Object> terms, Supplier<AccessModel> build) {
    return models
        .computeIfAbsent(access, key -> new HashMap<>(2))
        .computeIfAbsent(
            terms,
            key -> {
              budget.borrow((long) BYTES_PER_MODEL * Math.max(1, access.loops().size()));
              AccessModel model = build.get();
              return new CachedModel(
                  model, patterns.computeIfAbsent(model.pattern(), unused -> patterns.size()));
            });
  }
}

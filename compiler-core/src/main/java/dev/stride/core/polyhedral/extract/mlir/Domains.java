package dev.stride.core.polyhedral.extract.mlir;

import static java.util.Objects.requireNonNull;

import dev.stride.core.math.set.BasicSet;
import dev.stride.core.math.set.PresburgerSet;
import dev.stride.core.math.set.Row;
import dev.stride.core.polyhedral.extract.RejectReason;
import dev.stride.core.polyhedral.model.ScopStmt;
import dev.stride.core.polyhedral.model.Space;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The iteration domain of each scope of a region. */
final class Domains {
  private static final int MAX_PARTS = 20;

  private final Space space;
  private final Map<Scope, PresburgerSet> domains = new LinkedHashMap<>();

  /** Each scope must come after its parent. */
  Domains(List<Scope> scopes, Space space) {
    this.space = space;
    for (Scope scope : scopes) {
      PresburgerSet outer =
          scope.parent == null ? PresburgerSet.of(space.everything()) : of(scope.parent);
      PresburgerSet domain = space.where(outer, scope.condition).coalesce(space.steps());
      if (domain.disjuncts().size() > MAX_PARTS) {
        throw new RejectReason(
            RejectReason.Reason.TOO_COMPLEX,
            scope.owner,
            "the domain of this %s has over %s parts",
            scope.owner,
            MAX_PARTS);
      }
      domains.put(scope, domain);
    }
  }

  PresburgerSet of(Scope scope) {
    return requireNonNull(domains.get(scope));
  }

  List<PresburgerSet> all() {
    return List.copyOf(domains.values());
  }

  /**
   * Returns the iterations of all loops around a scope, as {@link ScopStmt#iterations} has them.
   */
  PresburgerSet iterationsAround(Scope inner) {
    PresburgerSet all = PresburgerSet.of();
    BasicSet deeper = space.everything();
    for (Scope scope = inner; scope != null; scope = scope.parent) {
      if (scope.isLoop()) {
        all = all.union(of(scope).intersectEach(deeper));
        deeper = deeper.addEquality(Row.variable(space.counter(scope.depth() - 1)));
      }
    }
    return all;
  }
}

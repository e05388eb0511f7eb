package dev.stride.core.polyhedral.extract.llvm;

import dev.stride.core.math.set.BasicSet;
import dev.stride.core.math.set.PresburgerSet;
import dev.stride.core.polyhedral.model.Assumption;
import dev.stride.core.polyhedral.model.Constraint;
import dev.stride.core.polyhedral.model.InvalidContext;
import dev.stride.core.polyhedral.model.IterationDomain;
import dev.stride.core.polyhedral.model.MemoryAccess;
import dev.stride.core.polyhedral.model.RunTimeCheck;
import dev.stride.core.polyhedral.model.ScopStmt;
import dev.stride.core.polyhedral.model.Space;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Rejects a model whose run-time check never passes, or passes only when there is little to do. */
record Feasibility(Space space, ScopMapping mapping, InvalidContext invalid, RunTimeCheck check) {
  private static final int MANY_ITERATIONS = 16;

  /** Requires that the check lets some store in a loop run, if the statements have one. */
  void require(List<ScopStmt> statements) {
    List<IterationDomain> stores =
        statements.stream()
            .filter(
                each -> each.depth() > 0 && each.accesses().stream().anyMatch(MemoryAccess::writes))
            .map(each -> new IterationDomain(each.domain(), each.depth()))
            .toList();
    List<PresburgerSet> wanted =
        Stream.of(MANY_ITERATIONS, 0)
            .map(
                iterations ->
                    stores.stream()
                        .map(each -> each.after(iterations, space))
                        .filter(set -> !set.disjuncts().isEmpty())
                        .toList())
            .filter(sets -> !sets.isEmpty())
            .findFirst()
            .orElse(List.of(PresburgerSet.of(space.everything())));
    List<InvalidContext.Violation> violations = check.violations();
    if (!allows(wanted, violations.size())) {
      int count =
          IntStream.rangeClosed(0, violations.size())
              .filter(each -> !allows(wanted, each))
              .findFirst()
              .orElseThrow();
      if (count > 0) {
        throw new RejectReason(
            RejectReason.Reason.INFEASIBLE_CHECK,
            mapping.operationOf(violations.get(count - 1).culprit()),
            "its check could not pass%s, since it has to assume '%s'",
            stores.isEmpty() ? "" : " while its loops have work",
            violations.get(count - 1).kind().words());
      }
    }
    for (Assumption each : check.assumptions(space)) {
      if (each.condition().equals(Constraint.of(false))) {
        throw new RejectReason(
            RejectReason.Reason.INFEASIBLE_CHECK,
            mapping.operationOf(each.origin()),
            "its check could not pass, since it has to assume '%s'",
            each.kind().words());
      }
    }
  }

  /** Returns true if one of the sets has a point that avoids the first {@code count} violations. */
  private boolean allows(List<PresburgerSet> sets, int count) {
    List<BasicSet> avoided =
        check.violations().stream().limit(count).map(InvalidContext.Violation::parameters).toList();
    return sets.stream().anyMatch(set -> invalid.canAvoid(set, avoided));
  }
}

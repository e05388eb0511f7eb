package dev.stride.core.polyhedral.extract.llvm;

import dev.stride.core.dialect.llvm.instruction.CallSite;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.Operation;
import dev.stride.core.math.Polynomial;
import dev.stride.core.math.set.WorkLimit;
import dev.stride.core.polyhedral.extract.RejectReason;
import dev.stride.core.polyhedral.model.Assumption;
import dev.stride.core.polyhedral.model.Constraint;
import dev.stride.core.polyhedral.model.ConstraintSolver;
import dev.stride.core.polyhedral.model.QuasiAffine;
import dev.stride.core.polyhedral.model.RunTimeCheck;
import dev.stride.core.polyhedral.model.ScopStmt;
import dev.stride.core.polyhedral.model.Space;
import dev.stride.core.support.Lists;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Rejects a model whose run-time check never passes, or passes only when there is little to do.
 *
 * <p>The work of a region is done by the statements with the most loops that can run for long, and
 * the check must let one of them do so. A region is rejected only on a proof that it does not.
 */
final class Feasibility {
  private static final int MANY_ITERATIONS = 16;

  private static final long MAX_STEPS = 400_000;
  private static final int MAX_FAILURE_BLOCKS = 4;

  /** The domain of a statement, and some of the loops around it. */
  private record Work(Constraint domain, List<Integer> levels) {
    List<Constraint> after(int iterations) {
      return Lists.map(
          levels,
          level -> Constraint.atLeast(QuasiAffine.counter(level), Polynomial.of(iterations)));
    }

    Constraint allLong() {
      return domain.and(Constraint.all(after(MANY_ITERATIONS)));
    }

    /** A fixed array may rightly allow only two tiles, or two coordinates, in a long nest. */
    Constraint oneLong() {
      return levels.isEmpty()
          ? domain
          : domain.and(Constraint.all(after(1))).and(Constraint.any(after(MANY_ITERATIONS)));
    }
  }

  private final ScopMapping mapping;
  private final List<Work> candidates;
  private final List<Constraint> equations;
  private final ConstraintSolver solver;

  /** All assumptions, by their conditions without addresses. */
  private final Map<Constraint, Assumption> whole = new LinkedHashMap<>();

  /** The affine conditions that no array's size explains, which must let all loops be long. */
  private final List<Constraint> affine;

  /** The conditions without which the original fails too, so that every real run meets them. */
  private final List<Constraint> asserted = new ArrayList<>();

  /** Takes no statements if it is enough that the check can pass at all. */
  Feasibility(
      DetectionContext context,
      Space space,
      ScopMapping mapping,
      RunTimeCheck check,
      List<ScopStmt> statements) {
    this.mapping = mapping;
    List<Assumption> assumptions = check.assumptions(space);
    List<Work> nests = nestsOf(statements, space);
    ParameterDefinitions definitions =
        new ParameterDefinitions(
            context,
            join(Lists.map(assumptions, Assumption::condition), Lists.map(nests, Work::domain)));
    for (Assumption each : assumptions) {
      Constraint condition = definitions.withoutAddresses(each.condition());
      whole.putIfAbsent(condition, each);
      if (guardsFailure(each)) {
        asserted.add(condition);
      }
    }
    this.affine =
        new RunTimeCheck(Map.of(), check.violations(), List.of(), List.of())
            .assumptions(space).stream()
                .filter(each -> each.kind() != Assumption.Kind.IN_BOUNDS)
                .map(each -> definitions.withoutAddresses(each.condition()))
                .toList();
    this.candidates =
        Lists.map(nests, each -> new Work(definitions.withoutAddresses(each.domain), each.levels));
    this.equations = definitions.equations();
    this.solver =
        new ConstraintSolver(
            join(join(equations, List.copyOf(whole.keySet())), Lists.map(candidates, Work::domain)),
            space.depth(),
            new WorkLimit(context.budget, MAX_STEPS));
  }

  /** Returns the distinct domains in which memory is accessed, the deepest first. */
  private static List<Work> nestsOf(List<ScopStmt> statements, Space space) {
    return statements.stream()
        .filter(each -> each.depth() > 0 && !each.accesses().isEmpty())
        .sorted(Comparator.comparingInt(each -> -each.depth()))
        .map(
            each ->
                new Work(
                    space.constraint(each.domain()),
                    IntStream.range(0, each.depth()).boxed().toList()))
        .distinct()
        .toList();
  }

  private boolean guardsFailure(Assumption assumption) {
    return assumption.kind() == Assumption.Kind.NO_ERROR_BLOCK
        && Lists.any(mapping.operationOf(assumption.origin()).successors(), Feasibility::fails);
  }

  /**
   * Follows jumps, and the normal edge of an {@code invoke} that panics, to an {@code unreachable}.
   */
  private static boolean fails(Block start) {
    Operation last = start.terminator();
    for (int step = 0;
        step < MAX_FAILURE_BLOCKS
            && (last.numSuccessors() == 1 || last.properties() instanceof CallSite);
        step++) {
      last = last.successor(0).terminator();
    }
    return DetectionContext.endsInUnreachable(last.block());
  }

  /** Throws a {@link RejectReason} that names an assumption, if the check is of no use. */
  void require() {
    Assumption impossible = whole.get(Constraint.of(false));
    if (impossible != null) {
      throw rejection(impossible, "");
    }
    Assumption obstacle = obstacle();
    if (obstacle != null) {
      throw rejection(obstacle, candidates.isEmpty() ? "" : " while its loops have work");
    }
  }

  private RejectReason rejection(Assumption assumption, String when) {
    return new RejectReason(
        RejectReason.Reason.INFEASIBLE_CHECK,
        mapping.operationOf(assumption.origin()),
        "its check could not pass%s, since it has to assume '%s'",
        when,
        assumption.kind().words());
  }

  private @Nullable Assumption obstacle() {
    List<Constraint> all = List.copyOf(whole.keySet());
    try {
      if (!candidates.isEmpty() && conflict(candidates.get(0).allLong(), all).isEmpty()) {
        return null;
      }
      List<Constraint> blamed = new ArrayList<>();
      for (Work work : mainWork()) {
        List<Constraint> conflict = conflict(work.allLong(), affine);
        conflict = conflict.isEmpty() ? conflict(work.oneLong(), all) : conflict;
        if (conflict.isEmpty()) {
          return null;
        }
        blamed.addAll(conflict);
      }
      return blamed.stream().filter(whole::containsKey).findFirst().map(whole::get).orElse(null);
    } catch (WorkLimit.Exhausted undecided) {
      return null;
    }
  }

  /** Assertions may keep some loops short, but a region in which they keep all so has no gain. */
  private List<Work> mainWork() {
    List<Work> main = longest(asserted);
    if (!asserted.isEmpty() && Lists.all(main, each -> each.levels.isEmpty())) {
      main = longest(List.of());
    }
    return main.isEmpty() ? List.of(new Work(Constraint.of(true), List.of())) : main;
  }

  /** Returns the candidates with the most loops that can be long together, and those loops. */
  private List<Work> longest(List<Constraint> given) {
    List<Work> best = new ArrayList<>();
    for (Work candidate : candidates) {
      int most = best.isEmpty() ? 0 : best.get(0).levels.size();
      if (candidate.levels.size() >= most && conflict(candidate.domain, given).isEmpty()) {
        Work work = withLongLoops(candidate, given);
        best.removeIf(other -> other.levels.size() < work.levels.size());
        if (work.levels.size() >= most) {
          best.add(work);
        }
      }
    }
    return best;
  }

  private Work withLongLoops(Work candidate, List<Constraint> given) {
    Work work = new Work(candidate.domain, List.of());
    for (int level : candidate.levels) {
      Work longer = new Work(work.domain, join(work.levels, List.of(level)));
      work = conflict(longer.allLong(), given).isEmpty() ? longer : work;
    }
    return work;
  }

  private List<Constraint> conflict(Constraint goal, List<Constraint> conditions) {
    return solver.conflictIn(join(join(List.of(goal), equations), conditions));
  }

  private static <T> List<T> join(List<T> first, List<T> second) {
    return Lists.concat(first, second);
  }
}

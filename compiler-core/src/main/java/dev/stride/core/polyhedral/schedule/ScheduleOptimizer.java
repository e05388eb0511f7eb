package dev.stride.core.polyhedral.schedule;

import static java.util.Objects.requireNonNull;

import dev.stride.core.math.set.WorkLimit;
import dev.stride.core.polyhedral.ast.Ast;
import dev.stride.core.polyhedral.ast.AstBuilder;
import dev.stride.core.polyhedral.model.Constraint;
import dev.stride.core.polyhedral.model.Scalar;
import dev.stride.core.polyhedral.model.Scop;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Searches a faster schedule for a SCoP, verifies it and generates its AST. Polly's pass of this
 * name asks isl's solver; ours tries classic loop transformations under a {@link CostModel}.
 */
public final class ScheduleOptimizer {
  private static final long BASE_STEPS = 2_000_000;
  private static final long STEPS_PER_ACCESS = 20_000;
  private static final long MAX_STEPS = 20_000_000;

  /** The stack space that the expanded scalars of one SCoP may take. */
  private static final long MAX_EXPANSION_BYTES = 64 << 10;

  /**
   * The new loops, whether they promise a gain, and the length of each expanded scalar.
   *
   * @param isWorthwhile the condition on the parameters under which they have enough to do
   */
  public record Result(
      boolean gains,
      Constraint isWorthwhile,
      List<Ast> loops,
      Map<Scalar, Integer> expanded,
      List<AppliedTransform> transforms,
      List<BlockingDependences.Blocker> blockers) {}

  private final SchedulingProblem problem;
  private final SchedulerOptions options;
  private final BlockingDependences blockers = new BlockingDependences();

  private ScheduleOptimizer(Scop scop, SchedulerOptions options, WorkLimit steps) {
    this.problem = new SchedulingProblem(scop, options.target(), steps);
    this.options = options;
  }

  /** Returns how many steps of work on integer sets a SCoP may take. */
  public static long allowance(Scop scop) {
    int accesses = scop.statements().stream().mapToInt(each -> each.accesses().size()).sum();
    return Math.min(MAX_STEPS, BASE_STEPS + STEPS_PER_ACCESS * accesses);
  }

  /**
   * Returns the best loops that the search finds, or null if they fail the final legality test.
   *
   * @throws WorkLimit.Exhausted if the steps do not suffice
   * @throws AstBuilder.CounterOverflow if a new counter might not fit in 64 bits
   */
  public static @Nullable Result run(Scop scop, SchedulerOptions options, WorkLimit steps) {
    long borrowed = steps.budget().borrowed();
    try {
      return new ScheduleOptimizer(scop, options, steps).run();
    } finally {
      steps.budget().repayDownTo(borrowed);
    }
  }

  private @Nullable Result run() {
    List<ScheduleTree> order = search();
    if (!Legality.holds(order, problem.edges, problem.steps)) {
      return null;
    }
    List<ScalarExpansion> expanded = requireNonNull(expansionsOf(order));
    Map<Scalar, Integer> counts =
        expanded.stream()
            .collect(Collectors.toMap(each -> each.scalar().scalar(), each -> (int) each.count()));
    Constraint isWorthwhile =
        options.minIterations() == 0
            ? Constraint.of(true)
            : new Workload(problem.steps).isWorthwhile(order, options.minIterations());
    if (options.isParallel() && options.target().hasThreads()) {
      order = new Parallelization(problem, options, blockers).apply(order);
    }
    ScheduleLowering lowering = new ScheduleLowering(problem, order, expanded);
    InnerLoopPlanner inner =
        new InnerLoopPlanner(
            lowering.space(), problem.scop.scalars(), options, problem.scop.bounds());
    List<Ast> loops =
        inner.refine(
            new AstBuilder(lowering.space(), problem.scop.bounds()).build(lowering.lower(order)));
    List<AppliedTransform> transforms = new ArrayList<>(AppliedTransform.in(order));
    boolean gains = !transforms.isEmpty() || inner.gains();
    inner
        .split()
        .forEach(
            origin ->
                transforms.add(
                    new AppliedTransform(AppliedTransform.Kind.SPLIT, origin, List.of())));
    inner
        .promoted()
        .forEach(
            origin ->
                transforms.add(
                    new AppliedTransform(AppliedTransform.Kind.HELD, origin, List.of())));
    return new Result(gains, isWorthwhile, loops, counts, transforms, blockers.remainingIn(order));
  }

  /** Gives each nest the best order for whose expanded scalars the stack has room. */
  private List<ScheduleTree> search() {
    SearchState top = problem.top();
    DistributeAndInterchange arranger = new DistributeAndInterchange(options, blockers);
    Tiling tiling = new Tiling(options, blockers);
    BiFunction<ScheduleTree, SearchState, List<ScheduleTree>> classic =
        (nest, state) -> tiling.apply(arranger.improve(nest, state), state);
    RegisterTiling kernels = new RegisterTiling(problem, options, classic);
    List<ScheduleTree> order = DistributeAndInterchange.original(top);
    for (ScheduleTree nest : List.copyOf(order)) {
      SearchState state = top.at(nest);
      List<ScheduleTree> tiled = kernels.apply(state);
      List<ScheduleTree> changed = tiled == null ? null : replaced(order, nest, tiled);
      changed = changed != null ? changed : replaced(order, nest, classic.apply(nest, state));
      order = changed != null ? changed : order;
    }
    List<ScheduleTree> fused = new Fusion(options, blockers).apply(order, top);
    return expansionsOf(fused) == null ? order : fused;
  }

  /**
   * Returns an order with others in place of one nest, or null if its expanded scalars do not fit.
   */
  private @Nullable List<ScheduleTree> replaced(
      List<ScheduleTree> order, ScheduleTree nest, List<ScheduleTree> others) {
    List<ScheduleTree> changed = new ArrayList<>(order);
    int index = order.indexOf(nest);
    changed.remove(index);
    changed.addAll(index, others);
    return expansionsOf(changed) == null ? null : changed;
  }

  /** Returns the scalars that an order expands, or null if they would take too much stack. */
  private @Nullable List<ScalarExpansion> expansionsOf(List<ScheduleTree> order) {
    List<ScalarExpansion> all = new ArrayList<>();
    long room = problem.scop.canGrowFrame() ? MAX_EXPANSION_BYTES : 0;
    long bytes = 0;
    for (SchedulingProblem.PrivateScalar scalar : problem.privates) {
      problem.steps.spend(problem.stmts.size());
      ScalarExpansion expanded = ScalarExpansion.of(scalar, order);
      if (expanded != null && expanded.count() > 1) {
        all.add(expanded);
        bytes += expanded.count() * scalar.scalar().bytes();
      }
      if (expanded == null || bytes > room) {
        return null;
      }
    }
    return all;
  }
}

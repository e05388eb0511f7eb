package dev.stride.core.polyhedral.schedule;

import static java.util.Objects.requireNonNull;

import dev.stride.core.math.set.WorkLimit;
import dev.stride.core.polyhedral.ast.Ast;
import dev.stride.core.polyhedral.ast.AstBuilder;
import dev.stride.core.polyhedral.extract.llvm.RejectReason;
import dev.stride.core.polyhedral.model.Scop;
import dev.stride.core.support.Budget;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Searches a faster order for a region, tests it, and plans its loops. It changes no IR. */
public final class ScheduleOptimizer {
  private static final long STEPS_FOR_ANY = 2_000_000;
  private static final long STEPS_PER_ACCESS = 20_000;
  private static final long MOST_STEPS = 20_000_000;

  /** Of the stack, for the cells of one region's slots. */
  private static final long MOST_CELL_BYTES = 64 << 10;

  /** New loops for a region, and whether they promise to be faster. */
  public record Result(
      boolean gains,
      List<Ast> loops,
      ScalarPlan slots,
      List<AppliedTransform> changes,
      List<BlockingDependences.Obstacle> obstacles) {}

  private final SchedulingProblem problem;
  private final SchedulerOptions settings;
  private final BlockingDependences obstacles = new BlockingDependences();

  private ScheduleOptimizer(Scop scop, SchedulerOptions settings, WorkLimit steps) {
    this.problem =
        new SchedulingProblem(scop, settings.allows(SchedulerOptions.Step.SCALARS), steps);
    this.settings = settings;
  }

  /**
   * Gives the result.
   *
   * @throws RejectReason if the region is too complex
   */
  public static Result run(Scop scop, SchedulerOptions settings) {
    long allowance =
        Math.min(
            MOST_STEPS,
            STEPS_FOR_ANY
                + STEPS_PER_ACCESS
                    * scop.statements().stream().mapToInt(each -> each.accesses().size()).sum());
    Budget budget = scop.span().flow().budget();
    long borrowed = budget.borrowed();
    try {
      return new ScheduleOptimizer(scop, settings, new WorkLimit(budget, allowance)).run();
    } catch (WorkLimit.Exhausted exhausted) {
      throw new RejectReason(
          RejectReason.Reason.TOO_COMPLEX,
          scop.span().entry().terminator(),
          "finding its new order takes over %s steps",
          allowance);
    } finally {
      budget.repayDownTo(borrowed);
    }
  }

  private Result run() {
    List<ScheduleTree> order = search();
    if (!Legality.holds(order, problem.links, problem.steps)) {
      throw new RejectReason(
          RejectReason.Reason.ILLEGAL_ORDER,
          problem.scop.span().entry().terminator(),
          "the order that was found fails the exact test, which is a fault of Stride");
    }
    List<ScalarExpansion> cells = requireNonNull(cellsOf(order));
    ScalarPlan slots =
        problem.slots.plan(
            cells.stream()
                .collect(Collectors.toMap(each -> each.slot().slot(), each -> (int) each.count())));
    ScheduleLowering scanning = new ScheduleLowering(problem, order, cells);
    InnerLoopPlanner inner =
        new InnerLoopPlanner(scanning.space(), slots, settings, problem.scop.magnitudes());
    List<Ast> loops =
        inner.refine(
            new AstBuilder(scanning.space(), problem.scop.magnitudes())
                .build(scanning.scan(order)));
    List<AppliedTransform> changes = new ArrayList<>(AppliedTransform.in(order));
    boolean gains = !changes.isEmpty() || inner.gains();
    inner
        .split()
        .forEach(
            block ->
                changes.add(new AppliedTransform(AppliedTransform.Kind.SPLIT, block, List.of())));
    inner
        .holding()
        .forEach(
            block ->
                changes.add(new AppliedTransform(AppliedTransform.Kind.HELD, block, List.of())));
    return new Result(gains, loops, slots, changes, obstacles.remainingIn(order));
  }

  /** Each nest takes the best order for which the stack has room. */
  private List<ScheduleTree> search() {
    SearchState top = problem.top();
    DistributeAndInterchange arranging = new DistributeAndInterchange(settings, obstacles);
    Tiling tiling = new Tiling(settings, obstacles);
    List<ScheduleTree> order = DistributeAndInterchange.original(top);
    for (ScheduleTree nest : List.copyOf(order)) {
      SearchState position = top.at(nest);
      List<ScheduleTree> changed = new ArrayList<>(order);
      changed.addAll(
          changed.indexOf(nest), tiling.apply(arranging.improve(nest, position), position));
      changed.remove(changed.lastIndexOf(nest));
      order = cellsOf(changed) == null ? order : changed;
    }
    List<ScheduleTree> fused = new Fusion(settings, obstacles).apply(order, top);
    return cellsOf(fused) == null ? order : fused;
  }

  /** Of the slots that need several. Null if those are too many. */
  private @Nullable List<ScalarExpansion> cellsOf(List<ScheduleTree> order) {
    List<ScalarExpansion> all = new ArrayList<>();
    long room = problem.scop.span().flow().canGrowFrame() ? MOST_CELL_BYTES : 0;
    long bytes = 0;
    for (SchedulingProblem.Private slot : problem.privates) {
      problem.steps.spend(problem.members.size());
      ScalarExpansion cells = ScalarExpansion.of(slot, order);
      if (cells != null && cells.count() > 1) {
        all.add(cells);
        bytes += cells.count() * problem.slots.bytesOf(slot.slot());
      }
      if (cells == null || bytes > room) {
        return null;
      }
    }
    return all;
  }
}

package dev.stride.core.transform.loop;

import static java.util.Objects.requireNonNull;

import dev.stride.core.analysis.algebra.SCEV;
import dev.stride.core.analysis.algebra.SCEVFactory;
import dev.stride.core.analysis.algebra.SCEVInfixPrinter;
import dev.stride.core.analysis.loop.LoopNest;
import dev.stride.core.analysis.loop.NestedLoop;
import dev.stride.core.analysis.scev.CouldNotCompute;
import dev.stride.core.analysis.scev.ScalarEvolution;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.BlockArgument;
import dev.stride.core.ir.Dominance;
import dev.stride.core.ir.FlowGraph;
import dev.stride.core.ir.LocalValue;
import dev.stride.core.ir.Notation;
import dev.stride.core.ir.OpOperand;
import dev.stride.core.ir.OpResult;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Phis;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.Value;
import dev.stride.core.pass.PassContext;
import dev.stride.core.rewrite.CFGEditor;
import dev.stride.core.rewrite.expand.SCEVExpander;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Plans all exit value replacements, then makes them, like {@code rewriteLoopExitValues}. */
final class ExitValueRewriter {
  /** A larger expression is likely to cost more than deleting the loop saves. */
  private static final int MAX_NODES = 100;

  /** The uses of a value after one loop, and the exit value that replaces them. */
  private record Plan(
      LocalValue value,
      List<OpOperand> uses,
      SCEV exit,
      Operation place,
      Supplier<Value> replacement) {}

  private final ScalarEvolution scev;
  private final PassContext context;
  private final LoopNest nest;
  private final SCEVExpander expander;
  private final SCEVInfixPrinter printer;
  private final List<Plan> plans = new ArrayList<>();

  ExitValueRewriter(Operation function, ScalarEvolution scev, PassContext context) {
    this.scev = scev;
    this.context = context;
    this.nest = scev.nest();
    this.expander = new SCEVExpander(function, scev, context.rewriter());
    this.printer = new SCEVInfixPrinter(scev.factory(), context.notation(), true);
  }

  void run() {
    for (LoopNest.Step step : nest.steps()) {
      LocalValue value = step.value();
      if (value != null
          && value.hasUses()
          && scev.isSCEVable(value)
          && value.constantValue() == null) {
        if (!(value instanceof OpResult result
            && result.owner().hasTrait(Trait.LOOP)
            && planResult(result))) {
          usesByExitedLoop(value, loopOf(value))
              .forEach((loop, uses) -> planUses(value, uses, loop));
        }
      }
    }
    // In reverse, since an inner loop's LCSSA phi may be dead once the outer loop is done.
    for (int index = plans.size() - 1; index >= 0; index--) {
      apply(plans.get(index));
    }
  }

  /** Returns a value's loop. The argument of an exit block belongs to the loop that passes it. */
  private @Nullable NestedLoop loopOf(LocalValue value) {
    Block source =
        value instanceof BlockArgument ? CFGEditor.singlePredecessor(value.parentBlock()) : null;
    return nest.loopOf(source != null ? source : value.parentBlock());
  }

  /** Groups the uses of a value by the outermost natural loop that they lie outside of. */
  private Map<NestedLoop, List<OpOperand>> usesByExitedLoop(
      LocalValue value, @Nullable NestedLoop inner) {
    Map<NestedLoop, List<OpOperand>> uses = new LinkedHashMap<>();
    for (OpOperand use = inner == null ? null : value.firstUse();
        use != null;
        use = use.nextUse()) {
      NestedLoop scope = nest.loopOf(use.owner().block());
      NestedLoop exited = null;
      for (NestedLoop loop = inner; loop != null && !loop.contains(scope); loop = loop.parent()) {
        context.ir().budget().tick();
        exited = loop;
      }
      if (exited != null
          && exited.shape() instanceof NestedLoop.Natural
          && Dominance.isReachable(use.owner().block())) {
        uses.computeIfAbsent(exited, key -> new ArrayList<>()).add(use);
      }
    }
    return uses;
  }

  private void planUses(LocalValue value, List<OpOperand> uses, NestedLoop loop) {
    SCEV exit = scev.exitValue(scev.of(value), loop);
    Operation place = insertionPoint(loop);
    if (canRewrite(value, exit, loop, place)) {
      SCEV form = requireNonNull(exit);
      plans.add(
          new Plan(
              value, uses, form, place, () -> expander.expandCodeFor(form, value.type(), place)));
    }
  }

  /** Returns the insertion point: in the exit block if there is one exit, else before the loop. */
  private Operation insertionPoint(NestedLoop loop) {
    List<Block> exits =
        loop.exiting().size() != 1
            ? List.of()
            : loop.exiting().get(0).terminator().successors().stream()
                .filter(block -> !loop.contains(nest.loopOf(block)))
                .toList();
    if (exits.size() == 1
        && CFGEditor.singlePredecessor(exits.get(0)) != null
        && !Phis.firstNonPhi(exits.get(0)).hasTrait(Trait.EXCEPTION_PAD)) {
      return exits.get(0).firstNonPhiOrDbg();
    }
    FlowGraph graph = loop.header().parent().cfg();
    return graph.block(graph.dominators().idom(loop.header().index())).terminator();
  }

  /** Plans the replacement of a loop operation's result. Returns false if there is none. */
  private boolean planResult(OpResult result) {
    Operation op = result.owner();
    NestedLoop loop = op.body().isEmpty() ? null : nest.loopOf(op.body().entry());
    if (loop == null || loop.operation() != op) {
      return false;
    }
    SCEV exit = scev.of(result);
    List<OpOperand> uses =
        Stream.iterate(result.firstUse(), Objects::nonNull, OpOperand::nextUse).toList();
    Supplier<Value> guarded =
        expander.isSafeToExpandAt(exit, op) ? null : guardedByTripCount(result, loop);
    if (guarded == null && !canRewrite(result, exit.isInvariantIn(loop) ? exit : null, loop, op)) {
      return false;
    }
    Supplier<Value> plain = () -> expander.expandCodeFor(exit, result.type(), op);
    return plans.add(new Plan(result, uses, exit, op, guarded != null ? guarded : plain));
  }

  /** Plans a select on a zero trip count, which needs no freeze of the step, or returns null. */
  private @Nullable Supplier<Value> guardedByTripCount(OpResult result, NestedLoop loop) {
    SCEV trips = scev.backedgeTakenInfo(loop).trips();
    if (trips == null
        || !(loop.shape() instanceof NestedLoop.Counting counting)
        || counting.flow().initial().isEmpty()) {
      return null;
    }
    SCEVFactory factory = scev.factory();
    SCEV carried = scev.of(loop.header().arguments().get(result.resultNumber() + 1));
    if (!carried.isAffineIn(loop)) {
      return null;
    }
    Value initial = counting.flow().initial().get(result.resultNumber());
    SCEV offset = factory.mulExpr(carried.step(), factory.resize(trips, carried.width(), false));
    Operation op = loop.operation();
    boolean fits =
        offset.size() <= MAX_NODES
            && expander.isSafeToExpandAt(offset, op)
            && expander.isSafeToExpandAt(trips, op);
    return fits ? () -> expander.expandAdvance(initial, offset, trips, op) : null;
  }

  private boolean canRewrite(
      LocalValue value, @Nullable SCEV exit, NestedLoop loop, Operation place) {
    Operation op = definitionOf(value);
    CouldNotCompute reason = scev.backedgeTakenInfo(loop).total().reason();
    if (exit == null && reason != null) {
      context.declined(
          op,
          "no-count",
          "%s stays, as the loop has no exact count: " + reason.explanation(),
          value);
    } else if (exit == null) {
      context.declined(
          op,
          "no-closed-form",
          "%s stays: it depends on a value in the loop that is no recurrence",
          value);
    } else if (exit.size() > MAX_NODES) {
      context.declined(
          op, "too-costly", "%s stays: its closed form has %s nodes", value, exit.size());
    } else if (!expander.isSafeToExpandAt(exit, place)) {
      context.declined(
          op,
          "not-expandable",
          "%s stays: %s cannot be computed safely outside the loop",
          value,
          format(exit));
    } else {
      return true;
    }
    return false;
  }

  private Notation.Deferred format(SCEV expr) {
    return new Notation.Deferred(() -> printer.of(expr));
  }

  private static Operation definitionOf(LocalValue value) {
    return Objects.requireNonNullElse(
        value.definingOp(), requireNonNull(value.parentBlock().front()));
  }

  private void apply(Plan plan) {
    List<OpOperand> uses =
        plan.uses.stream()
            .filter(use -> use.owner().isAttached() && !eraseDeadPhi(use.owner()))
            .toList();
    if (uses.isEmpty()) {
      return;
    }
    context.countApplied(
        definitionOf(plan.value),
        IndVarSimplify.REPLACED,
        "after the loop, %s is %s",
        plan.value,
        format(plan.exit));
    Value replacement = plan.replacement.get();
    for (OpOperand use : uses) {
      Operation user = use.owner();
      if (user.hasTrait(Trait.PHI)
          && user.numOperands() == 1
          && user.block() == plan.place.block()) {
        context.rewriter().replaceAllUses(user.result(), replacement);
      } else {
        context.rewriter().modify(user, () -> user.setOperand(use.operandNumber(), replacement));
      }
      eraseDeadPhi(user);
    }
  }

  /** Erases an unused LCSSA phi, unless it is an unknown that an exit value may still use. */
  private boolean eraseDeadPhi(Operation op) {
    if (!op.hasTrait(Trait.PHI)
        || op.numOperands() != 1
        || op.hasUses()
        || scev.isUnknown(op.result())) {
      return false;
    }
    context.rewriter().erase(op);
    return true;
  }
}

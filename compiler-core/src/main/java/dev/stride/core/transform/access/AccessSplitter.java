package dev.stride.core.transform.access;

import dev.stride.core.analysis.access.AccessedAddress;
import dev.stride.core.analysis.access.SelectCondition;
import dev.stride.core.analysis.access.SelectedAddress;
import dev.stride.core.analysis.access.SelectedAddresses;
import dev.stride.core.analysis.access.SplitPlan;
import dev.stride.core.analysis.access.SplitPlanner;
import dev.stride.core.analysis.cfg.DominanceOrder;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.Value;
import dev.stride.core.pass.PassContext;
import dev.stride.core.rewrite.OpBuilder;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Plans, reports and copies for {@link DiamondSplitter} and {@link IfSplitter}. */
final class AccessSplitter {
  static final String LOADS = "loads-split";
  static final String STORES = "stores-split";
  static final String SELECTS = "select-guards";
  static final String IFS = "if-guards";
  static final String NULLS = "null-sides";

  final SelectedAddresses selects;
  final SplitPlanner planner;
  final DeadOpCleanup cleanup;

  private final Operation function;
  private final PassContext context;

  AccessSplitter(Operation function, PassContext context) {
    this.function = function;
    this.context = context;
    this.selects = new SelectedAddresses(context.ir().budget());
    this.planner = new SplitPlanner(function, selects);
    this.cleanup = new DeadOpCleanup(context);
  }

  /** Visits the loads and stores in dominance order, and declines those that have no such order. */
  void forEachAccess(Consumer<Operation> visitor) {
    DominanceOrder accesses = new DominanceOrder(function, AccessedAddress::existsIn);
    accesses.irregular.forEach(context::declineIrregular);
    for (Operation access : accesses.regular) {
      planner.addAllowance();
      visitor.accept(access);
    }
  }

  /**
   * Plans to split an access at the select behind it. Returns null, with a remark, if it cannot.
   */
  @Nullable SplitPlan plan(
      Operation access, SelectedAddress select, Map<SelectCondition, Boolean> decided) {
    if (select.obstacle() != null) {
      decline(access, select);
      return null;
    } else if (!checkPathCount(access, false)) {
      return null;
    }
    SplitPlan plan = planner.of(access, decided);
    if (plan == null) {
      declineLongChain(access);
      return null;
    }
    context.applied(access, "split", "this %s now chooses between its addresses by itself", access);
    context.count(access.numResults() > 0 ? LOADS : STORES, 1);
    count(plan);
    return plan;
  }

  private void count(SplitPlan plan) {
    if (plan instanceof SplitPlan.Branch branch) {
      Operation op = branch.select().op();
      context.count((op.regions().isEmpty() && !op.hasTrait(Trait.PHI)) ? SELECTS : IFS, 1);
      count(branch.whenTrue());
      count(branch.whenFalse());
    } else if (plan instanceof SplitPlan.NullAddress) {
      context.count(NULLS, 1);
    }
  }

  boolean checkPathCount(Operation access, boolean intoArms) {
    boolean areFew =
        selects.hasAtMostPaths(SplitPlanner.MAX_PATHS, AccessedAddress.of(access), intoArms);
    if (!areFew) {
      context.declined(
          access,
          "too-many-paths",
          "more than %s paths lead from this %s to its buffers",
          SplitPlanner.MAX_PATHS,
          access);
    }
    return areFew;
  }

  void declineLongChain(Operation access) {
    context.declined(
        access,
        "too-many-links",
        "splitting this %s would copy more address computations than its function may gain",
        access);
  }

  /** Reports the obstacle of a select. */
  void decline(Operation access, SelectedAddress select) {
    if (select.obstacle() == SelectedAddress.Obstacle.UNDEF_CONDITION) {
      context.declined(
          access,
          "undef-condition",
          "the address of this %s is selected by 'undef', on which no branch may depend",
          access);
    } else {
      context.declined(
          access,
          "made-in-arm",
          "a side of the %s that gives this %s its address is made in an arm, and is not available at the branch",
          select.op(),
          access);
    }
  }

  /**
   * Copies a chain of GEPs and casts and then the access, and returns the new access.
   *
   * @param operands maps the operands of the chain, other than the address
   */
  Operation copy(
      Operation access, SplitPlan.Direct plan, UnaryOperator<Value> operands, Operation before) {
    OpBuilder builder = OpBuilder.llvm(context.rewriter()).before(before);
    Value address = plan.base();
    for (Operation step : plan.chain()) {
      List<Value> inputs = step.operands();
      for (int index = 0; index < inputs.size(); index++) {
        inputs.set(index, index == 0 ? address : operands.apply(inputs.get(index)));
      }
      address = builder.clone(step, inputs).result();
    }
    List<Value> inputs = access.operands();
    inputs.set(AccessedAddress.indexIn(access), address);
    return builder.clone(access, inputs);
  }

  /** Erases an access. The result of a load is replaced by {@code value}. */
  void replace(Operation access, @Nullable Value value) {
    if (value != null) {
      context.rewriter().replaceAllUses(access.result(), value);
    }
    cleanup.erase(access);
  }
}

package dev.stride.core.transform.access;

import dev.stride.core.analysis.access.SelectCondition;
import dev.stride.core.analysis.access.SelectedAddress;
import dev.stride.core.analysis.access.SelectedAddresses;
import dev.stride.core.analysis.access.SplitPlan;
import dev.stride.core.analysis.access.SplitPlanner;
import dev.stride.core.analysis.cfg.DominanceOrder;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.Accesses;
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

  final SelectedAddresses choices;
  final SplitPlanner routes;
  final DeadOpCleanup leftovers;

  private final Operation function;
  private final PassContext context;

  AccessSplitter(Operation function, PassContext context) {
    this.function = function;
    this.context = context;
    this.choices = new SelectedAddresses(context.ir().budget());
    this.routes = new SplitPlanner(function, choices);
    this.leftovers = new DeadOpCleanup(context);
  }

  /** Visits the loads and stores in dominance order, and declines those that have no such order. */
  void forEachAccess(Consumer<Operation> visitor) {
    DominanceOrder accesses = new DominanceOrder(function, Accesses::isLoadOrStore);
    accesses.irregular.forEach(context::declineIrregular);
    for (Operation access : accesses.regular) {
      routes.admit();
      visitor.accept(access);
    }
  }

  /**
   * Plans to split an access at the select behind it. Returns null, with a remark, if it cannot.
   */
  @Nullable SplitPlan plan(
      Operation access, SelectedAddress choice, Map<SelectCondition, Boolean> decided) {
    if (choice.obstacle() != null) {
      decline(access, choice);
      return null;
    } else if (!hasFewPaths(access, false)) {
      return null;
    }
    SplitPlan route = routes.of(access, decided);
    if (route == null) {
      declineLongChain(access);
      return null;
    }
    context.applied(access, "split", "this %s now chooses between its addresses by itself", access);
    context.count(access.resultCount() > 0 ? LOADS : STORES, 1);
    count(route);
    return route;
  }

  private void count(SplitPlan route) {
    if (route instanceof SplitPlan.Fork fork) {
      context.count((fork.choice().isIf() || fork.choice().op().is(Trait.PHI)) ? IFS : SELECTS, 1);
      count(fork.whenTrue());
      count(fork.whenFalse());
    } else if (route instanceof SplitPlan.Nowhere) {
      context.count(NULLS, 1);
    }
  }

  boolean hasFewPaths(Operation access, boolean intoArms) {
    boolean areFew = choices.hasAtMost(SplitPlanner.MOST_PATHS, Accesses.address(access), intoArms);
    if (!areFew) {
      context.declined(
          access,
          "too-many-paths",
          "more than %s paths lead from this %s to its buffers",
          SplitPlanner.MOST_PATHS,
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
  void decline(Operation access, SelectedAddress choice) {
    if (choice.obstacle() == SelectedAddress.Obstacle.UNDEF_CONDITION) {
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
          choice.op(),
          access);
    }
  }

  /**
   * Copies a chain of GEPs and casts and then the access, and returns the new access.
   * @param operands maps the operands of the chain, other than the address
   */
  Operation copy(
      Operation access, SplitPlan.Direct route, UnaryOperator<Value> operands, Operation before) {
    Value address = route.base();
    for (Operation link : route.links()) {
      List<Value> inputs = link.operands();
      for (int index = 0; index < inputs.size(); index++) {
        inputs.set(index, index == 0 ? address : operands.apply(inputs.get(index)));
      }
      address = insertCopy(link, inputs, before).result();
    }
    List<Value> inputs = access.operands();
    inputs.set(Accesses.addressIndex(access), address);
    return insertCopy(access, inputs, before);
  }

  private Operation insertCopy(Operation model, List<Value> operands, Operation before) {
    return OpBuilder.llvm(context.rewriter()).before(before).clone(model, operands);
  }

  /** Erases an access. The result of a load is replaced by {@code value}. */
  void retire(Operation access, @Nullable Value value) {
    if (value != null) {
      context.rewriter().replaceUses(access.result(), value);
    }
    leftovers.erase(access);
  }
}

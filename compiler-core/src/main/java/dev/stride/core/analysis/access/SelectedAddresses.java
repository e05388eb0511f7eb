package dev.stride.core.analysis.access;

import static java.util.Objects.requireNonNull;

import dev.stride.core.analysis.access.SelectedAddress.Obstacle;
import dev.stride.core.analysis.alias.UnderlyingObjects;
import dev.stride.core.analysis.loop.Merges;
import dev.stride.core.dialect.affine.AffineDialect;
import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.dialect.declare.Values;
import dev.stride.core.dialect.llvm.constant.Constants;
import dev.stride.core.dialect.llvm.type.PointerType;
import dev.stride.core.dialect.scf.ScfDialect;
import dev.stride.core.ir.Dominance;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.OpResult;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.affine.IntegerSet;
import dev.stride.core.ir.interfaces.Formula;
import dev.stride.core.support.Budget;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Finds the root of each address of one function, and the selects among the roots, in either
 * language. Query definitions before uses, and never unreachable code, where GEPs may form a cycle.
 */
public final class SelectedAddresses {
  private final Budget budget;
  private final Map<Value, Value> roots = new HashMap<>();

  public SelectedAddresses(Budget budget) {
    this.budget = budget;
  }

  public static boolean isIf(Operation op) {
    return op.kind() == ScfDialect.IF || op.kind() == AffineDialect.IF;
  }

  /** Returns the address without its GEPs and casts. */
  public Value rootOf(Value address) {
    List<Value> visited = new ArrayList<>();
    Value root = address;
    for (Operation step = UnderlyingObjects.definingGepOrCast(root);
        step != null;
        step = UnderlyingObjects.definingGepOrCast(root)) {
      budget.tick();
      Value known = roots.get(root);
      if (known == null) {
        visited.add(root);
      }
      root = known != null ? known : step.operand(0);
    }
    for (Value each : visited) {
      roots.put(each, root);
    }
    return root;
  }

  /** Returns the select that is the root of an address, or null if the root is something else. */
  public @Nullable SelectedAddress selectOf(Value address) {
    if (!(rootOf(address) instanceof OpResult root)) {
      return null;
    }
    Operation op = root.owner();
    if (isIf(op)) {
      return ofIf(root);
    } else if (op.hasTrait(Trait.PHI)) {
      return ofPhi(op);
    }
    return (Formula.of(root) instanceof Formula.Select formula
            && formula.condition().type().equals(IntegerType.I1))
        ? of(op, formula, Constants.isUndef(formula.condition()) ? Obstacle.UNDEF_CONDITION : null)
        : null;
  }

  private static SelectedAddress of(
      Operation op, Formula.Select formula, @Nullable Obstacle obstacle) {
    return new SelectedAddress(
        op,
        new SelectCondition.Bool(formula.condition()),
        formula.whenTrue(),
        formula.whenFalse(),
        obstacle);
  }

  private SelectedAddress ofIf(OpResult result) {
    Operation op = result.owner();
    SelectCondition guard =
        op.kind() == ScfDialect.IF
            ? new SelectCondition.Bool(op.operand(0))
            : new SelectCondition.AffineSet((IntegerSet) Ops.get(op, "condition"), op.operands());
    Value whenTrue = op.regions().get(0).entry().terminator().operand(result.resultNumber());
    Value whenFalse = op.regions().get(1).entry().terminator().operand(result.resultNumber());
    boolean isPointer = result.type() instanceof PointerType;
    boolean isInside =
        Values.isDefinedInside(isPointer ? rootOf(whenTrue) : whenTrue, op)
            || Values.isDefinedInside(isPointer ? rootOf(whenFalse) : whenFalse, op);
    Obstacle obstacle = isPointer ? Obstacle.ROOT_IN_ARM : Obstacle.DEFINED_IN_ARM;
    return new SelectedAddress(op, guard, whenTrue, whenFalse, isInside ? obstacle : null);
  }

  private static @Nullable SelectedAddress ofPhi(Operation phi) {
    Formula.Select formula = Merges.selectionOf(phi);
    if (formula == null) {
      return null;
    }
    // The branch is the join's immediate dominator, so what dominates the join is available there.
    Operation top = requireNonNull(phi.block().front());
    boolean isInside =
        !Dominance.dominates(formula.whenTrue(), top)
            || !Dominance.dominates(formula.whenFalse(), top);
    return of(phi, formula, isInside ? Obstacle.DEFINED_IN_ARM : null);
  }

  /**
   * Returns true if at most so many paths lead from an address to roots that cannot be split. It
   * stops counting at the limit.
   *
   * @param intoArms whether to follow pointers whose root is defined in an arm, too
   */
  public boolean hasAtMostPaths(int paths, Value address, boolean intoArms) {
    return count(address, paths, intoArms) <= paths;
  }

  private int count(Value address, int limit, boolean intoArms) {
    SelectedAddress select = selectOf(address);
    if (select == null
        || !(select.obstacle() == null
            || (intoArms && select.obstacle() == Obstacle.ROOT_IN_ARM))) {
      return 1;
    } else if (limit <= 1) {
      return 2;
    }
    int first = count(select.whenTrue(), limit - 1, intoArms);
    return first + (first >= limit ? 1 : count(select.whenFalse(), limit - first, intoArms));
  }
}

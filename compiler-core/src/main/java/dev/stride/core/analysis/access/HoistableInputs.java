package dev.stride.core.analysis.access;

import dev.stride.core.analysis.affine.ExtendedValue;
import dev.stride.core.analysis.alias.Speculation;
import dev.stride.core.dialect.affine.AffineValidity;
import dev.stride.core.dialect.builtin.type.IndexType;
import dev.stride.core.dialect.llvm.type.PointerType;
import dev.stride.core.ir.LocalValue;
import dev.stride.core.ir.OpResult;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Region;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.affine.AffineExpression;
import dev.stride.core.ir.affine.AffineValueMap;
import dev.stride.core.ir.interfaces.Accesses;
import dev.stride.core.ir.interfaces.Flags;
import dev.stride.core.ir.interfaces.Formula;
import dev.stride.core.ir.interfaces.RegionFlow;
import dev.stride.core.support.Budget;
import dev.stride.core.support.Lists;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds the invariant values inside loops and conditionals that would be affine symbols if they
 * were computed at the top of their scope. The result of a conditional is one if its condition and
 * what it yields are, whatever else its arms do.
 */
public final class HoistableInputs {
  private static final int MAX_DEPTH = 32;

  private final Budget budget;
  private final AffineValidity validity;
  private final Map<Value, Boolean> hoistable = new HashMap<>();

  public HoistableInputs(Budget budget) {
    this.budget = budget;
    this.validity = AffineValidity.strictWithKernels(budget);
  }

  /** Returns the body of the innermost kernel or function around an operation. */
  public Region scopeOf(Operation user) {
    return validity.scopeOf(user);
  }

  public boolean isTopLevel(Value value, Operation user) {
    return !(value instanceof LocalValue) || validity.isTopLevel(value, user);
  }

  /**
   * Returns what has to move for the subscripts of an access to be affine, or nothing if that would
   * not suffice.
   */
  public List<Value> neededBy(Operation access) {
    AffineValueMap subscripts = Accesses.subscripts(access);
    Search search = new Search(access, subscripts != null);
    List<Value> roots =
        subscripts != null ? subscripts.operands() : List.of(AccessedAddress.of(access));
    return Lists.all(roots, root -> search.visit(root, 0)) ? List.copyOf(search.found) : List.of();
  }

  private final class Search {
    private final Operation access;
    private final boolean keepsCasts;
    private final Set<Value> seen = new HashSet<>();
    private final Set<Value> found = new LinkedHashSet<>();

    Search(Operation access, boolean keepsCasts) {
      this.access = access;
      this.keepsCasts = keepsCasts;
    }

    boolean visit(Value value, int depth) {
      budget.tick();
      Formula formula = Formula.of(value);
      if (!seen.add(value)
          || value.constantValue() != null
          || isTopLevel(value, access)
          || validity.isValidDim(value, access)) {
        return true;
      } else if (value.type() instanceof PointerType) {
        return !(formula instanceof Formula.GEP) || visitInputs(formula, depth);
      } else if (!isExactInMap(formula, value) && canHoist(value, access, 0)) {
        return found.add(value);
      }
      return formula != null
          && SubscriptAffinator.hasAffineForm(formula)
          && visitInputs(formula, depth);
    }

    private boolean visitInputs(Formula formula, int depth) {
      return depth < MAX_DEPTH && Lists.all(formula.inputs(), input -> visit(input, depth + 1));
    }

    /** Returns true for what a map can say without a proof, so that it need not move. */
    private boolean isExactInMap(@Nullable Formula formula, Value value) {
      if (formula instanceof Formula.Binary binary) {
        return SubscriptAffinator.isRing(binary.operator())
            && (!ExtendedValue.of(value).isNarrow() || (binary.flags() & Flags.NSW) != 0);
      }
      return formula instanceof Formula.Resize cast
          && cast.signed()
          && !ExtendedValue.of(value).isNarrow()
          && !(keepsCasts && value.type() == IndexType.INDEX);
    }
  }

  private boolean canHoist(Value value, Operation user, int depth) {
    Operation op = value.definingOp();
    if (isTopLevel(value, user)) {
      return true;
    } else if (op == null || depth == MAX_DEPTH || !ExtendedValue.fitsInIndex(value)) {
      return false;
    }
    Boolean known = hoistable.get(value);
    if (known == null) {
      budget.tick(op.numOperands());
      known =
          isMovable(op)
              && Lists.all(inputsOf((OpResult) value), input -> canHoist(input, user, depth + 1));
      hoistable.put(value, known);
    }
    return known;
  }

  private static boolean isMovable(Operation op) {
    RegionFlow flow = RegionFlow.of(op);
    if (flow instanceof RegionFlow.Constrained set) {
      // Its copy branches where the original might not have been reached.
      return op.operands().stream().noneMatch(Speculation::mayBeMadePoison)
          && Lists.all(set.constraints().map().results(), HoistableInputs::isTotal);
    }
    return flow instanceof RegionFlow.Conditional
        || (op.regions().isEmpty() && Speculation.isSafe(op));
  }

  private static boolean isTotal(AffineExpression expression) {
    return !(expression instanceof AffineExpression.Binary binary)
        || ((!binary.operator().divides()
                || (binary.right() instanceof AffineExpression.Literal divisor
                    && divisor.value() > 0))
            && isTotal(binary.left())
            && isTotal(binary.right()));
  }

  /** Returns the operands of a value's operation, and then what each of its arms yields for it. */
  public static List<Value> inputsOf(OpResult value) {
    List<Value> inputs = value.owner().operands();
    value
        .owner()
        .regions()
        .forEach(arm -> inputs.add(arm.entry().terminator().operand(value.resultNumber())));
    return inputs;
  }
}

package dev.stride.core.analysis.access;

import static java.util.Objects.requireNonNull;

import dev.stride.core.analysis.alias.UnderlyingObjects;
import dev.stride.core.dialect.builtin.type.IndexType;
import dev.stride.core.dialect.builtin.type.MemRefType;
import dev.stride.core.dialect.llvm.constant.Constants;
import dev.stride.core.dialect.llvm.global.FunctionAttributes;
import dev.stride.core.dialect.llvm.type.KeywordType;
import dev.stride.core.dialect.llvm.type.PointerType;
import dev.stride.core.dialect.llvm.type.Sizing;
import dev.stride.core.dialect.llvm.type.TargetType;
import dev.stride.core.ir.FloatType;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.VectorType;
import dev.stride.core.ir.interfaces.Accesses;
import dev.stride.core.support.Budget;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Builds the {@link SplitPlan} of each access of one function, and keeps code growth linear. */
public final class SplitPlanner {
  public static final int MAX_PATHS = 16;

  /** A function may gain this many copied GEPs and casts, plus an allowance for each access. */
  private static final int BASE_ALLOWANCE = 1 << 16;

  private static final int ALLOWANCE_PER_ACCESS = 256;

  private final SelectedAddresses selects;
  private final Budget budget;
  private final boolean isNullValid;
  private long allowance = BASE_ALLOWANCE;

  public SplitPlanner(Operation function, SelectedAddresses selects) {
    this.selects = selects;
    this.budget = function.body().context().budget();
    this.isNullValid = FunctionAttributes.isNullValid(function);
  }

  /** Raises the allowance. Call it once for each original access, and not for copies. */
  public void addAllowance() {
    allowance += ALLOWANCE_PER_ACCESS;
  }

  /**
   * Returns the plan for an access, or null if it would copy too many GEPs and casts.
   *
   * @param decided the guards whose outcome is known at the access
   */
  public @Nullable SplitPlan of(Operation access, Map<SelectCondition, Boolean> decided) {
    return follow(access, AccessedAddress.of(access), List.of(), null, new HashMap<>(decided));
  }

  /**
   * Returns the GEPs and casts from the root to an address, or null if they exceed the allowance.
   *
   * @param within if not null, only the operations inside this one are returned
   */
  public @Nullable List<Operation> chainOf(Value address, @Nullable Operation within) {
    List<Operation> chain = new ArrayList<>();
    for (Operation step = UnderlyingObjects.definingGepOrCast(address);
        step != null && (within == null || within.isProperAncestor(step));
        step = UnderlyingObjects.definingGepOrCast(step.operand(0))) {
      if (!charge(1)) {
        return null;
      }
      chain.add(step);
    }
    Collections.reverse(chain);
    return chain;
  }

  private boolean charge(int count) {
    budget.tick(count);
    boolean isAllowed = allowance >= count;
    allowance -= isAllowed ? count : 0;
    return isAllowed;
  }

  /** Returns true if the address is based on an invalid null, and the access can be dropped. */
  public boolean isUndefinedAt(Operation access, Value address) {
    Value root = selects.rootOf(address);
    return !isNullValid
        && root.type().equals(PointerType.DEFAULT)
        && Constants.isZero(root)
        && Accesses.isPlain(access)
        && isInDefaultSpace(AccessedAddress.of(access).type())
        && (access.numResults() == 0 || hasZero(access.result().type()));
  }

  private static boolean isInDefaultSpace(Type type) {
    return type instanceof MemRefType memref
        ? memref.space() == null
        : type.equals(PointerType.DEFAULT);
  }

  private static boolean hasZero(Type type) {
    return type == IndexType.INDEX
        || (Sizing.of(type) != Sizing.UNSIZED
            && !(type instanceof TargetType || type instanceof KeywordType)
            && !(type instanceof VectorType vector
                && vector.element() instanceof FloatType element
                && !element.existsInLlvm()));
  }

  private @Nullable SplitPlan follow(
      Operation access,
      Value address,
      List<Operation> suffix,
      @Nullable SelectedAddress from,
      Map<SelectCondition, Boolean> decided) {
    SelectedAddress select = selects.selectOf(address);
    boolean isLeaf = select == null || select.obstacle() != null;
    if (isLeaf && isUndefinedAt(access, address)) {
      return new SplitPlan.NullAddress();
    }
    // The chain before the last select is reused, except for what an arm of that select hides.
    List<Operation> prefix = chainOf(address, isLeaf ? requireNonNull(from).op() : null);
    if (prefix == null || !charge(suffix.size())) {
      return null;
    }
    List<Operation> chain = new ArrayList<>(prefix);
    chain.addAll(suffix);
    return (select == null || isLeaf)
        ? new SplitPlan.Direct(prefix.isEmpty() ? address : prefix.get(0).operand(0), chain)
        : branch(access, select, chain, decided);
  }

  private @Nullable SplitPlan branch(
      Operation access,
      SelectedAddress select,
      List<Operation> chain,
      Map<SelectCondition, Boolean> decided) {
    Boolean known = decided.get(select.guard());
    if (known != null) {
      return follow(access, select.side(known), chain, select, decided);
    }
    decided.put(select.guard(), true);
    SplitPlan whenTrue = follow(access, select.whenTrue(), chain, select, decided);
    decided.put(select.guard(), false);
    SplitPlan whenFalse = follow(access, select.whenFalse(), chain, select, decided);
    decided.remove(select.guard());
    if (whenTrue == null || whenFalse == null) {
      return null;
    }
    return (whenTrue instanceof SplitPlan.NullAddress && whenFalse instanceof SplitPlan.NullAddress)
        ? whenTrue
        : new SplitPlan.Branch(select, whenTrue, whenFalse);
  }
}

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
  public static final int MOST_PATHS = 16;

  /** A function may gain this many copied GEPs and casts, plus an allowance for each access. */
  private static final int FIRST_ALLOWANCE = 1 << 16;

  private static final int ALLOWANCE_PER_ACCESS = 256;

  private final SelectedAddresses choices;
  private final Budget budget;
  private final boolean isNullValid;
  private long allowance = FIRST_ALLOWANCE;

  public SplitPlanner(Operation function, SelectedAddresses choices) {
    this.choices = choices;
    this.budget = function.body().context().budget();
    this.isNullValid = FunctionAttributes.isNullValid(function);
  }

  /** Raises the allowance. Call it once for each original access, and not for copies. */
  public void admit() {
    allowance += ALLOWANCE_PER_ACCESS;
  }

  /**
   * Returns the plan for an access, or null if it would copy too many GEPs and casts.
   * @param decided the guards whose outcome is known at the access
   */
  public @Nullable SplitPlan of(Operation access, Map<SelectCondition, Boolean> decided) {
    return follow(access, Accesses.address(access), List.of(), null, new HashMap<>(decided));
  }

  /**
   * Returns the GEPs and casts from the root to an address, or null if they exceed the allowance.
   * @param within if not null, only the operations inside this one are returned
   */
  public @Nullable List<Operation> linksOf(Value address, @Nullable Operation within) {
    List<Operation> links = new ArrayList<>();
    for (Operation link = UnderlyingObjects.definingGepOrCast(address);
        link != null && (within == null || within.holds(link));
        link = UnderlyingObjects.definingGepOrCast(link.operand(0))) {
      if (!take(1)) {
        return null;
      }
      links.add(link);
    }
    Collections.reverse(links);
    return links;
  }

  private boolean take(int links) {
    budget.tick(links);
    boolean isAllowed = allowance >= links;
    allowance -= isAllowed ? links : 0;
    return isAllowed;
  }

  /** Returns true if the address is based on null, so that the access may be dropped there. */
  public boolean isVoidAt(Operation access, Value address) {
    Value root = choices.rootOf(address);
    return !isNullValid
        && root.type().equals(PointerType.DEFAULT)
        && Constants.isZero(root)
        && Accesses.isPlain(access)
        && isInDefaultSpace(Accesses.address(access).type())
        && (access.resultCount() == 0 || hasZero(access.result().type()));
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
      List<Operation> later,
      @Nullable SelectedAddress from,
      Map<SelectCondition, Boolean> decided) {
    SelectedAddress choice = choices.behind(address);
    boolean ends = choice == null || choice.obstacle() != null;
    if (ends && isVoidAt(access, address)) {
      return new SplitPlan.Nowhere();
    }
    // The chain before the last select is reused, except for what an arm of that select hides.
    List<Operation> own = linksOf(address, ends ? requireNonNull(from).op() : null);
    if (own == null || !take(later.size())) {
      return null;
    }
    List<Operation> links = new ArrayList<>(own);
    links.addAll(later);
    return (choice == null || ends)
        ? new SplitPlan.Direct(own.isEmpty() ? address : own.get(0).operand(0), links)
        : fork(access, choice, links, decided);
  }

  private @Nullable SplitPlan fork(
      Operation access,
      SelectedAddress choice,
      List<Operation> links,
      Map<SelectCondition, Boolean> decided) {
    Boolean known = decided.get(choice.guard());
    if (known != null) {
      return follow(access, choice.side(known), links, choice, decided);
    }
    decided.put(choice.guard(), true);
    SplitPlan whenTrue = follow(access, choice.whenTrue(), links, choice, decided);
    decided.put(choice.guard(), false);
    SplitPlan whenFalse = follow(access, choice.whenFalse(), links, choice, decided);
    decided.remove(choice.guard());
    if (whenTrue == null || whenFalse == null) {
      return null;
    }
    return (whenTrue instanceof SplitPlan.Nowhere && whenFalse instanceof SplitPlan.Nowhere)
        ? whenTrue
        : new SplitPlan.Fork(choice, whenTrue, whenFalse);
  }
}

package dev.stride.core.analysis.access;

import static java.util.Objects.requireNonNull;

import dev.stride.core.analysis.AnalysisManager;
import dev.stride.core.analysis.affine.AffineValue;
import dev.stride.core.analysis.affine.ExtendedValue;
import dev.stride.core.analysis.scev.ScalarEvolution;
import dev.stride.core.dialect.llvm.type.DataLayout;
import dev.stride.core.ir.IndexWidths;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Region;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.affine.AffineValueMap;
import dev.stride.core.ir.interfaces.Accesses;
import dev.stride.core.math.Polynomial;
import dev.stride.core.support.Budget;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Expresses the addresses of one MLIR function as a base pointer and an affine subscript. Results
 * are cached, so all queries must come before the first edit.
 */
public final class AffineAddresses implements AutoCloseable {
  /** The result for one access. */
  public sealed interface Result {}

  /** The element at a subscript from the base. The operands may be integers of any type. */
  public record Element(Value base, AffineValueMap subscript) implements Result {}

  /** The address has no affine form, because of the value {@code culprit}. */
  public record NotAffine(Reason reason, Value culprit) implements Result {}

  /** Why a value has no affine form. Each name is the code of a remark. */
  public enum Reason {
    MAY_WRAP("%s may depend on a number that has wrapped or been cut short"),
    MAY_BE_NEGATIVE("the operand of %s may be negative"),
    NOT_LINEAR("%s is not a linear function of the loops' variables"),
    NOT_A_SYMBOL("%s is neither the variable of an affine loop nor defined at the top level"),
    KERNEL_SYMBOL(
        "plain mlir-opt would not take %s as a symbol of its kernel; 'kernel-scope=always' does"),
    NOT_DIVISIBLE("%s need not be a whole number of elements from its base"),
    TOO_COMPLEX("%s has too many terms, or a factor beyond 64 bits"),
    UNKNOWN_LAYOUT("the sizes by which %s steps are not known");

    /** The explanation, with a placeholder for the culprit. */
    public final String message;

    Reason(String message) {
      this.message = message;
    }
  }

  private final Budget budget;
  private final DataLayout layout;

  /** The layout, or null if {@code index} does not have the 64 bits that subscripts need. */
  private final @Nullable DataLayout gepLayout;

  private final Supplier<ScalarEvolution> scevFactory;
  private final AffineInputs inputs;
  private final Map<Region, SubscriptAffinator> scopes = new HashMap<>();
  private @Nullable ScalarEvolution scev;

  /** Creates the analysis. It calls {@code kernelsAreScopes} only where the answer matters. */
  public AffineAddresses(
      Operation function,
      DataLayout layout,
      AnalysisManager analyses,
      BooleanSupplier kernelsAreScopes) {
    this.budget = analyses.budget();
    this.layout = layout;
    this.gepLayout = IndexWidths.at(function) == Long.SIZE ? layout : null;
    this.scevFactory = () -> new ScalarEvolution(function, analyses);
    this.inputs = new AffineInputs(budget, kernelsAreScopes);
  }

  /** Analyses an {@code llvm.load} or an {@code llvm.store} whose type has a fixed size. */
  public Result of(Operation access) {
    SubscriptAffinator affinator =
        scopes.computeIfAbsent(
            inputs.scopeOf(access),
            scope -> new SubscriptAffinator(access, this::scev, inputs, gepLayout, budget));
    Value address = Accesses.address(access);
    AffineValue bytes = affinator.get(ExtendedValue.of(address));
    if (bytes == null) {
      return affinator.failureOf(address);
    }
    Polynomial elements =
        bytes.polynomial().dividedExactly(layout.allocSize(Accesses.type(access)));
    return elements == null
        ? new NotAffine(Reason.NOT_DIVISIBLE, address)
        : new Element(requireNonNull(bytes.base()), affinator.terms.toMap(elements));
  }

  /** Runs scalar evolution at the first query, since most subscripts need no range. */
  private ScalarEvolution scev() {
    if (scev == null) {
      scev = scevFactory.get();
    }
    return scev;
  }

  @Override
  public void close() {
    if (scev != null) {
      scev.close();
    }
  }
}

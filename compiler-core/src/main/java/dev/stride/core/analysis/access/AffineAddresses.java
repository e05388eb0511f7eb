package dev.stride.core.analysis.access;

import static java.util.Objects.requireNonNull;

import dev.stride.core.analysis.AnalysisManager;
import dev.stride.core.analysis.affine.AffineValue;
import dev.stride.core.analysis.affine.ExtendedValue;
import dev.stride.core.analysis.scev.ScalarEvolution;
import dev.stride.core.dialect.llvm.type.DataLayout;
import dev.stride.core.ir.IndexWidths;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.affine.AffineValueMap;
import dev.stride.core.ir.interfaces.Accesses;
import dev.stride.core.ir.interfaces.Formula;
import dev.stride.core.math.Polynomial;
import dev.stride.core.support.Budget;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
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

  /** How many links are tried as the base of a gather. */
  private static final int MAX_BASES = 16;

  private final Budget budget;
  private final DataLayout layout;

  /** The layout, or null if {@code index} does not have the 64 bits that subscripts need. */
  private final @Nullable DataLayout gepLayout;

  private final Supplier<ScalarEvolution> scevFactory;
  private final AffineInputs inputs;
  private final Map<List<Object>, SubscriptAffinator> scopes = new HashMap<>();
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

  private SubscriptAffinator affinatorFor(SubscriptAffinator.Use use, Operation access) {
    return scopes.computeIfAbsent(
        List.of(use, inputs.scopeOf(access)),
        key -> new SubscriptAffinator(use, access, this::scev, inputs, gepLayout, budget));
  }

  /** Analyses an access through a pointer, whose type has a fixed size. */
  public Result of(Operation access) {
    SubscriptAffinator affinator = affinatorFor(SubscriptAffinator.Use.ADDRESS, access);
    Value address = AccessedAddress.of(access);
    AffineValue bytes = affinator.get(ExtendedValue.of(address));
    if (bytes == null) {
      return affinator.failureOf(address);
    }
    Element element =
        elementAt(requireNonNull(bytes.base()), bytes.polynomial(), access, affinator);
    return element == null ? new NotAffine(Reason.NOT_DIVISIBLE, address) : element;
  }

  private @Nullable Element elementAt(
      Value base, Polynomial bytes, Operation access, SubscriptAffinator affinator) {
    Polynomial elements = bytes.dividedExactly(layout.allocSize(AccessedAddress.typeOf(access)));
    return elements == null ? null : new Element(base, affinator.terms.toMap(List.of(elements)));
  }

  /**
   * Returns an access through a pointer as a sum of products of any integers, from the farthest
   * base that is a whole number of elements away. Returns null if only its own address is.
   */
  public @Nullable Element asGather(Operation access) {
    SubscriptAffinator affinator = affinatorFor(SubscriptAffinator.Use.GATHER, access);
    Value base = AccessedAddress.of(access);
    AffineValue bytes = affinator.get(ExtendedValue.of(base));
    if (bytes == null) {
      return null;
    }
    Element farthest =
        elementAt(requireNonNull(bytes.base()), bytes.polynomial(), access, affinator);
    Element nearer = null;
    for (int links = 0;
        farthest == null && links < MAX_BASES && Formula.of(base) instanceof Formula.GEP gep;
        links++) {
      base = gep.inputs().get(0);
      Polynomial before = requireNonNull(affinator.get(ExtendedValue.of(base))).polynomial();
      Element element = elementAt(base, bytes.polynomial().minus(before), access, affinator);
      nearer = element != null ? element : nearer;
    }
    return farthest != null ? farthest : nearer;
  }

  /** Analyses the subscripts of a {@code memref.load} or a {@code memref.store}. */
  public Result subscriptsOf(Operation access) {
    SubscriptAffinator affinator = affinatorFor(SubscriptAffinator.Use.SUBSCRIPT, access);
    List<Polynomial> sums = new ArrayList<>();
    for (Value index : requireNonNull(Accesses.subscripts(access)).operands()) {
      if (gepLayout == null) {
        return new NotAffine(Reason.UNKNOWN_LAYOUT, index);
      }
      AffineValue sum = affinator.get(ExtendedValue.of(index));
      if (sum == null) {
        return affinator.failureOf(index);
      }
      sums.add(sum.polynomial());
    }
    return new Element(Accesses.address(access), affinator.terms.toMap(sums));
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

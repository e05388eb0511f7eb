package dev.stride.core.analysis.access;

import dev.stride.core.analysis.AnalysisManager;
import dev.stride.core.dialect.llvm.instruction.CastOp;
import dev.stride.core.dialect.llvm.instruction.GetElementPtrOp;
import dev.stride.core.dialect.llvm.type.DataLayout;
import dev.stride.core.dialect.llvm.type.PointerType;
import dev.stride.core.dialect.semantics.GEPOffset;
import dev.stride.core.ir.IndexWidths;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Region;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.affine.AffineExpression;
import dev.stride.core.ir.affine.AffineValueMap;
import dev.stride.core.ir.interfaces.Accesses;
import dev.stride.core.ir.interfaces.Flags;
import dev.stride.core.ir.interfaces.Formula;
import dev.stride.core.math.LinearForm;
import dev.stride.core.support.Budget;
import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;

/**
 * Writes the addresses of one MLIR function as a base and an affine number of elements. It
 * describes the function as it was: ask everything before the first edit.
 */
public final class AffineAddresses implements AutoCloseable {
  /** What is found for an access. */
  public sealed interface Answer {}

  /** The operands of {@code subscript} are integers of any type. */
  public record Element(Value base, AffineValueMap subscript) implements Answer {}

  /** There is no such form. */
  public record NotAffine(Index.Failure failure) implements Answer {}

  private record Offset(Value base, Index bytes) {}

  private record Scope(Indices indices, Map<Value, Offset> offsets) {}

  private final Budget budget;
  private final DataLayout layout;
  private final boolean isLayoutKnown;
  private final IndexRanges ranges;
  private final AffineInputs inputs;
  private final Map<Region, Scope> scopes = new HashMap<>();

  /** {@code kernelsAreScopes} is asked only where it matters. */
  public AffineAddresses(
      Operation function,
      DataLayout layout,
      AnalysisManager analyses,
      BooleanSupplier kernelsAreScopes) {
    this.budget = analyses.budget();
    this.layout = layout;
    this.isLayoutKnown = layout.isCertain() && IndexWidths.at(function) == Long.SIZE;
    this.ranges = new IndexRanges(function, analyses);
    this.inputs = new AffineInputs(budget, kernelsAreScopes);
  }

  /** Of an {@code llvm.load} or an {@code llvm.store} whose type has a fixed size. */
  public Answer of(Operation access) {
    Scope scope =
        scopes.computeIfAbsent(
            inputs.scopeOf(access),
            region -> new Scope(new Indices(access, ranges, inputs, budget), new HashMap<>()));
    Value address = Accesses.address(access);
    Offset offset = offsetOf(address, scope);
    if (offset.bytes instanceof Index.Failure failure) {
      return new NotAffine(failure);
    }
    LinearForm<AffineExpression> bytes = ((Index.Sum) offset.bytes).form();
    BigInteger size = BigInteger.valueOf(layout.allocationSize(Accesses.type(access)));
    LinearForm<AffineExpression> elements = bytes.dividedExactly(size);
    return elements == null
        ? new NotAffine(new Index.Failure(Index.Reason.NOT_DIVISIBLE, address))
        : new Element(offset.base, scope.indices.terms.applied(elements));
  }

  private Offset offsetOf(Value address, Scope scope) {
    Deque<Operation> steps = new ArrayDeque<>();
    Value pointer = address;
    for (Operation op = pointer.definingOp();
        op != null
            && (op.kind() == GetElementPtrOp.KIND || op.kind() == CastOp.ADDRSPACECAST)
            && !scope.offsets.containsKey(pointer);
        op = pointer.definingOp()) {
      budget.tick();
      steps.push(op);
      pointer = op.operand(0);
    }
    Offset offset = scope.offsets.get(pointer);
    offset =
        offset != null
            ? offset
            : new Offset(pointer, new Index.Sum(AffineTerms.constant(BigInteger.ZERO), true));
    for (Operation step : steps) {
      if (offset.bytes instanceof Index.Sum sum
          && Formula.of(step.result()) instanceof Formula.GEP formula) {
        offset = new Offset(offset.base, advance(sum, formula, step.result(), scope.indices));
      }
      scope.offsets.put(step.result(), offset);
    }
    return offset;
  }

  private Index advance(Index.Sum start, Formula.GEP formula, Value result, Indices indices) {
    List<GEPOffset> strides = isLayoutKnown ? GEPOffset.of(formula, layout) : null;
    if (strides == null || strides.stream().anyMatch(GEPOffset::isScalable)) {
      return new Index.Failure(Index.Reason.UNKNOWN_LAYOUT, result);
    }
    LinearForm<AffineExpression> bytes =
        AffineTerms.constant(BigInteger.ZERO).addMultiple(start.form(), BigInteger.ONE);
    for (GEPOffset stride : strides) {
      BigInteger size = BigInteger.valueOf(stride.bytes());
      Index index = stride.index() == null ? null : indices.of(stride.index());
      if (index instanceof Index.Failure) {
        return index;
      } else if (index instanceof Index.Sum sum) {
        bytes.addMultiple(sum.form(), size);
      } else {
        bytes.add(size);
      }
    }
    if (!AffineTerms.isWithinLimits(bytes)) {
      return new Index.Failure(Index.Reason.TOO_COMPLEX, result);
    }
    // A narrow pointer wraps where a subscript of 64 bits does not.
    int width = layout.indexWidth((PointerType) result.type().scalar());
    return (width >= Long.SIZE
            || (formula.flags() & Flags.NUSW) != 0
            || ranges.of(bytes, indices.terms).fits(width, true))
        ? new Index.Sum(bytes, false)
        : new Index.Failure(Index.Reason.MAY_WRAP, result);
  }

  @Override
  public void close() {
    ranges.close();
  }
}

package dev.stride.core.polyhedral.extract.llvm;

import dev.stride.core.analysis.alias.AliasAnalysis;
import dev.stride.core.analysis.alias.OverlapIndex;
import dev.stride.core.dialect.llvm.type.DataLayout;
import dev.stride.core.dialect.llvm.type.PointerType;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import dev.stride.core.math.Polynomial;
import dev.stride.core.polyhedral.model.Constraint;
import dev.stride.core.polyhedral.model.ScopArrayInfo;
import dev.stride.core.polyhedral.model.ShapeFitter;
import dev.stride.core.polyhedral.model.Symbol;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The part of the run-time check that makes arrays separate, and their offsets distinct. */
public final class AliasChecks {
  private static final int MOST_PAIRS = 200;

  private final ShapeFitter fitting;
  private final DataLayout layout;
  private final Map<Value, Optional<ShapeFitter.Extent>> extents = new HashMap<>();
  private final List<Constraint> checks = new ArrayList<>();
  private final List<List<Value>> pairs = new ArrayList<>();

  public AliasChecks(
      List<ScopArrayInfo> arrays, ShapeFitter fitting, DataLayout layout, AliasAnalysis aliases) {
    this.fitting = fitting;
    this.layout = layout;
    OverlapIndex<Integer> written = aliases.newIndex();
    OverlapIndex<Integer> onlyRead = aliases.newIndex();
    for (int index = 0; index < arrays.size(); index++) {
      ScopArrayInfo array = arrays.get(index);
      if (!array.touches().stream().allMatch(touch -> touch.address().isExact())) {
        preventWrapping(array);
      }
      List<OverlapIndex.Origin> origins = aliases.originsOf(array.base());
      Set<Integer> earlier = new TreeSet<>();
      written.forEachOverlapping(origins, earlier::add);
      if (array.isWritten()) {
        onlyRead.forEachOverlapping(origins, earlier::add);
      }
      earlier.forEach(other -> keepApart(arrays.get(other), array));
      (array.isWritten() ? written : onlyRead).add(origins, index);
    }
  }

  public Constraint all() {
    return Constraint.all(checks);
  }

  /** The bases that are tested against each other. */
  public List<List<Value>> pairs() {
    return pairs;
  }

  private void preventWrapping(ScopArrayInfo array) {
    ShapeFitter.Extent extent = addressesOf(array);
    if (extent != null) {
      BigInteger end = BigInteger.ONE.shiftLeft((int) layout.width(array.base().type()));
      checks.add(Constraint.atLeast(extent.start(), Polynomial.of(0)));
      checks.add(Constraint.atLeast(Polynomial.of(end), extent.end()));
    }
  }

  private void keepApart(ScopArrayInfo first, ScopArrayInfo second) {
    Operation culprit = second.touches().get(0).op();
    if (!first.base().type().equals(second.base().type())) {
      throw new RejectReason(
          RejectReason.Reason.ALIAS,
          culprit,
          "%s and %s may overlap, and are in different address spaces",
          first.base(),
          second.base());
    } else if (pairs.size() == MOST_PAIRS) {
      throw new RejectReason(
          RejectReason.Reason.ALIAS, culprit, "over %s pairs of arrays may overlap", MOST_PAIRS);
    }
    ShapeFitter.Extent one = addressesOf(first);
    ShapeFitter.Extent other = addressesOf(second);
    if (one != null && other != null) {
      pairs.add(List.of(first.base(), second.base()));
      checks.add(
          Constraint.atLeast(other.start(), one.end())
              .or(Constraint.atLeast(one.start(), other.end())));
    }
  }

  private ShapeFitter.@Nullable Extent addressesOf(ScopArrayInfo array) {
    if (!MemoryOperand.isPlainAddress((PointerType) array.base().type(), layout)) {
      throw new RejectReason(
          RejectReason.Reason.ALIAS,
          array.touches().get(0).op(),
          "the address of %s needs a test, but is no plain integer",
          array.base());
    }
    Polynomial base = new Symbol.Parameter(array.base()).toPolynomial();
    return extents
        .computeIfAbsent(array.base(), key -> Optional.ofNullable(fitting.extentOf(array.grid())))
        .map(
            offsets -> new ShapeFitter.Extent(base.plus(offsets.start()), base.plus(offsets.end())))
        .orElse(null);
  }
}

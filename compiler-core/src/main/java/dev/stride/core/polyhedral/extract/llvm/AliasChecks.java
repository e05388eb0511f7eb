package dev.stride.core.polyhedral.extract.llvm;

import dev.stride.core.analysis.alias.AliasAnalysis;
import dev.stride.core.analysis.alias.OverlapIndex;
import dev.stride.core.dialect.llvm.type.PointerType;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import dev.stride.core.math.Polynomial;
import dev.stride.core.polyhedral.model.Constraint;
import dev.stride.core.polyhedral.model.ScopArrayInfo;
import dev.stride.core.polyhedral.model.ShapeFitter;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Builds the run-time checks that arrays do not overlap, and that their offsets do not wrap. */
final class AliasChecks {
  private static final int MAX_PAIRS = 200;

  private final ShapeFitter fitter;
  private final DetectionContext context;
  private final Map<Value, Optional<ShapeFitter.Extent>> extents = new HashMap<>();
  private final List<Constraint> checks = new ArrayList<>();
  private final List<List<ScopArrayInfo>> pairs = new ArrayList<>();

  AliasChecks(
      List<ArrayBuilder.Array> arrays,
      ShapeFitter fitter,
      DetectionContext context,
      AliasAnalysis aliases) {
    this.fitter = fitter;
    this.context = context;
    OverlapIndex<Integer> written = aliases.newIndex();
    OverlapIndex<Integer> onlyRead = aliases.newIndex();
    for (int index = 0; index < arrays.size(); index++) {
      ArrayBuilder.Array array = arrays.get(index);
      if (!array.accesses().stream().allMatch(access -> access.address().isExact())) {
        preventWrapping(array);
      }
      List<OverlapIndex.UnderlyingObject> origins = aliases.objectsOf(array.base());
      Set<Integer> earlier = new TreeSet<>();
      written.forEachOverlapping(origins, earlier::add);
      if (array.isWritten()) {
        onlyRead.forEachOverlapping(origins, earlier::add);
      }
      earlier.forEach(other -> keepApart(arrays.get(other), array));
      (array.isWritten() ? written : onlyRead).add(origins, index);
    }
  }

  Constraint all() {
    return Constraint.all(checks);
  }

  /** Returns the pairs of arrays that are tested for overlap. */
  List<List<ScopArrayInfo>> pairs() {
    return pairs;
  }

  private void preventWrapping(ArrayBuilder.Array array) {
    ShapeFitter.Extent extent = addressesOf(array);
    if (extent != null) {
      BigInteger end =
          BigInteger.ONE.shiftLeft((int) context.layout.sizeInBits(array.base().type()));
      checks.add(Constraint.atLeast(extent.start(), Polynomial.of(0)));
      checks.add(Constraint.atLeast(Polynomial.of(end), extent.end()));
    }
  }

  private void keepApart(ArrayBuilder.Array first, ArrayBuilder.Array second) {
    Operation culprit = second.accesses().get(0).op();
    if (!first.base().type().equals(second.base().type())) {
      throw new RejectReason(
          RejectReason.Reason.ALIAS,
          culprit,
          "%s and %s may overlap, and are in different address spaces",
          first.base(),
          second.base());
    } else if (pairs.size() == MAX_PAIRS) {
      throw new RejectReason(
          RejectReason.Reason.ALIAS, culprit, "over %s pairs of arrays may overlap", MAX_PAIRS);
    }
    ShapeFitter.Extent one = addressesOf(first);
    ShapeFitter.Extent other = addressesOf(second);
    if (one != null && other != null) {
      pairs.add(List.of(first.info(), second.info()));
      checks.add(
          Constraint.atLeast(other.start(), one.end())
              .or(Constraint.atLeast(one.start(), other.end())));
    }
  }

  private ShapeFitter.@Nullable Extent addressesOf(ArrayBuilder.Array array) {
    if (!MemoryOperand.isPlainAddress((PointerType) array.base().type(), context.layout)) {
      throw new RejectReason(
          RejectReason.Reason.ALIAS,
          array.accesses().get(0).op(),
          "the address of %s needs a test, but is no plain integer",
          array.base());
    }
    Polynomial base = context.parameterFor(array.base());
    return extents
        .computeIfAbsent(array.base(), key -> Optional.ofNullable(fitter.extentOf(array.shape())))
        .map(
            offsets -> new ShapeFitter.Extent(base.plus(offsets.start()), base.plus(offsets.end())))
        .orElse(null);
  }
}

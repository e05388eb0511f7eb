package dev.stride.core.polyhedral.extract.mlir;

import dev.stride.core.analysis.alias.AliasAnalysis;
import dev.stride.core.analysis.alias.OverlapIndex;
import dev.stride.core.dialect.builtin.type.MemRefType;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import dev.stride.core.math.Polynomial;
import dev.stride.core.polyhedral.extract.RejectReason;
import dev.stride.core.polyhedral.model.Assumption;
import dev.stride.core.polyhedral.model.Constraint;
import dev.stride.core.polyhedral.model.RangeFinder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntFunction;

/** Builds the run-time checks that the bytes which a region accesses in two arrays are apart. */
final class AliasChecks {
  private static final int MAX_PAIRS = 200;

  private final RegionReader reader;
  private final List<MemRefArray> arrays;
  private final IntFunction<List<RangeFinder.Range>> offsets;
  private final Map<Integer, List<RangeFinder.Range>> known = new HashMap<>();

  final List<Assumption> assumptions = new ArrayList<>();

  /** The indices of the arrays that are tested against each other. */
  final List<List<Integer>> pairs = new ArrayList<>();

  /**
   * {@code offsets} gives the ranges of the first bytes of the accesses to the array with an index.
   */
  AliasChecks(
      RegionReader reader,
      List<MemRefArray> arrays,
      IntFunction<List<RangeFinder.Range>> offsets,
      AliasAnalysis aliases) {
    this.reader = reader;
    this.arrays = arrays;
    this.offsets = offsets;
    OverlapIndex<Integer> written = aliases.newIndex();
    OverlapIndex<Integer> onlyRead = aliases.newIndex();
    for (int index = 0; index < arrays.size(); index++) {
      MemRefArray array = arrays.get(index);
      List<OverlapIndex.UnderlyingObject> objects = aliases.objectsOf(array.memref());
      Set<Integer> earlier = new TreeSet<>();
      written.forEachOverlapping(objects, earlier::add);
      if (array.isWritten()) {
        onlyRead.forEachOverlapping(objects, earlier::add);
      }
      for (int other : earlier) {
        keepApart(other, index);
      }
      (array.isWritten() ? written : onlyRead).add(objects, index);
    }
  }

  private void keepApart(int first, int second) {
    Value one = arrays.get(first).memref();
    Value other = arrays.get(second).memref();
    Operation culprit = arrays.get(second).firstAccess();
    if (!Objects.equals(MemRefType.of(one).space(), MemRefType.of(other).space())) {
      throw new RejectReason(
          RejectReason.Reason.ALIAS,
          culprit,
          "%s and %s may overlap, and are in different memory spaces",
          one,
          other);
    } else if (pairs.size() == MAX_PAIRS) {
      throw new RejectReason(
          RejectReason.Reason.ALIAS, culprit, "over %s pairs of arrays may overlap", MAX_PAIRS);
    } else if (!rangesOf(first).isEmpty() && !rangesOf(second).isEmpty()) {
      pairs.add(List.of(first, second));
      assumptions.add(
          new Assumption(
              Assumption.Kind.NO_ALIASING,
              reader.originOf(culprit),
              isBefore(first, second).or(isBefore(second, first))));
    }
  }

  private List<RangeFinder.Range> rangesOf(int array) {
    return known.computeIfAbsent(array, offsets::apply);
  }

  private Constraint isBefore(int first, int second) {
    Polynomial end =
        RangeFinder.hull(rangesOf(first))
            .max()
            .plus(Polynomial.of(arrays.get(first).elementBytes()));
    Polynomial start = RangeFinder.hull(rangesOf(second)).min();
    return Constraint.atLeast(addressOf(second).plus(start), addressOf(first).plus(end));
  }

  /**
   * Takes the pointer of the root, since MLIR's passes disagree on that of a {@code memref.view}.
   */
  private Polynomial addressOf(int array) {
    return reader.parameters.addressOf(arrays.get(array).view().root());
  }
}

package dev.stride.core.polyhedral.extract.llvm;

import dev.stride.core.analysis.affine.NoWrapAssumption;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import dev.stride.core.math.Interval;
import dev.stride.core.math.Polynomial;
import dev.stride.core.polyhedral.model.ArrayShape;
import dev.stride.core.polyhedral.model.QuasiAffine;
import dev.stride.core.polyhedral.model.ScopArrayInfo;
import dev.stride.core.polyhedral.model.Subscript;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Groups the accesses of a region by base pointer, and infers each array's shape from its strides.
 */
final class ArrayBuilder {
  /** A non-affine value that is assumed not to wrap. A shape of its own gives its bounds. */
  record Product(Interval interval, ArrayShape grid) {}

  /** The accesses to one base. The shape has a footprint for each, in the same order. */
  record Array(int id, Value base, List<MemoryOperand> touches, ArrayShape grid) {
    boolean isWritten() {
      return touches.stream().anyMatch(MemoryOperand::writes);
    }

    ScopArrayInfo info() {
      return new ScopArrayInfo(id, grid.unit(), grid.sizes(), isWritten());
    }
  }

  private final ScopMapping mapping;

  final List<Array> arrays = new ArrayList<>();
  final List<Product> products = new ArrayList<>();

  ArrayBuilder(DetectedScop outline, ScopMapping mapping) {
    this.mapping = mapping;
    Map<Value, List<MemoryOperand>> byBase = new LinkedHashMap<>();
    for (StmtBody passage : outline.passages()) {
      passage
          .touches()
          .forEach(
              touch -> byBase.computeIfAbsent(touch.base(), key -> new ArrayList<>()).add(touch));
    }
    byBase.forEach((base, touches) -> arrays.add(infer(base, touches)));
    mapping.bases.addAll(byBase.keySet());
    for (StmtBody passage : outline.passages()) {
      passage.assumptions().stream()
          .filter(each -> !QuasiAffine.isAffine(each.number()))
          .forEach(each -> addProduct(each, passage));
    }
  }

  private Array infer(Value base, List<MemoryOperand> touches) {
    List<ArrayShape.Footprint> bytes = new ArrayList<>();
    for (MemoryOperand touch : touches) {
      Subscript subscript = new Subscript(touch.address().number(), touch.length().number());
      bytes.add(new ArrayShape.Footprint(mapping.originOf(touch.op()), List.of(subscript)));
    }
    ArrayShape grid = ArrayShape.infer(bytes);
    if (grid != null) {
      return new Array(arrays.size(), base, touches, grid);
    }
    Operation culprit =
        mapping.operationOf(
            bytes.stream()
                .filter(each -> ArrayShape.infer(List.of(each)) == null)
                .findFirst()
                .orElse(bytes.get(bytes.size() - 1))
                .origin());
    throw new RejectReason(
        RejectReason.Reason.NON_AFFINE_ACCESS,
        culprit,
        "no shape of %s makes this %s and its other accesses affine",
        base,
        culprit);
  }

  private void addProduct(NoWrapAssumption assumption, StmtBody passage) {
    Operation culprit =
        passage.touches().isEmpty() ? passage.entry().terminator() : passage.touches().get(0).op();
    Subscript subscript = new Subscript(assumption.number(), Polynomial.of(1));
    ArrayShape grid =
        ArrayShape.infer(
            List.of(new ArrayShape.Footprint(mapping.originOf(culprit), List.of(subscript))));
    if (grid == null) {
      throw new RejectReason(
          RejectReason.Reason.NON_AFFINE_ACCESS,
          culprit,
          "a product in %s is not affine, and may wrap",
          passage.entry());
    }
    products.add(new Product(assumption.interval(), grid));
  }

  Stream<Polynomial> numbers() {
    return Stream.concat(arrays.stream().map(Array::grid), products.stream().map(Product::grid))
        .flatMap(ArrayShape::numbers);
  }
}

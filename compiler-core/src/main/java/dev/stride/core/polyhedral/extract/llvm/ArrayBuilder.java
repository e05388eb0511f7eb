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
  record Product(Interval interval, ArrayShape shape) {}

  /** The accesses to one base. The shape has a footprint for each, in the same order. */
  record Array(int id, Value base, List<MemoryOperand> accesses, ArrayShape shape) {
    boolean isWritten() {
      return accesses.stream().anyMatch(MemoryOperand::writes);
    }

    ScopArrayInfo info() {
      return new ScopArrayInfo(id, shape.unit(), shape.sizes(), isWritten());
    }
  }

  private final ScopMapping mapping;

  final List<Array> arrays = new ArrayList<>();
  final List<Product> products = new ArrayList<>();

  ArrayBuilder(DetectedScop detected, ScopMapping mapping) {
    this.mapping = mapping;
    Map<Value, List<MemoryOperand>> byBase = new LinkedHashMap<>();
    for (StmtBody body : detected.bodies()) {
      body.accesses()
          .forEach(
              access ->
                  byBase.computeIfAbsent(access.base(), key -> new ArrayList<>()).add(access));
    }
    byBase.forEach((base, accesses) -> arrays.add(infer(base, accesses)));
    mapping.bases.addAll(byBase.keySet());
    for (StmtBody body : detected.bodies()) {
      body.assumptions().stream()
          .filter(each -> !QuasiAffine.isAffine(each.polynomial()))
          .forEach(each -> addProduct(each, body));
    }
  }

  private Array infer(Value base, List<MemoryOperand> accesses) {
    List<ArrayShape.Footprint> bytes = new ArrayList<>();
    for (MemoryOperand access : accesses) {
      Subscript subscript =
          new Subscript(access.address().polynomial(), access.length().polynomial());
      bytes.add(new ArrayShape.Footprint(mapping.originOf(access.op()), List.of(subscript)));
    }
    ArrayShape shape = ArrayShape.infer(bytes);
    if (shape != null) {
      return new Array(arrays.size(), base, accesses, shape);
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

  private void addProduct(NoWrapAssumption assumption, StmtBody body) {
    Operation culprit =
        body.accesses().isEmpty() ? body.entry().terminator() : body.accesses().get(0).op();
    Subscript subscript = new Subscript(assumption.polynomial(), Polynomial.of(1));
    ArrayShape shape =
        ArrayShape.infer(
            List.of(new ArrayShape.Footprint(mapping.originOf(culprit), List.of(subscript))));
    if (shape == null) {
      throw new RejectReason(
          RejectReason.Reason.NON_AFFINE_ACCESS,
          culprit,
          "a product in %s is not affine, and may wrap",
          body.entry());
    }
    products.add(new Product(assumption.interval(), shape));
  }

  Stream<Polynomial> numbers() {
    return Stream.concat(arrays.stream().map(Array::shape), products.stream().map(Product::shape))
        .flatMap(ArrayShape::numbers);
  }
}

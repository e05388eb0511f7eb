package dev.stride.core.polyhedral.extract.llvm;

import dev.stride.core.ir.Operation;
import dev.stride.core.math.Polynomial;
import dev.stride.core.polyhedral.extract.RejectReason;
import dev.stride.core.polyhedral.model.ArrayShape;
import dev.stride.core.polyhedral.model.RangeFinder;
import dev.stride.core.polyhedral.model.ScopArrayInfo;
import dev.stride.core.polyhedral.model.Subscript;
import dev.stride.core.polyhedral.model.Symbol;
import dev.stride.core.support.Lists;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Groups the accesses of a region by base pointer, and infers each array's shape from its strides.
 */
final class ArrayBuilder {
  /** The accesses to one base. The shape has a footprint for each, in the same order. */
  record Array(int id, BasePointer base, List<MemoryOperand> accesses, ArrayShape shape) {
    boolean isWritten() {
      return Lists.any(accesses, MemoryOperand::writes);
    }

    boolean hasRows() {
      return base instanceof BasePointer.Table || base instanceof BasePointer.Pair;
    }

    /** Rows lie anywhere, so a symbol that no set mentions stands for the distance between them. */
    Polynomial rowPitch() {
      return new Symbol.Parameter(-1, Integer.SIZE, false).toPolynomial();
    }

    ScopArrayInfo info() {
      return new ScopArrayInfo(id, shape.unit(), shape.sizes(), hasRows(), isWritten());
    }
  }

  private final ScopMapping mapping;
  final List<Array> arrays = new ArrayList<>();

  ArrayBuilder(DetectedScop detected, ScopMapping mapping) {
    this.mapping = mapping;
    Map<BasePointer, List<MemoryOperand>> byBase =
        detected.bodies().stream()
            .flatMap(body -> body.accesses().stream())
            .collect(
                Collectors.groupingBy(
                    MemoryOperand::base, LinkedHashMap::new, Collectors.toList()));
    byBase.forEach((base, accesses) -> arrays.add(infer(base, accesses)));
    mapping.bases.addAll(byBase.keySet());
  }

  private Array infer(BasePointer base, List<MemoryOperand> accesses) {
    List<ArrayShape.Footprint> bytes =
        Lists.map(
            accesses,
            access ->
                new ArrayShape.Footprint(
                    mapping.originOf(access.op()),
                    List.of(
                        new Subscript(
                            access.address().polynomial(), access.length().polynomial()))));
    ArrayShape shape = ArrayShape.infer(bytes);
    Array flat =
        new Array(arrays.size(), base, accesses, new ArrayShape(BigInteger.ONE, List.of(), bytes));
    if (shape != null) {
      return new Array(arrays.size(), base, accesses, shape);
    } else if (!flat.isWritten() && flat.shape.numbers().allMatch(RangeFinder::canBound)) {
      // What is only read has no dependences, so its range is all that matters.
      return flat;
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
        base.value(),
        culprit);
  }

  /** Returns the polynomials of all subscripts and rows. */
  Stream<Polynomial> numbers() {
    return arrays.stream()
        .flatMap(
            array ->
                Stream.concat(
                    array.shape.numbers(), array.accesses.stream().map(MemoryOperand::row)));
  }
}

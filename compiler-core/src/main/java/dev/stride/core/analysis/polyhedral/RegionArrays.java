package dev.stride.core.analysis.polyhedral;

import static java.util.Objects.requireNonNull;

import dev.stride.core.analysis.scop.Outline;
import dev.stride.core.analysis.scop.Passage;
import dev.stride.core.analysis.scop.QuasiAffine;
import dev.stride.core.analysis.scop.Rejection;
import dev.stride.core.analysis.scop.Touch;
import dev.stride.core.analysis.scop.Within;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import dev.stride.core.math.Interval;
import dev.stride.core.math.Polynomial;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Sorts the accesses of a region by base, and gives each base the grid that its strides suggest.
 */
final class RegionArrays {
  /** A number that is assumed not to wrap, though it is not affine. Its grid bounds it. */
  record Product(Interval interval, Grid grid) {}

  final List<ArrayModel> arrays = new ArrayList<>();
  final List<Product> products = new ArrayList<>();

  RegionArrays(Outline outline) {
    Map<Value, List<Touch>> byBase = new LinkedHashMap<>();
    for (Passage passage : outline.passages()) {
      passage
          .touches()
          .forEach(
              touch -> byBase.computeIfAbsent(touch.base(), key -> new ArrayList<>()).add(touch));
    }
    byBase.forEach((base, touches) -> arrays.add(infer(base, touches, outline)));
    for (Passage passage : outline.passages()) {
      passage.assumptions().stream()
          .filter(each -> !QuasiAffine.isAffine(each.number()))
          .forEach(each -> addProduct(each, passage));
    }
  }

  private static ArrayModel infer(Value base, List<Touch> touches, Outline outline) {
    List<Grid.Footprint> bytes = new ArrayList<>();
    for (Touch touch : touches) {
      Subscript subscript = new Subscript(touch.address().number(), touch.length().number());
      bytes.add(
          new Grid.Footprint(
              requireNonNull(outline.passageOf(touch.op().block())),
              touch.op(),
              List.of(subscript)));
    }
    Grid grid = Grid.infer(bytes);
    if (grid != null) {
      return new ArrayModel(base, touches, grid);
    }
    Operation culprit =
        bytes.stream()
            .filter(each -> Grid.infer(List.of(each)) == null)
            .findFirst()
            .orElse(bytes.get(bytes.size() - 1))
            .op();
    throw new Rejection(
        Rejection.Reason.NON_AFFINE_ACCESS,
        culprit,
        "no shape of %s makes this %s and its other accesses affine",
        base,
        culprit);
  }

  private void addProduct(Within assumption, Passage passage) {
    Operation culprit =
        passage.touches().isEmpty() ? passage.entry().terminator() : passage.touches().get(0).op();
    Subscript subscript = new Subscript(assumption.number(), Polynomial.of(1));
    Grid grid = Grid.infer(List.of(new Grid.Footprint(passage, culprit, List.of(subscript))));
    if (grid == null) {
      throw new Rejection(
          Rejection.Reason.NON_AFFINE_ACCESS,
          culprit,
          "a product in %s is not affine, and may wrap",
          passage.entry());
    }
    products.add(new Product(assumption.interval(), grid));
  }

  Stream<Polynomial> numbers() {
    return Stream.concat(
            arrays.stream().map(ArrayModel::grid), products.stream().map(Product::grid))
        .flatMap(Grid::numbers);
  }
}

package dev.stride.core.polyhedral.model;

import dev.stride.core.math.Polynomial;
import dev.stride.core.math.Variable;
import dev.stride.core.support.Lists;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A delinearization of the byte offsets from one base into the subscripts of an array. It is right
 * as long as each inner subscript lies within its dimension, which the run-time check tests.
 *
 * @param unit the size of an element in bytes
 * @param sizes the sizes of all dimensions but the outermost, each a single term
 */
public record ArrayShape(BigInteger unit, List<Polynomial> sizes, List<Footprint> footprints) {
  private static final BigInteger MIN_ROW_PER_DIAGONAL_STEP = BigInteger.valueOf(8);

  /** The elements that one access covers, with subscripts from the outermost dimension inwards. */
  public record Footprint(Origin origin, List<Subscript> subscripts) {}

  /**
   * Returns a shape for byte offsets, with a dimension for each parameter that multiplies a
   * counter, or null if some subscript would not be affine.
   */
  public static @Nullable ArrayShape infer(List<Footprint> bytes) {
    ArrayShape shape = inferFrom(bytes, UnaryOperator.identity());
    return shape == null ? inferFrom(bytes, QuasiAffine::withoutGroups) : shape;
  }

  private static @Nullable ArrayShape inferFrom(
      List<Footprint> bytes, UnaryOperator<Polynomial> form) {
    BigInteger unit =
        new ArrayShape(BigInteger.ONE, List.of(), bytes)
            .numbers()
            .map(form)
            .map(Polynomial::content)
            .reduce(BigInteger.ZERO, BigInteger::gcd)
            .max(BigInteger.ONE);
    ArrayShape shape =
        new ArrayShape(unit, List.of(), bytes)
            .changeOutermost(
                List.of(),
                whole ->
                    List.of(
                        new Subscript(
                            form.apply(whole.first()).dividedBy(unit),
                            form.apply(whole.count()).dividedBy(unit))));
    for (Polynomial size = shape.nextSize(); size != null; size = shape.nextSize()) {
      shape = shape.split(size);
    }
    return shape.numbers().allMatch(QuasiAffine::isAffine) ? shape : null;
  }

  /** Returns all sizes and subscripts. */
  public Stream<Polynomial> numbers() {
    return Stream.concat(
        footprints.stream()
            .flatMap(each -> each.subscripts.stream())
            .flatMap(each -> Stream.of(each.first(), each.count())),
        sizes.stream());
  }

  /** Returns the terms of the outermost subscripts that depend on a counter. */
  Stream<Polynomial> varyingTerms() {
    return outermostTerms().filter(QuasiAffine::varies);
  }

  /** Returns the terms of the outermost subscripts that depend on parameters alone. */
  Stream<Polynomial> invariantTerms() {
    return outermostTerms().filter(term -> !term.isConstant() && !QuasiAffine.varies(term));
  }

  private Stream<Polynomial> outermostTerms() {
    return footprints.stream().flatMap(each -> each.subscripts.get(0).first().terms().stream());
  }

  /** Returns the common factor of the symbolic strides, or null if it has no parameter. */
  private @Nullable Polynomial nextSize() {
    Map<Object, Integer> common = null;
    BigInteger content = BigInteger.ZERO;
    for (Polynomial term : varyingTerms().toList()) {
      Map<Object, Integer> stride =
          new LinkedHashMap<>(term.monomials().keySet().iterator().next());
      stride.keySet().removeIf(key -> QuasiAffine.varies((Variable) key));
      if (!stride.isEmpty()) {
        content = content.gcd(term.content());
        common = common == null ? stride : common;
        common.replaceAll((key, power) -> Math.min(power, stride.getOrDefault(key, 0)));
        common.values().removeIf(power -> power == 0);
      }
    }
    if (common == null || common.isEmpty()) {
      return null;
    }
    // A loop that takes every second row from a parameter on has a stride of two rows.
    Polynomial factors = new Polynomial(Map.of(common, BigInteger.ONE));
    for (Polynomial start : invariantTerms().toList()) {
      Polynomial rows = cofactorOf(start, factors);
      content = rows.isConstant() ? content : content.gcd(rows.content());
    }
    return factors.times(content);
  }

  /** Splits the outermost dimension into rows of the given size, which is a single term. */
  ArrayShape split(Polynomial size) {
    return changeOutermost(
        List.of(size),
        whole -> {
          Polynomial rows = rowsIn(whole.first(), size);
          Polynomial column = whole.first().minus(rows.times(size));
          Polynomial count = rowsIn(whole.count(), size);
          return count.times(size).equals(whole.count())
              ? List.of(new Subscript(rows, count), new Subscript(column, size))
              : List.of(
                  new Subscript(rows, Polynomial.of(1)), new Subscript(column, whole.count()));
        });
  }

  /** Returns the terms that have all the variables of a size, divided by those. */
  private static Polynomial cofactorOf(Polynomial number, Polynomial size) {
    Polynomial rows = number;
    for (Map.Entry<Object, Integer> factor :
        size.monomials().keySet().iterator().next().entrySet()) {
      for (int power = 0; power < factor.getValue(); power++) {
        rows = rows.cofactorOf(factor.getKey());
      }
    }
    return rows;
  }

  private static Polynomial rowsIn(Polynomial number, Polynomial size) {
    Polynomial rows = cofactorOf(number, size);
    BigInteger content = size.content();
    Polynomial whole = Polynomial.ZERO;
    for (Polynomial term : rows.filter((monomial, factor) -> !monomial.isEmpty()).terms()) {
      whole = whole.plus(roundToRows(term, content, size.isConstant()));
    }
    // Beside a parameter, as in n - 1, a small negative constant belongs to the column.
    boolean hasParameter =
        QuasiAffine.symbols(number.minus(whole)).anyMatch(symbol -> !QuasiAffine.varies(symbol));
    BigInteger constant =
        rows.constant()
            .add((size.isConstant() && hasParameter) ? content.shiftRight(1) : BigInteger.ZERO);
    return whole.dividedBy(content).plus(QuasiAffine.floor(Polynomial.of(constant), content));
  }

  /**
   * Returns the part of a term that is whole rows. With a constant size, a stride that is nearly
   * whole rows walks along a diagonal.
   */
  private static Polynomial roundToRows(Polynomial term, BigInteger size, boolean isConstant) {
    BigInteger stride = term.content();
    BigInteger rounded = stride.add(size.shiftRight(1)).divide(size).multiply(size);
    BigInteger slack = isConstant ? size.divide(MIN_ROW_PER_DIAGONAL_STEP) : BigInteger.ZERO;
    return stride.subtract(rounded).abs().compareTo(slack) <= 0
        ? term.dividedBy(stride).times(rounded)
        : Polynomial.ZERO;
  }

  private ArrayShape changeOutermost(
      List<Polynomial> added, Function<Subscript, List<Subscript>> change) {
    List<Footprint> changed = new ArrayList<>();
    for (Footprint each : footprints) {
      List<Subscript> subscripts = new ArrayList<>(change.apply(each.subscripts.get(0)));
      subscripts.addAll(each.subscripts.subList(1, each.subscripts.size()));
      changed.add(new Footprint(each.origin, subscripts));
    }
    return new ArrayShape(unit, Lists.concat(added, sizes), changed);
  }

  /** Returns the stride of the outermost dimension in bytes. */
  Polynomial rowBytes() {
    return sizes.stream().reduce(Polynomial.of(unit), Polynomial::times);
  }

  /**
   * Returns the condition that a footprint stays within an inner dimension. A run of whole rows is
   * as wide as the dimension, whose size may be negative, so its width is tested too.
   */
  Constraint isWithin(Footprint footprint, int dimension) {
    Subscript subscript = footprint.subscripts.get(dimension);
    return Constraint.atLeast(subscript.first(), Polynomial.of(0))
        .and(Constraint.atLeast(subscript.count(), Polynomial.of(0)))
        .and(Constraint.atLeast(sizes.get(dimension - 1).plus(-1), subscript.last()));
  }
}

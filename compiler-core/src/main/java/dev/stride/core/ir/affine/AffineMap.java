package dev.stride.core.ir.affine;

import dev.stride.core.ir.Attribute;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.IntStream;

/** A list of affine expressions, such as {@code affine_map<(d0)[s0] -> (d0 + s0, 1)>}. */
public record AffineMap(int dimensions, int symbols, List<AffineExpression> results)
    implements Attribute {
  public static AffineMap constant(long value) {
    return new AffineMap(0, 0, List.of(AffineExpression.of(value)));
  }

  public int inputCount() {
    return dimensions + symbols;
  }

  public AffineExpression result(int index) {
    return results.get(index);
  }

  public AffineMap withResults(List<AffineExpression> others) {
    return new AffineMap(dimensions, symbols, List.copyOf(others));
  }

  /** Returns the position of a dimension or symbol among all inputs. */
  public int positionOf(AffineExpression input) {
    return input instanceof AffineExpression.Dimension dimension
        ? dimension.index()
        : dimensions + ((AffineExpression.Symbol) input).index();
  }

  /** Returns the constant if the map has one result and that is constant. */
  public OptionalLong constantValue() {
    return results.size() == 1 && result(0) instanceof AffineExpression.Literal literal
        ? OptionalLong.of(literal.value())
        : OptionalLong.empty();
  }

  public boolean isIdentity() {
    return dimensions == results.size()
        && IntStream.range(0, dimensions)
            .allMatch(at -> result(at).equals(new AffineExpression.Dimension(at)));
  }

  public boolean isPermutation() {
    return dimensions == results.size()
        && results.stream().filter(AffineExpression.Dimension.class::isInstance).distinct().count()
            == dimensions;
  }
}

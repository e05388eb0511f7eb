package dev.stride.core.text.mlir;

import dev.stride.core.ir.affine.AffineExpression;
import dev.stride.core.ir.affine.AffineExpression.Binary;
import dev.stride.core.ir.affine.AffineExpression.Literal;
import dev.stride.core.ir.affine.AffineExpression.Operator;
import dev.stride.core.ir.affine.AffineMap;
import dev.stride.core.ir.affine.IntegerSet;
import dev.stride.core.support.TextBuffer;
import java.util.function.Consumer;

/** Prints affine expressions, maps and sets. */
final class AffineWriter {
  private final TextBuffer out;
  private final Consumer<AffineExpression> input;

  /** {@code input} prints a dimension or symbol. */
  AffineWriter(TextBuffer out, Consumer<AffineExpression> input) {
    this.out = out;
    this.input = input;
  }

  /** For maps and sets, whose inputs are {@code d0} and {@code s0}. */
  static AffineWriter plain(TextBuffer out) {
    return new AffineWriter(
        out,
        input -> {
          if (input instanceof AffineExpression.Dimension dimension) {
            out.append('d').append(dimension.index());
          } else {
            out.append('s').append(((AffineExpression.Symbol) input).index());
          }
        });
  }

  void map(AffineMap map) {
    inputs(map);
    out.append(" -> (");
    for (int index = 0; index < map.results().size(); index++) {
      out.append(index == 0 ? "" : ", ");
      expression(map.result(index));
    }
    out.append(')');
  }

  void set(IntegerSet set) {
    inputs(set.constraints());
    out.append(" : (");
    for (int index = 0; index < set.equalities().size(); index++) {
      out.append(index == 0 ? "" : ", ");
      expression(set.constraints().result(index));
      out.append(set.equalities().get(index) ? " == 0" : " >= 0");
    }
    out.append(')');
  }

  private void inputs(AffineMap map) {
    out.append('(');
    for (int index = 0; index < map.dimensions(); index++) {
      out.append(index == 0 ? "d" : ", d").append(index);
    }
    out.append(')');
    for (int index = 0; index < map.symbols(); index++) {
      out.append(index == 0 ? "[s" : ", s").append(index);
    }
    out.append(map.symbols() == 0 ? "" : "]");
  }

  void expression(AffineExpression expression) {
    if (expression instanceof Literal literal) {
      // The least number cannot be read as a minus and a literal.
      out.append(
          literal.value() == Long.MIN_VALUE
              ? "(-9223372036854775807 - 1)"
              : Long.toString(literal.value()));
    } else if (!(expression instanceof Binary binary)) {
      input.accept(expression);
    } else if (binary.operator() == Operator.ADD) {
      expression(binary.left());
      addend(binary.right());
    } else if (binary.operator() == Operator.MULTIPLY && binary.right().is(-1)) {
      out.append('-');
      operand(binary.left());
    } else {
      operand(binary.left());
      out.append(spelling(binary.operator()));
      operand(binary.right());
    }
  }

  private static String spelling(Operator operator) {
    return switch (operator) {
      case ADD -> " + ";
      case MULTIPLY -> " * ";
      case FLOOR_DIVIDE -> " floordiv ";
      case CEILING_DIVIDE -> " ceildiv ";
      case MODULO -> " mod ";
    };
  }

  private void operand(AffineExpression expression) {
    out.append(expression instanceof Binary ? "(" : "");
    expression(expression);
    out.append(expression instanceof Binary ? ")" : "");
  }

  private static long negated(AffineExpression expression) {
    return expression instanceof Literal literal ? -literal.value() : 0;
  }

  /** A negative term is subtracted. */
  private void addend(AffineExpression term) {
    if (negated(term) > 0) {
      out.append(" - ").append(negated(term));
    } else if (term instanceof Binary product
        && product.operator() == Operator.MULTIPLY
        && negated(product.right()) > 0) {
      out.append(" - ");
      if (product.right().is(-1)
          && !(product.left() instanceof Binary sum && sum.operator() == Operator.ADD)) {
        expression(product.left());
      } else {
        operand(product.left());
        out.append(product.right().is(-1) ? "" : " * " + negated(product.right()));
      }
    } else {
      out.append(" + ");
      expression(term);
    }
  }
}

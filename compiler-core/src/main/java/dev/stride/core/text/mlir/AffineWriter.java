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

  /** Creates a printer that calls {@code input} to print each dimension and symbol. */
  AffineWriter(TextBuffer out, Consumer<AffineExpression> input) {
    this.out = out;
    this.input = input;
  }

  /** Returns a printer that names dimensions {@code d0, d1} and symbols {@code s0, s1}. */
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

  void printMap(AffineMap map) {
    printInputs(map);
    out.append(" -> (");
    for (int index = 0; index < map.results().size(); index++) {
      out.append(index == 0 ? "" : ", ");
      print(map.result(index));
    }
    out.append(')');
  }

  void printSet(IntegerSet set) {
    printInputs(set.constraints());
    out.append(" : (");
    for (int index = 0; index < set.equalities().size(); index++) {
      out.append(index == 0 ? "" : ", ");
      print(set.constraints().result(index));
      out.append(set.equalities().get(index) ? " == 0" : " >= 0");
    }
    out.append(')');
  }

  private void printInputs(AffineMap map) {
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

  void print(AffineExpression expression) {
    if (expression instanceof Literal literal) {
      // The parser would reject the magnitude of Long.MIN_VALUE as too large.
      out.append(
          literal.value() == Long.MIN_VALUE
              ? "(-9223372036854775807 - 1)"
              : Long.toString(literal.value()));
    } else if (!(expression instanceof Binary binary)) {
      input.accept(expression);
    } else if (binary.operator() == Operator.ADD) {
      print(binary.left());
      printAddend(binary.right());
    } else if (binary.operator() == Operator.MULTIPLY && binary.right().is(-1)) {
      out.append('-');
      printOperand(binary.left());
    } else {
      printOperand(binary.left());
      out.append(spelling(binary.operator()));
      printOperand(binary.right());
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

  private void printOperand(AffineExpression expression) {
    out.append(expression instanceof Binary ? "(" : "");
    print(expression);
    out.append(expression instanceof Binary ? ")" : "");
  }

  private static long negated(AffineExpression expression) {
    return expression instanceof Literal literal ? -literal.value() : 0;
  }

  /** Prints the right operand of an addition, as a subtraction if it is negative. */
  private void printAddend(AffineExpression term) {
    if (negated(term) > 0) {
      out.append(" - ").append(negated(term));
    } else if (term instanceof Binary product
        && product.operator() == Operator.MULTIPLY
        && negated(product.right()) > 0) {
      out.append(" - ");
      if (product.right().is(-1)
          && !(product.left() instanceof Binary sum && sum.operator() == Operator.ADD)) {
        print(product.left());
      } else {
        printOperand(product.left());
        out.append(product.right().is(-1) ? "" : " * " + negated(product.right()));
      }
    } else {
      out.append(" + ");
      print(term);
    }
  }
}

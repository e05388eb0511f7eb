package dev.stride.core.dialect.linalg;

import dev.stride.core.ir.affine.AffineExpression;
import dev.stride.core.ir.affine.AffineMap;
import dev.stride.core.support.Lists;
import java.util.Collections;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;

/**
 * The indexing maps of a named operation, in the notation of NumPy's {@code einsum}. Each letter is
 * a loop. {@code d}, {@code h} and {@code w} are the depth, height and width of a convolution's
 * output, and the capitals are those of its window. In the first operand such a letter stands for
 * the position under the window, as in {@code h * stride + H * dilation}.
 *
 * @param loops the letters from the outermost loop to the innermost
 * @param operands the subscripts of each input, and last those of the output
 */
record Einsum(String loops, List<String> operands) {
  private static final String SPATIAL = "dhw";

  /** Reads the loops and then the subscripts, as in {@code mnk: mk,kn->mn}. */
  static Einsum parse(String text) {
    List<String> parts = List.of(text.split(": |,|->", -1));
    return new Einsum(parts.get(0), parts.subList(1, parts.size()));
  }

  /** Returns the spatial letters that have a window. */
  String windows() {
    return SPATIAL
        .chars()
        .filter(letter -> loops.indexOf(Character.toUpperCase(letter)) >= 0)
        .mapToObj(Character::toString)
        .collect(Collectors.joining());
  }

  List<AffineMap> maps() {
    List<Long> ones = Collections.nCopies(SPATIAL.length(), 1L);
    return maps(ones, ones);
  }

  List<AffineMap> maps(List<Long> strides, List<Long> dilations) {
    String windows = windows();
    IntFunction<AffineExpression> underWindow =
        letter -> {
          int at = windows.indexOf(letter);
          return at < 0
              ? loop(letter)
              : loop(letter)
                  .times(strides.get(at))
                  .plus(loop(Character.toUpperCase(letter)).times(dilations.get(at)));
        };
    return Lists.tabulate(
        operands.size(),
        at ->
            new AffineMap(
                loops.length(),
                0,
                operands.get(at).chars().mapToObj(at == 0 ? underWindow : this::loop).toList()));
  }

  private AffineExpression loop(int letter) {
    return new AffineExpression.Dimension(loops.indexOf(letter));
  }
}

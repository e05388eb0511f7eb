package dev.stride.polyhedral.mlir;

import java.util.List;
import java.util.Random;
import java.util.function.Function;

/**
 * A random contraction with the signature of a {@link RandomNest}: transposed, triangular, carried
 * or hoisted.
 */
final class RandomProduct {
  private RandomProduct() {}

  /** The vector is the result, as a flat array or as a matrix. */
  static String function(String name, String matrix, long seed) {
    Random random = new Random(seed * 0x9E3779B97F4A7C15L);
    Function<String, String> pick =
        choices -> {
          String[] all = choices.split("\\|", -1);
          return all[random.nextInt(all.length)];
        };
    String target =
        pick.apply(
            "%C[%i, %j] : memref<26x26xi32>|%C[%j, %i] : memref<26x26xi32>|%V[%i * 26 + %j] : memref<?xi32>|%B[%i, %j] : "
                + matrix);
    String left =
        "%%a = affine.load %%A[%s] : %s\n%%scaled = arith.muli %%a, %%x : i32"
            .formatted(pick.apply("%i, %k|%k, %i"), matrix);
    String right =
        "%%b = affine.load %s[%s] : %s"
            .formatted(pick.apply("%A|%B"), pick.apply("%k, %j|%j, %k"), matrix);
    String update =
        right
            + "\n%%t = arith.%s %%scaled, %%b : i32\n%%new = arith.%s %%old, %%t : i32"
                .formatted(pick.apply("muli|addi"), pick.apply("addi|minsi|subi"));
    String columns =
        "affine.for %j = "
            + pick.apply(
                "0 to %m|0 to %m|0 to affine_map<(i) -> (i + 1)>(%i)|affine_map<(i) -> (i)>(%i) to %m");
    String steps =
        "affine.for %k = " + pick.apply("0 to %n|0 to %m|0 to 24|0 to affine_map<(i) -> (i)>(%i)");
    String load = "%old = affine.load " + target;
    String store = "affine.store %new, " + target;
    List<String> nest =
        switch (random.nextInt(3)) {
          case 0 -> List.of(columns, "{", steps, "{", left, load, update, store, "}}");
          case 1 -> List.of(steps, "{", left, columns, "{", load, update, store, "}}");
          default ->
              List.of(
                  columns,
                  "{ %sum =",
                  steps,
                  "iter_args(%old = %x) -> i32 {",
                  left,
                  update,
                  "affine.yield %new : i32 }",
                  "affine.store %sum, " + target,
                  "}");
        };
    return """
        func.func private @%s(%%A: %2$s, %%B: %2$s, %%V: memref<?xi32>, %%n: index, %%m: index, %%x: i32, %%flag: i1) -> i32 {
          %%C = memref.reinterpret_cast %%V to offset: [0], sizes: [26, 26], strides: [26, 1] : memref<?xi32> to memref<26x26xi32>
          affine.for %%i = 0 to %%n {
            %3$s
          }
          return %%x : i32
        }
        """
        .formatted(name, matrix, String.join("\n", nest));
  }
}

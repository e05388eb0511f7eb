package dev.stride.dependence;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A loop nest with a store and a load, which can be written in several ways. It has offsets,
 * strides, reversed, permuted and triangular loops, coupled subscripts, and rows that overflow.
 * Each loop counts from 0, which is how a trace knows its iteration.
 */
record RandomNest(
    List<Level> levels, List<Integer> sizes, List<Access> accesses, boolean testsAtTop) {
  /** {@code trips} iterations; if triangular, and as many more as the loop around it has done. */
  record Level(int trips, boolean isTriangular) {}

  /**
   * For each dimension a constant and then the coefficients of the loops around it, of which there
   * are {@code depth}.
   */
  record Access(boolean writes, int depth, List<List<Integer>> subscripts) {}

  /** How the address is written. */
  enum Spelling {
    TYPED,
    FLAT,
    /** The sizes are arguments, and the arithmetic is C's on {@code int}. */
    PARAMETRIC,
    /** Six bits that wrap, in steps of half an element. */
    NARROW
  }

  private static final String OPENING =
      "define void @f(ptr %A, i32 %size0, i32 %size1) {\nentry:\n  br label %head0\n";

  static RandomNest generate(Random random) {
    int depth = 1 + random.nextInt(4);
    List<Level> levels =
        IntStream.range(0, depth)
            .mapToObj(
                level ->
                    new Level(
                        2 + random.nextInt(depth > 2 ? 2 : 5), level > 0 && random.nextInt(5) == 0))
            .toList();
    List<Integer> sizes = random.ints(random.nextInt(Math.min(depth, 3)), 5, 24).boxed().toList();
    List<Integer> order = new ArrayList<>(IntStream.range(0, depth).boxed().toList());
    List<Access> accesses = new ArrayList<>();
    for (boolean writes : List.of(true, false)) {
      if (random.nextInt(3) == 0) {
        Collections.shuffle(order, random);
      }
      int own = random.nextInt(5) == 0 ? 1 + random.nextInt(depth) : depth;
      accesses.add(
          new Access(
              writes,
              own,
              IntStream.rangeClosed(0, sizes.size())
                  .mapToObj(dimension -> subscript(order.get(dimension), own, random))
                  .toList()));
    }
    accesses.sort(Comparator.comparingInt(Access::depth));
    return new RandomNest(levels, sizes, accesses, random.nextBoolean());
  }

  private static List<Integer> subscript(int mainLoop, int depth, Random random) {
    int stride = List.of(1, 1, 1, 1, 2, 3, -1, -2).get(random.nextInt(8));
    List<Integer> terms = new ArrayList<>(List.of(random.nextInt(4) + (stride < 0 ? 5 : 0)));
    for (int loop = 0; loop < depth; loop++) {
      terms.add(loop == mainLoop ? stride : random.nextInt(5) == 0 ? 1 + random.nextInt(2) : 0);
    }
    return terms;
  }

  /** The function is {@code @f}, and {@code @main} calls it on the middle of a buffer. */
  String toLlvm(Spelling spelling) {
    StringBuilder text = new StringBuilder(OPENING);
    for (int level = 0; level < levels.size(); level++) {
      String from = level == 0 ? "entry" : "body" + (level - 1);
      text.append(
          """
          head#:
            %i# = phi i32 [ 0, %FROM ], [ %next#, %latch# ]
            %end# = add nsw i32 TRIPS, MORE
            %enters# = icmp slt i32 %i#, %end#
            ENTER
          body#:
          """
              .replace("FROM", from)
              .replace("TRIPS", Integer.toString(levels.get(level).trips))
              .replace("MORE", levels.get(level).isTriangular ? "%i" + (level - 1) : "0")
              .replace(
                  "ENTER",
                  testsAtTop ? "br i1 %enters#, label %body#, label %exit#" : "br label %body#")
              .replace("#", Integer.toString(level)));
      for (Access access : accesses) {
        text.append(access.depth == level + 1 ? toLlvm(access, spelling) : "");
      }
      text.append(
              level + 1 < levels.size()
                  ? "  br label %head" + (level + 1)
                  : "  br label %latch" + level)
          .append('\n');
    }
    for (int level = levels.size() - 1; level >= 0; level--) {
      text.append(
          """
          latch#:
            %next# = add nsw i32 %i#, 1
            %again# = icmp slt i32 %next#, %end#
            REPEAT
          exit#:
          """
              .replace(
                  "REPEAT",
                  testsAtTop ? "br label %head#" : "br i1 %again#, label %head#, label %exit#")
              .replace("#", Integer.toString(level)));
      text.append(level == 0 ? "  ret void\n}\n" : "  br label %latch" + (level - 1) + "\n");
    }
    return text
        + """
        define void @main() {
          %buffer = alloca [100000 x i32]
          %A = getelementptr i32, ptr %buffer, i64 50000
          call void @f(ptr %A, i32 FIRST, i32 SECOND)
          ret void
        }
        """
            .replace("FIRST", sizes.isEmpty() ? "0" : sizes.get(0).toString())
            .replace("SECOND", sizes.size() < 2 ? "0" : sizes.get(1).toString());
  }

  private String toLlvm(Access access, Spelling spelling) {
    List<String> lines = new ArrayList<>();
    UnaryOperator<String> emit =
        instruction -> {
          lines.add(
              "  %" + (access.writes ? "w" : "r") + lines.size() + " = " + instruction + "\n");
          return "%" + (access.writes ? "w" : "r") + (lines.size() - 1);
        };
    String flat = "0";
    StringBuilder indices = new StringBuilder();
    String type = "i32";
    for (int dimension = 0; dimension <= sizes.size(); dimension++) {
      List<Integer> terms = access.subscripts.get(dimension);
      String subscript = terms.get(0).toString();
      for (int loop = 0; loop < access.depth; loop++) {
        subscript =
            emit.apply(
                "add nsw i32 "
                    + emit.apply("mul nsw i32 %i" + loop + ", " + terms.get(loop + 1))
                    + ", "
                    + subscript);
      }
      String size =
          dimension == 0
              ? "0"
              : spelling == Spelling.PARAMETRIC
                  ? "%size" + (dimension - 1)
                  : sizes.get(dimension - 1).toString();
      flat =
          emit.apply(
              "add nsw i32 " + emit.apply("mul nsw i32 " + flat + ", " + size) + ", " + subscript);
      indices.append(", i32 ").append(subscript);
      type = dimension == 0 ? type : "[" + sizes.get(sizes.size() - dimension) + " x " + type + "]";
    }
    String address =
        emit.apply(
            switch (spelling) {
              case TYPED -> "getelementptr inbounds " + type + ", ptr %A" + indices;
              case FLAT ->
                  "getelementptr inbounds i8, ptr %A, i64 "
                      + emit.apply("mul nsw i64 4, " + emit.apply("sext i32 " + flat + " to i64"));
              case PARAMETRIC -> "getelementptr inbounds i32, ptr %A, i32 " + flat;
              case NARROW ->
                  "getelementptr i16, ptr %A, i6 " + emit.apply("trunc i32 " + flat + " to i6");
            });
    return String.join("", lines)
        + (access.writes ? "  store i32 1, ptr " : "  %value = load i32, ptr ")
        + address
        + ", align 1\n";
  }

  /** Subscripts are moved up so that they are within a large memref. */
  String toMlir() {
    String type = "memref<" + "64x".repeat(sizes.size() + 1) + "i32>";
    StringBuilder text =
        new StringBuilder("func.func @f(%A: " + type + ") {\n%one = arith.constant 1 : i32\n");
    for (int level = 0; level < levels.size(); level++) {
      Level loop = levels.get(level);
      text.append(
          "affine.for %i"
              + level
              + " = 0 to "
              + (loop.isTriangular
                  ? "affine_map<(d0) -> (d0 + " + loop.trips + ")>(%i" + (level - 1) + ")"
                  : loop.trips)
              + " {\n");
      for (Access access : accesses) {
        String subscripts =
            access.subscripts.stream()
                .map(
                    terms ->
                        "("
                            + (terms.get(0) + 16)
                            + IntStream.range(0, access.depth)
                                .mapToObj(at -> " + %i" + at + " * " + terms.get(at + 1))
                                .collect(Collectors.joining())
                            + ")"
                            + List.of("", "", " floordiv 2", " mod 3", "", " ceildiv 3")
                                .get(terms.get(0) % 6))
                .collect(Collectors.joining(", "));
        text.append(
            access.depth != level + 1
                ? ""
                : (access.writes ? "affine.store %one, %A[" : "%value = affine.load %A[")
                    + subscripts
                    + "] : "
                    + type
                    + "\n");
      }
    }
    return text
        + "}\n".repeat(levels.size())
        + "return\n}\nfunc.func @main() {\n%A = memref.alloc() : "
        + type
        + "\ncall @f(%A) : ("
        + type
        + ") -> ()\nreturn\n}\n";
  }
}

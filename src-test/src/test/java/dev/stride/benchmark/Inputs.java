package dev.stride.benchmark;

import dev.stride.testing.Llvm;
import dev.stride.testing.Mlir;
import dev.stride.testing.Resources;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The modules that the benchmarks time. */
final class Inputs {
  private Inputs() {}

  /** What clang makes of our own programs: {@code small}, {@code large} or {@code debug}. */
  static List<String> of(String kind) {
    return switch (kind) {
      case "small" ->
          List.of(
              Llvm.lower("control.c", Llvm.RAW),
              Llvm.lower("linking.c", Llvm.RAW),
              Llvm.lower("objects.cpp", Llvm.RAW));
      case "large" -> List.of(Llvm.lower("library.cpp", Llvm.RAW));
      case "debug" -> List.of(Llvm.lower("library.cpp", "-O2 -g"));
      default -> throw new IllegalArgumentException(kind);
    };
  }

  /**
   * MLIR: the {@code small} files that show its syntax, or the {@code large} import of a program.
   */
  static List<String> ofMlir(String kind) {
    if (kind.equals("large")) {
      return List.of(Mlir.imported("library.cpp", Llvm.RAW));
    }
    return Stream.of("arithmetic", "affine", "control")
        .map(name -> Resources.read(Resources.path("mlir/" + name + ".mlir")))
        .map(ir -> ir.replaceAll("// -----\n", "").replace("func.func @", "func.func private @"))
        .toList();
  }

  /** Loops in which there is something for every MLIR pass, all in one function. */
  static String mlirLoops(int loops) {
    String loop =
        """
        %rNEXT = scf.for %i = %zero to %n step %one iter_args(%sum = %r#) -> (index) {
          %four = arith.constant 4 : index
          %row = arith.muli %n, %four : index
          %again = arith.muli %n, %four : index
          %same = arith.addi %i, %zero : index
          %at = arith.addi %row, %same : index
          %x = memref.load %m[%at] : memref<?xindex>
          memref.store %sum, %m[%again] : memref<?xindex>
          %next = arith.addi %sum, %x : index
          scf.yield %next : index
        }
      """;
    return "func.func @f(%m: memref<?xindex>, %n: index, %r0: index) -> index {\n"
        + "  %zero = arith.constant 0 : index\n  %one = arith.constant 1 : index\n"
        + IntStream.range(0, loops)
            .mapToObj(
                number ->
                    loop.replace("#", Integer.toString(number))
                        .replace("NEXT", Integer.toString(number + 1)))
            .collect(Collectors.joining())
        + "  return %r"
        + loops
        + " : index\n}\n";
  }

  /**
   * A loop with its own counter and an early exit, as clang writes it. It ends in block {@code
   * b(n+1)}.
   */
  private static String loop(int number) {
    return """
        b#:
          store i32 0, ptr %i#, align 4
          br label %head#
        head#:
          %at# = load i32, ptr %i#, align 4
          %more# = icmp slt i32 %at#, %n
          br i1 %more#, label %body#, label %bNEXT
        body#:
          %old# = load i32, ptr %sum, align 4
          %new# = add nsw i32 %old#, %at#
          store i32 %new#, ptr %sum, align 4
          %step# = add nsw i32 %at#, 1
          store i32 %step#, ptr %i#, align 4
          %full# = icmp eq i32 %new#, 99
          br i1 %full#, label %exit, label %head#
        """
        .replace("#", Integer.toString(number))
        .replace("NEXT", Integer.toString(number + 1));
  }

  private static String function(int number, int loops) {
    StringBuilder text =
        new StringBuilder("define i32 @f" + number + "(i32 %n) {\n  %sum = alloca i32, align 4\n");
    IntStream.range(0, loops)
        .forEach(loop -> text.append("  %i" + loop + " = alloca i32, align 4\n"));
    text.append("  store i32 0, ptr %sum, align 4\n  br label %b0\n");
    IntStream.range(0, loops).forEach(loop -> text.append(loop(loop)));
    return text
        + "b"
        + loops
        + ":\n  br label %exit\nexit:\n  %result = load i32, ptr %sum, align 4\n  ret i32 %result\n}\n";
  }

  /** One function of nests that each go down the columns of a matrix. */
  static String arrayNests(int nests) {
    String nest =
        """
        b#:
          br label %outer#
        outer#:
          %i# = phi i64 [ 0, %b# ], [ %right#, %latch# ]
          br label %inner#
        inner#:
          %j# = phi i64 [ 0, %outer# ], [ %down#, %inner# ]
          %at# = getelementptr inbounds [1024 x i32], ptr %A, i64 %j#, i64 %i#
          %old# = load i32, ptr %at#
          %new# = add i32 %old#, #
          store i32 %new#, ptr %at#
          %down# = add nsw i64 %j#, 1
          %deeper# = icmp slt i64 %down#, %n
          br i1 %deeper#, label %inner#, label %latch#
        latch#:
          %right# = add nsw i64 %i#, 1
          %more# = icmp slt i64 %right#, 1024
          br i1 %more#, label %outer#, label %bNEXT
        """;
    return IntStream.range(0, nests)
        .mapToObj(number -> nest.replace("#", "" + number).replace("NEXT", "" + (number + 1)))
        .collect(
            Collectors.joining(
                "",
                "define void @f(i64 %n, ptr %A) {\n  br label %b0\n",
                "b" + nests + ":\n  ret void\n}\n"));
  }

  static String manyFunctions(int loops) {
    return IntStream.range(0, loops / 4)
        .mapToObj(number -> function(number, 4))
        .collect(Collectors.joining());
  }

  static String oneFunction(int loops) {
    return function(0, loops);
  }
}

package dev.stride.benchmark;

import dev.stride.testing.Llvm;
import dev.stride.testing.Mlir;
import dev.stride.testing.Resources;
import java.util.List;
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
}

package dev.stride.testing;

import java.util.List;
import java.util.stream.Stream;

/** One of the files under {@code mlir-kernels}, which a driver in C calls on three matrices. */
public record MlirKernel(String name, String ir) {
  public static final String PASSES = "convert-linalg-to-affine-loops,polly-opt";

  private static final String LOWERING =
      "--expand-strided-metadata --lower-affine --convert-scf-to-cf --convert-vector-to-llvm --convert-to-llvm --reconcile-unrealized-casts";

  public static List<MlirKernel> all() {
    return Resources.files("mlir-kernels").stream()
        .filter(file -> file.toString().endsWith(".mlir"))
        .map(file -> new MlirKernel(file.getFileName().toString(), Resources.read(file)))
        .toList();
  }

  /** Returns LLVM IR of the kernel, after our passes and then those of mlir-opt. */
  public String lowered(String passes, String... upstream) {
    String[] all =
        Stream.of(
                Stream.of("--convert-linalg-to-affine-loops"),
                Stream.of(upstream),
                Stream.of(LOWERING.split(" ", -1)))
            .flatMap(each -> each)
            .toArray(String[]::new);
    return Llvm.run(
            "mlir-translate", Mlir.opt(Core.ir(ir, passes), all).clean(), "--mlir-to-llvmir")
        .clean();
  }

  /** Returns the flags with which clang adds the driver. */
  public String driver() {
    return "-DSIDE="
        + ir.replaceAll("(?s).*// SIDE: (\\d+).*", "$1")
        + " "
        + Resources.path("mlir-kernels/driver.c");
  }

  @Override
  public String toString() {
    return name;
  }
}

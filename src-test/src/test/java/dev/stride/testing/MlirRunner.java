package dev.stride.testing;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Lowers a program of any upstream dialect with mlir-opt, and runs it with mlir-runner. */
public final class MlirRunner {
  /** No pass of mlir-opt lowers these operations, so a transform script does. */
  private static final String SCRIPT =
      """
      module attributes {transform.with_named_sequence} {
        transform.named_sequence @__transform_main(%root: !transform.any_op) {
          %packs = transform.structured.match ops{["linalg.pack"]} in %root
              : (!transform.any_op) -> !transform.op<"linalg.pack">
          transform.structured.lower_pack %packs : (!transform.op<"linalg.pack">)
              -> (!transform.op<"tensor.pad">, !transform.op<"tensor.expand_shape">,
                  !transform.op<"linalg.transpose">)
          %unpacks = transform.structured.match ops{["linalg.unpack"]} in %root
              : (!transform.any_op) -> !transform.op<"linalg.unpack">
          transform.structured.lower_unpack %unpacks : (!transform.op<"linalg.unpack">)
              -> (!transform.op<"tensor.empty">, !transform.op<"linalg.transpose">,
                  !transform.op<"tensor.collapse_shape">, !transform.op<"tensor.extract_slice">)
          %softmax = transform.structured.match ops{["linalg.softmax"]} in %root
              : (!transform.any_op) -> !transform.any_op
          transform.structured.decompose_interface %softmax
              : (!transform.any_op) -> !transform.any_op
          %all = transform.structured.match ops{["func.func"]} in %root
              : (!transform.any_op) -> !transform.any_op
          transform.apply_patterns to %all {
            transform.apply_patterns.vector.lower_scan
            transform.apply_patterns.vector.lower_contraction lowering_strategy = outerproduct
          } : !transform.any_op
          transform.yield
        }
      }
      """;

  /** The passes that leave only memrefs and loops of a program with tensors and linalg. */
  static final String BUFFERIZATION =
      "--convert-elementwise-to-linalg --one-shot-bufferize=bufferize-function-boundaries"
          + " --convert-bufferization-to-memref --convert-linalg-to-loops";

  private static final String LOWERING =
      "--transform-interpreter "
          + BUFFERIZATION
          + " --lower-vector-mask --lower-vector-multi-reduction=lowering-strategy=inner-reduction"
          + " --convert-vector-to-scf --memref-expand --expand-strided-metadata --lower-affine --scf-forall-to-for"
          + " --convert-scf-to-cf --convert-vector-to-llvm --convert-math-to-llvm --convert-math-to-libm"
          + " --convert-to-llvm --reconcile-unrealized-casts";

  private MlirRunner() {}

  /** Returns what a program's {@code main} prints, without addresses. */
  public static String printed(String ir) throws IOException {
    Path script = Files.writeString(Files.createTempFile("lowering", ".mlir"), SCRIPT);
    try {
      String passes =
          "--transform-preload-library=transform-library-paths=" + script + " " + LOWERING;
      return withoutAddresses(run(Mlir.opt(ir, passes.split(" ", -1)).clean()).out());
    } finally {
      Files.delete(script);
    }
  }

  public static String withoutAddresses(String printed) {
    return printed.replaceAll("0x\\p{XDigit}+", "ADDRESS");
  }

  /** Runs the {@code main} of a lowered program, with the runner's libraries. */
  static Llvm.Run run(String lowered) {
    Path libraries = Path.of(Llvm.executable("mlir-runner")).resolveSibling("../lib");
    return Llvm.run(
        "mlir-runner",
        lowered,
        "--entry-point-result=void",
        "--shared-libs=" + libraries.resolve("libmlir_c_runner_utils.so"),
        "--shared-libs=" + libraries.resolve("libmlir_runner_utils.so"));
  }
}

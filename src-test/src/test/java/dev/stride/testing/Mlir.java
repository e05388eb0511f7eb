package dev.stride.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stride.core.ir.Context;
import dev.stride.core.ir.IrModule;
import dev.stride.core.support.Budget;
import dev.stride.core.support.Diagnostics;
import dev.stride.core.support.SourceText;
import dev.stride.core.text.mlir.MlirReader;
import java.util.stream.Stream;

/**
 * Runs the tools of MLIR 22, which the tests use as their oracle. Call {@link Llvm#require} first.
 */
public final class Mlir {
  private Mlir() {}

  public static Llvm.Run opt(String ir, String... arguments) {
    return Llvm.run(
        "mlir-opt",
        ir,
        Stream.concat(Stream.of("--allow-unregistered-dialect"), Stream.of(arguments))
            .toArray(String[]::new));
  }

  /** The llvm dialect that mlir-translate makes of one of the files under {@code /programs}. */
  public static String imported(String program, String flags) {
    Llvm.Run run =
        Llvm.run(
            "mlir-translate",
            Llvm.lower(program, flags),
            "--import-llvm",
            flags.contains("-g") ? "--mlir-print-debuginfo" : "-o=-");
    assertThat(run.status()).as(run.err()).isZero();
    return run.out();
  }

  public static IrModule read(String ir) {
    SourceText source = SourceText.of(ir);
    return MlirReader.read(
        source, 0, source.bytes().length, new Context(Budget.unlimited()), new Diagnostics(source));
  }
}

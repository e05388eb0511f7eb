package dev.stride.core;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stride.core.driver.Compilation;
import dev.stride.core.driver.CompileJob;
import dev.stride.core.driver.CompileResult;
import dev.stride.core.driver.Option;
import dev.stride.core.driver.PassRegistry;
import dev.stride.core.ir.Context;
import dev.stride.core.ir.IrModule;
import dev.stride.core.ir.Verifier;
import dev.stride.core.pass.Pipeline;
import dev.stride.core.support.Budget;
import dev.stride.core.support.Diagnostics;
import dev.stride.core.support.SourceText;
import dev.stride.core.text.llvm.LlvmReader;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Short ways into the compiler. */
public final class Fixtures {
  private Fixtures() {}

  public static IrModule read(String ir) {
    SourceText source = SourceText.of(ir);
    IrModule module =
        LlvmReader.read(source, new Context(Budget.unlimited()), new Diagnostics(source));
    new Verifier(Budget.unlimited()).verify(module.root());
    return module;
  }

  public static CompileJob job(String ir, String passes, PassRegistry registry, Option... options) {
    return new CompileJob(
        SourceText.of(ir),
        "test",
        null,
        Pipeline.parse(List.of(passes), registry),
        Set.of(options));
  }

  public static CompileResult compile(String ir, String passes, Option... options) {
    return new Compilation(job(ir, passes, PassRegistry.STANDARD, options), Budget.unlimited())
        .run();
  }

  public static CompileResult.Success success(CompileResult result) {
    assertThat(result).as("%s", result.diagnostics()).isInstanceOf(CompileResult.Success.class);
    return (CompileResult.Success) result;
  }

  public static CompileResult.Failure failure(CompileResult result, CompileResult.Cause cause) {
    assertThat(result).isInstanceOf(CompileResult.Failure.class);
    CompileResult.Failure failure = (CompileResult.Failure) result;
    assertThat(failure.cause()).as(failure.message()).isEqualTo(cause);
    return failure;
  }

  /** The text of {@code line} for each number from 0 up to {@code count}. */
  public static String lines(int count, IntFunction<String> line) {
    return IntStream.range(0, count).mapToObj(line).collect(Collectors.joining("\n", "", "\n"));
  }
}

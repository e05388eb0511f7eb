package dev.stride.benchmark;

import dev.stride.core.driver.CompileJob;
import dev.stride.core.driver.PassRegistry;
import dev.stride.core.driver.PassesAlone;
import dev.stride.core.ir.IrModule;
import dev.stride.core.ir.Verifier;
import dev.stride.core.pass.Pipeline;
import dev.stride.core.support.Budget;
import dev.stride.core.support.SourceText;
import dev.stride.core.support.TextBuffer;
import dev.stride.core.text.llvm.LlvmPrinter;
import dev.stride.testing.Core;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** Each stage of the compiler on its own, on one large module. */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Fork(1)
@Warmup(iterations = 4, time = 3)
@Measurement(iterations = 5, time = 1)
public class StageBenchmark {
  @State(Scope.Benchmark)
  public static class Text {
    SourceText source;
    IrModule module;

    @Setup
    public void lower() {
      source = SourceText.of(Inputs.of("large").get(0));
      module = Core.read(source);
    }
  }

  /** A pass uses its module up, so each run gets a new one. */
  @State(Scope.Thread)
  public static class Fresh {
    @Param({"mem2reg", "dce", "print<loops>"})
    public String pass;

    Runnable passes;

    @Setup(Level.Invocation)
    public void read(Text text) {
      Pipeline pipeline = Pipeline.parse(List.of(pass), PassRegistry.STANDARD);
      passes =
          PassesAlone.prepare(
              new CompileJob(text.source, "benchmark", null, pipeline, Set.of()),
              Core.read(text.source));
    }
  }

  @Benchmark
  public IrModule read(Text text) {
    return Core.read(text.source);
  }

  @Benchmark
  public int verify(Text text) {
    return new Verifier(Budget.unlimited()).verify(text.module.root());
  }

  @Benchmark
  public TextBuffer print(Text text) {
    TextBuffer out = new TextBuffer(Budget.unlimited(), text.source.bytes().length * 9 / 8);
    LlvmPrinter.print(text.module, "benchmark", out);
    return out;
  }

  /** Includes verifying the functions that the pass changed. */
  @Benchmark
  public void pass(Fresh fresh) {
    fresh.passes.run();
  }
}

package dev.stride.polyhedral.mlir;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stride.testing.Core;
import dev.stride.testing.Llvm;
import dev.stride.testing.MlirKernel;
import dev.stride.testing.NativeProgram;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class MlirKernelTest {
  static List<MlirKernel> kernels() {
    return MlirKernel.all();
  }

  @ParameterizedTest
  @MethodSource("kernels")
  void aKernelIsOptimisedAndGivesTheSameBits(MlirKernel kernel)
      throws IOException, InterruptedException {
    Llvm.require();
    assertThat(Core.ir(kernel.ir(), MlirKernel.PASSES)).contains("polly.optimized");
    String flags = "-O1 " + kernel.driver();
    try (NativeProgram before = new NativeProgram(kernel.lowered(""), flags);
        NativeProgram after = new NativeProgram(kernel.lowered(MlirKernel.PASSES), flags)) {
      assertThat(after.run("small").out()).isNotEmpty().isEqualTo(before.run("small").out());
    }
  }

  @ParameterizedTest
  @MethodSource("kernels")
  void aVectorWidthOfZeroGivesNoVectors(MlirKernel kernel) {
    assertThat(Core.ir(kernel.ir(), MlirKernel.PASSES + "<vector-width=0>"))
        .contains("polly.optimized")
        .doesNotContain("vector<");
  }
}

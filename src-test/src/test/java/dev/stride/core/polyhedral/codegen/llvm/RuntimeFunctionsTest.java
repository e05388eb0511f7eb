package dev.stride.core.polyhedral.codegen.llvm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stride.testing.Llvm;
import dev.stride.testing.NativeProgram;
import dev.stride.testing.Resources;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Runs the inspectors of row tables beside the plain loops of {@code nests/inspectors.c}. */
class RuntimeFunctionsTest {
  private static String exported(RuntimeFunctions.Definition definition, String name) {
    return definition.text().replace("internal i1 @NAME", "zeroext i1 @" + name);
  }

  @Test
  void inspectorsAgreeWithPlainLoops() throws Exception {
    Llvm.require();
    String ir = exported(RuntimeFunctions.DISJOINT, "disjoint");
    try (NativeProgram program =
        new NativeProgram(ir, "-O1 " + Resources.path("nests/inspectors.c"))) {
      List<Long> counts = Stream.of(program.run().out().split(" ", -1)).map(Long::valueOf).toList();
      assertThat(counts.get(0)).as("wrong answers").isZero();
      assertThat(counts.subList(1, 3)).as("answers of each kind").allMatch(count -> count > 1000);
    }
  }
}

package dev.stride.mlir;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stride.core.ir.FloatAttribute;
import dev.stride.core.ir.FloatType;
import dev.stride.core.ir.Operation;
import dev.stride.testing.Core;
import dev.stride.testing.Llvm;
import dev.stride.testing.Mlir;
import dev.stride.testing.NativeProgram;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * The folds of {@code math} against the host's functions of {@code long double}, which is wider.
 */
class CorrectRoundingTest {
  private static final String UNARY =
      "acos acosh asin asinh atan atanh cbrt cos cosh exp exp2 expm1 log log10 log1p log2 sin sinh tan tanh";
  private static final double[] SPECIAL = {
    0,
    -0.0,
    1,
    -1,
    2,
    8,
    0.5,
    1000,
    -1000,
    Math.PI,
    Double.POSITIVE_INFINITY,
    Double.NEGATIVE_INFINITY
  };

  /** It prints nothing where the wider result is too near to halfway between two numbers. */
  private static final String ORACLE =
      """
      #include <math.h>
      #include <stdio.h>
      #define SHOW(T, call) do { \\
          long double value = call; \\
          T low = value * (1 - 0x1p-59L), high = value * (1 + 0x1p-59L); \\
          if (low != high) puts(""); else if (isinf(low)) puts(low < 0 ? "-Infinity" : "Infinity"); \\
          else printf("%a\\n", (double) low); \\
        } while (0)
      int main(void) {
      """;

  private record Call(String function, FloatType type, List<Double> arguments) {
    String inC() {
      String list =
          arguments.stream()
              .map(each -> Double.toHexString(each).replace("Infinity", "INFINITY"))
              .collect(Collectors.joining(", "));
      return "SHOW(%s, %sl(%s));\n"
          .formatted(
              type == FloatType.FLOAT ? "float" : "double", function.replace("powf", "pow"), list);
    }

    /** Null if it does not fold. */
    Double folded() {
      StringBuilder ir = new StringBuilder("func.func @f() -> T {\n");
      for (int index = 0; index < arguments.size(); index++) {
        ir.append(
            "%%a%d = arith.constant 0x%x : T\n"
                .formatted(index, FloatAttribute.nearest(type, arguments.get(index)).bits()));
      }
      ir.append(
          "%%r = math.%s %%a0%s : T\nreturn %%r : T }"
              .formatted(function, arguments.size() > 1 ? ", %a1" : ""));
      Operation result =
          Mlir.read(Core.ir(ir.toString().replace("T", type.mlirName()), "canonicalize"))
              .functions()
              .get(0);
      return result.body().entry().terminator().operand(0).constantValue()
              instanceof FloatAttribute number
          ? number.doubleValue()
          : null;
    }
  }

  private static double argument(Random random, FloatType type) {
    double number =
        random.nextInt(3) == 0
            ? SPECIAL[random.nextInt(SPECIAL.length)]
            : Math.scalb(
                random.nextDouble() - 0.25,
                random.nextBoolean() ? random.nextInt(4) : random.nextInt(100) - 50);
    return FloatAttribute.nearest(type, number).doubleValue();
  }

  private static List<Call> calls() {
    Random random = new Random(1);
    List<Call> calls = new ArrayList<>(List.of(new Call("exp", FloatType.DOUBLE, List.of(1.0))));
    for (String function : (UNARY + " atan2 powf").split(" ", -1)) {
      for (int round = 0; round < 20 * Integer.getInteger("seeds", 3); round++) {
        FloatType type = round % 4 == 0 ? FloatType.FLOAT : FloatType.DOUBLE;
        int arity = function.matches("atan2|powf") ? 2 : 1;
        calls.add(
            new Call(
                function,
                type,
                Stream.generate(() -> argument(random, type)).limit(arity).toList()));
      }
    }
    return calls;
  }

  @Test
  void aFoldGivesTheNearestNumber() throws IOException, InterruptedException {
    Llvm.require();
    List<Call> calls = calls();
    String source = calls.stream().map(Call::inC).collect(Collectors.joining("", ORACLE, "}\n"));
    String ir =
        Llvm.run("clang", source, "-xc", "-", "-w", "-fno-builtin", "-S", "-emit-llvm", "-o", "-")
            .clean();
    List<String> expected;
    try (NativeProgram oracle = new NativeProgram(ir, "-Wl,--no-as-needed -lm")) {
      expected = oracle.run().out().lines().toList();
    }
    int decided = 0;
    int folded = 0;
    for (int index = 0; index < calls.size(); index++) {
      Double ours = expected.get(index).isEmpty() ? null : calls.get(index).folded();
      decided += expected.get(index).isEmpty() ? 0 : 1;
      if (ours != null) {
        folded++;
        assertThat(ours).as("%s", calls.get(index)).isEqualTo(Double.valueOf(expected.get(index)));
      }
    }
    assertThat(decided).isGreaterThan(calls.size() / 2);
    assertThat(folded).isGreaterThan(decided * 95 / 100);
    assertThat(calls.get(0).folded()).isEqualTo(Math.E);
  }
}

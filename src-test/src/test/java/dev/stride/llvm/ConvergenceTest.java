package dev.stride.llvm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stride.core.driver.CompileResult;
import dev.stride.testing.Core;
import dev.stride.testing.Llvm;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/**
 * Holds the rules of convergence tokens against opt's verifier, on random flow graphs. {@code
 * -Dseeds=N} tries more.
 */
class ConvergenceTest {
  private static final String DECLARATIONS =
      """
      declare void @sync() convergent
      declare i1 @poll()
      """;

  private static final List<String> PIPELINES =
      List.of("simplifycfg", "licm,simplifycfg<no-keep-loops>,early-cse,dce");

  private final Random random = new Random(1);
  private final List<String> tokens = new ArrayList<>();

  private String function(int number) {
    int blocks = 2 + random.nextInt(5);
    tokens.clear();
    tokens.add("%t0");
    StringBuilder text =
        new StringBuilder(
            """
            define void @f%d(i1 %%c) convergent {
              %%t0 = call token @llvm.experimental.convergence.entry()
              br label %%b0
            """
                .formatted(number));
    for (int block = 0; block < blocks; block++) {
      text.append("b%d:\n".formatted(block));
      for (int calls = random.nextInt(3); calls > 0; calls--) {
        text.append("  ").append(call()).append('\n');
      }
      String condition = List.of("%c", "%c", "true", "false").get(random.nextInt(4));
      text.append(
          "  br i1 %s, label %%b%d, label %%b%d\n"
              .formatted(condition, block + 1, random.nextInt(blocks + 1)));
    }
    return text + "b%d:\n  ret void\n}\n".formatted(blocks);
  }

  private String call() {
    String used =
        tokens.get(Math.max(0, tokens.size() - 1 - random.nextInt(4) / 2 * random.nextInt(3)));
    String bundle = " [ \"convergencectrl\"(token %s) ]".formatted(used);
    int kind = random.nextInt(5);
    if (kind < 2) {
      return kind == 0 ? "call i1 @poll()" : "call void @sync()" + bundle;
    }
    String token = "%t" + tokens.size();
    tokens.add(token);
    return token
        + " = call token @llvm.experimental.convergence."
        + (kind == 2 ? "anchor()" : "loop()" + bundle);
  }

  @Test
  void optAgreesWithEachVerdictAndAcceptsWhatThePassesMake() {
    Llvm.require();
    StringBuilder valid = new StringBuilder(DECLARATIONS);
    int accepted = 0;
    int refused = 0;
    for (int number = 0; number < 250 * Integer.getInteger("seeds", 1); number++) {
      String function = function(number);
      if (!(Core.compile(DECLARATIONS + function, "") instanceof CompileResult.Failure failure)) {
        valid.append(function);
        accepted++;
      } else if (failure.diagnostics().get(0).message().matches(".*(must nest|this cycle).*")) {
        assertThat(Llvm.opt(DECLARATIONS + function, "-disable-output").status())
            .as(function)
            .isNotZero();
        refused++;
      }
    }
    assertThat(Llvm.opt(valid.toString(), "-disable-output").clean()).isEmpty();
    for (String passes : PIPELINES) {
      assertThat(Llvm.opt(Core.ir(valid.toString(), passes), "-disable-output").clean()).isEmpty();
    }
    assertThat(accepted).isGreaterThan(30);
    assertThat(refused).isGreaterThan(30);
  }
}

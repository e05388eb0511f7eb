package dev.stride.smt;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stride.core.machine.PartialBits;
import dev.stride.core.machine.RunOutcome;
import dev.stride.core.machine.RuntimeValue;
import dev.stride.core.validate.smt.SolverAnswer;
import dev.stride.testing.Runs;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The answers on random pairs of functions must hold in the interpreter, on every input. */
class RandomRefinementTest {
  private static final int SEEDS = Integer.getInteger("seeds", 60);

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void agreesWithBruteForce(boolean isMlir) {
    int proofs = 0;
    int counterexamples = 0;
    for (int seed = 0; seed < SEEDS; seed++) {
      String text = RandomPair.generate(new Random(7919L * seed), isMlir);
      Rewrite pair = new Rewrite(text);
      List<List<RuntimeValue>> inputs = Runs.allInputsWithPoison(pair.function("src"));
      List<List<RuntimeValue>> differing = inputs.stream().filter(pair::differsOn).toList();
      SolverAnswer answer = pair.check();
      if (answer instanceof SolverAnswer.Proved proved) {
        proofs++;
        assertThat(differing).as(text).isEmpty();
        assertThat(proved.vacuous())
            .as(text)
            .isEqualTo(
                inputs.stream()
                    .allMatch(input -> pair.run("src", input).kind() == RunOutcome.Kind.UNDEFINED));
      } else if (answer instanceof SolverAnswer.Counterexample found) {
        counterexamples++;
        checkCounterexample(found.arguments(), differing, text);
      }
    }
    assertThat(proofs).isGreaterThan(SEEDS / 10);
    assertThat(counterexamples).isGreaterThan(SEEDS / 4);
    assertThat(proofs + counterexamples).isGreaterThan(SEEDS * 9 / 10);
  }

  /** The interpreter only approximates undef, so {@link UndefRefinementTest} covers that. */
  private static void checkCounterexample(
      List<RuntimeValue> arguments, List<List<RuntimeValue>> differing, String text) {
    if (arguments.stream().noneMatch(PartialBits.class::isInstance)) {
      assertThat(differing).as(text).contains(arguments);
    }
  }
}

package dev.stride.llvm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stride.core.analysis.value.ImpliedConditions;
import dev.stride.core.analysis.value.KnownBits;
import dev.stride.core.dialect.llvm.type.Types;
import dev.stride.core.interpret.Program;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.IrModule;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import dev.stride.core.machine.Bits;
import dev.stride.core.machine.RunOutcome;
import dev.stride.core.machine.RuntimeValue;
import dev.stride.core.machine.StackFrame;
import dev.stride.core.machine.Tracer;
import dev.stride.core.support.SourceText;
import dev.stride.testing.Core;
import dev.stride.testing.Runs;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds what is claimed about values against runs on every input. */
class ValueFactsTest {
  private static final String IR =
      RandomExpressions.generate(new Random(1), 1500 * Integer.getInteger("seeds", 1));

  private static IrModule read(String ir) {
    return Core.read(SourceText.of(ir));
  }

  @ParameterizedTest
  @ValueSource(strings = {"instsimplify", "early-cse"})
  void simplifiedFunctionsRefineTheirOriginals(String pass) {
    IrModule before = read(IR);
    IrModule after = read(Core.ir(IR, pass));
    Runs original = new Runs(before);
    Runs simplified = new Runs(after);
    List<Operation> functions = after.functions();
    List<Operation> withoutDeadCode = read(Core.ir(IR, "dce")).functions();
    int index = 0;
    int compared = 0;
    for (Operation function : before.functions()) {
      Operation rewritten = functions.get(index);
      boolean isSmaller =
          valuesOf(rewritten).size() < valuesOf(withoutDeadCode.get(index++)).size();
      for (List<RuntimeValue> input : Runs.allInputs(function)) {
        RunOutcome expected = original.run(function, input, Tracer.NONE);
        if (expected.isComplete()) {
          List<RuntimeValue> actual = simplified.run(rewritten, input, Tracer.NONE).results();
          if (actual.isEmpty()
              || (expected.results().get(0) != RuntimeValue.POISON
                  && !actual.equals(expected.results()))) {
            throw new AssertionError(
                "%s gives %s on %s, not %s"
                    .formatted(text(function), actual, input, expected.results()));
          }
          compared += isSmaller ? 1 : 0;
        }
      }
    }
    assertThat(compared).as("runs of simplified functions").isGreaterThan(100_000);
  }

  private static String text(Operation function) {
    int start = IR.indexOf(Program.nameOf(function) + "(");
    return IR.substring(start, IR.indexOf('}', start));
  }

  /** Shows the values of each run that gets to its end, and returns true if there is one. */
  private static boolean observe(Runs runs, Operation function, Consumer<StackFrame> check) {
    boolean[] hasEnded = {false};
    Tracer tracer =
        new Tracer() {
          @Override
          public void entered(Block block, StackFrame frame) {
            if (block != function.body().entry()) {
              check.accept(frame);
              hasEnded[0] = true;
            }
          }
        };
    Runs.allInputs(function).forEach(input -> runs.run(function, input, tracer));
    return hasEnded[0];
  }

  private static List<Value> valuesOf(Operation function) {
    List<Value> values = new ArrayList<>();
    function.body().forEachOperation(op -> values.addAll(op.results()));
    return values;
  }

  @Test
  void knownBitsHold() {
    IrModule module = read(IR);
    Runs runs = new Runs(module);
    long informative = 0;
    for (Operation function : module.functions()) {
      Map<Value, KnownBits> claims =
          valuesOf(function).stream().collect(Collectors.toMap(value -> value, KnownBits::of));
      boolean isChecked =
          observe(
              runs,
              function,
              frame ->
                  claims.forEach(
                      (value, known) -> {
                        if (frame.valueOf(value) instanceof Bits bits
                            && ((bits.value() & known.zeros()) | (~bits.value() & known.ones()))
                                != 0) {
                          throw new AssertionError(
                              known + " is claimed of " + bits + " in " + text(function));
                        }
                      }));
      if (isChecked) {
        informative +=
            claims.values().stream().filter(known -> (known.zeros() | known.ones()) != 0).count();
      }
    }
    assertThat(informative).isGreaterThan(1000);
  }

  private record Implication(Value known, boolean holds, Value other, boolean outcome) {}

  @Test
  void impliedConditionsHold() {
    IrModule module = read(IR);
    Runs runs = new Runs(module);
    int found = 0;
    for (Operation function : module.functions()) {
      List<Implication> claims =
          implications(
              valuesOf(function).stream().filter(value -> Types.isBoolean(value.type())).toList());
      boolean isChecked =
          observe(
              runs,
              function,
              frame ->
                  claims.forEach(
                      claim -> {
                        if (Bits.of(claim.holds).equals(frame.valueOf(claim.known))
                            && Bits.of(!claim.outcome).equals(frame.valueOf(claim.other))) {
                          throw new AssertionError(claim + " in " + text(function));
                        }
                      }));
      found += isChecked ? claims.size() : 0;
    }
    assertThat(found).isGreaterThan(200);
  }

  private static List<Implication> implications(List<Value> conditions) {
    List<Implication> claims = new ArrayList<>();
    for (Value known : conditions) {
      for (Value other : conditions) {
        for (boolean holds : new boolean[] {false, true}) {
          Boolean outcome = known == other ? null : ImpliedConditions.implied(known, holds, other);
          if (outcome != null) {
            claims.add(new Implication(known, holds, other, outcome));
          }
        }
      }
    }
    return claims;
  }
}

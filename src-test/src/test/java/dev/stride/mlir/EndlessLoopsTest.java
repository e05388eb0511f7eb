package dev.stride.mlir;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stride.core.ir.IrModule;
import dev.stride.core.ir.Operation;
import dev.stride.core.machine.Bits;
import dev.stride.core.machine.RunOutcome;
import dev.stride.core.machine.Tracer;
import dev.stride.testing.Core;
import dev.stride.testing.Mlir;
import dev.stride.testing.Runs;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A loop that never ends must survive every pass that erases what has no effect. */
class EndlessLoopsTest {
  private static final int VALUES = 8;

  private static final String COUNTER =
      """
      func.func @f(%start: i3, %n: i3) {
        %step = arith.constant STEP : i3
        %limit = arith.constant LIMIT : i3
        %last = scf.while (%i = %start) : (i3) -> i3 {
          %more = arith.cmpi PREDICATE, %i, BOUND : i3
          scf.condition(%more) %i : i3
        } do {
        ^bb0(%j: i3):
          %next = arith.addi %j, %step : i3
          scf.yield %next : i3
        }
        return
      }
      """;

  @ParameterizedTest
  @ValueSource(strings = {"eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"})
  void aCountingLoopIsErasedExactlyIfItEndsOnEveryInput(String predicate) {
    for (int step = 0; step < VALUES; step++) {
      for (int limit = 0; limit <= VALUES; limit++) {
        String ir =
            COUNTER
                .replace("PREDICATE", predicate)
                .replace("STEP", Integer.toString(step))
                .replace("LIMIT", Integer.toString(limit % VALUES))
                .replace("BOUND", limit < VALUES ? "%limit" : "%n");
        // A counter that stands still is none, although its test may never hold.
        boolean ends = step != 0 && endsOnEveryInput(ir);
        assertThat(!Core.ir(ir, "dce").contains("scf.while")).as(ir).isEqualTo(ends);
      }
    }
  }

  private static boolean endsOnEveryInput(String ir) {
    IrModule module = Mlir.read(ir);
    Operation function = module.functions().get(0);
    Runs runs = new Runs(module, 1000);
    return Runs.allInputs(function).stream()
        .allMatch(
            input -> runs.run(function, input, Tracer.NONE).kind() == RunOutcome.Kind.RETURNED);
  }

  @ParameterizedTest
  @ValueSource(strings = {"dce", "cse", "canonicalize", "llvm-to-affine-access"})
  void endlessLoopsStayWhereverTheyAre(String pass) {
    String ir =
        """
        func.func @repeats(%c: i1) {
          scf.if %c {
            affine.for %i = 0 to 2 {
              scf.while : () -> () { scf.condition(%c) } do { scf.yield }
            }
          }
          return
        }
        func.func @branches(%c: i1) {
          scf.execute_region {
            cf.br ^again
          ^again:
            cf.cond_br %c, ^again, ^done
          ^done:
            scf.yield
          }
          return
        }
        """;
    IrModule module = Mlir.read(Core.ir(ir, pass));
    assertThat(module.functions())
        .hasSize(2)
        .allSatisfy(
            function ->
                assertThat(new Runs(module).run(function, List.of(Bits.TRUE), Tracer.NONE).kind())
                    .isEqualTo(RunOutcome.Kind.EXHAUSTED));
  }
}

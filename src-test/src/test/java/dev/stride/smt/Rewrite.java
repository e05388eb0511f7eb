package dev.stride.smt;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.z3.Context;
import com.microsoft.z3.Global;
import com.microsoft.z3.Native;
import dev.stride.core.interpret.AddressSpace;
import dev.stride.core.interpret.Program;
import dev.stride.core.ir.IrModule;
import dev.stride.core.ir.Operation;
import dev.stride.core.machine.AggregateValue;
import dev.stride.core.machine.RunOutcome;
import dev.stride.core.machine.RuntimeValue;
import dev.stride.core.machine.Tracer;
import dev.stride.core.support.SourceText;
import dev.stride.core.validate.smt.SmtSolver;
import dev.stride.core.validate.smt.SolverAnswer;
import dev.stride.core.validate.smt.SymbolicRefinement;
import dev.stride.testing.Core;
import dev.stride.testing.Runs;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** The functions {@code @src} and {@code @tgt} of a module in either language. */
final class Rewrite {
  static final long STEPS = 24_000_000;

  /** Runs Z3 in this process. A script that it rejects fails the test. */
  static final SmtSolver Z3 =
      (script, maxNanos, budget) -> {
        Global.resetParameters();
        try (Context context = new Context()) {
          return Optional.of(Native.evalSmtlib2String(context.nCtx(), script));
        }
      };

  private final IrModule module;
  private final Program program;
  private final Runs runs;

  Rewrite(String text) {
    SourceText source = SourceText.of(text);
    module = text.contains(".func ") ? Core.readMlir(source) : Core.read(source);
    program = new Program(module, new AddressSpace(module));
    runs = new Runs(module);
  }

  Operation function(String name) {
    return requireNonNull(program.symbols().get("@" + name));
  }

  SolverAnswer check() {
    return check("src", "tgt");
  }

  SolverAnswer check(String src, String tgt) {
    return SymbolicRefinement.check(program, function(src), program, function(tgt), Z3, STEPS);
  }

  SolverAnswer check(SmtSolver solver, long steps) {
    return SymbolicRefinement.check(
        program, function("src"), program, function("tgt"), solver, steps);
  }

  RunOutcome run(String name, List<RuntimeValue> arguments) {
    return runs.run(function(name), arguments, Tracer.NONE);
  }

  /** Returns true if the interpreter shows a difference. Neither may use undef or freeze poison. */
  boolean differsOn(List<RuntimeValue> arguments) {
    RunOutcome expected = run("src", arguments);
    if (expected.kind() == RunOutcome.Kind.UNDEFINED) {
      return false;
    }
    assertThat(expected.kind()).isEqualTo(RunOutcome.Kind.RETURNED);
    RunOutcome actual = run("tgt", arguments);
    assertThat(actual.kind()).isIn(RunOutcome.Kind.RETURNED, RunOutcome.Kind.UNDEFINED);
    return actual.kind() == RunOutcome.Kind.UNDEFINED
        || !refines(new AggregateValue(expected.results()), new AggregateValue(actual.results()));
  }

  private static boolean refines(RuntimeValue expected, RuntimeValue actual) {
    if (expected instanceof AggregateValue whole) {
      return IntStream.range(0, whole.size())
          .allMatch(at -> refines(whole.get(at), ((AggregateValue) actual).get(at)));
    }
    return expected == RuntimeValue.POISON || expected.equals(actual);
  }
}

package dev.stride.core.validate.smt;

import dev.stride.core.interpret.Program;
import dev.stride.core.ir.Operation;

/** Asks a solver whether one function refines another on every input. */
public final class SymbolicRefinement {
  private SymbolicRefinement() {}

  /** Compares two functions, with as much effort as {@code steps} of the interpreter take. */
  public static SolverAnswer check(
      Program srcProgram,
      Operation src,
      Program tgtProgram,
      Operation tgt,
      SmtSolver solver,
      long steps) {
    return new SolverAnswer.Unknown("no operation has an encoding");
  }
}

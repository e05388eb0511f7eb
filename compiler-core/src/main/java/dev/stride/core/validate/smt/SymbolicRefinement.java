package dev.stride.core.validate.smt;

import dev.stride.core.dialect.llvm.global.FunctionHeader;
import dev.stride.core.interpret.Program;
import dev.stride.core.ir.Operation;
import dev.stride.core.machine.StopException;
import dev.stride.core.machine.ValueLayout;
import dev.stride.core.support.Budget;
import dev.stride.core.support.Lists;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Asks a solver whether one function refines another on every input. */
public final class SymbolicRefinement {
  /** How often loops are unrolled. The larger bounds cover a loop over the bits of an integer. */
  private static final List<Integer> BOUNDS = List.of(4, 18, 66);

  private static final long STEPS_PER_TERM = 100;
  private static final long MAX_TERMS = 200_000;

  private static final SolverAnswer TOO_HARD =
      new SolverAnswer.Unknown("the solver gave no answer with this effort");
  private static final SolverAnswer UNEXPLORED =
      new SolverAnswer.Unknown("some runs go further than the formula follows them");

  private record Side(Program program, Operation function) {
    List<ValueLayout> parameters() {
      return Lists.map(function.body().entry().arguments(), each -> program.layout(each.type()));
    }

    List<ValueLayout> results() {
      return Lists.map(Program.resultsOf(function), program::layout);
    }
  }

  private final Side src;
  private final Side tgt;
  private final Terms terms;
  private final Satisfiability solver;
  private final int bound;
  private final Inputs inputs;

  private SymbolicRefinement(Side src, Side tgt, Terms terms, Satisfiability solver, int bound) {
    this.src = src;
    this.tgt = tgt;
    this.terms = terms;
    this.solver = solver;
    this.bound = bound;
    this.inputs = new Inputs(terms, src.function(), src.parameters());
  }

  /**
   * Compares two functions that have bodies.
   *
   * @param steps their share of the effort, in steps of the interpreter. The solver takes about a
   *     quarter of the time that those would
   */
  public static SolverAnswer check(
      Program srcProgram,
      Operation src,
      Program tgtProgram,
      Operation tgt,
      SmtSolver solver,
      long steps) {
    if (steps < Satisfiability.MIN_STEPS) {
      return new SolverAnswer.Unknown("its share of the effort is too small for the solver");
    }
    Budget budget = srcProgram.module().context().budget();
    Side before = new Side(srcProgram, src);
    Side after = new Side(tgtProgram, tgt);
    Satisfiability questions = new Satisfiability(solver, budget, steps);
    try {
      checkSignatures(before, after);
      // It unrolls further for as long as only the bound is in the way and the questions are easy.
      for (int bound : BOUNDS) {
        try (Terms terms = new Terms(budget, Math.min(MAX_TERMS, steps / STEPS_PER_TERM))) {
          SolverAnswer answer =
              new SymbolicRefinement(before, after, terms, questions, bound).compare();
          if (!answer.equals(UNEXPLORED) || !questions.wasEasy()) {
            return answer;
          }
        }
      }
      return UNEXPLORED;
    } catch (NoEncodingException refusal) {
      return new SolverAnswer.Unknown(String.valueOf(refusal.getMessage()));
    } catch (StopException unsupported) {
      return new SolverAnswer.Unknown("it has a type or a constant that cannot be executed");
    }
  }

  private static void checkSignatures(Side src, Side tgt) {
    List<ValueLayout> parameters = src.parameters();
    if (!ValueLayout.areAlike(parameters, tgt.parameters())
        || !ValueLayout.areAlike(src.results(), tgt.results())) {
      throw new NoEncodingException("the functions have different types");
    } else if (!Lists.all(src.results(), Scalar::canEncode)) {
      throw new NoEncodingException("its result is not made of integers");
    }
    for (int index = 0; index < parameters.size(); index++) {
      if (!Scalar.canEncode(parameters.get(index))) {
        Promises.checkUnused(src.function(), tgt.function(), index);
      }
    }
  }

  /** Asks about defined arguments first, since those make the plainest counterexamples. */
  private SolverAnswer compare() {
    RefinementQuery defined = encode(Inputs.Domain.DEFINED);
    SolverAnswer answer = ask(defined, Inputs.Domain.DEFINED, null);
    if (goesOn(answer)) {
      answer = ask(encode(Inputs.Domain.POISON), Inputs.Domain.POISON, answer);
    }
    // An argument in MLIR is never undef.
    if (goesOn(answer) && src.function().properties() instanceof FunctionHeader) {
      answer = askAboutUndef(answer);
    }
    if (answer != null) {
      return answer;
    }
    Satisfiability.Status isDefined = defined.definedRun().status();
    return isDefined == Satisfiability.Status.UNKNOWN
        ? TOO_HARD
        : new SolverAnswer.Proved(isDefined == Satisfiability.Status.UNSAT);
  }

  /** Where no proof can follow, ill-defined arguments are only tried under the lowest bound. */
  private boolean goesOn(@Nullable SolverAnswer answer) {
    return !inputs.unconstrained().isEmpty()
        && (answer == null || (answer instanceof SolverAnswer.Unknown && bound == BOUNDS.get(0)));
  }

  private @Nullable SolverAnswer askAboutUndef(@Nullable SolverAnswer earlier) {
    Set<Integer> open = inputs.unconstrained();
    try {
      RefinementQuery query = encode(new Inputs.Domain(true, open));
      Inputs.Domain domain = new Inputs.Domain(true, query.sensitiveToUndef(open));
      if (domain.undef().isEmpty()) {
        return earlier;
      }
      return ask(domain.undef().equals(open) ? query : encode(domain), domain, earlier);
    } catch (NoEncodingException tooLarge) {
      // Each use of a value that may be undef copies the terms that compute it.
      return earlier != null
          ? earlier
          : new SolverAnswer.Unknown("the formula for undef arguments is too large");
    }
  }

  private RefinementQuery encode(Inputs.Domain domain) {
    return new RefinementQuery(
        Behaviour.of(src.program(), src.function(), terms, inputs, domain, bound),
        Behaviour.of(tgt.program(), tgt.function(), terms, inputs, domain, bound),
        inputs,
        solver);
  }

  /** Returns a counterexample, or else the first obstacle to a proof, or null if there is none. */
  private @Nullable SolverAnswer ask(
      RefinementQuery query, Inputs.Domain domain, @Nullable SolverAnswer earlier) {
    Satisfiability.Result found = query.counterexample(inputs.areNew(domain));
    if (found.status() == Satisfiability.Status.SAT) {
      return new SolverAnswer.Counterexample(inputs.valuesIn(found, domain));
    } else if (earlier != null) {
      return earlier;
    } else if (found.status() == Satisfiability.Status.UNKNOWN) {
      return TOO_HARD;
    }
    return switch (query.unexploredRun().status()) {
      case SAT -> UNEXPLORED;
      case UNKNOWN -> TOO_HARD;
      case UNSAT -> null;
    };
  }
}

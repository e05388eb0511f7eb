package dev.stride.core.validate;

import static java.util.Objects.requireNonNull;

import dev.stride.core.interpret.Program;
import dev.stride.core.machine.RuntimeValue;
import dev.stride.core.validate.InputProfile.Feature;
import dev.stride.core.validate.Trial.Result;
import dev.stride.core.validate.smt.SolverAnswer;
import dev.stride.core.validate.smt.SymbolicRefinement;
import java.util.ArrayList;
import java.util.List;

/**
 * Looks for an input on which the target function does not refine the source: with short runs that
 * coverage guides, with a solver, and with long runs where short ones cannot end. It counts steps,
 * not time, so the same request gets the same verdict.
 */
final class CounterexampleSearch {
  /** The numbers of trials here hold for up to this many steps, and grow in proportion beyond. */
  private static final long USUAL_SHARE = 24_000_000;

  private static final int MAX_TRIALS = 3000;

  /** The search ends after this many runs at full coverage, or trials without new coverage. */
  private static final int ENOUGH_RUNS = 400;

  private static final int MAX_STALE_TRIALS = 1000;

  /** The steps to spend on short runs, if the function's share is large enough. */
  private static final long USUAL_STEPS = 4_000_000;

  private static final long MIN_LIMIT = 4_000;

  /** Short runs are given up if this many, which are all that were tried, ran out of steps. */
  private static final int HOPELESS_TRIALS = 60;

  private static final int MAX_LONG_RUNS = 8;

  /** The number of trials that look for a plainer difference than one that was found. */
  private static final int PLAIN_TRIALS = 150;

  /**
   * The number of ways in which the target may resolve undef that are tried on a solver's model.
   */
  private static final int REPLAYS = 48;

  private final FunctionPair pair;
  private final InputGenerator generator;
  private final Evidence evidence;
  private final List<TrialInput> corpus = new ArrayList<>();
  private long spent;
  private int trials;
  private int timeouts;
  private int staleTrials;

  CounterexampleSearch(FunctionPair pair) {
    this.pair = pair;
    this.generator = new InputGenerator(pair, Program.nameOf(pair.src).hashCode());
    this.evidence = new Evidence(pair);
  }

  FunctionPair pair() {
    return pair;
  }

  /** Returns the steps that have been taken so far. */
  long spent() {
    return spent;
  }

  FunctionVerdict conclude() {
    return evidence.conclude();
  }

  /** Tries many short runs, within a share of steps. */
  void fuzz(long share) {
    long scale = Math.max(1, share / USUAL_SHARE);
    long usual = Math.min(share, scale * USUAL_STEPS);
    long lastTrial = scale * MAX_TRIALS;
    while (trials < lastTrial && spent < usual && !isDone(scale)) {
      TrialInput input = generator.next(corpus);

      boolean hadDifference = evidence.hasSpecialDifference();
      attempt(
          input,
          Math.max(MIN_LIMIT, Math.min(usual / 8, Trial.USUAL_RUN) / (mayNotEnd(input) ? 8 : 1)));
      if (evidence.hasSpecialDifference() && !hadDifference) {
        generator.avoidSpecialInputs();
        corpus.clear();
        lastTrial = (long) trials + PLAIN_TRIALS;
      }
    }
    if (pair.isOutOfTime()) {
      evidence.addGapForTime("the deadline came before the search had ended");
    }
  }

  /** Returns true for an input that is likely to time out, and must not use up the steps. */
  private boolean mayNotEnd(TrialInput input) {
    return input.profile().integers().compareTo(InputProfile.Integers.DICTIONARY) >= 0
        || trials > ENOUGH_RUNS
        || (timeouts == trials && trials >= 3);
  }

  private boolean isDone(long scale) {
    int enough = pair.params.isEmpty() ? ENOUGH_RUNS / 4 : ENOUGH_RUNS;
    return evidence.has(Result.DIFFERS)
        || pair.isOutOfTime()
        || (timeouts == trials && trials >= HOPELESS_TRIALS)
        || staleTrials >= scale * MAX_STALE_TRIALS
        || (evidence.runs() >= scale * enough && evidence.coversAllBlocks());
  }

  private Trial.Finding attempt(TrialInput input, long limit) {
    Trial.Finding found = Trial.run(pair, input, limit);
    spent += found.steps();
    trials++;
    staleTrials++;
    if (found.result() == Result.TIMEOUT) {
      timeouts++;
      generator.noteTimeout(input);
    }
    Trial.Finding finding =
        found.result() == Result.DIFFERS ? Shrinker.shrink(pair, input, found, limit) : found;
    if (evidence.add(input, finding)) {
      corpus.add(input);
      staleTrials = finding.result() == Result.AGREED ? 0 : staleTrials;
    }
    return found;
  }

  /**
   * Asks the solver for a proof or an input. An input counts only if the interpreter confirms it.
   */
  void solve(long share) {
    if (evidence.has(Result.DIFFERS) || pair.isOutOfTime()) {
      return;
    }
    ModulePair modules = pair.modules;
    SolverAnswer answer =
        SymbolicRefinement.check(
            modules.srcProgram,
            pair.src,
            modules.tgtProgram,
            pair.tgt,
            pair.options.punctualSolver(),
            share);
    if (answer instanceof SolverAnswer.Proved proof) {
      evidence.addProof(proof);
    } else if (answer instanceof SolverAnswer.Counterexample model
        && isAdmissible(model)
        && !replay(model)) {
      evidence.addGap(
          "a solver found an input on which the versions differ, but no run confirmed it; if no argument is ever undef, mark them 'noundef'");
    }
  }

  private boolean isAdmissible(SolverAnswer.Counterexample model) {
    for (int index = 0; index < pair.params.size(); index++) {
      RuntimeValue given = model.arguments().get(index);
      FunctionPair.Param param = pair.params.get(index);
      if (given != null
          && !PureCalls.areDefined(List.of(given))
          && !pair.mayBeUndefined(param.layout().lane())) {
        return false;
      }
    }
    return true;
  }

  private boolean replay(SolverAnswer.Counterexample model) {
    for (int count = 0; count < REPLAYS; count++) {
      if (attempt(generator.around(model.arguments()), Trial.USUAL_RUN).result()
          == Result.DIFFERS) {
        return true;
      }
    }
    return false;
  }

  boolean needsLongRuns() {
    return !evidence.isSettled() && evidence.slowInput() != null;
  }

  /** Spends steps on the inputs that were too slow, until one is too slow even for that. */
  void runAtLength(long steps) {
    long end = spent + steps;
    boolean endsInTime = runVariations(requireNonNull(evidence.slowInput()), end);
    for (int count = 0; endsInTime && count < MAX_LONG_RUNS && needsLongRuns(); count++) {
      TrialInput slow = requireNonNull(evidence.slowInput());
      evidence.forgetTimeoutsOf(slow);
      endsInTime = attemptUntil(slow, end).result() != Result.TIMEOUT;
    }
  }

  /** Runs an input with data in the globals: first with its buffers apart, and then overlapping. */
  private boolean runVariations(TrialInput slow, long end) {
    TrialInput apart = generator.rearrange(slow, false);
    InputProfile profile = apart.profile();
    TrialInput input =
        apart.with(
            pair.isMain()
                ? profile.without(Feature.CHANGED_GLOBALS)
                : profile.with(Feature.CHANGED_GLOBALS));
    Result result = attemptUntil(input, end).result();
    TrialInput overlapping = generator.rearrange(input, true);
    if (result == Result.AGREED
        && !overlapping.equals(input)
        && attemptUntil(overlapping, end).result() == Result.TIMEOUT) {
      evidence.addGapForTime(
          "the versions agree on distinct arguments, but no run with overlapping ones ended in time; state that they are distinct with 'distinctMemrefs' or 'noalias'");
    }
    return result != Result.TIMEOUT;
  }

  /** Runs a trial in which the source may take half of the steps that are left. */
  private Trial.Finding attemptUntil(TrialInput input, long end) {
    return attempt(input, Math.max(MIN_LIMIT, (end - spent) / 2));
  }
}

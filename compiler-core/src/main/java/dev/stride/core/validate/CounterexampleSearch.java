package dev.stride.core.validate;

import static java.util.Objects.requireNonNull;

import dev.stride.core.interpret.Program;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.Notation;
import dev.stride.core.ir.Operation;
import dev.stride.core.support.SourceText;
import dev.stride.core.validate.Trial.Result;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A coverage-guided fuzzer that looks for an input on which the target function does not refine the
 * source. It counts steps, not time, so the same request always gets the same verdict.
 */
final class CounterexampleSearch {
  private static final int MAX_TRIALS = 3000;

  /** The search ends after this many runs at full coverage, or trials without new coverage. */
  private static final int ENOUGH_RUNS = 400;

  private static final int MAX_STALE_TRIALS = 1000;

  /** The steps to spend on a function whose runs terminate, if its allowance is large enough. */
  private static final long USUAL_STEPS = 4_000_000;

  private static final long MIN_LIMIT = 4_000;
  private static final long USUAL_LIMIT = 100_000;
  private static final int MAX_LISTED_BLOCKS = 20;

  private final FunctionPair pair;
  private final long maxSteps;
  private final InputGenerator generator;
  private final Coverage coverage;
  private final Coverage tgtCoverage;
  private final Set<Block> seen = new HashSet<>();
  private final List<TrialInput> corpus = new ArrayList<>();

  /** The first finding of each kind except agreement. */
  private final Map<Result, Trial.Finding> first = new EnumMap<>(Result.class);

  /** For each block, the first trial that reached it but did not end in agreement. */
  private final Map<Block, Trial.Finding> failureAt = new HashMap<>();

  private final Map<Block, TrialInput> timeoutAt = new HashMap<>();
  private long spent;
  private int runs;
  private int staleTrials;

  /** Creates a search that may take at most {@code maxSteps} steps. */
  CounterexampleSearch(FunctionPair pair, long maxSteps) {
    this.pair = pair;
    this.maxSteps = maxSteps;
    this.generator = new InputGenerator(pair, Program.nameOf(pair.src).hashCode());
    this.coverage = new Coverage(pair.src);
    this.tgtCoverage = new Coverage(pair.tgt);
  }

  FunctionVerdict run(String name) {
    long usual = Math.min(maxSteps, USUAL_STEPS);
    for (int trials = 0; trials < MAX_TRIALS && spent < usual && !isDone(); trials++) {
      TrialInput input = generator.next(corpus);
      // Large integers cause endless loops, which must not use up the steps.
      boolean hasLargeIntegers =
          input.profile().integers().compareTo(InputProfile.Integers.DICTIONARY) >= 0
              || trials > ENOUGH_RUNS;
      attempt(
          input,
          Math.max(MIN_LIMIT, Math.min(usual / 8, USUAL_LIMIT) / (hasLargeIntegers ? 8 : 1)));
    }
    // The remaining steps go to one long run, for loops with large constant bounds.
    TrialInput slow =
        coverage.missed().map(timeoutAt::get).filter(Objects::nonNull).findFirst().orElse(null);
    if (slow != null && !first.containsKey(Result.DIFFERS) && maxSteps - spent > 2 * MIN_LIMIT) {
      attempt(slow, (maxSteps - spent) / 2);
    }
    return conclude(name);
  }

  private boolean isDone() {
    boolean hasOneInput = pair.params.isEmpty() && runs >= ENOUGH_RUNS / 8;
    return first.containsKey(Result.DIFFERS)
        || staleTrials >= MAX_STALE_TRIALS
        || ((runs >= ENOUGH_RUNS || hasOneInput)
            && coverage.isComplete()
            && tgtCoverage.isComplete());
  }

  private void attempt(TrialInput input, long limit) {
    Trial.Finding finding = Trial.run(pair, input, limit);
    spent += finding.steps();
    staleTrials++;
    if (finding.result() == Result.AGREED) {
      runs++;
      coverage.cover(finding.reached());
      tgtCoverage.cover(finding.reached());
      if (seen.addAll(finding.reached())) {
        corpus.add(input);
        staleTrials = 0;
      }
    } else {
      boolean differs = finding.result() == Result.DIFFERS;
      first.putIfAbsent(
          finding.result(), differs ? Shrinker.shrink(pair, input, finding, limit) : finding);
      noteFailure(input, finding);
    }
  }

  private void noteFailure(TrialInput input, Trial.Finding finding) {
    boolean isNew = false;
    for (Block block : finding.reached()) {
      isNew |= failureAt.putIfAbsent(block, finding) == null && !seen.contains(block);
      if (finding.result() == Result.TIMEOUT) {
        timeoutAt.putIfAbsent(block, input);
      }
    }
    if (finding.result() == Result.TIMEOUT) {
      generator.noteTimeout(input);
    } else if (isNew) {
      corpus.add(input);
    }
  }

  private FunctionVerdict conclude(String name) {
    Trial.Finding decisive = first.getOrDefault(Result.DIFFERS, first.get(Result.INCONCLUSIVE));
    if (decisive != null) {
      boolean differs = decisive.result() == Result.DIFFERS;
      return verdict(
          name, differs ? Verdict.DIFFERS : Verdict.INCONCLUSIVE, decisive.reason(), decisive);
    }
    // Agreement on early exits says little if no run through the body could be compared.
    List<Block> failed = coverage.missed().filter(failureAt::containsKey).toList();
    boolean timedOut = failed.stream().anyMatch(timeoutAt::containsKey);
    if (runs > 0 && !timedOut && failed.size() <= 2 * coverage.covered()) {
      return verdict(name, Verdict.AGREED, null, null);
    }
    Trial.Finding example =
        timedOut || !first.containsKey(Result.UNDEFINED)
            ? first.get(Result.TIMEOUT)
            : failed.isEmpty() ? first.get(Result.UNDEFINED) : failureAt.get(failed.get(0));
    String scope =
        runs == 0
            ? "no input was found on which the original "
            : "no input was found that reaches the blocks which are missed, and on which the original ";
    String goal =
        requireNonNull(example).result() == Result.TIMEOUT ? "ends in time" : "is defined";
    return verdict(
        name, Verdict.INCONCLUSIVE, scope + goal + "; on one, " + example.reason(), example);
  }

  private FunctionVerdict verdict(
      String name, Verdict verdict, @Nullable String reason, Trial.@Nullable Finding finding) {
    int listed = verdict == Verdict.DIFFERS ? 0 : MAX_LISTED_BLOCKS;
    return new FunctionVerdict(
        name,
        verdict,
        false,
        runs,
        coverage.covered(),
        coverage.total(),
        coverage.missed().limit(listed).map(this::describe).toList(),
        reason,
        finding == null ? null : finding.input(),
        finding == null ? null : finding.position());
  }

  /** Describes a block. The entry block of a nested region has no name, so it gets a position. */
  private String describe(Block block) {
    Notation notation = pair.modules.src.notation();
    Operation owner = block.parent().parentOp();
    SourceText.Position place = pair.modules.src.source().locate(owner.position());
    if (owner == pair.src || block.index() > 0 || place == null) {
      return notation.describeAsPosted(block);
    }
    return "region %d of the %s in line %d"
        .formatted(owner.regions().indexOf(block.parent()), notation.describe(owner), place.line());
  }
}

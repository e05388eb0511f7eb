package dev.stride.core.validate;

import static java.util.Objects.requireNonNull;

import dev.stride.core.interpret.Program;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.Notation;
import dev.stride.core.ir.Operation;
import dev.stride.core.support.SourceText;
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
  private static final int MOST_TRIALS = 3000;

  /** The search ends after this many runs at full coverage, or trials without new coverage. */
  private static final int ENOUGH_RUNS = 400;

  private static final int ENOUGH_FRUITLESS = 1000;

  /** The steps to spend on a function whose runs terminate, if its allowance is large enough. */
  private static final long USUAL_STEPS = 4_000_000;

  private static final long LEAST_LIMIT = 4_000;
  private static final long USUAL_LIMIT = 100_000;
  private static final int MOST_LISTED_BLOCKS = 20;

  private final FunctionPair subject;
  private final long share;
  private final InputGenerator source;
  private final Coverage coverage;
  private final Coverage coverageAfter;
  private final Set<Block> seen = new HashSet<>();
  private final List<TrialInput> promising = new ArrayList<>();

  /** The first finding of each kind except agreement. */
  private final Map<Trial.Result, Trial.Finding> first = new EnumMap<>(Trial.Result.class);

  /** For each block, the first trial that reached it but did not end in agreement. */
  private final Map<Block, Trial.Finding> enteredInVain = new HashMap<>();

  private final Map<Block, TrialInput> tooLongFor = new HashMap<>();
  private long spent;
  private int runs;
  private int fruitless;

  /** Creates a search that may take at most {@code maxSteps} steps. */
  CounterexampleSearch(FunctionPair subject, long share) {
    this.subject = subject;
    this.share = share;
    this.source = new InputGenerator(subject, Program.nameOf(subject.before).hashCode());
    this.coverage = new Coverage(subject.before);
    this.coverageAfter = new Coverage(subject.after);
  }

  FunctionVerdict run(String name) {
    long usual = Math.min(share, USUAL_STEPS);
    for (int trials = 0; trials < MOST_TRIALS && spent < usual && !isSatisfied(); trials++) {
      TrialInput input = source.next(promising);
      // Large integers cause endless loops, which must not use up the steps.
      boolean isWild =
          input.mix().integers().compareTo(InputProfile.Integers.MENTIONED) >= 0
              || trials > ENOUGH_RUNS;
      attempt(input, Math.max(LEAST_LIMIT, Math.min(usual / 8, USUAL_LIMIT) / (isWild ? 8 : 1)));
    }
    // The remaining steps go to one long run, for loops with large constant bounds.
    TrialInput slow =
        coverage.missed().map(tooLongFor::get).filter(Objects::nonNull).findFirst().orElse(null);
    if (slow != null
        && !first.containsKey(Trial.Result.DIFFERS)
        && share - spent > 2 * LEAST_LIMIT) {
      attempt(slow, (share - spent) / 2);
    }
    return conclude(name);
  }

  private boolean isSatisfied() {
    boolean hasOneInput = subject.parameters.isEmpty() && runs >= ENOUGH_RUNS / 8;
    return first.containsKey(Trial.Result.DIFFERS)
        || fruitless >= ENOUGH_FRUITLESS
        || ((runs >= ENOUGH_RUNS || hasOneInput)
            && coverage.isComplete()
            && coverageAfter.isComplete());
  }

  private void attempt(TrialInput input, long limit) {
    Trial.Finding finding = Trial.run(subject, input, limit);
    spent += finding.steps();
    fruitless++;
    if (finding.result() == Trial.Result.AGREED) {
      runs++;
      coverage.cover(finding.reached());
      coverageAfter.cover(finding.reached());
      if (seen.addAll(finding.reached())) {
        promising.add(input);
        fruitless = 0;
      }
    } else {
      boolean differs = finding.result() == Trial.Result.DIFFERS;
      first.putIfAbsent(
          finding.result(), differs ? Shrinker.shrink(subject, input, finding, limit) : finding);
      noteFailure(input, finding);
    }
  }

  private void noteFailure(TrialInput input, Trial.Finding finding) {
    boolean isNew = false;
    for (Block block : finding.reached()) {
      isNew |= enteredInVain.putIfAbsent(block, finding) == null && !seen.contains(block);
      if (finding.result() == Trial.Result.TOO_LONG) {
        tooLongFor.putIfAbsent(block, input);
      }
    }
    if (finding.result() == Trial.Result.TOO_LONG) {
      source.avoid(input);
    } else if (isNew) {
      promising.add(input);
    }
  }

  private FunctionVerdict conclude(String name) {
    Trial.Finding decisive =
        first.getOrDefault(Trial.Result.DIFFERS, first.get(Trial.Result.DOUBTFUL));
    if (decisive != null) {
      boolean differs = decisive.result() == Trial.Result.DIFFERS;
      return verdict(
          name, differs ? Verdict.DIFFERS : Verdict.INCONCLUSIVE, decisive.reason(), decisive);
    }
    // Agreement on early exits says little if no run through the body could be compared.
    List<Block> inVain = coverage.missed().filter(enteredInVain::containsKey).toList();
    boolean ranOut = inVain.stream().anyMatch(tooLongFor::containsKey);
    if (runs > 0 && !ranOut && inVain.size() <= 2 * coverage.covered()) {
      return verdict(name, Verdict.AGREED, null, null);
    }
    Trial.Finding example =
        ranOut || !first.containsKey(Trial.Result.UNDEFINED)
            ? first.get(Trial.Result.TOO_LONG)
            : inVain.isEmpty()
                ? first.get(Trial.Result.UNDEFINED)
                : enteredInVain.get(inVain.get(0));
    String scope =
        runs == 0
            ? "no input was found on which the original "
            : "no input was found that reaches the blocks which are missed, and on which the original ";
    String goal =
        requireNonNull(example).result() == Trial.Result.TOO_LONG ? "ends in time" : "is defined";
    return verdict(
        name, Verdict.INCONCLUSIVE, scope + goal + "; on one, " + example.reason(), example);
  }

  private FunctionVerdict verdict(
      String name, Verdict verdict, @Nullable String reason, Trial.@Nullable Finding finding) {
    int listed = verdict == Verdict.DIFFERS ? 0 : MOST_LISTED_BLOCKS;
    return new FunctionVerdict(
        name,
        verdict,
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
    Notation notation = subject.versions.before.notation();
    Operation owner = block.region().owner();
    SourceText.Position place = subject.versions.before.source().locate(owner.position());
    if (owner == subject.before || block.index() > 0 || place == null) {
      return notation.describeAsPosted(block);
    }
    return "region %d of the %s in line %d"
        .formatted(owner.regions().indexOf(block.region()), notation.describe(owner), place.line());
  }
}

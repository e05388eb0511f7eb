package dev.stride.core.validate;

import dev.stride.core.dialect.builtin.type.MemRefType;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.Notation;
import dev.stride.core.ir.Operation;
import dev.stride.core.support.SourceText;
import dev.stride.core.validate.InitialState.Circumstance;
import dev.stride.core.validate.Trial.Result;
import dev.stride.core.validate.smt.SolverAnswer;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the trials of one function have shown, and the verdict that follows from it. */
final class Evidence {
  private static final int MAX_LISTED_BLOCKS = 20;

  private static final String MORE_TIME = "; a longer 'timeoutMs' allows longer runs";

  private final FunctionPair pair;
  private final Coverage coverage;
  private final Coverage tgtCoverage;
  private final Set<Block> seen = new HashSet<>();

  /** The first finding of each kind except agreement. */
  private final Map<Result, Trial.Finding> first = new EnumMap<>(Result.class);

  /** For each block, the first trial that reached it but did not end in agreement. */
  private final Map<Block, Trial.Finding> failureAt = new HashMap<>();

  private final Map<Block, TrialInput> timeoutAt = new HashMap<>();

  /** The first difference that needs overlapping arguments, poison or undef. */
  private Trial.@Nullable Finding special;

  private @Nullable String gap;
  // These say what the source did on the inputs that have no null, poison or undef.
  private boolean keptPromises;
  private boolean brokePromise;

  private boolean isProved;
  private boolean isVacuous;
  private int runs;
  private int runsOnInitialGlobals;

  Evidence(FunctionPair pair) {
    this.pair = pair;
    this.coverage = new Coverage(pair.src);
    this.tgtCoverage = new Coverage(pair.tgt);
  }

  /** Adds a finding, and returns true if its input is worth varying, since it reached new code. */
  boolean add(TrialInput input, Trial.Finding finding) {
    boolean hasUndefinedValues = finding.has(Circumstance.UNDEFINED_VALUES);
    if (!hasUndefinedValues && !finding.has(Circumstance.NULL_ARGUMENT)) {
      keptPromises |=
          !finding.has(Circumstance.BROKEN_PROMISE) && finding.result() != Result.UNDEFINED;
      brokePromise |= finding.has(Circumstance.BROKEN_PROMISE);
    }
    if (finding.result() == Result.DIFFERS
        && (hasUndefinedValues || finding.has(Circumstance.OVERLAP))) {
      special = special == null ? finding : special;
      return false;
    } else if (hasUndefinedValues) {
      // Anything refines poison, so agreement on such an input says little.
      return false;
    } else if (finding.result() == Result.AGREED) {
      runs++;
      runsOnInitialGlobals += finding.has(Circumstance.INITIAL_GLOBALS) ? 1 : 0;
      coverage.cover(finding.reached());
      tgtCoverage.cover(finding.reached());
      return seen.addAll(finding.reached());
    }
    // The longest run says best how many steps were not enough.
    first.merge(
        finding.result(),
        finding,
        (old, next) ->
            next.result() == Result.TIMEOUT && next.steps() > 2 * old.steps() ? next : old);
    boolean isNew = false;
    for (Block block : finding.reached()) {
      isNew |= failureAt.putIfAbsent(block, finding) == null && !seen.contains(block);
      if (finding.result() == Result.TIMEOUT) {
        timeoutAt.putIfAbsent(block, input);
      }
    }
    return isNew && finding.result() != Result.TIMEOUT;
  }

  /** Rules out agreement, because something that matters could not be tested. */
  void addGap(String reason) {
    gap = gap == null ? reason : gap;
  }

  void addGapForTime(String reason) {
    addGap(reason + MORE_TIME);
  }

  void addProof(SolverAnswer.Proved proof) {
    isProved = true;
    isVacuous = proof.vacuous();
  }

  int runs() {
    return runs;
  }

  boolean has(Result result) {
    return first.containsKey(result);
  }

  boolean hasSpecialDifference() {
    return special != null;
  }

  boolean isSettled() {
    return isProved || special != null || has(Result.DIFFERS) || has(Result.INCONCLUSIVE);
  }

  boolean coversAllBlocks() {
    return coverage.isComplete() && tgtCoverage.isComplete();
  }

  /** Returns an input that ran out of steps in code that no run has got through, or null. */
  @Nullable TrialInput slowInput() {
    TrialInput slow =
        coverage.missed().map(timeoutAt::get).filter(Objects::nonNull).findFirst().orElse(null);
    return slow != null || !knowsOnlyInitialGlobals()
        ? slow
        : timeoutAt.get(pair.src.body().entry());
  }

  /** Forgets that an input ran out of steps, because it is about to get more. */
  void forgetTimeoutsOf(TrialInput input) {
    timeoutAt.forEach(
        (block, each) -> {
          if (each.equals(input)) {
            failureAt.computeIfPresent(
                block, (key, old) -> old.result() == Result.TIMEOUT ? null : old);
          }
        });
    timeoutAt.values().removeIf(each -> each.equals(input));
  }

  private boolean knowsOnlyInitialGlobals() {
    return runs > 0 && runs == runsOnInitialGlobals && !pair.isMain();
  }

  FunctionVerdict conclude() {
    Trial.Finding plain = first.get(Result.DIFFERS);
    Trial.Finding doubt = first.get(Result.INCONCLUSIVE);
    Trial.Finding any = plain != null ? plain : special;
    if (any != null && brokePromise && !keptPromises) {
      String doubtful =
          "; but on all inputs without null, poison or undef the original breaks its own attributes, so correct those first";
      return verdict(Verdict.INCONCLUSIVE, any.reason() + doubtful, any);
    } else if (plain != null) {
      return verdict(Verdict.DIFFERS, plain.reason(), plain);
    } else if (special != null) {
      return verdict(Verdict.DIFFERS, special.reason() + adviceOn(special), special);
    } else if (isProved) {
      String vacuity = "the original is undefined on every input, so anything refines it";
      return verdict(Verdict.AGREED, isVacuous ? vacuity : null, null);
    } else if (doubt != null) {
      return verdict(Verdict.INCONCLUSIVE, doubt.reason(), doubt);
    }
    // Agreement on early exits says little if no run through the body could be compared.
    List<Block> failed = coverage.missed().filter(failureAt::containsKey).toList();
    boolean timedOut = failed.stream().anyMatch(timeoutAt::containsKey);
    if (runs == 0 || timedOut || failed.size() > 2 * coverage.covered()) {
      return withoutRuns(timedOut, failed);
    } else if (knowsOnlyInitialGlobals()) {
      addGap(
          "the runs that could be compared all had the initial values in the globals; pass the data as arguments, or give a longer 'timeoutMs'");
    }
    return verdict(gap == null ? Verdict.AGREED : Verdict.INCONCLUSIVE, gap, null);
  }

  private String adviceOn(Trial.Finding finding) {
    if (finding.has(Circumstance.UNDEFINED_VALUES)) {
      return ", and no difference was found without that";
    }
    boolean hasMemrefs =
        pair.params.stream().anyMatch(each -> each.layout().type() instanceof MemRefType);
    return "; the difference needs overlapping arguments, so "
        + (hasMemrefs ? "set 'distinctMemrefs'" : "mark them 'noalias'")
        + " if they never overlap";
  }

  private FunctionVerdict withoutRuns(boolean timedOut, List<Block> failed) {
    Trial.Finding example =
        timedOut || (!has(Result.UNDEFINED) && failed.isEmpty())
            ? first.get(Result.TIMEOUT)
            : failed.isEmpty() ? first.get(Result.UNDEFINED) : failureAt.get(failed.get(0));
    if (example == null) {
      return verdict(Verdict.INCONCLUSIVE, "no input could be tried" + MORE_TIME, null);
    }
    String scope =
        runs == 0
            ? "no input was found on which the original "
            : "no input was found that reaches the blocks which are missed, and on which the original ";
    String reason =
        example.result() == Result.TIMEOUT
            ? scope + "ends in time; on one, " + example.reason() + MORE_TIME
            : scope
                + "is defined; on one, "
                + example.reason()
                + "; compare a caller that sets up valid input";
    return verdict(Verdict.INCONCLUSIVE, reason, example);
  }

  private FunctionVerdict verdict(
      Verdict verdict, @Nullable String reason, Trial.@Nullable Finding finding) {
    int listed = verdict == Verdict.DIFFERS ? 0 : MAX_LISTED_BLOCKS;
    return new FunctionVerdict(
        TranslationValidator.nameOf(pair.src),
        verdict,
        isProved && verdict == Verdict.AGREED,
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

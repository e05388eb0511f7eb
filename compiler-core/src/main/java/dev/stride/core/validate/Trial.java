package dev.stride.core.validate;

import dev.stride.core.interpret.Program;
import dev.stride.core.interpret.data.DataWriter;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.Operation;
import dev.stride.core.machine.Machine;
import dev.stride.core.machine.Nondeterminism;
import dev.stride.core.machine.ResourceMeter;
import dev.stride.core.machine.RunOutcome;
import dev.stride.core.machine.StackFrame;
import dev.stride.core.machine.StopException;
import dev.stride.core.machine.Tracer;
import dev.stride.core.support.SourceText;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs the source and the target on one input, and checks refinement. */
final class Trial implements Tracer {
  /** The number of extra runs of a nondeterministic source that try to explain a difference. */
  private static final int VARIANTS = 3;

  /** The factor by which the target may run longer than the source. */
  private static final int SLOWDOWN = 16;

  private static final int SPARE_STEPS = 50_000;

  /** The cost in steps of setting up an input. */
  private static final int SETUP = 200;

  /** The outcome of a trial. */
  enum Result {
    AGREED,
    DIFFERS,
    /** The source has undefined behaviour on this input, or no stable result. */
    UNDEFINED,
    /** The source exceeds a resource limit. */
    TOO_LONG,
    /** The runs cannot be compared, which rules out a verdict of agreement. */
    DOUBTFUL
  }

  /** The result of a trial. {@code reached} has the blocks of both modules that were entered. */
  record Finding(
      Result result,
      String reason,
      SourceText.@Nullable Position position,
      Set<Block> reached,
      long steps,
      @Nullable Map<String, Object> input) {}

  private final FunctionPair subject;
  private final ModulePair versions;
  private final InitialState scenario;
  private final List<ResourceMeter> meters = new ArrayList<>();
  private final Set<Block> reached = new HashSet<>();

  private Trial(FunctionPair subject, InitialState scenario) {
    this.subject = subject;
    this.versions = subject.versions;
    this.scenario = scenario;
  }

  /** Runs one trial, in which the source may take at most {@code limit} steps. */
  static Finding run(FunctionPair subject, TrialInput input, long limit) {
    try (InitialState scenario = new InitialState(subject, input)) {
      Trial trial = new Trial(subject, scenario);
      try {
        return trial.judge(limit);
      } catch (StopException stop) {
        return trial.ended(stop.at(null), subject.versions.before);
      } finally {
        trial.meters.forEach(ResourceMeter::close);
      }
    }
  }

  @Override
  public void entered(Block block, StackFrame frame) {
    reached.add(block);
  }

  private Observation observe(boolean original, int variant, long limit, Tracer watcher) {
    ResourceMeter meter = new ResourceMeter(versions.budget, limit);
    meters.add(meter);
    Program program = original ? versions.original : versions.rewritten;
    Operation function = original ? subject.before : subject.after;
    MockEnvironment outside = new MockEnvironment(scenario, program);
    Machine machine = new Machine(program, outside, meter).inVariant(variant).watchedBy(watcher);
    RunOutcome ending = machine.run(program.routine(function), scenario.arguments);
    meter.liftLimit();
    return new Observation(ending, machine.watchedBy(Tracer.NONE), outside, meter.steps());
  }

  private Finding judge(long limit) {
    scenario.makeArguments();
    Observation before = observe(true, 0, limit, this);
    if (!before.ending().isComplete()) {
      return ended(before.ending(), versions.before);
    }
    scenario.fix();
    Observation after = observe(false, 0, patience(before), this);
    if (after.ending().kind().compareTo(RunOutcome.Kind.UNSUPPORTED) >= 0) {
      Result result = areExcused(before) ? Result.UNDEFINED : Result.DOUBTFUL;
      String reason = "after the rewrite, " + after.ending().describe(versions.after.notation());
      return finding(result, reason, after.ending().op(), versions.after);
    }
    Refinement.Difference difference = compare(before, after, Tolerance.EXACT);
    return difference == null
        ? finding(Result.AGREED, "", null, versions.before)
        : weigh(before, after, difference);
  }

  private static long patience(Observation before) {
    return SLOWDOWN * before.steps() + SPARE_STEPS;
  }

  private Refinement.@Nullable Difference compare(
      Observation before, Observation after, Tolerance tolerance) {
    return new Refinement(scenario, before, after, tolerance).find();
  }

  private Finding ended(RunOutcome ending, ModulePair.Version version) {
    Result result =
        ending.kind() == RunOutcome.Kind.UNDEFINED
            ? Result.UNDEFINED
            : ending.kind() == RunOutcome.Kind.EXHAUSTED ? Result.TOO_LONG : Result.DOUBTFUL;
    return finding(result, ending.describe(version.notation()), ending.op(), version);
  }

  /** Returns true if the input violates an assumption that the machine does not enforce. */
  private boolean areExcused(Observation before) {
    if (before.uses(Nondeterminism.OVERFLOW)) {
      return true;
    }
    AliasViolationTracer promises =
        new AliasViolationTracer(versions.origin == ModulePair.Origin.OWN_PASSES);
    observe(true, 0, SLOWDOWN * patience(before), promises);
    return promises.areBroken();
  }

  /** Classifies a difference. It counts only if no nondeterminism of the source explains it. */
  private Finding weigh(Observation before, Observation after, Refinement.Difference difference) {
    Tolerance tolerance =
        before.uses(Nondeterminism.ROUNDING) ? Tolerance.ROUNDING : Tolerance.EXACT;
    List<Observation> variants =
        before.machine().freedoms().isEmpty()
            ? List.of()
            : IntStream.rangeClosed(1, VARIANTS)
                .mapToObj(variant -> observe(true, variant, patience(before), Tracer.NONE))
                .toList();
    if (Stream.concat(Stream.of(before), variants.stream())
        .anyMatch(each -> each.ending().isComplete() && compare(each, after, tolerance) == null)) {
      return finding(Result.AGREED, "", null, versions.before);
    } else if (areExcused(before)
        || variants.stream().anyMatch(each -> !each.ending().isComplete())) {
      String reason =
          "it breaks a promise about aliasing or overflow, or is defined only by chance";
      return finding(Result.UNDEFINED, reason, null, versions.before);
    }
    boolean isStable = variants.stream().allMatch(each -> compare(before, each, tolerance) == null);
    if (tolerance == Tolerance.ROUNDING
        && (!isStable
            || scenario.input.mix().reals() == InputProfile.Reals.SPECIAL
            || compare(before, after, Tolerance.GROSS) == null)) {
      return finding(
          Result.UNDEFINED, "its results depend on how it rounds", null, versions.before);
    } else if (!isStable || before.uses(Nondeterminism.VALUE)) {
      String doubt =
          ", but the original does something whose outcome is not prescribed or not known";
      return finding(
          Result.DOUBTFUL, difference.description() + doubt, difference.op(), versions.after);
    }
    String reason = difference.description() + circumstances();
    Finding found = finding(Result.DIFFERS, reason, difference.op(), versions.after);
    DataWriter writer =
        new DataWriter(versions.before.notation(), before.machine(), InitialState::start);
    return new Finding(
        found.result, reason, found.position, reached, found.steps, scenario.describe(writer));
  }

  /** Describes what external calls did, which the arguments and buffers do not show. */
  private String circumstances() {
    boolean writes = scenario.script.stream().anyMatch(conduct -> !conduct.writes().isEmpty());
    boolean raises = scenario.script.stream().anyMatch(MockEnvironment.Conduct::raises);
    int call = scenario.input.mix().throwingCall() + 1;
    return (writes ? "; functions without a body write the memory that they can reach" : "")
        + (raises ? "; call " + call + " of a function without a body throws" : "");
  }

  private Finding finding(
      Result result, String reason, @Nullable Operation op, ModulePair.Version version) {
    long steps =
        SETUP
            + subject.parameters.size()
            + scenario.meter().steps()
            + meters.stream().mapToLong(ResourceMeter::steps).sum();
    SourceText.Position position = op == null ? null : version.source().locate(op.position());
    return new Finding(result, reason, position, reached, steps, null);
  }
}

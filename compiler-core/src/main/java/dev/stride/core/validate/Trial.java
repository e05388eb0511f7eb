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
    TIMEOUT,
    /** The runs cannot be compared, which rules out a verdict of agreement. */
    INCONCLUSIVE
  }

  /** The result of a trial. {@code reached} has the blocks of both modules that were entered. */
  record Finding(
      Result result,
      String reason,
      SourceText.@Nullable Position position,
      Set<Block> reached,
      long steps,
      @Nullable Map<String, Object> input) {}

  private final FunctionPair pair;
  private final ModulePair modules;
  private final InitialState initial;
  private final List<ResourceMeter> meters = new ArrayList<>();
  private final Set<Block> reached = new HashSet<>();

  private Trial(FunctionPair pair, InitialState initial) {
    this.pair = pair;
    this.modules = pair.modules;
    this.initial = initial;
  }

  /** Runs one trial, in which the source may take at most {@code limit} steps. */
  static Finding run(FunctionPair pair, TrialInput input, long limit) {
    try (InitialState initial = new InitialState(pair, input)) {
      Trial trial = new Trial(pair, initial);
      try {
        return trial.check(limit);
      } catch (StopException stop) {
        return trial.stopped(stop.at(null), pair.modules.src);
      } finally {
        trial.meters.forEach(ResourceMeter::close);
      }
    }
  }

  @Override
  public void entered(Block block, StackFrame frame) {
    reached.add(block);
  }

  private Observation observe(boolean isSource, int variant, long limit, Tracer tracer) {
    ResourceMeter meter = new ResourceMeter(modules.budget, limit);
    meters.add(meter);
    Program program = isSource ? modules.srcProgram : modules.tgtProgram;
    Operation function = isSource ? pair.src : pair.tgt;
    MockEnvironment env = new MockEnvironment(initial, program);
    Machine machine =
        new Machine(program, env, meter)
            .withVariant(variant)
            .ignoringHeuristics(modules.origin == ModulePair.Origin.OWN_PASSES)
            .withTracer(tracer);
    RunOutcome outcome = machine.run(program.compile(function), initial.arguments);
    meter.liftLimit();
    return new Observation(outcome, machine.withTracer(Tracer.NONE), env, meter.steps());
  }

  private Finding check(long limit) {
    initial.makeArguments();
    Observation src = observe(true, 0, limit, this);
    if (!src.outcome().isComplete()) {
      return stopped(src.outcome(), modules.src);
    }
    initial.freeze();
    Observation tgt = observe(false, 0, stepLimit(src), this);
    if (tgt.outcome().kind().compareTo(RunOutcome.Kind.UNSUPPORTED) >= 0) {
      Result result = violatesAssumption(src) ? Result.UNDEFINED : Result.INCONCLUSIVE;
      String reason = "after the rewrite, " + tgt.outcome().describe(modules.tgt.notation());
      return finding(result, reason, tgt.outcome().op(), modules.tgt);
    }
    Refinement.Difference difference = compare(src, tgt, Tolerance.EXACT);
    return difference == null
        ? finding(Result.AGREED, "", null, modules.src)
        : classify(src, tgt, difference);
  }

  private static long stepLimit(Observation src) {
    return SLOWDOWN * src.steps() + SPARE_STEPS;
  }

  private Refinement.@Nullable Difference compare(
      Observation src, Observation tgt, Tolerance tolerance) {
    return new Refinement(initial, src, tgt, tolerance).find();
  }

  private Finding stopped(RunOutcome outcome, ModulePair.Version version) {
    Result result =
        outcome.kind() == RunOutcome.Kind.UNDEFINED
            ? Result.UNDEFINED
            : outcome.kind() == RunOutcome.Kind.EXHAUSTED ? Result.TIMEOUT : Result.INCONCLUSIVE;
    return finding(result, outcome.describe(version.notation()), outcome.op(), version);
  }

  /** Returns true if the input violates an assumption that the machine does not enforce. */
  private boolean violatesAssumption(Observation src) {
    if (src.uses(Nondeterminism.OVERFLOW)) {
      return true;
    }
    AliasViolationTracer aliasing =
        new AliasViolationTracer(modules.origin == ModulePair.Origin.OWN_PASSES);
    observe(true, 0, SLOWDOWN * stepLimit(src), aliasing);
    return aliasing.foundViolation();
  }

  /** Classifies a difference. It counts only if no nondeterminism of the source explains it. */
  private Finding classify(Observation src, Observation tgt, Refinement.Difference difference) {
    Tolerance tolerance = src.uses(Nondeterminism.ROUNDING) ? Tolerance.ROUNDING : Tolerance.EXACT;
    List<Observation> variants =
        src.machine().nondeterminism().isEmpty()
            ? List.of()
            : IntStream.rangeClosed(1, VARIANTS)
                .mapToObj(variant -> observe(true, variant, stepLimit(src), Tracer.NONE))
                .toList();
    if (Stream.concat(Stream.of(src), variants.stream())
        .anyMatch(each -> each.outcome().isComplete() && compare(each, tgt, tolerance) == null)) {
      return finding(Result.AGREED, "", null, modules.src);
    } else if (violatesAssumption(src)
        || variants.stream().anyMatch(each -> !each.outcome().isComplete())) {
      String reason =
          "it breaks a promise about aliasing or overflow, or is defined only by chance";
      return finding(Result.UNDEFINED, reason, null, modules.src);
    }
    boolean isStable = variants.stream().allMatch(each -> compare(src, each, tolerance) == null);
    if (tolerance == Tolerance.ROUNDING
        && (!isStable
            || initial.input.profile().reals() == InputProfile.Reals.SPECIAL
            || compare(src, tgt, Tolerance.COARSE) == null)) {
      return finding(Result.UNDEFINED, "its results depend on how it rounds", null, modules.src);
    } else if (!isStable || src.uses(Nondeterminism.VALUE)) {
      String doubt =
          ", but the original does something whose outcome is not prescribed or not known";
      return finding(
          Result.INCONCLUSIVE, difference.description() + doubt, difference.op(), modules.tgt);
    }
    String reason = difference.description() + describeCalls();
    Finding found = finding(Result.DIFFERS, reason, difference.op(), modules.tgt);
    DataWriter writer = new DataWriter(modules.src.notation(), src.machine(), InitialState::start);
    return new Finding(
        found.result, reason, found.position, reached, found.steps, initial.describe(writer));
  }

  /** Describes what external calls did, which the arguments and buffers do not show. */
  private String describeCalls() {
    boolean writes = initial.script.stream().anyMatch(behavior -> !behavior.writes().isEmpty());
    boolean raises = initial.script.stream().anyMatch(MockEnvironment.Behavior::raises);
    int call = initial.input.profile().throwingCall() + 1;
    return (writes ? "; functions without a body write the memory that they can reach" : "")
        + (raises ? "; call " + call + " of a function without a body throws" : "");
  }

  private Finding finding(
      Result result, String reason, @Nullable Operation op, ModulePair.Version version) {
    long steps =
        SETUP
            + pair.params.size()
            + initial.meter().steps()
            + meters.stream().mapToLong(ResourceMeter::steps).sum();
    SourceText.Position position = op == null ? null : version.source().locate(op.position());
    return new Finding(result, reason, position, reached, steps, null);
  }
}

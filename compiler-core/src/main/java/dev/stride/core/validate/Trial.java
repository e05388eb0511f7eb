package dev.stride.core.validate;

import dev.stride.core.dialect.llvm.attribute.AttributeKind;
import dev.stride.core.dialect.llvm.global.FunctionHeader;
import dev.stride.core.dialect.llvm.metadata.Attachments;
import dev.stride.core.dialect.llvm.metadata.Metadata;
import dev.stride.core.dialect.semantics.FloatEnvironment;
import dev.stride.core.interpret.Program;
import dev.stride.core.interpret.data.DataWriter;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.Operation;
import dev.stride.core.machine.Choices;
import dev.stride.core.machine.Machine;
import dev.stride.core.machine.Nondeterminism;
import dev.stride.core.machine.ResourceMeter;
import dev.stride.core.machine.RunOutcome;
import dev.stride.core.machine.StackFrame;
import dev.stride.core.machine.StopException;
import dev.stride.core.machine.Tracer;
import dev.stride.core.support.SourceText;
import dev.stride.core.validate.attribute.AttributeMonitor;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs the source and the target on one input, and checks refinement. */
final class Trial implements Tracer {
  /** The factor by which the target may run longer than the source. */
  private static final int SLOWDOWN = 16;

  private static final int SPARE_STEPS = 50_000;

  /**
   * The most steps of a short run. After a longer one, the target may take only twice the limit.
   */
  static final long USUAL_RUN = 100_000;

  private static final int CLOCK_INTERVAL = 1 << 16;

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

  /**
   * The result of a trial.
   *
   * @param reached the blocks of both modules that were entered
   * @param circumstances what the input turned out to have
   */
  record Finding(
      Result result,
      String reason,
      SourceText.@Nullable Position position,
      Set<Block> reached,
      Set<InitialState.Circumstance> circumstances,
      long steps,
      @Nullable Map<String, Object> input) {
    boolean has(InitialState.Circumstance circumstance) {
      return circumstances.contains(circumstance);
    }

    /** Returns the later finding unless its source was undefined, with the steps of both. */
    private Finding followedBy(Finding later) {
      Finding kept = later.result == Result.UNDEFINED ? this : later;
      Set<Block> blocks = new HashSet<>(kept.reached);
      blocks.addAll(result == Result.AGREED ? reached : Set.of());
      return new Finding(
          kept.result,
          kept.reason,
          kept.position,
          blocks,
          kept.circumstances,
          steps + later.steps,
          kept.input);
    }
  }

  private final FunctionPair pair;
  private final ModulePair modules;
  private final InitialState initial;
  private final List<ResourceMeter> meters = new ArrayList<>();
  private final Set<Block> reached = new HashSet<>();

  private boolean recordsBlocks = true;
  private long blocks;

  /** The source's current block, if the run is in it for the first time. */
  private @Nullable Block unfinished;

  private Trial(FunctionPair pair, InitialState initial) {
    this.pair = pair;
    this.modules = pair.modules;
    this.initial = initial;
  }

  /** Runs one trial, in which the source may take at most {@code limit} steps. */
  static Finding run(FunctionPair pair, TrialInput input, long limit) {
    Finding found = run(pair, input, limit, RoundingMode.HALF_EVEN);
    if (!found.has(InitialState.Circumstance.ROUNDING_MODE)) {
      return found;
    }
    for (RoundingMode mode : FloatEnvironment.MODES) {
      boolean isOpen = found.result == Result.AGREED || found.result == Result.UNDEFINED;
      if (isOpen && mode != RoundingMode.HALF_EVEN) {
        found = found.followedBy(run(pair, input, limit, mode));
      }
    }
    return found;
  }

  private static Finding run(FunctionPair pair, TrialInput input, long limit, RoundingMode mode) {
    try (InitialState initial = new InitialState(pair, input, mode)) {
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
    boolean isNew = recordsBlocks && reached.add(block);
    if (block.parent().parentOp() == pair.src && !initial.isFrozen()) {
      unfinished = isNew && !initial.script.wasInterrupted() ? block : null;
    }
    if (++blocks % CLOCK_INTERVAL == 0 && pair.isOutOfTime()) {
      throw StopException.exhausted("it does not end before the deadline");
    }
  }

  private Observation observe(Choices choices, long limit, Tracer tracer) {
    ResourceMeter meter = new ResourceMeter(modules.budget, limit);
    meters.add(meter);
    Program program = choices.isTarget() ? modules.tgtProgram : modules.srcProgram;
    MockEnvironment env = new MockEnvironment(initial, program);
    Machine machine = new Machine(program, env, meter);
    AttributeMonitor monitor = new AttributeMonitor(machine, env);
    machine
        .withChoices(choices)
        .ignoringHeuristics(modules.origin == ModulePair.Origin.OWN_PASSES)
        .withMonitor(monitor)
        .withTracer(new CycleDetector(env, tracer));
    RunOutcome outcome =
        machine.run(program.compile(choices.isTarget() ? pair.tgt : pair.src), initial.arguments);
    if (outcome.kind() == RunOutcome.Kind.EXITED) {
      monitor.neverReturns();
    }
    meter.liftLimit();
    return new Observation(outcome, machine.withTracer(Tracer.NONE), env, monitor, meter.steps());
  }

  private Finding check(long limit) {
    initial.makeArguments();
    Observation src = observe(initial.input.choices(), limit, this);
    if (!src.outcome().isComplete()) {
      return stopped(src.outcome(), modules.src);
    }
    initial.freeze();
    if (src.monitor().violation() != null) {
      initial.circumstances().add(InitialState.Circumstance.BROKEN_PROMISE);
    }
    if (unfinished != null && initial.script.wasInterrupted()) {
      // A callee has kept the rest of the block from being tested.
      reached.remove(unfinished);
    }
    long tgtLimit = Math.min(stepLimit(src), 2 * limit + SLOWDOWN * USUAL_RUN);
    Observation tgt = observe(initial.input.choices().asTarget(), tgtLimit, this);
    if (CycleDetector.foundCycleIn(src.outcome()) && !CycleDetector.foundCycleIn(tgt.outcome())) {
      return endsOnlyAfter(src);
    }
    Refinement.Difference difference = compare(src, tgt, Tolerance.EXACT);
    if (difference != null) {
      return classify(src, tgt, difference);
    } else if (!tgt.outcome().isComplete()) {
      Result result = violatesAssumption(src) ? Result.UNDEFINED : Result.INCONCLUSIVE;
      String reason = "after the rewrite, " + tgt.outcome().describe(modules.tgt.notation());
      return finding(result, reason, tgt.outcome().op(), modules.tgt);
    }
    return finding(Result.AGREED, "", null, modules.src);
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

  /** Judges a source that loops forever, where the target does not. */
  private Finding endsOnlyAfter(Observation src) {
    boolean mustProgress =
        !(pair.src.properties() instanceof FunctionHeader)
            || src.monitor().violation() != null
            || src.monitor().isPromised(AttributeKind.MUSTPROGRESS)
            || src.uses(Nondeterminism.FREEZE)
            || reached.stream().anyMatch(Trial::closesLoopThatMustProgress);
    String reason =
        mustProgress
            ? "it loops forever"
            : "the original loops forever and the rewrite does not, which only 'mustprogress' allows";
    return finding(
        mustProgress ? Result.UNDEFINED : Result.INCONCLUSIVE,
        reason,
        src.outcome().op(),
        modules.src);
  }

  private static boolean closesLoopThatMustProgress(Block block) {
    List<Metadata> hint = List.of(new Metadata.Text("llvm.loop.mustprogress"));
    return block.back() != null
        && Attachments.elements(Attachments.find(block.back(), "llvm.loop")).stream()
            .anyMatch(option -> Attachments.elements(option).equals(hint));
  }

  /** Returns true if the input violates an assumption that the machine does not enforce. */
  private boolean violatesAssumption(Observation src) {
    return src.uses(Nondeterminism.OVERFLOW)
        || src.monitor().violation() != null
        || initial.script.pure.isUncertain()
        || AliasViolationTracer.findsViolation(
            tracer ->
                observe(initial.input.choices(), SLOWDOWN * stepLimit(src), tracer)
                    .machine()
                    .meter()
                    .close(),
            modules.origin == ModulePair.Origin.OWN_PASSES);
  }

  /** Classifies a difference. It counts only if no nondeterminism of the source explains it. */
  private Finding classify(Observation src, Observation tgt, Refinement.Difference first) {
    recordsBlocks = false;
    boolean isExtreme = initial.input.profile().reals() == InputProfile.Reals.SPECIAL;
    Tolerance tolerance = new Tolerance(initial.meter(), isExtreme);
    SourceVariants variants = new SourceVariants(src, tgt, first, initial);
    Refinement.Difference left = first;
    for (Choices choices : variants.list()) {
      Observation variant = observe(choices, stepLimit(src), this);
      if (variant.outcome().kind() == RunOutcome.Kind.EXHAUSTED) {
        return stopped(variant.outcome(), modules.src);
      } else if (!variant.outcome().isComplete()) {
        return finding(Result.UNDEFINED, "it is defined only by chance", null, modules.src);
      }
      boolean explains = compare(variant, tgt, Tolerance.EXACT) == null;
      if (!explains) {
        tolerance.learn(() -> compare(src, variant, tolerance));
        left = tolerance.apply(() -> compare(src, tgt, tolerance));
      }
      if (explains || (left == null && tolerance.wasClose())) {
        Result result = tgt.outcome().isComplete() ? Result.AGREED : Result.TIMEOUT;
        return finding(result, "the rewrite does not end in time", null, modules.src);
      }
      variant.machine().meter().close();
    }
    return unexplained(src, first, left == null && variants.wereExhaustive() ? first : left);
  }

  /** Judges a difference that no variant has. {@code stable} is a part that none comes near. */
  private Finding unexplained(
      Observation src, Refinement.Difference first, Refinement.@Nullable Difference stable) {
    if (violatesAssumption(src)) {
      RunOutcome broken = src.monitor().violation();
      String reason =
          "it breaks a promise about aliasing or overflow, and then " + first.description();
      return broken != null
          ? stopped(broken, modules.src)
          : finding(Result.UNDEFINED, reason, null, modules.src);
    } else if (initial.circumstances().contains(InitialState.Circumstance.POISON_IN_MEMORY)
        && src.machine().memory().hasCopied()) {
      // LLVM has no byte type, so it copies small objects as integers, in which poison spreads.
      return finding(Result.UNDEFINED, "it copies poison", null, modules.src);
    } else if (stable == null && src.uses(Nondeterminism.ROUNDING)) {
      return finding(Result.UNDEFINED, "its results depend on how it rounds", null, modules.src);
    } else if (stable == null || src.uses(Nondeterminism.VALUE)) {
      String doubt =
          ", but the original does something whose outcome is not prescribed or not known";
      return finding(Result.INCONCLUSIVE, first.description() + doubt, first.op(), modules.tgt);
    }
    String reason =
        Stream.concat(Stream.of(stable.description()), initial.notes())
            .collect(Collectors.joining("; "));
    Finding found = finding(Result.DIFFERS, reason, stable.op(), modules.tgt);
    DataWriter writer = new DataWriter(modules.src.notation(), src.machine(), InitialState::start);
    return new Finding(
        found.result,
        reason,
        found.position,
        reached,
        found.circumstances,
        found.steps,
        initial.describe(writer));
  }

  private Finding finding(
      Result result, String reason, @Nullable Operation op, ModulePair.Version version) {
    long steps =
        SETUP
            + pair.params.size()
            + initial.meter().steps()
            + meters.stream().mapToLong(ResourceMeter::steps).sum();
    SourceText.Position position = op == null ? null : version.source().locate(op.position());
    return new Finding(result, reason, position, reached, initial.circumstances(), steps, null);
  }
}

package dev.stride.core.validate;

import dev.stride.core.dialect.builtin.attribute.StringAttribute;
import dev.stride.core.dialect.semantics.FloatEnvironment;
import dev.stride.core.interpret.library.StdioFunctions;
import dev.stride.core.ir.Notation;
import dev.stride.core.ir.Operation;
import dev.stride.core.machine.MemoryObject;
import dev.stride.core.machine.Pointer;
import dev.stride.core.machine.RunOutcome;
import dev.stride.core.machine.RuntimeValue;
import dev.stride.core.machine.ValueLayout;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Checks that one run refines another in its calls, output, outcome, results and memory. */
record Refinement(InitialState initial, Observation src, Observation tgt, Tolerance tolerance) {
  /**
   * A refinement failure.
   *
   * @param op the operation in the module of the target run, if there is one
   * @param event the number of calls and volatile accesses that had matched
   * @param actual the target's scalar, if the failure is about one
   */
  record Difference(
      String description, @Nullable Operation op, int event, @Nullable RuntimeValue actual) {
    static Difference of(String description, @Nullable Operation op, int event) {
      return new Difference(description, op, event, null);
    }
  }

  private Notation notationOf(Observation run) {
    return initial.pair.modules.notationOf(run.machine());
  }

  private StateRefinement between(MemorySnapshot first, MemorySnapshot second, int event) {
    return new StateRefinement(first, second, tolerance, event, initial.pair.modules);
  }

  /**
   * Returns the first difference, or null. The source run must be complete. If the target run was
   * cut short, only what it did until then is compared.
   */
  @Nullable Difference find() {
    List<MockEnvironment.Event> expected = src.env().events();
    List<MockEnvironment.Event> actual = tgt.env().events();
    int shared = Math.min(expected.size(), actual.size());
    for (int index = 0; index < shared; index++) {
      Difference difference = inEvent(expected.get(index), actual.get(index), index);
      if (difference != null) {
        return difference;
      }
    }
    if (tgt.outcome().kind() == RunOutcome.Kind.UNDEFINED) {
      return undefined(tgt.outcome(), shared);
    } else if (actual.size() > shared) {
      MockEnvironment.Event extra = actual.get(shared);
      return Difference.of(extra.what() + " happens after, but not before", extra.op(), shared);
    } else if (!tgt.outcome().isComplete()) {
      return inOutput(shared);
    } else if (expected.size() > shared) {
      return Difference.of(
          expected.get(shared).what() + " happens before, but not after", null, shared);
    }
    Difference difference = inOutput(shared);
    difference = difference != null ? difference : inOutcome(shared);
    return difference != null ? difference : inPromises(shared);
  }

  private Difference undefined(RunOutcome outcome, int event) {
    String prefix = "the behaviour is defined before, and undefined after: ";
    return Difference.of(prefix + outcome.describe(notationOf(tgt)), outcome.op(), event);
  }

  /** Returns a promise that the target breaks, unless the source may break one too. */
  private @Nullable Difference inPromises(int event) {
    if (src.monitor().violation() != null || !src.monitor().isComplete()) {
      return null;
    }
    RunOutcome violation = tgt.monitor().violation();
    Difference promise = tgt.env().newPromise();
    return promise != null || violation == null ? promise : undefined(violation, event);
  }

  private @Nullable Difference inEvent(
      MockEnvironment.Event expected, MockEnvironment.Event actual, int index) {
    String mismatch = mismatch(expected, actual, index);
    if (mismatch != null) {
      return Difference.of(mismatch, actual.op(), index);
    }
    StateRefinement state = between(memoryAt(expected, src), memoryAt(actual, tgt), index);
    IntFunction<String> name =
        expected.memory() == null
            ? List.of("the value", "the address")::get
            : at ->
                at < expected.argumentCount() ? "argument " + (at + 1) : "a pointer that was kept";
    String difference =
        state.inValues(expected.values(), actual.values(), expected.layouts(), name);
    difference =
        difference != null || expected.memory() == null
            ? difference
            : state.inMemory(this::isObservable);
    return difference == null
        ? null
        : new Difference(
            "at " + expected.what() + ", " + difference, actual.op(), index, state.actual());
  }

  private @Nullable String mismatch(
      MockEnvironment.Event expected, MockEnvironment.Event actual, int index) {
    if (!expected.what().equals(actual.what())) {
      return "%s happens before, where %s happens after".formatted(expected.what(), actual.what());
    } else if (!expected.detail().equals(actual.detail())
        || expected.argumentCount() != actual.argumentCount()
        || !ValueLayout.areAlike(expected.layouts(), actual.layouts())) {
      return expected.what() + " has other types or attributes after than before";
    } else if (expected.printed() != actual.printed()
        && !tolerance.allows(new Tolerance.Location(index, StdioFunctions.OUTPUT, -1))) {
      return "%d bytes are printed ahead of %s before, and %d after"
          .formatted(expected.printed(), expected.what(), actual.printed());
    }
    return null;
  }

  private static MemorySnapshot memoryAt(MockEnvironment.Event event, Observation run) {
    return event.memory() != null
        ? event.memory()
        : new MemorySnapshot(run.machine(), List.of(), object -> false, false);
  }

  private boolean isObservable(MemoryObject object) {
    return object.kind() == MemoryObject.Kind.BUFFER
        || initial.pair.modules.isPublic(object)
        || initial.pair.modules.isShared(object);
  }

  private @Nullable Difference inOutput(int event) {
    StdioFunctions first = src.env().streams();
    StdioFunctions second = tgt.env().streams();
    for (String stream : Stream.concat(first.names().stream(), second.names().stream()).toList()) {
      String whole = first.text(stream);
      String actual = second.text(stream);
      String expected =
          tgt.outcome().isComplete()
              ? whole
              : whole.substring(0, Math.min(whole.length(), actual.length()));
      String difference = expected.equals(actual) ? null : inLines(expected, actual, stream);
      if (difference != null) {
        return Difference.of(difference, null, event);
      }
    }
    return null;
  }

  private @Nullable String inLines(String first, String second, String stream) {
    List<String> expected = List.of(first.split("(?<=\n)"));
    List<String> actual = List.of(second.split("(?<=\n)"));
    for (int line = 0; line < Math.max(expected.size(), actual.size()); line++) {
      String before = line < expected.size() ? expected.get(line) : "";
      String after = line < actual.size() ? actual.get(line) : "";
      if (!before.equals(after) && !tolerance.allows(new Tolerance.Location(0, stream, line))) {
        List<String> texts =
            ValueDifference.excerpts(StringAttribute.decode(before), StringAttribute.decode(after));
        return "it prints '%s' to %s before, and '%s' after"
            .formatted(texts.get(0), stream, texts.get(1));
      }
    }
    return null;
  }

  private @Nullable Difference inOutcome(int event) {
    RunOutcome first = src.outcome();
    RunOutcome second = tgt.outcome();
    if (first.kind() != second.kind()
        || (first.kind() == RunOutcome.Kind.EXITED
            && !first.arguments().equals(second.arguments()))) {
      String description =
          "before, %s; after, %s"
              .formatted(first.describe(notationOf(src)), second.describe(notationOf(tgt)));
      return Difference.of(description, second.op(), event);
    } else if (first.kind() == RunOutcome.Kind.EXITED) {
      return null;
    } else if (!FloatEnvironment.of(src.machine()).hasModeOf(FloatEnvironment.of(tgt.machine()))) {
      return Difference.of("it leaves another rounding mode after than before", null, event);
    }
    StateRefinement state =
        between(
            new MemorySnapshot(src.machine(), first.results(), object -> true, true),
            new MemorySnapshot(tgt.machine(), second.results(), object -> true, true),
            event);
    List<ValueLayout> layouts = first.results().isEmpty() ? List.of() : initial.pair.results;
    IntFunction<String> name =
        index -> layouts.size() == 1 ? "the result" : "result " + (index + 1);
    String difference = state.inValues(first.results(), second.results(), layouts, name);
    difference =
        difference != null
            ? difference
            : state.inMemory(object -> isObservable(object) && !isDead(object, first.kind()));
    difference = difference != null ? difference : newlyDead(first.kind());
    return difference == null ? null : new Difference(difference, null, event, state.actual());
  }

  /** Describes an argument whose memory only the target declares dead, or returns null. */
  private @Nullable String newlyDead(RunOutcome.Kind outcome) {
    for (int index = 0; index < initial.arguments.size(); index++) {
      FunctionPair.Param param = initial.pair.params.get(index);
      if (param.isDeadInTarget().contains(outcome)
          && !param.isDeadAfter().contains(outcome)
          && initial.arguments.get(index) instanceof Pointer pointer
          && pointer.object() != null) {
        return "attributes say after, but not before, that the memory of '%s' is dead at the end"
            .formatted(param.name());
      }
    }
    return null;
  }

  private boolean isDead(MemoryObject object, RunOutcome.Kind outcome) {
    FunctionPair.Param owner = initial.noAliasOwner(object);
    return owner != null && owner.isDeadAfter().contains(outcome);
  }
}

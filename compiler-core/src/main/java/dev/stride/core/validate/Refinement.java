package dev.stride.core.validate;

import dev.stride.core.dialect.builtin.attribute.StringAttribute;
import dev.stride.core.dialect.semantics.FloatEnvironment;
import dev.stride.core.interpret.library.StdioFunctions;
import dev.stride.core.ir.Notation;
import dev.stride.core.ir.Operation;
import dev.stride.core.machine.MemoryObject;
import dev.stride.core.machine.RunOutcome;
import dev.stride.core.machine.ValueLayout;
import dev.stride.core.support.Spelling;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Checks that one run refines another in its calls, output, outcome, results and memory. */
record Refinement(InitialState initial, Observation src, Observation tgt, Tolerance tolerance) {
  /** A refinement failure. Its operation, if any, is in the module of the target run. */
  record Difference(String description, @Nullable Operation op) {}

  private Notation notationOf(Observation run) {
    ModulePair modules = initial.pair.modules;
    return (run.machine().linker() == modules.srcProgram ? modules.src : modules.tgt).notation();
  }

  private StateRefinement between(MemorySnapshot first, MemorySnapshot second) {
    return new StateRefinement(first, second, tolerance, notationOf(src), notationOf(tgt));
  }

  /**
   * Returns the first difference, or null. The source run must be complete, and the target run must
   * be complete or have undefined behaviour.
   */
  @Nullable Difference find() {
    List<MockEnvironment.Event> expected = src.env().events();
    List<MockEnvironment.Event> actual = tgt.env().events();
    for (int index = 0; index < Math.min(expected.size(), actual.size()); index++) {
      String difference = inEvent(expected.get(index), actual.get(index));
      if (difference != null) {
        return new Difference(difference, actual.get(index).op());
      }
    }
    if (tgt.outcome().kind() == RunOutcome.Kind.UNDEFINED) {
      return new Difference(
          "the behaviour is defined before, and undefined after: "
              + tgt.outcome().describe(notationOf(tgt)),
          tgt.outcome().op());
    } else if (expected.size() > actual.size()) {
      return new Difference(
          expected.get(actual.size()).what() + " happens before, but not after", null);
    } else if (expected.size() < actual.size()) {
      MockEnvironment.Event extra = actual.get(expected.size());
      return new Difference(extra.what() + " happens after, but not before", extra.op());
    }
    String difference = inOutput();
    difference = difference != null ? difference : inOutcome();
    return difference == null ? null : new Difference(difference, null);
  }

  private @Nullable String inEvent(MockEnvironment.Event expected, MockEnvironment.Event actual) {
    List<ValueLayout> layouts = expected.layouts();
    if (!expected.what().equals(actual.what())) {
      return "%s happens before, where %s happens after".formatted(expected.what(), actual.what());
    } else if (!expected.detail().equals(actual.detail())
        || !ValueLayout.areAlike(layouts, actual.layouts())) {
      return expected.what() + " has other types or attributes after than before";
    } else if (expected.printed() != actual.printed() && tolerance == Tolerance.EXACT) {
      return "%d bytes are printed ahead of %s before, and %d after"
          .formatted(expected.printed(), expected.what(), actual.printed());
    }
    StateRefinement state = between(memoryAt(expected, src), memoryAt(actual, tgt));
    IntFunction<String> name =
        expected.memory() == null
            ? List.of("the value", "the address")::get
            : index -> "argument " + (index + 1);
    String difference = state.inValues(expected.arguments(), actual.arguments(), layouts, name);
    difference =
        difference != null || expected.memory() == null
            ? difference
            : state.inMemory(this::isObservable);
    return difference == null ? null : "at " + expected.what() + ", " + difference;
  }

  private static MemorySnapshot memoryAt(MockEnvironment.Event event, Observation run) {
    return event.memory() != null
        ? event.memory()
        : new MemorySnapshot(run.machine(), List.of(), object -> false);
  }

  private boolean isObservable(MemoryObject object) {
    return object.kind() == MemoryObject.Kind.BUFFER
        || initial.pair.modules.isPublic(object)
        || initial.pair.modules.isShared(object);
  }

  private @Nullable String inOutput() {
    StdioFunctions first = src.env().streams();
    StdioFunctions second = tgt.env().streams();
    for (String stream : Stream.concat(first.names().stream(), second.names().stream()).toList()) {
      String expected = first.text(stream);
      String actual = second.text(stream);
      int at = Arrays.mismatch(expected.toCharArray(), actual.toCharArray());
      if (at >= 0) {
        int line = expected.lastIndexOf('\n', at - 1) + 1;
        return "it prints '%s' to %s before, and '%s' after"
            .formatted(excerpt(expected, line), stream, excerpt(actual, line));
      }
    }
    return null;
  }

  private static String excerpt(String text, int from) {
    return Spelling.abbreviate(StringAttribute.decode(text.substring(from)));
  }

  private @Nullable String inOutcome() {
    RunOutcome first = src.outcome();
    RunOutcome second = tgt.outcome();
    if (first.kind() != second.kind()
        || (first.kind() == RunOutcome.Kind.EXITED
            && !first.arguments().equals(second.arguments()))) {
      return "before, %s; after, %s"
          .formatted(first.describe(notationOf(src)), second.describe(notationOf(tgt)));
    } else if (first.kind() == RunOutcome.Kind.EXITED) {
      return null;
    } else if (FloatEnvironment.of(src.machine()).mode()
        != FloatEnvironment.of(tgt.machine()).mode()) {
      return "it leaves another rounding mode after than before";
    }
    StateRefinement state =
        between(
            new MemorySnapshot(src.machine(), first.results(), object -> true),
            new MemorySnapshot(tgt.machine(), second.results(), object -> true));
    List<ValueLayout> layouts = first.results().isEmpty() ? List.of() : initial.pair.results;
    IntFunction<String> name =
        index -> layouts.size() == 1 ? "the result" : "result " + (index + 1);
    String difference = state.inValues(first.results(), second.results(), layouts, name);
    return difference != null
        ? difference
        : state.inMemory(object -> isObservable(object) && !isDead(object, first.kind()));
  }

  private boolean isDead(MemoryObject object, RunOutcome.Kind outcome) {
    FunctionPair.Param owner = initial.noAliasOwner(object);
    return owner != null && owner.isDeadAfter().contains(outcome);
  }
}

package dev.stride.core.validate;

import dev.stride.core.dialect.builtin.attribute.StringAttribute;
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
record Refinement(
    InitialState scenario, Observation before, Observation after, Tolerance tolerance) {
  /** A refinement failure. Its operation, if any, is in the module of the target run. */
  record Difference(String description, @Nullable Operation op) {}

  private Notation notationOf(Observation run) {
    ModulePair versions = scenario.subject.versions;
    return (run.machine().linker() == versions.original ? versions.before : versions.after)
        .notation();
  }

  private StateRefinement between(MemorySnapshot first, MemorySnapshot second) {
    return new StateRefinement(first, second, tolerance, notationOf(before), notationOf(after));
  }

  /**
   * Returns the first difference, or null. The source run must be complete, and the target run must
   * be complete or have undefined behaviour.
   */
  @Nullable Difference find() {
    List<MockEnvironment.Event> expected = before.outside().events();
    List<MockEnvironment.Event> actual = after.outside().events();
    for (int index = 0; index < Math.min(expected.size(), actual.size()); index++) {
      String difference = inEvent(expected.get(index), actual.get(index));
      if (difference != null) {
        return new Difference(difference, actual.get(index).op());
      }
    }
    if (after.ending().kind() == RunOutcome.Kind.UNDEFINED) {
      return new Difference(
          "the behaviour is defined before, and undefined after: "
              + after.ending().describe(notationOf(after)),
          after.ending().op());
    } else if (expected.size() > actual.size()) {
      return new Difference(
          expected.get(actual.size()).what() + " happens before, but not after", null);
    } else if (expected.size() < actual.size()) {
      MockEnvironment.Event extra = actual.get(expected.size());
      return new Difference(extra.what() + " happens after, but not before", extra.op());
    }
    String difference = inOutput();
    difference = difference != null ? difference : inEnding();
    return difference == null ? null : new Difference(difference, null);
  }

  private @Nullable String inEvent(MockEnvironment.Event expected, MockEnvironment.Event actual) {
    List<ValueLayout> forms = expected.forms();
    if (!expected.what().equals(actual.what())) {
      return "%s happens before, where %s happens after".formatted(expected.what(), actual.what());
    } else if (!expected.detail().equals(actual.detail())
        || !ValueLayout.areAlike(forms, actual.forms())) {
      return expected.what() + " has other types or attributes after than before";
    } else if (expected.printed() != actual.printed() && tolerance == Tolerance.EXACT) {
      return "%d bytes are printed ahead of %s before, and %d after"
          .formatted(expected.printed(), expected.what(), actual.printed());
    }
    StateRefinement state = between(memoryAt(expected, before), memoryAt(actual, after));
    IntFunction<String> name =
        expected.memory() == null
            ? List.of("the value", "the address")::get
            : index -> "argument " + (index + 1);
    String difference = state.inValues(expected.arguments(), actual.arguments(), forms, name);
    difference =
        difference != null || expected.memory() == null ? difference : state.inMemory(this::counts);
    return difference == null ? null : "at " + expected.what() + ", " + difference;
  }

  private static MemorySnapshot memoryAt(MockEnvironment.Event event, Observation run) {
    return event.memory() != null
        ? event.memory()
        : new MemorySnapshot(run.machine(), List.of(), object -> false);
  }

  private boolean counts(MemoryObject object) {
    return object.kind() == MemoryObject.Kind.BUFFER
        || scenario.subject.versions.isPublic(object)
        || scenario.subject.versions.isShared(object);
  }

  private @Nullable String inOutput() {
    StdioFunctions first = before.outside().streams();
    StdioFunctions second = after.outside().streams();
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

  private @Nullable String inEnding() {
    RunOutcome first = before.ending();
    RunOutcome second = after.ending();
    if (first.kind() != second.kind()
        || (first.kind() == RunOutcome.Kind.EXITED
            && !first.arguments().equals(second.arguments()))) {
      return "before, %s; after, %s"
          .formatted(first.describe(notationOf(before)), second.describe(notationOf(after)));
    } else if (first.kind() == RunOutcome.Kind.EXITED) {
      return null;
    }
    StateRefinement state =
        between(
            new MemorySnapshot(before.machine(), first.results(), object -> true),
            new MemorySnapshot(after.machine(), second.results(), object -> true));
    List<ValueLayout> forms = first.results().isEmpty() ? List.of() : scenario.subject.results;
    IntFunction<String> name = index -> forms.size() == 1 ? "the result" : "result " + (index + 1);
    String difference = state.inValues(first.results(), second.results(), forms, name);
    return difference != null
        ? difference
        : state.inMemory(object -> counts(object) && !isDead(object, first.kind()));
  }

  private boolean isDead(MemoryObject object, RunOutcome.Kind ending) {
    FunctionPair.Input owner = scenario.loneOwner(object);
    return owner != null && owner.isDeadAfter().contains(ending);
  }
}

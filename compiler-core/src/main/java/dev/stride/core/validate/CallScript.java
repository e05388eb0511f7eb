package dev.stride.core.validate;

import dev.stride.core.dialect.llvm.attribute.AttributeKind;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** What the functions without a body did in the source's run, for the later runs to replay. */
final class CallScript {
  /** The calls with side effects, in order. */
  final List<CalleeBehavior> sequence = new ArrayList<>();

  final PureCalls pure;
  private final Set<String> notes = new LinkedHashSet<>();
  private int invented;
  private boolean wasInterrupted;

  CallScript(InitialState initial) {
    this.pure = new PureCalls(initial);
  }

  /** Returns the number of behaviours that were invented before this one. */
  int countCall() {
    return invented++;
  }

  /** Returns true if a call that could have returned has thrown or exited instead. */
  boolean wasInterrupted() {
    return wasInterrupted;
  }

  /** Remembers what a behaviour does that the arguments and buffers of an input do not show. */
  void note(CalleeBehavior behavior, ExternalCallee callee) {
    wasInterrupted |= behavior.isAbrupt() && !callee.promises.has(AttributeKind.NORETURN);
    if (!behavior.writes().isEmpty()) {
      notes.add("functions without a body write the memory that they can reach");
    }
    if (behavior.freed() >= 0) {
      notes.add(callee.describe() + " frees argument " + (behavior.freed() + 1));
    }
    if (behavior.ending() instanceof CalleeBehavior.Throws) {
      notes.add(callee.describe() + " throws");
    } else if (behavior.ending() instanceof CalleeBehavior.NeverReturns) {
      notes.add(callee.describe() + " does not return");
    } else if (behavior.ending() instanceof CalleeBehavior.ReturnsArgument) {
      notes.add(callee.describe() + " returns a value that it was given");
    }
  }

  /** Returns a few of the notes, as clauses. */
  Stream<String> notes() {
    return notes.stream().limit(3);
  }
}

package dev.stride.core.driver;

import dev.stride.core.ir.Language;
import dev.stride.core.pass.PassInstrumentation;
import dev.stride.core.pass.PassRun;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Tracks the phase and the times of a task. Another thread reads it if the deadline passes. */
final class Progress implements PassInstrumentation {
  /** The phases of a task, with the words that describe them in a timeout or an internal error. */
  enum Phase {
    QUEUE("waiting in the queue"),
    PARSE("parsing the input"),
    VERIFY("verifying the IR"),
    PASS("running the pass"),
    EXECUTE("executing the IR"),
    PRINT("printing the IR");

    private final String activity;

    Phase(String activity) {
      this.activity = activity;
    }
  }

  private final long[] nanos = new long[Phase.values().length];
  private final List<PassRun> passes = new ArrayList<>();
  private Phase phase = Phase.QUEUE;
  private long phaseStart = System.nanoTime();
  private @Nullable String pass;
  private @Nullable Language language;
  private int operationsBefore;

  /** Ends the current phase and starts another. */
  synchronized void enter(Phase next) {
    long now = System.nanoTime();
    nanos[phase.ordinal()] += now - phaseStart;
    phaseStart = now;
    phase = next;
    pass = null;
  }

  @Override
  public synchronized void beforePass(String name) {
    enter(Phase.PASS);
    pass = name;
  }

  @Override
  public synchronized void afterPass(PassRun run) {
    passes.add(run);
  }

  @Override
  public void beforeVerify() {
    enter(Phase.VERIFY);
  }

  /** Prepares for a task that starts again. The time that it has spent still counts. */
  synchronized void forgetPasses() {
    passes.clear();
    operationsBefore = 0;
  }

  synchronized void setLanguage(Language detected) {
    language = detected;
  }

  synchronized void setOperationsBefore(int count) {
    operationsBefore = count;
  }

  synchronized @Nullable Language language() {
    return language;
  }

  /** Returns the pass that is running, or null. */
  synchronized @Nullable String pass() {
    return pass;
  }

  synchronized int operations() {
    return passes.isEmpty() ? operationsBefore : passes.get(passes.size() - 1).operationsAfter();
  }

  /** Describes the current phase, such as "running the pass 'dce'". */
  synchronized String activity() {
    return pass == null ? phase.activity : phase.activity + " '" + pass + "'";
  }

  /** Returns the metrics so far, including the time of the current phase. */
  synchronized CompileMetrics metrics() {
    long[] spent = nanos.clone();
    spent[phase.ordinal()] += System.nanoTime() - phaseStart;
    return new CompileMetrics(
        spent[Phase.QUEUE.ordinal()],
        spent[Phase.PARSE.ordinal()],
        spent[Phase.VERIFY.ordinal()],
        spent[Phase.EXECUTE.ordinal()],
        spent[Phase.PRINT.ordinal()],
        Arrays.stream(spent).sum(),
        operationsBefore,
        operations(),
        List.copyOf(passes));
  }
}

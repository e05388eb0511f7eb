package dev.stride.service.solver;

import com.microsoft.z3.Context;
import com.microsoft.z3.Global;
import com.microsoft.z3.Native;
import com.microsoft.z3.Z3Exception;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.File;
import java.io.IOException;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.util.FileSystemUtils;

/** The program of a solver process. No other class may use Z3. */
public final class SolverMain {
  /** The exit code with which Z3 itself ends a process that has reached its memory limit. */
  static final int OUT_OF_MEMORY = 101;

  /** Z3 recurses on the depth of a term. */
  private static final long STACK_BYTES = 64 << 20;

  private final DataOutputStream replies = new DataOutputStream(System.out);
  private final String maxMegabytes;

  private SolverMain(String maxMegabytes) {
    this.maxMegabytes = maxMegabytes;
  }

  /** Takes Z3's memory limit in MiB, and a temporary folder of its own, which it deletes. */
  public static void main(String[] arguments) {
    Thread.setDefaultUncaughtExceptionHandler((thread, failure) -> Runtime.getRuntime().halt(1));
    try {
      new SolverMain(arguments[0]).serve(new File(arguments[1]));
    } catch (IOException serviceHasEnded) {
      Runtime.getRuntime().halt(0);
    }
  }

  /** Another thread solves, so that this one sees the end of the input at once. */
  private void serve(File folder) throws IOException {
    Frames.write(replies, load(folder));
    Executor solver =
        Executors.newSingleThreadExecutor(task -> new Thread(null, task, "z3", STACK_BYTES));
    DataInputStream scripts = new DataInputStream(System.in);
    while (true) {
      String script = Frames.read(scripts, Integer.MAX_VALUE);
      solver.execute(() -> answer(script));
    }
  }

  /** A loaded library needs its file no more, and a process that is killed could not delete it. */
  private String load(File folder) {
    try {
      evaluate("(check-sat)");
      return Frames.READY;
    } catch (LinkageError failure) {
      return NestedExceptionUtils.getMostSpecificCause(failure).toString();
    } finally {
      FileSystemUtils.deleteRecursively(folder);
    }
  }

  private void answer(String script) {
    try {
      Frames.write(replies, evaluate(script));
    } catch (IOException serviceHasEnded) {
      Runtime.getRuntime().halt(0);
    }
  }

  private String evaluate(String script) {
    // The options that a script sets are global, and would outlast its context.
    Global.resetParameters();
    Global.setParameter("memory_max_size", maxMegabytes);
    try (Context context = new Context()) {
      String printed = print(context, script);
      if (isOutOfMemory(printed) || isOutOfMemory(print(context, "(get-info :reason-unknown)"))) {
        // Z3 does not free all that it held when an allocation failed.
        Runtime.getRuntime().halt(OUT_OF_MEMORY);
      }
      return printed;
    }
  }

  private static boolean isOutOfMemory(String printed) {
    return printed.contains("out of memory") || printed.contains("max. memory exceeded");
  }

  private static String print(Context context, String script) {
    try {
      return Native.evalSmtlib2String(context.nCtx(), script);
    } catch (Z3Exception error) {
      // If a command fails, as get-value does after unsat, the message is all that was printed.
      return String.valueOf(error.getMessage());
    }
  }
}

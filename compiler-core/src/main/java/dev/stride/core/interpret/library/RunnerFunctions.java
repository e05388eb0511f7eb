package dev.stride.core.interpret.library;

import dev.stride.core.dialect.semantics.Floats;
import dev.stride.core.ir.FloatType;
import dev.stride.core.machine.Nondeterminism;
import dev.stride.core.machine.Numbers;
import dev.stride.core.machine.RuntimeValue;
import dev.stride.core.machine.ValueLayout;

/** The functions of mlir-runner's libraries that print scalars and read the clock. */
final class RunnerFunctions {
  /** The clock advances by this much at each reading, so that a run always prints the same. */
  private static final long NANOSECONDS_PER_READ = 1_000_000;

  private static final double BILLION = 1e9;

  private RunnerFunctions() {}

  static void addTo(Library.Table table) {
    table.add("printI64", "i:", call -> printArgument(call, false));
    table.add("printU64", "i:", call -> printArgument(call, true));
    table.add("printF16 printBF16 printF32 printF64", "f:", call -> printArgument(call, false));
    table.add("printOpen", ":", call -> print(call, "( "));
    table.add("printClose", ":", call -> print(call, " )"));
    table.add("printComma", ":", call -> print(call, ", "));
    table.add("printNewline", ":", call -> print(call, "\n"));
    table.add("printString", "p:", call -> print(call, call.string(0)));
    table.add("printFlops", "f:", RunnerFunctions::printFlops);
    table.add("rtclock", ":f", RunnerFunctions::seconds);
    table.add("nanoTime _mlir_ciface_nanoTime", ":i", call -> call.finish(nanoseconds(call)));
  }

  static void print(LibraryCall call, String text) {
    StdioFunctions.print(call, StdioFunctions.OUTPUT, text);
  }

  private static void printArgument(LibraryCall call, boolean unsigned) {
    print(call, format(call, call.arguments().get(0), call.site().argLayouts().get(0), unsigned));
  }

  /** Formats a number. Where compiled code would print arbitrary bits, this says why. */
  static String format(LibraryCall call, RuntimeValue value, ValueLayout scalar, boolean unsigned) {
    if (!Numbers.isDefined(value)) {
      call.machine().use(Nondeterminism.VALUE);
      return value == RuntimeValue.POISON ? "poison" : "undef";
    } else if (scalar.kind() == ValueLayout.Kind.FLOAT) {
      return Printf.ofDouble(call, "%g", toDouble(value, scalar));
    }
    call.machine().meter().spend((long) scalar.width() * scalar.width() / (Long.SIZE * Long.SIZE));
    return (unsigned ? Numbers.unsigned(value, scalar.width()) : Numbers.signed(value)).toString();
  }

  /** Converts a float, and keeps the sign of a NaN. */
  static double toDouble(RuntimeValue value, ValueLayout scalar) {
    FloatType type = Floats.typeOf(scalar);
    return Math.copySign(Floats.value(value, type), Floats.isNegative(value, type) ? -1 : 1);
  }

  private static void printFlops(LibraryCall call) {
    double flops = toDouble(call.defined(0), call.site().argLayouts().get(0));
    StdioFunctions.print(
        call, StdioFunctions.ERRORS, Printf.ofDouble(call, "%f GFLOPS\n", flops / BILLION));
  }

  private static long nanoseconds(LibraryCall call) {
    return ++call.library().clockReads * NANOSECONDS_PER_READ;
  }

  private static void seconds(LibraryCall call) {
    double seconds = nanoseconds(call) / BILLION;
    for (ValueLayout result : call.site().resultLayouts()) {
      call.finish(Floats.of(seconds, Floats.typeOf(result)));
    }
  }
}

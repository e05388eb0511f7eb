package dev.stride.core.interpret.library;

import dev.stride.core.dialect.builtin.type.ComplexType;
import dev.stride.core.dialect.builtin.type.IndexType;
import dev.stride.core.dialect.builtin.type.ShapedType;
import dev.stride.core.dialect.memref.MemRefDescriptor;
import dev.stride.core.ir.FloatType;
import dev.stride.core.ir.IntegralType;
import dev.stride.core.ir.Type;
import dev.stride.core.machine.AggregateValue;
import dev.stride.core.machine.Bits;
import dev.stride.core.machine.Nondeterminism;
import dev.stride.core.machine.Numbers;
import dev.stride.core.machine.Pointer;
import dev.stride.core.machine.RuntimeValue;
import dev.stride.core.machine.StopException;
import dev.stride.core.machine.TensorValue;
import dev.stride.core.machine.ValueLayout;
import java.util.List;
import java.util.Locale;
import java.util.function.LongFunction;
import java.util.stream.IntStream;

/**
 * The functions of mlir-runner's library that print and compare memrefs. They also take tensors,
 * which bufferization would turn into memrefs.
 */
final class MemRefFunctions {
  private static final String ELEMENTS = "I8 I16 I32 I64 Ind F16 BF16 F32 F64 C32 C64";

  /** One argument, with a function that returns the element with a row-major number. */
  private record Argument(
      MemRefDescriptor view, ValueLayout element, LongFunction<RuntimeValue> elements) {}

  private MemRefFunctions() {}

  static void addTo(Library.Table table) {
    table.add(names("printMemref", ELEMENTS), "h:", call -> printAll(call, "Unranked Memref "));
    table.add(
        names("printMemref", "0dF32 1dF32 2dF32 3dF32 4dF32")
            + " "
            + names("printMemref1d", "I8 I32 I64 Ind F64 C32 C64"),
        "h:",
        call -> printAll(call, "Memref "));
    table.add(
        names("printMemrefShape", "I8 I32 I64 Ind F32 F64 C32 C64"),
        "h:",
        call ->
            RunnerFunctions.print(
                call, "Unranked Memref " + describe(call, argument(call, 0).view) + "\n"));
    table.add(names("verifyMemRef", ELEMENTS), "hh:i", MemRefFunctions::verify);
  }

  private static String names(String prefix, String suffixes) {
    return suffixes.replaceAll("\\S+", prefix + "$0 _mlir_ciface_" + prefix + "$0");
  }

  private static Argument argument(LibraryCall call, int index) {
    Type type = call.site().argLayouts().get(index).type();
    if (!(type instanceof ShapedType shaped) || !isPrintable(shaped.element())) {
      throw StopException.unsupported("the runner's library cannot take a %s", type);
    }
    ValueLayout element = call.machine().linker().layout(shaped.element());
    if (call.arguments().get(index) instanceof TensorValue tensor) {
      return new Argument(
          MemRefDescriptor.contiguous(Pointer.NULL, 0, tensor.shape()),
          element,
          number -> tensor.elements().get((int) number));
    }
    MemRefDescriptor view = MemRefDescriptor.require(call.arguments().get(index)).bounded();
    return new Argument(
        view, element, number -> call.memory().load(view.element(number, element), element, 1));
  }

  private static boolean isPrintable(Type element) {
    return element instanceof IntegralType
        || element instanceof FloatType
        || element instanceof ComplexType;
  }

  /** The address does not count as exposed, since no program can read back what it has printed. */
  private static String describe(LibraryCall call, MemRefDescriptor view) {
    call.machine().meter().spend(view.sizes().size());
    if (Pointer.isLocal(view.base())) {
      call.machine().use(Nondeterminism.ADDRESS);
    }
    return String.format(
        Locale.ROOT,
        "base@ = 0x%x rank = %d offset = %d sizes = %s strides = %s",
        view.base().address(),
        view.sizes().size(),
        view.offset(),
        view.sizes(),
        view.strides());
  }

  private static void printAll(LibraryCall call, String title) {
    Argument memref = argument(call, 0);
    RunnerFunctions.print(call, title + describe(call, memref.view) + " data = \n");
    List<Long> sizes = memref.view.sizes();
    int depth = Math.max(1, sizes.size());
    RunnerFunctions.print(call, "[".repeat(depth));
    for (long number = 0, count = memref.view.count(); number < count; number++) {
      call.machine().meter().spend(depth);
      String before = number == 0 ? "" : separator(TensorValue.subscripts(sizes, number));
      RunnerFunctions.print(
          call, before + format(call, memref.elements.apply(number), memref.element));
    }
    RunnerFunctions.print(call, "]".repeat(depth) + "\n");
  }

  /** Returns what stands before an element that is not the first. */
  private static String separator(long[] subscripts) {
    int rank = subscripts.length;
    int rows = 0;
    while (subscripts[rank - 1 - rows] == 0) {
      rows++;
    }
    return rows == 0
        ? "," + " ".repeat(rank + 1)
        : "]".repeat(rows) + ", \n" + " ".repeat(rank - rows) + "[".repeat(rows);
  }

  /** Formats an element as a C++ stream does, to which an 8-bit integer is a character. */
  private static String format(LibraryCall call, RuntimeValue value, ValueLayout element) {
    if (value instanceof AggregateValue parts) {
      ValueLayout part = element.member(0);
      return "(" + format(call, parts.get(0), part) + "," + format(call, parts.get(1), part) + ")";
    } else if (value instanceof Bits bits
        && element.kind() == ValueLayout.Kind.INTEGER
        && element.width() == Byte.SIZE) {
      return String.valueOf((char) Bits.zeroExtend(bits.value(), Byte.SIZE));
    }
    return RunnerFunctions.format(call, value, element, element.type() == IndexType.INDEX);
  }

  /** Returns the number of elements that differ, or -1 if the shapes or the layouts do. */
  private static void verify(LibraryCall call) {
    Argument actual = argument(call, 0);
    Argument expected = argument(call, 1);
    if (!actual.view.equals(expected.view.at(actual.view.base()))
        || !actual.element.type().equals(expected.element.type())) {
      StdioFunctions.print(
          call, StdioFunctions.ERRORS, describe(call, actual.view) + describe(call, expected.view));
      call.finish(-1);
      return;
    }
    long errors = 0;
    for (long number = 0, count = actual.view.count(); number < count; number++) {
      call.machine().meter().spend(1);
      RuntimeValue left = actual.elements.apply(number);
      RuntimeValue right = expected.elements.apply(number);
      errors += isClose(left, right, actual.element) ? 0 : 1;
    }
    call.finish(errors);
  }

  private static boolean isClose(RuntimeValue actual, RuntimeValue expected, ValueLayout element) {
    if (actual instanceof AggregateValue left && expected instanceof AggregateValue right) {
      return IntStream.range(0, left.size())
          .allMatch(at -> isClose(left.get(at), right.get(at), element.member(at), 0));
    }
    double tolerance =
        element.type() == FloatType.DOUBLE ? 1e-12 : element.type() == FloatType.FLOAT ? 1e-6 : 0;
    return isClose(actual, expected, element, tolerance);
  }

  private static boolean isClose(
      RuntimeValue actual, RuntimeValue expected, ValueLayout scalar, double tolerance) {
    Numbers.require(actual, "an element");
    Numbers.require(expected, "an element");
    if (scalar.kind() != ValueLayout.Kind.FLOAT) {
      return actual.equals(expected);
    }
    double left = RunnerFunctions.toDouble(actual, scalar);
    double right = RunnerFunctions.toDouble(expected, scalar);
    return tolerance == 0
        ? left == right
        : Double.isFinite(left + right) && Math.abs(left - right) <= tolerance * Math.abs(right);
  }
}

package dev.stride.core.dialect.gpu;

import dev.stride.core.dialect.builtin.type.MemRefType;
import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.dialect.llvm.type.PointerType;
import dev.stride.core.dialect.memref.MemRefDescriptor;
import dev.stride.core.dialect.memref.MemRefSemantics;
import dev.stride.core.dialect.semantics.Floats;
import dev.stride.core.dialect.semantics.Lanes;
import dev.stride.core.dialect.semantics.RegionSemantics;
import dev.stride.core.ir.FloatType;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.machine.Assembler;
import dev.stride.core.machine.Bits;
import dev.stride.core.machine.CallDescriptor;
import dev.stride.core.machine.Computation;
import dev.stride.core.machine.Machine;
import dev.stride.core.machine.MemoryObject;
import dev.stride.core.machine.Numbers;
import dev.stride.core.machine.Pointer;
import dev.stride.core.machine.RuntimeValue;
import dev.stride.core.machine.StopException;
import dev.stride.core.machine.ValueLayout;
import java.util.ArrayList;
import java.util.List;

/** Executes {@code gpu.printf} and the operations on memory, which host and device share here. */
final class DeviceSemantics {
  /** The alignment that the allocators of devices give. */
  private static final int ALIGNMENT = 256;

  private DeviceSemantics() {}

  private static ValueLayout elementOf(Value memref, Assembler code) {
    return code.layout(MemRefType.of(memref).element());
  }

  static void allocate(Operation op, Assembler code) {
    MemRefType type = MemRefType.of(op.result());
    if (!Ops.values(op, "symbols").isEmpty()) {
      throw StopException.unsupported("the layout of %s has symbols", type);
    }
    ValueLayout element = elementOf(op.result(), code);
    code.compute(
        op.result(),
        Ops.values(op, "sizes"),
        (machine, in) -> {
          MemRefDescriptor view =
              MemRefDescriptor.of(type, Pointer.NULL, MemRefSemantics.sizes(type, in, 0));
          long bytes = view.extent(element);
          return view.at(
              machine.memory().allocate(MemoryObject.Kind.HEAP, bytes, ALIGNMENT, false).at(0));
        });
  }

  static void free(Operation op, Assembler code) {
    code.act(
        Ops.values(op, "memref"),
        (frame, in) -> frame.memory().free(MemRefDescriptor.require(in[0]).base()));
  }

  static void copy(Operation op, Assembler code) {
    MemRefSemantics.copy(Ops.value(op, "src"), Ops.value(op, "dst"), code);
  }

  static void fill(Operation op, Assembler code) {
    ValueLayout element = elementOf(Ops.value(op, "dst"), code);
    code.act(
        List.of(Ops.value(op, "dst"), Ops.value(op, "value")),
        (frame, in) -> {
          MemRefDescriptor target = MemRefDescriptor.require(in[0]).bounded();
          frame.machine().meter().spend(target.count());
          for (long number = 0, count = target.count(); number < count; number++) {
            frame.memory().store(target.element(number, element), element, 1, in[1]);
          }
        });
  }

  /** Calls the C library's {@code printf}, with the arguments promoted as in C. */
  static void print(Operation op, Assembler code) {
    String format = Ops.string(op, "format") + '\0';
    List<Value> arguments = new ArrayList<>();
    arguments.add(RegionSemantics.temporary(op, PointerType.DEFAULT));
    op.operands().forEach(operand -> arguments.add(promote(op, operand, code)));
    RuntimeValue printf = code.linker().externalFunction("@printf");
    MemRefSemantics.withStackScope(
        code,
        () -> {
          code.compute(arguments.get(0), List.of(), (machine, in) -> onStack(format, machine));
          code.call(op, frame -> printf, arguments, CallDescriptor.NO_UNWINDING);
        });
  }

  private static Pointer onStack(String text, Machine machine) {
    Pointer start = machine.frame().allocate(text.length(), 1);
    machine.meter().spend(text.length());
    for (int at = 0; at < text.length(); at++) {
      machine.memory().store(start.plus(at), ValueLayout.BYTE, 1, new Bits((byte) text.charAt(at)));
    }
    return start;
  }

  private static Value promote(Operation op, Value operand, Assembler code) {
    int width = code.layout(operand).width();
    Computation convert;
    Type type;
    if (operand.type() instanceof FloatType floating) {
      type = FloatType.DOUBLE;
      convert = (machine, in) -> Floats.of(Floats.value(in[0], floating), FloatType.DOUBLE);
    } else {
      type = IntegerType.I64;
      boolean isUnsigned = width == 1 || MmaSemantics.isUnsigned(operand.type());
      convert =
          (machine, in) ->
              new Bits(
                  isUnsigned ? Bits.zeroExtend(Numbers.low(in[0]), width) : Numbers.low(in[0]));
    }
    Value promoted = RegionSemantics.temporary(op, type);
    code.compute(promoted, List.of(operand), Lanes.strict(convert));
    return promoted;
  }
}

package dev.stride.core.dialect.gpu;

import dev.stride.core.dialect.builtin.type.MemRefType;
import dev.stride.core.dialect.builtin.type.SignfulType;
import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.dialect.declare.Values;
import dev.stride.core.dialect.memref.MemRefDescriptor;
import dev.stride.core.dialect.semantics.CombiningKinds;
import dev.stride.core.dialect.semantics.Floats;
import dev.stride.core.dialect.semantics.Lanes;
import dev.stride.core.ir.FloatType;
import dev.stride.core.ir.IntegralType;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.machine.AggregateValue;
import dev.stride.core.machine.Assembler;
import dev.stride.core.machine.Bits;
import dev.stride.core.machine.Machine;
import dev.stride.core.machine.Nondeterminism;
import dev.stride.core.machine.Numbers;
import dev.stride.core.machine.Pointer;
import dev.stride.core.machine.RuntimeValue;
import dev.stride.core.machine.ValueLayout;
import dev.stride.core.math.IntegerOperator;
import dev.stride.core.support.Lists;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.IntFunction;

/**
 * Executes the operations on matrices. Each lane holds a whole matrix, in row-major order, and the
 * first lane does the work of the subgroup. Which elements a lane holds on a device is not defined,
 * so the operations on those cannot be executed.
 */
final class MmaSemantics {
  private MmaSemantics() {}

  static boolean isUnsigned(Type type) {
    return type instanceof SignfulType integer && !integer.signed();
  }

  private static void once(
      Operation op, Assembler code, BiFunction<Machine, RuntimeValue[], List<RuntimeValue>> work) {
    Rendezvous.emit(
        op,
        Rendezvous.Scope.SUBGROUP,
        op.operands(),
        op.results(),
        code,
        (machine, lanes) -> {
          List<RuntimeValue> results =
              work.apply(machine, lanes.get(0).operands().toArray(RuntimeValue[]::new));
          return lane -> results;
        });
  }

  static void load(Operation op, Assembler code) {
    ValueLayout layout = code.layout(op.result());
    BiFunction<Machine, RuntimeValue[], IntFunction<Pointer>> addresses =
        addresses(op, op.result(), code);
    once(
        op,
        code,
        (machine, in) -> {
          IntFunction<Pointer> address = addresses.apply(machine, in);
          return List.of(
              AggregateValue.of(
                  (int) layout.count(),
                  at -> machine.memory().load(address.apply(at), layout.lane(), 1)));
        });
  }

  static void store(Operation op, Assembler code) {
    ValueLayout layout = code.layout(op.operand(0));
    BiFunction<Machine, RuntimeValue[], IntFunction<Pointer>> addresses =
        addresses(op, op.operand(0), code);
    once(
        op,
        code,
        (machine, in) -> {
          IntFunction<Pointer> address = addresses.apply(machine, in);
          for (int at = 0; at < layout.count(); at++) {
            machine
                .memory()
                .store(address.apply(at), layout.lane(), 1, ((AggregateValue) in[0]).get(at));
          }
          return List.of();
        });
  }

  /** Maps the operands of a load or a store to the address of each element of its matrix. */
  private static BiFunction<Machine, RuntimeValue[], IntFunction<Pointer>> addresses(
      Operation op, Value matrix, Assembler code) {
    MemRefType buffer = MemRefType.of(Ops.value(op, "memref"));
    ValueLayout element = code.layout(buffer.element());
    ValueLayout layout = code.layout(matrix);
    if (Ops.values(op, "indices").size() != buffer.rank()
        || element.size() != layout.lane().size()) {
      throw Assembler.unsupported(op);
    }
    long columns = MmaMatrixType.of(matrix).columns();
    long lead = Ops.number(op, "leadDimension");
    long rowStride = Ops.has(op, "transpose") ? 1 : lead;
    long columnStride = Ops.has(op, "transpose") ? lead : 1;
    int memref = 1 - op.numResults();
    return (machine, in) -> {
      machine.meter().spend(layout.count());
      Pointer start =
          MemRefDescriptor.require(in[memref]).element(in, memref + 1, element, machine);
      return at ->
          start.plus((at / columns * rowStride + at % columns * columnStride) * element.stride());
    };
  }

  static void splat(Operation op, Assembler code) {
    int count = (int) code.layout(op.result()).count();
    code.compute(op, (machine, in) -> AggregateValue.of(count, at -> in[0]));
  }

  private static double number(RuntimeValue value, Type type) {
    if (type instanceof FloatType floating) {
      return Floats.value(value, floating);
    }
    return isUnsigned(type) ? Numbers.low(value) & 0xFF : (double) Numbers.low(value);
  }

  /** A double holds any sum of products of bytes that fits in a register exactly. */
  private static RuntimeValue ofNumber(double number, Type type) {
    return type instanceof FloatType floating
        ? Floats.of(number, floating)
        : Bits.of((long) number, ((IntegralType) type).width());
  }

  static void multiply(Operation op, Assembler code) {
    List<MmaMatrixType> types = Lists.map(op.operands(), MmaMatrixType::of);
    int count = (int) code.layout(op.result()).count();
    once(
        op,
        code,
        (machine, in) -> {
          machine.meter().spend(count * types.get(0).columns());
          if (types.get(2).element() instanceof FloatType) {
            machine.use(Nondeterminism.ROUNDING);
          }
          return List.of(AggregateValue.of(count, at -> accumulate(types, in, at)));
        });
  }

  private static RuntimeValue accumulate(List<MmaMatrixType> types, RuntimeValue[] in, int at) {
    int depth = (int) types.get(0).columns();
    int columns = (int) types.get(2).columns();
    RuntimeValue start = ((AggregateValue) in[2]).get(at);
    if (!Numbers.isDefined(start)) {
      return RuntimeValue.POISON;
    }
    double sum = number(start, types.get(2).element());
    for (int step = 0; step < depth; step++) {
      RuntimeValue left = ((AggregateValue) in[0]).get(at / columns * depth + step);
      RuntimeValue right = ((AggregateValue) in[1]).get(step * columns + at % columns);
      if (!Numbers.isDefined(left) || !Numbers.isDefined(right)) {
        return RuntimeValue.POISON;
      }
      sum += number(left, types.get(0).element()) * number(right, types.get(1).element());
    }
    return ofNumber(sum, types.get(2).element());
  }

  /** Executes the binary operators, on matrices of the result's type. */
  static void elementwise(Operation op, Assembler code) {
    ValueLayout scalar = Lanes.of(op.result(), code);
    String word = GpuAttributes.word(op, "opType");
    Type type = op.result().type();
    if (!Values.types(op.operands()).equals(List.of(type, type))
        || word.endsWith("f") != (scalar.kind() == ValueLayout.Kind.FLOAT)) {
      throw Assembler.unsupported(op);
    }
    Lanes.emit(
        op,
        code,
        switch (word) {
          case "addf", "mulf", "subf", "divf" ->
              CombiningKinds.floating("f" + word.substring(0, 3), scalar);
          case "maxf" -> CombiningKinds.floating("maximum", scalar);
          case "minf" -> CombiningKinds.floating("minimum", scalar);
          case "addi" -> CombiningKinds.integer(IntegerOperator.ADD, scalar);
          case "muli" -> CombiningKinds.integer(IntegerOperator.MUL, scalar);
          case "subi" -> CombiningKinds.integer(IntegerOperator.SUB, scalar);
          default -> throw Assembler.unsupported(op);
        });
  }
}

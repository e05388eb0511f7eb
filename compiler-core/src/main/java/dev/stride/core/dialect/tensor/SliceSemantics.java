package dev.stride.core.dialect.tensor;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.memref.Slices;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import dev.stride.core.machine.Assembler;
import dev.stride.core.machine.ElementList;
import dev.stride.core.machine.RuntimeValue;
import dev.stride.core.machine.StopException;
import dev.stride.core.machine.TensorValue;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/** Executes the operations on strided slices of tensors. */
final class SliceSemantics {
  /** The elements of a tensor that an operation names. */
  private record Slice(List<Long> offsets, List<Long> sizes, List<Long> strides) {
    static Slice of(Operation op, RuntimeValue[] operands) {
      return new Slice(
          TensorSemantics.numbers(Slices.OFFSETS, op, operands),
          TensorSemantics.numbers(Slices.SIZES, op, operands),
          TensorSemantics.numbers(Slices.STRIDES, op, operands));
    }

    /** Returns the number in the whole tensor of the element with this number in the slice. */
    int numberIn(TensorValue whole, int number) {
      long[] subscripts = TensorValue.subscripts(sizes, number);
      Arrays.setAll(subscripts, at -> offsets.get(at) + subscripts[at] * strides.get(at));
      return whole.number(subscripts);
    }

    /** Returns the sizes without those that the type of the operation's part leaves out. */
    List<Long> shape(Operation op, Value part) {
      BitSet dropped =
          requireNonNull(SliceOps.droppedDims(Slices.SIZES.numbers(op), Tensors.shapeOf(part)));
      return IntStream.range(0, sizes.size())
          .filter(at -> !dropped.get(at))
          .mapToObj(sizes::get)
          .toList();
    }
  }

  private SliceSemantics() {}

  static void extract(Operation op, Assembler code) {
    code.compute(
        op,
        TensorSemantics.orPoison(
            (machine, in) -> {
              TensorValue whole = TensorValue.require(in[0]);
              Slice slice = Slice.of(op, in);
              return TensorValue.of(
                  slice.shape(op, op.result()),
                  machine.meter(),
                  number -> whole.elements().get(slice.numberIn(whole, number)));
            }));
  }

  static void insert(Operation op, Assembler code) {
    insertAs(op.result(), op, code);
  }

  /** Updates the loop's shared output, which is the loop's result after the last iteration. */
  static void insertShared(Operation op, Assembler code) {
    insertAs(op.operand(1), op, code);
  }

  private static void insertAs(Value result, Operation op, Assembler code) {
    code.compute(
        result,
        op.operands(),
        (machine, in) -> {
          TensorValue part = TensorValue.require(in[0]);
          TensorValue whole = TensorValue.require(in[1]);
          Slice slice = Slice.of(op, in);
          if (!slice.shape(op, op.operand(0)).equals(part.shape())) {
            throw StopException.undefined("the source does not have the sizes of the slice");
          }
          ElementList.Editor editor = whole.edit(machine.meter());
          for (int number = 0; number < part.elements().size(); number++) {
            machine.meter().spend(1);
            editor.set(slice.numberIn(whole, number), part.elements().get(number));
          }
          return new TensorValue(whole.shape(), editor.finish());
        });
  }
}

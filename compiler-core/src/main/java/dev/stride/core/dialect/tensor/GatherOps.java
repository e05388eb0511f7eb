package dev.stride.core.dialect.tensor;

import dev.stride.core.dialect.builtin.type.TensorType;
import dev.stride.core.dialect.declare.AttrConstraints;
import dev.stride.core.dialect.declare.Declaration;
import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.dialect.declare.TypeConstraint;
import dev.stride.core.ir.Effect;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.VerifierException;
import dev.stride.core.machine.Assembler;
import dev.stride.core.machine.ElementList;
import dev.stride.core.machine.Numbers;
import dev.stride.core.machine.RuntimeValue;
import dev.stride.core.machine.StopException;
import dev.stride.core.machine.TensorValue;
import dev.stride.core.support.Lists;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;

/**
 * Declares {@code tensor.gather} and {@code tensor.scatter}. Each row of their indices fixes some
 * subscripts of a whole tensor, and so names a slice of it. The other tensor lists those slices.
 */
final class GatherOps {
  static final List<DeclaredOp> ALL =
      List.of(
          Declaration.of("tensor.gather")
              .operand("whole", Tensors.RANKED)
              .with(declaration -> indexed(declaration, "gather", ""))
              .verifier(op -> check(op, op.result()))
              .folder(Tensors::foldSplat)
              .semantics(GatherOps::gather)
              .build(),
          Declaration.of("tensor.scatter")
              .operand("source", Tensors.RANKED)
              .operand("whole", Tensors.RANKED)
              .with(declaration -> indexed(declaration, "scatter", " $source into"))
              .verifier(op -> check(op, op.operand(0)))
              .verifyThat(op -> Ops.has(op, "unique"), "needs the attribute 'unique'")
              .verifyThat(
                  op -> op.operand(1).type().equals(op.result().type()),
                  "must give the type of its destination")
              .semantics(GatherOps::scatter)
              .build());

  private GatherOps() {}

  private static Declaration indexed(Declaration declaration, String name, String start) {
    String dims = name + "_dims";
    return declaration
        .operand(
            "indices",
            Tensors.that(
                "a tensor of integers with dimensions",
                type ->
                    type.rank() > 0 && TypeConstraint.INTEGER_OR_INDEX.test().test(type.element())))
        .result("result", Tensors.RANKED)
        .attr(dims, AttrConstraints.I64_ARRAY)
        .unitAttr("unique")
        .format(
            start
                + " $whole[$indices] %1$s($%1$s)` unique$unique`$attributes : $signature"
                    .formatted(dims))
        .resultNames(name)
        // An index out of bounds is undefined, so it is not speculatable.
        .effects(Effect.NONE);
  }

  private static List<Long> dimensions(Operation op) {
    return Ops.numbers(op, op.numOperands() == 2 ? "gather_dims" : "scatter_dims");
  }

  /** Returns the shape of the list of slices, with or without the fixed dimensions. */
  private static List<Long> listShape(
      List<Long> whole, List<Long> indices, List<Long> dimensions, boolean keepsFixed) {
    List<Long> shape = new ArrayList<>(indices.subList(0, indices.size() - 1));
    Set<Long> fixed = Set.copyOf(dimensions);
    for (int at = 0; at < whole.size(); at++) {
      if (keepsFixed || !fixed.contains((long) at)) {
        shape.add(fixed.contains((long) at) ? 1 : whole.get(at));
      }
    }
    return shape;
  }

  private static void check(Operation op, Value list) {
    TensorType whole = Tensors.typeOf(Ops.value(op, "whole"));
    List<Long> indices = Tensors.shapeOf(Ops.value(op, "indices"));
    List<Long> dimensions = dimensions(op);
    Ops.require(
        op,
        !dimensions.isEmpty()
            && dimensions.equals(dimensions.stream().distinct().sorted().toList())
            && Lists.all(dimensions, each -> each >= 0 && each < whole.rank()),
        "%s must list some dimensions of its tensor, in increasing order");
    Ops.require(
        op,
        indices.get(indices.size() - 1) == dimensions.size(),
        "each row of the indices of %s must have an index for each listed dimension");
    List<Type> allowed =
        Stream.of(true, false)
            .<Type>map(
                keeps ->
                    TensorType.of(
                        listShape(whole.shape(), indices, dimensions, keeps), whole.element()))
            .toList();
    if (!allowed.contains(TensorType.of(Tensors.shapeOf(list), list.type().scalar()))) {
      String format = "the slices of %s must be %s or %s, not %s";
      throw VerifierException.ofType(op, format, op, allowed.get(0), allowed.get(1), list.type());
    }
  }

  /** Returns a function from a number in the list of slices to that in the whole tensor. */
  private static IntUnaryOperator numbering(Operation op, TensorValue whole, TensorValue indices) {
    List<Long> dimensions = dimensions(op);
    List<Long> slice = listShape(whole.shape(), List.of(0L), dimensions, true);
    int sliceSize = TensorValue.count(slice);
    return number -> {
      long[] subscripts = TensorValue.subscripts(slice, number % sliceSize);
      for (int at = 0; at < dimensions.size(); at++) {
        RuntimeValue index = indices.elements().get(number / sliceSize * dimensions.size() + at);
        subscripts[dimensions.get(at).intValue()] = Numbers.requireLong(index, "an index");
      }
      return whole.number(subscripts);
    };
  }

  private static List<Long> listShape(
      Operation op, Value list, TensorValue whole, TensorValue indices) {
    boolean keepsFixed =
        Tensors.shapeOf(list).size() == indices.shape().size() - 1 + whole.shape().size();
    return listShape(whole.shape(), indices.shape(), dimensions(op), keepsFixed);
  }

  private static void gather(Operation op, Assembler code) {
    code.compute(
        op,
        (machine, in) -> {
          TensorValue whole = TensorValue.require(in[0]);
          TensorValue indices = TensorValue.require(in[1]);
          IntUnaryOperator numbering = numbering(op, whole, indices);
          return TensorValue.of(
              listShape(op, op.result(), whole, indices),
              machine.meter(),
              number -> whole.elements().get(numbering.applyAsInt(number)));
        });
  }

  private static void scatter(Operation op, Assembler code) {
    code.compute(
        op,
        (machine, in) -> {
          TensorValue source = TensorValue.require(in[0]);
          TensorValue whole = TensorValue.require(in[1]);
          TensorValue indices = TensorValue.require(in[2]);
          if (!source.shape().equals(listShape(op, op.operand(0), whole, indices))) {
            throw StopException.undefined("the source does not have the sizes of the slices");
          }
          IntUnaryOperator numbering = numbering(op, whole, indices);
          ElementList.Editor editor = whole.edit(machine.meter());
          BitSet written = new BitSet();
          for (int number = 0; number < source.elements().size(); number++) {
            machine.meter().spend(1);
            int target = numbering.applyAsInt(number);
            if (written.get(target)) {
              throw StopException.undefined("the indices are not unique");
            }
            written.set(target);
            editor.set(target, source.elements().get(number));
          }
          return new TensorValue(whole.shape(), editor.finish());
        });
  }
}

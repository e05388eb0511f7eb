package dev.stride.core.dialect.vector;

import dev.stride.core.dialect.builtin.attribute.DenseArray;
import dev.stride.core.dialect.builtin.type.MultiVectorType;
import dev.stride.core.dialect.declare.AttrConstraints;
import dev.stride.core.dialect.declare.Declaration;
import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.declare.OpAsmParser;
import dev.stride.core.dialect.declare.OperationState;
import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.dialect.declare.TypeConstraint;
import dev.stride.core.dialect.semantics.CastSemantics;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.VectorType;
import dev.stride.core.machine.AggregateValue;
import dev.stride.core.machine.Assembler;
import dev.stride.core.machine.RuntimeValue;
import dev.stride.core.support.Lists;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Declares the operations that reshape, repeat and reorder the elements of vectors. */
public final class VectorShapeOps {
  private static final String CAST = " $source$attributes : type($source) to type($result)";

  public static final DeclaredOp BROADCAST =
      moving("broadcast", TypeConstraint.ANY)
          .format(CAST)
          .verifyThat(
              op -> isBroadcastable(op.operand(0).type(), op.result().type()),
              "can only add leading dimensions, and stretch those of size 1")
          .build();

  public static final DeclaredOp SHAPE_CAST =
      moving("shape_cast", VectorTypes.ANY_RANK)
          .format(CAST)
          .verifyThat(
              op -> VectorTypes.count(op.operand(0)) == VectorTypes.count(op.result()),
              "must keep the number of elements")
          .verifyThat(
              op -> scalableCount(op.operand(0)) == scalableCount(op.result()),
              "must keep the number of scalable dimensions")
          .build();

  public static final DeclaredOp TRANSPOSE =
      moving("transpose", VectorTypes.ANY_RANK)
          .attr("permutation", AttrConstraints.I64_ARRAY)
          .format(" $source, $permutation$attributes : type($source) to type($result)")
          .verifier(VectorShapeOps::checkTranspose)
          .build();

  public static final DeclaredOp BITCAST =
      Declaration.of("vector.bitcast")
          .operand("source", VectorTypes.ANY_RANK)
          .result("result", VectorTypes.ANY_RANK)
          .format(CAST)
          .verifier(VectorShapeOps::checkBitcast)
          .semantics(CastSemantics::bitcast)
          .pure()
          .build();

  public static final DeclaredOp SHUFFLE =
      Declaration.of("vector.shuffle")
          .operand("v1", VectorTypes.FIXED)
          .operand("v2", VectorTypes.FIXED)
          .result("result", VectorTypes.NONZERO_RANK)
          .attr("mask", AttrConstraints.I64_ARRAY)
          .custom("inferred", VectorShapeOps::inferShuffled, (op, out) -> {})
          .format(" $v1, $v2 $mask$attributes : type($v1), type($v2)$inferred")
          .verifier(VectorShapeOps::checkShuffle)
          .semantics(Rearrangement::translate)
          .pure()
          .build();

  public static final DeclaredOp INTERLEAVE =
      Declaration.of("vector.interleave")
          .operand("lhs", VectorTypes.ANY_RANK)
          .operand("rhs", TypeConstraint.sameAs("lhs"))
          .result("result", VectorTypes.derived("lhs", VectorShapeOps::doubled))
          .format(" $lhs, $rhs$attributes : type($lhs) -> type($result)")
          .semantics(Rearrangement::translate)
          .pure()
          .build();

  static final List<DeclaredOp> ALL =
      List.of(
          BROADCAST,
          SHAPE_CAST,
          TRANSPOSE,
          BITCAST,
          SHUFFLE,
          INTERLEAVE,
          Declaration.of("vector.deinterleave")
              .operand("source", VectorTypes.NONZERO_RANK)
              .result("res1", VectorTypes.derived("source", VectorShapeOps::halved))
              .result("res2", TypeConstraint.sameAs("res1"))
              .format(" $source$attributes : type($source) -> type($res1)")
              .resultNames(op -> List.of("res1", "res2"))
              .semantics(VectorShapeOps::deinterleave)
              .pure()
              .build());

  private VectorShapeOps() {}

  /** Declares a pure operation that moves the elements of its one operand. */
  static Declaration moving(String name, TypeConstraint source) {
    return Declaration.of("vector." + name)
        .operand("source", source)
        .result("result", VectorTypes.ANY_RANK)
        .verifyThat(
            op -> VectorTypes.haveSameElement(op.operand(0), op.result()),
            "must keep the element type")
        .semantics(Rearrangement::translate)
        .pure();
  }

  /** Returns true if a broadcast can turn the shape of a scalar or a vector into the other. */
  public static boolean isBroadcastable(Type source, Type target) {
    MultiVectorType from = VectorTypes.of(source);
    MultiVectorType to = VectorTypes.of(target);
    int added = to.rank() - from.rank();
    return VectorTypes.isVector(target)
        && added >= 0
        && IntStream.range(0, from.rank())
            .allMatch(
                at ->
                    (from.shape().get(at) == 1 && !from.scalable().get(at))
                        || (from.shape().get(at).equals(to.shape().get(added + at))
                            && from.scalable().get(at).equals(to.scalable().get(added + at))));
  }

  private static int scalableCount(Value vector) {
    return Collections.frequency(VectorTypes.of(vector).scalable(), true);
  }

  private static void checkTranspose(Operation op) {
    MultiVectorType source = VectorTypes.of(op.operand(0));
    List<Long> permutation = Ops.numbers(op, "permutation");
    Ops.require(
        op,
        permutation.stream().sorted().toList().equals(Lists.tabulate(source.rank(), Long::valueOf)),
        "the permutation of %s must name each dimension once");
    Ops.require(
        op,
        VectorTypes.of(VectorTypes.select(source, permutation))
            .shape()
            .equals(VectorTypes.shape(op.result())),
        "the result of %s must have the permuted shape");
  }

  private static void checkBitcast(Operation op) {
    List<Long> from = VectorTypes.shape(op.operand(0));
    List<Long> to = VectorTypes.shape(op.result());
    int leading = Math.max(0, from.size() - 1);
    Ops.require(
        op,
        from.size() == to.size() && from.subList(0, leading).equals(to.subList(0, leading)),
        "%s can only change the last dimension");
    Ops.require(
        op,
        rowBits(op.operand(0).type()) == rowBits(op.result().type()),
        "%s must keep the number of bits in the last dimension");
  }

  /** Returns the bits in the last dimension of a vector, or those of a scalar. */
  static long rowBits(Type type) {
    MultiVectorType vector = VectorTypes.of(type);
    return VectorTypes.bitsOf(vector.element())
        * (vector.rank() == 0 ? 1 : vector.shape().get(vector.rank() - 1));
  }

  private static Type shuffled(Type source, long length) {
    MultiVectorType type = VectorTypes.of(source);
    return type.rank() == 0
        ? new VectorType(length, false, type.element())
        : VectorTypes.resize(type, 0, length);
  }

  private static void inferShuffled(OpAsmParser in, OperationState state) {
    if (!(state.get("mask") instanceof DenseArray mask) || mask.numbers().size() == 0) {
      throw in.error(state.op().position(), "%s needs a mask that is not empty", state.op());
    }
    state.result(shuffled(state.type("v1"), mask.numbers().size()));
  }

  private static void checkShuffle(Operation op) {
    List<Long> mask = Ops.numbers(op, "mask");
    Ops.require(
        op,
        VectorTypes.rank(op.operand(0)) == VectorTypes.rank(op.operand(1))
            && Lists.all(
                op.operands(),
                each -> shuffled(each.type(), mask.size()).equals(op.result().type())),
        "the operands and the result of %s may differ only in their first dimension, where the result is as long as the mask");
    long rows =
        op.operands().stream()
            .mapToLong(each -> VectorTypes.rank(each) == 0 ? 1 : VectorTypes.shape(each).get(0))
            .sum();
    Ops.require(
        op,
        Lists.all(mask, index -> index >= Rearrangement.POISON && index < rows),
        "each index of %s must be inside its operands, or -1 for poison");
  }

  private static Type doubled(MultiVectorType type) {
    int last = type.rank() - 1;
    return last < 0
        ? new VectorType(2, false, type.element())
        : VectorTypes.resize(type, last, 2 * type.shape().get(last));
  }

  private static @Nullable Type halved(MultiVectorType type) {
    int last = type.rank() - 1;
    return last < 0 || type.shape().get(last) % 2 != 0
        ? null
        : VectorTypes.resize(type, last, type.shape().get(last) / 2);
  }

  private static void deinterleave(Operation op, Assembler code) {
    for (int first : List.of(0, 1)) {
      code.compute(
          op.result(first),
          op.operands(),
          (machine, in) -> {
            List<RuntimeValue> lanes = VectorTypes.lanes(in[0]);
            return AggregateValue.of(lanes.size() / 2, lane -> lanes.get(2 * lane + first));
          });
    }
  }
}

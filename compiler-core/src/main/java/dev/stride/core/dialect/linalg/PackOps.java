package dev.stride.core.dialect.linalg;

import dev.stride.core.dialect.builtin.attribute.DenseArray;
import dev.stride.core.dialect.builtin.type.ShapedType;
import dev.stride.core.dialect.builtin.type.TensorType;
import dev.stride.core.dialect.declare.AttrConstraints;
import dev.stride.core.dialect.declare.Declaration;
import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.declare.DynamicIndexList;
import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.dialect.declare.TypeConstraint;
import dev.stride.core.dialect.tensor.TensorSemantics;
import dev.stride.core.dialect.tensor.Tensors;
import dev.stride.core.ir.Effect;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.VerifierException;
import dev.stride.core.machine.Assembler;
import dev.stride.core.machine.RuntimeValue;
import dev.stride.core.machine.StopException;
import dev.stride.core.machine.TensorValue;
import dev.stride.core.support.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * Declares {@code linalg.pack}, which cuts a tensor into tiles, and {@code linalg.unpack}, which
 * joins them. The packed tensor has an outer dimension for each of the other's, and then one for
 * each tile size.
 */
public final class PackOps {
  public static final DynamicIndexList TILES =
      new DynamicIndexList("inner_tiles", "static_inner_tiles", '[', ']');
  private static final String POSITIONS = "inner_dims_pos";
  private static final String PERMUTATION = "outer_dims_perm";

  public static final DeclaredOp PACK =
      relayout("pack", "` padding_value($padding : type($padding))`")
          .optionalOperand("padding", TypeConstraint.elementOf("source"))
          .with(TILES::declare)
          .verifier(op -> check(op, op.operand(0), op.operand(1)))
          .semantics(PackOps::pack)
          .build();

  public static final DeclaredOp UNPACK =
      relayout("unpack", "")
          .with(TILES::declare)
          .verifier(op -> check(op, op.operand(1), op.operand(0)))
          .semantics(PackOps::unpack)
          .build();

  static final List<DeclaredOp> ALL = List.of(PACK, UNPACK);

  /** How the dimensions of the two tensors correspond. */
  public record Tiling(List<Long> permutation, List<Long> positions, List<Long> tiles) {
    /** Returns the tiling with the tile sizes that are static or constant. */
    public static Tiling of(Operation op) {
      return of(op, TILES.knownNumbers(op, 1));
    }

    static Tiling of(Operation op, List<Long> tiles) {
      int rank = Tensors.shapeOf(op.operand(op.kind() == PACK ? 0 : 1)).size();
      List<Long> given = Ops.has(op, PERMUTATION) ? Ops.numbers(op, PERMUTATION) : List.of();
      return new Tiling(
          given.isEmpty() ? Lists.tabulate(rank, at -> (long) at) : given,
          Ops.numbers(op, POSITIONS),
          tiles);
    }

    private long tileOf(long dimension) {
      int at = positions.indexOf(dimension);
      return at < 0 ? 1 : tiles.get(at);
    }

    List<Long> packedShape(List<Long> shape) {
      List<Long> packed = new ArrayList<>();
      for (long dimension : permutation) {
        long size = shape.get((int) dimension);
        long tile = tileOf(dimension);
        packed.add(
            Math.min(size, tile) == ShapedType.DYNAMIC
                ? ShapedType.DYNAMIC
                : -Math.floorDiv(-size, tile));
      }
      packed.addAll(tiles);
      return packed;
    }

    /** Returns true if a static size is known to leave a tile incomplete. */
    boolean needsPadding(List<Long> shape) {
      return positions.stream()
          .anyMatch(
              at ->
                  shape.get(at.intValue()) > 0
                      && tileOf(at) > 0
                      && shape.get(at.intValue()) % tileOf(at) != 0);
    }

    long[] unpacked(long[] packed) {
      long[] subscripts = new long[permutation.size()];
      for (int at = 0; at < subscripts.length; at++) {
        subscripts[permutation.get(at).intValue()] = packed[at] * tileOf(permutation.get(at));
      }
      for (int at = 0; at < positions.size(); at++) {
        subscripts[positions.get(at).intValue()] += packed[subscripts.length + at];
      }
      return subscripts;
    }

    long[] packed(long[] subscripts) {
      return LongStream.concat(
              permutation.stream().mapToLong(at -> subscripts[at.intValue()] / tileOf(at)),
              positions.stream().mapToLong(at -> subscripts[at.intValue()] % tileOf(at)))
          .toArray();
    }
  }

  private PackOps() {}

  private static Declaration relayout(String name, String padding) {
    return Declaration.of("linalg." + name)
        .operand("source", Tensors.RANKED)
        .operand("dest", Tensors.RANKED)
        .result("result", TypeConstraint.sameAs("dest"))
        .optionalAttr(
            PERMUTATION, AttrConstraints.I64_ARRAY, DenseArray.of(IntegerType.I64, List.<Long>of()))
        .attr(POSITIONS, AttrConstraints.I64_ARRAY)
        .format(
            " $source"
                + padding
                + "` outer_dims_perm = $outer_dims_perm` inner_dims_pos = $inner_dims_pos"
                + " inner_tiles = $inner_tiles into $dest$attributes : type($source) -> type($dest)")
        .resultNames(name)
        .with(Tensors::keepsElements)
        .effects(Effect.NONE)
        .speculatableIf(
            op -> Tensors.hasStaticShapes(op) && Ops.values(op, TILES.group()).isEmpty());
  }

  private static void check(Operation op, Value unpacked, Value packed) {
    List<Long> shape = Tensors.shapeOf(unpacked);
    Tiling tiling = Tiling.of(op, TILES.numbers(op));
    Ops.require(
        op,
        tiling.permutation.size() == shape.size()
            && PrimitiveOps.areDistinctBelow(tiling.permutation, shape.size())
            && PrimitiveOps.areDistinctBelow(tiling.positions, shape.size()),
        "%s needs a permutation of all dimensions, and distinct dimensions to tile");
    Ops.require(
        op,
        tiling.tiles.size() == tiling.positions.size()
            && Lists.all(tiling.tiles, tile -> tile > 0 || tile == ShapedType.DYNAMIC),
        "%s needs a positive tile size for each dimension that it tiles");
    List<Long> expected = tiling.packedShape(shape);
    if (!ShapedType.areCompatible(expected, Tensors.shapeOf(packed))) {
      Type type = TensorType.of(expected, packed.type().scalar());
      throw VerifierException.ofType(
          op, "the packed tensor of %s must be %s, not %s", op, type, packed.type());
    }
    Ops.require(
        op,
        op.kind() != PACK || !Ops.values(op, "padding").isEmpty() || !tiling.needsPadding(shape),
        "%s needs a padding value, since a tile size does not divide its dimension");
  }

  private static Tiling tiling(
      Operation op, RuntimeValue[] in, TensorValue unpacked, TensorValue packed) {
    Tiling tiling = Tiling.of(op, TensorSemantics.numbers(TILES, op, in));
    if (!Lists.all(tiling.tiles, tile -> tile > 0)
        || !tiling.packedShape(unpacked.shape()).equals(packed.shape())) {
      throw StopException.undefined(
          "the packed tensor does not have the sizes that the tiles give");
    }
    return tiling;
  }

  private static void pack(Operation op, Assembler code) {
    boolean pads = !Ops.values(op, "padding").isEmpty();
    code.compute(
        op,
        (machine, in) -> {
          TensorValue source = TensorValue.require(in[0]);
          TensorValue dest = TensorValue.require(in[1]);
          Tiling tiling = tiling(op, in, source, dest);
          return TensorValue.of(
              dest.shape(),
              machine.meter(),
              number -> {
                long[] at = tiling.unpacked(TensorValue.subscripts(dest.shape(), number));
                boolean isOutside =
                    IntStream.range(0, at.length)
                        .anyMatch(each -> at[each] >= source.shape().get(each));
                return pads && isOutside ? in[2] : source.get(at);
              });
        });
  }

  private static void unpack(Operation op, Assembler code) {
    code.compute(
        op,
        (machine, in) -> {
          TensorValue source = TensorValue.require(in[0]);
          TensorValue dest = TensorValue.require(in[1]);
          Tiling tiling = tiling(op, in, dest, source);
          return TensorValue.of(
              dest.shape(),
              machine.meter(),
              number -> source.get(tiling.packed(TensorValue.subscripts(dest.shape(), number))));
        });
  }
}

package dev.stride.core.dialect.tensor;

import dev.stride.core.dialect.builtin.type.TensorType;
import dev.stride.core.dialect.declare.Declaration;
import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.dialect.declare.TypeConstraint;
import dev.stride.core.dialect.declare.Values;
import dev.stride.core.dialect.memref.Slices;
import dev.stride.core.ir.BlockArgument;
import dev.stride.core.ir.Context;
import dev.stride.core.ir.Effect;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.VerifierException;
import dev.stride.core.support.Lists;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Declares the operations that read or replace a strided slice of a tensor. */
public final class SliceOps {
  private static final String SLICE = "$offsets $sizes $strides$attributes";

  public static final DeclaredOp EXTRACT =
      Declaration.of("tensor.extract_slice")
          .operand("source", Tensors.RANKED)
          .result("result", Tensors.RANKED)
          .with(Slices::declare)
          .format(" $source" + SLICE + " : type($source) to type($result)")
          .resultNames("extracted_slice")
          .verifier(op -> check(op, op.operand(0), op.result()))
          // This only makes a view, whose elements a later operation reads.
          .pure()
          .folder((op, context) -> isWhole(op, op.operand(0), op.result()) ? op.operand(0) : null)
          .folder(Tensors::foldSplat)
          .folder(SliceOps::foldExtractOfInsert)
          .semantics(SliceSemantics::extract)
          .build();

  public static final DeclaredOp INSERT =
      inserting("insert_slice")
          .result("result", TypeConstraint.sameAs("dest"))
          .resultNames("inserted_slice")
          .effects(Effect.NONE)
          .speculatableIf(op -> Tensors.hasStaticShapes(op) && op.numOperands() == 2)
          .folder(SliceOps::foldInsert)
          .semantics(SliceSemantics::insert)
          .build();

  public static final DeclaredOp PARALLEL_INSERT =
      inserting("parallel_insert_slice")
          .hasParent("scf.forall.in_parallel")
          .effects(Effect.NONE)
          .keptIfUnused()
          .lateVerifier(
              (op, unused) ->
                  Ops.require(
                      op,
                      op.operand(1) instanceof BlockArgument shared
                          && shared.owner() == op.parentOp().block(),
                      "%s may insert only into a shared output of its loop"))
          .semantics(SliceSemantics::insertShared)
          .build();

  static final List<DeclaredOp> ALL = List.of(EXTRACT, INSERT, PARALLEL_INSERT);

  private SliceOps() {}

  private static Declaration inserting(String name) {
    return Declaration.of("tensor." + name)
        .operand("source", Tensors.RANKED)
        .operand("dest", Tensors.RANKED)
        .with(Slices::declare)
        .format(" $source into $dest" + SLICE + " : type($source) into type($dest)")
        .verifier(op -> check(op, op.operand(1), op.operand(0)));
  }

  /** Returns the unit dimensions that a shape leaves out of some sizes, or null if it differs. */
  public static @Nullable BitSet droppedDims(List<Long> sizes, List<Long> shape) {
    BitSet dropped = new BitSet();
    int kept = 0;
    for (int at = 0; at < sizes.size(); at++) {
      if (kept < shape.size() && sizes.get(at).equals(shape.get(kept))) {
        kept++;
      } else if (sizes.get(at) == 1) {
        dropped.set(at);
      } else {
        return null;
      }
    }
    return kept == shape.size() ? dropped : null;
  }

  private static void check(Operation op, Value whole, Value part) {
    TensorType type = Tensors.typeOf(whole);
    Slices.Slice slice = Slices.Slice.of(op);
    Ops.require(
        op,
        Stream.of(slice.offsets(), slice.sizes(), slice.strides())
            .allMatch(list -> list.size() == type.rank()),
        "%s needs an offset, a size and a stride for each dimension");
    if (droppedDims(slice.sizes(), Tensors.shapeOf(part)) == null
        || !type.element().equals(Tensors.typeOf(part).element())) {
      String format = "the slice of %s must be %s, or that without dimensions of size 1, not %s";
      throw VerifierException.ofType(
          op, format, op, TensorType.of(slice.sizes(), type.element()), part.type());
    }
    Ops.require(op, slice.fitsIn(type.shape()), "the slice of %s reaches outside its tensor");
  }

  private static boolean isWhole(Operation op, Value whole, Value part) {
    TensorType type = Tensors.typeOf(whole);
    List<Long> zeros = Collections.nCopies(type.rank(), 0L);
    List<Long> ones = Collections.nCopies(type.rank(), 1L);
    return type.isStatic()
        && type.equals(part.type())
        && Slices.Slice.known(op).equals(new Slices.Slice(zeros, type.shape(), ones));
  }

  private static boolean haveSameSlice(Operation left, Operation right) {
    return Stream.of(Slices.OFFSETS, Slices.SIZES, Slices.STRIDES)
        .allMatch(
            list ->
                list.numbers(left).equals(list.numbers(right))
                    && Ops.values(left, list.group()).equals(Ops.values(right, list.group())));
  }

  /** Reads back what was inserted, unless a stride of 0 may have put it all in one place. */
  private static @Nullable Value foldExtractOfInsert(Operation op, Context context) {
    Operation insert = Values.definedBy(op.operand(0), INSERT);
    return insert != null
            && insert.operand(0).type().equals(op.result().type())
            && haveSameSlice(op, insert)
            && Lists.all(
                Slices.STRIDES.values(op, context), stride -> Values.integer(stride).orElse(0) != 0)
        ? insert.operand(0)
        : null;
  }

  private static @Nullable Value foldInsert(Operation op, Context unused) {
    Operation extract = Values.definedBy(op.operand(0), EXTRACT);
    Operation earlier = Values.definedBy(op.operand(1), INSERT);
    if (isWhole(op, op.operand(1), op.operand(0))) {
      return op.operand(0);
    } else if (Slices.SIZES.knownNumbers(op, 0).contains(0L)
        || (extract != null && extract.operand(0) == op.operand(1) && haveSameSlice(op, extract))) {
      return op.operand(1);
    } else if (earlier != null && earlier != op && haveSameSlice(op, earlier)) {
      op.setOperand(1, earlier.operand(1));
      return op.result();
    }
    return null;
  }
}

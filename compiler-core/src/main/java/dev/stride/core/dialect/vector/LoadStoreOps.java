package dev.stride.core.dialect.vector;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.builtin.attribute.StridedLayout;
import dev.stride.core.dialect.builtin.type.MemRefType;
import dev.stride.core.dialect.builtin.type.ShapedType;
import dev.stride.core.dialect.builtin.type.TensorType;
import dev.stride.core.dialect.declare.AttrConstraints;
import dev.stride.core.dialect.declare.Declaration;
import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.dialect.declare.TypeConstraint;
import dev.stride.core.dialect.llvm.type.Types;
import dev.stride.core.ir.Effect;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.IntegralType;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.BulkAccessOpInterface;
import dev.stride.core.ir.interfaces.ViewLikeOpInterface;
import dev.stride.core.support.Lists;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Declares the loads and stores of whole vectors, with and without masks, and the type cast. */
public final class LoadStoreOps {
  private static final TypeConstraint BUFFER =
      TypeConstraint.of(
          "a memref or a tensor", type -> type instanceof MemRefType || type instanceof TensorType);
  private static final TypeConstraint INDICES =
      VectorTypes.that(
          "a vector of integers",
          type -> type.rank() > 0 && type.element() instanceof IntegralType);
  private static final TypeConstraint FIXED_MASK =
      VectorTypes.that(
          "a vector of i1 with fixed length",
          type -> Types.isBoolean(type.element()) && !type.scalable().contains(true));

  public static final DeclaredOp LOAD =
      indexed(Declaration.of("vector.load"), TypeConstraint.MEMREF)
          .result("value", VectorTypes.ANY_RANK)
          .format(" $base[$indices]$attributes : type($base), type($value)")
          .with(LoadStoreOps::unmasked)
          .with(LoadStoreOps::reading)
          .build();

  public static final DeclaredOp STORE =
      indexed(
              Declaration.of("vector.store").operand("value", VectorTypes.ANY_RANK),
              TypeConstraint.MEMREF)
          .format(" $value, $base[$indices]$attributes : type($base), type($value)")
          .with(LoadStoreOps::unmasked)
          .with(LoadStoreOps::writing)
          .build();

  public static final DeclaredOp MASKED_LOAD = maskedLoad("maskedload", VectorTypes.MASK);
  public static final DeclaredOp MASKED_STORE = maskedStore("maskedstore", VectorTypes.MASK);
  public static final DeclaredOp EXPAND_LOAD = maskedLoad("expandload", FIXED_MASK);
  public static final DeclaredOp COMPRESS_STORE = maskedStore("compressstore", FIXED_MASK);

  public static final DeclaredOp GATHER =
      scattered("gather")
          .operand("pass_thru", TypeConstraint.sameAs("value"))
          .result("value", VectorTypes.NONZERO_RANK)
          .format(
              " $base[$indices] [$offsets], $mask, $pass_thru$attributes : type($base), type($offsets), type($mask), type($pass_thru) into type($value)")
          .with(LoadStoreOps::reading)
          .build();

  public static final DeclaredOp SCATTER =
      scattered("scatter")
          .operand("value", VectorTypes.NONZERO_RANK)
          .optionalResult("result", TypeConstraint.sameAs("base"))
          .format(
              " $base[$indices] [$offsets], $mask, $value$attributes : type($base), type($offsets), type($mask), type($value)` -> type($result)`")
          .verifyThat(
              op -> op.numResults() == 0 || op.result().type() instanceof TensorType,
              "has a result only for a tensor")
          .with(LoadStoreOps::writing)
          .build();

  public static final DeclaredOp TYPE_CAST =
      Declaration.of("vector.type_cast")
          .operand(
              "memref", TypeConstraint.memRefThat("a memref of static shape", MemRefType::isStatic))
          .result("result", TypeConstraint.MEMREF)
          .format(" $memref$attributes : type($memref) to type($result)")
          .verifier(LoadStoreOps::checkTypeCast)
          .viewLike(op -> ViewLikeOpInterface.View.ARBITRARY)
          .semantics(VectorAccessSemantics::typeCast)
          .pure()
          .build();

  static final List<DeclaredOp> ALL =
      List.of(
          LOAD,
          STORE,
          MASKED_LOAD,
          MASKED_STORE,
          EXPAND_LOAD,
          COMPRESS_STORE,
          GATHER,
          SCATTER,
          TYPE_CAST);

  private LoadStoreOps() {}

  static ShapedType baseType(Operation op) {
    return requireNonNull(ShapedType.of(Ops.value(op, "base").type()));
  }

  private static Declaration indexed(Declaration declaration, TypeConstraint base) {
    return declaration
        .operand("base", base)
        .variadicOperand("indices", TypeConstraint.INDEX)
        .optionalAttr("alignment", AttrConstraints.powerOfTwo(AttrConstraints.I64))
        .verifyThat(
            op ->
                baseType(op).isRanked() && Ops.values(op, "indices").size() == baseType(op).rank(),
            "needs one index for each dimension of its base");
  }

  private static Declaration reading(Declaration declaration) {
    return declaration
        .effects(Effect.READ)
        .bulkAccess(op -> accesses(op, false))
        .semantics(VectorAccessSemantics::load);
  }

  private static Declaration writing(Declaration declaration) {
    return declaration
        .effects(Effect.WRITE)
        .bulkAccess(op -> accesses(op, true))
        .semantics(VectorAccessSemantics::store);
  }

  private static Declaration unmasked(Declaration declaration) {
    return declaration
        .optionalAttr("nontemporal", AttrConstraints.BOOLEAN, IntegerAttribute.FALSE)
        .verifier(LoadStoreOps::checkUnmasked);
  }

  private static Declaration masked(Declaration declaration, TypeConstraint mask) {
    return declaration
        .operand("mask", mask)
        .verifyThat(
            op -> Type.same(baseType(op).element(), Ops.value(op, "value").type().scalar()),
            "needs a vector with the element type of its base")
        .verifyThat(op -> hasShapeOfValue(op, "mask"), "needs a mask in the shape of its vector");
  }

  private static DeclaredOp maskedLoad(String name, TypeConstraint mask) {
    return masked(indexed(Declaration.of("vector." + name), TypeConstraint.MEMREF), mask)
        .operand("pass_thru", TypeConstraint.sameAs("value"))
        .result("value", VectorTypes.NONZERO_RANK)
        .format(
            " $base[$indices], $mask, $pass_thru$attributes : type($base), type($mask), type($pass_thru) into type($value)")
        .with(LoadStoreOps::reading)
        .build();
  }

  private static DeclaredOp maskedStore(String name, TypeConstraint mask) {
    return masked(indexed(Declaration.of("vector." + name), TypeConstraint.MEMREF), mask)
        .operand("value", VectorTypes.NONZERO_RANK)
        .format(
            " $base[$indices], $mask, $value$attributes : type($base), type($mask), type($value)")
        .with(LoadStoreOps::writing)
        .build();
  }

  private static Declaration scattered(String name) {
    Declaration declaration = indexed(Declaration.of("vector." + name), BUFFER);
    return masked(declaration.operand("offsets", INDICES), VectorTypes.MASK)
        .verifyThat(
            op -> hasShapeOfValue(op, "offsets"),
            "needs an index vector in the shape of its value");
  }

  private static boolean hasShapeOfValue(Operation op, String group) {
    return VectorTypes.shape(Ops.value(op, group))
        .equals(VectorTypes.shape(Ops.value(op, "value")));
  }

  /** Returns true if consecutive subscripts of the last dimension are adjacent in memory. */
  public static boolean hasUnitStride(MemRefType type) {
    StridedLayout layout = StridedLayout.of(type);
    return layout != null && (type.rank() == 0 || layout.strides().get(type.rank() - 1) == 1);
  }

  private static void checkUnmasked(Operation op) {
    MemRefType base = (MemRefType) baseType(op);
    Value value = Ops.value(op, "value");
    Ops.require(
        op,
        hasUnitStride(base) || (VectorTypes.count(value) == 1 && !VectorTypes.isScalable(value)),
        "the last dimension of the memref of %s must have stride 1");
    Ops.require(
        op,
        base.rank() >= VectorTypes.rank(value),
        "the memref of %s must have at least the rank of its vector");
    Ops.require(
        op,
        Type.same(base.element(), value.type()) || Type.same(base.element(), value.type().scalar()),
        "the memref of %s must hold its vector, or the elements of that");
  }

  private static void checkTypeCast(Operation op) {
    MemRefType from = MemRefType.of(op.operand(0));
    MemRefType to = MemRefType.of(op.result());
    Ops.require(
        op,
        StridedLayout.contiguous(from.shape()).equals(StridedLayout.of(from))
            && to.layout() == null,
        "the memrefs of %s must have the identity layout");
    Ops.require(
        op,
        Objects.equals(from.space(), to.space())
            && Type.same(from.element().scalar(), to.element().scalar())
            && wholeShape(from).equals(wholeShape(to)),
        "%s must keep the memory space, the scalar type, and the shape of the memref followed by that of its element");
  }

  private static List<Long> wholeShape(MemRefType type) {
    return Stream.concat(type.shape().stream(), VectorTypes.of(type.element()).shape().stream())
        .toList();
  }

  /**
   * Returns how many elements an access spans in the last dimensions of its base. Expanding and
   * compressing touch no more than a masked access does.
   */
  static List<Long> span(Operation op) {
    return VectorTypes.isVector(baseType(op).element())
        ? List.of()
        : VectorTypes.shape(Ops.value(op, "value"));
  }

  private static List<BulkAccessOpInterface.BulkAccess> accesses(Operation op, boolean writes) {
    if (!(baseType(op) instanceof MemRefType base)) {
      return List.of();
    }
    List<Long> span = span(op);
    int missing = base.rank() - span.size();
    boolean isBox =
        op.kind() != GATHER
            && op.kind() != SCATTER
            && missing >= 0
            && hasUnitStride(base)
            && (span.isEmpty() || !VectorTypes.isScalable(Ops.value(op, "value")));
    BulkAccessOpInterface.Extent extent =
        isBox
            ? new BulkAccessOpInterface.Box(
                Ops.values(op, "indices"),
                Lists.tabulate(base.rank(), at -> at < missing ? 1L : span.get(at - missing)),
                Collections.nCopies(base.rank(), false))
            : new BulkAccessOpInterface.Unbounded();
    return List.of(new BulkAccessOpInterface.BulkAccess(Ops.value(op, "base"), writes, extent));
  }
}

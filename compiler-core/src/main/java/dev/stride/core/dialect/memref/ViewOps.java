package dev.stride.core.dialect.memref;

import dev.stride.core.dialect.builtin.attribute.StridedLayout;
import dev.stride.core.dialect.builtin.type.MemRefType;
import dev.stride.core.dialect.builtin.type.ShapedType;
import dev.stride.core.dialect.declare.AttrConstraints;
import dev.stride.core.dialect.declare.Declaration;
import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.declare.OpAsmParser;
import dev.stride.core.dialect.declare.OpFamilies;
import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.dialect.declare.TypeConstraint;
import dev.stride.core.dialect.declare.Values;
import dev.stride.core.ir.Context;
import dev.stride.core.ir.Effect;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.OpKind;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.VerifierException;
import dev.stride.core.ir.affine.AffineMap;
import dev.stride.core.ir.interfaces.BulkAccessOpInterface.BulkAccess;
import dev.stride.core.ir.interfaces.BulkAccessOpInterface.Whole;
import dev.stride.core.ir.interfaces.ViewLikeOpInterface.View;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Declares the operations that yield another view of the same memory. */
public final class ViewOps {
  private static final String TYPES = "$attributes : type($source) to type($result)";

  public static final DeclaredOp CAST =
      new ViewOp(
          ViewMappings::identity,
          view("cast", TypeConstraint.ANY_MEMREF, "")
              .viewLike(op -> View.CAST)
              .semantics(ViewSemantics::cast)
              .with(ViewOps::keepsElementsAndSpace)
              .verifyThat(
                  op -> canCast(MemRefType.of(op.operand(0)), MemRefType.of(op.result())),
                  "needs two types that may describe the same view")
              // Casting an unranked memref to a rank may read past the end of its descriptor.
              .speculatableIf(op -> MemRefType.of(op.operand(0)).isRanked())
              .folder(ViewOps::foldSameType));

  public static final DeclaredOp SUBVIEW =
      new ViewOp(
          ViewMappings::subview,
          view("subview", TypeConstraint.MEMREF, "$offsets $sizes $strides")
              .with(Slices::declare)
              .with(ViewOps::keepsElementsAndSpace)
              .verifier(Slices::checkSubview)
              // A stride of 0 repeats one element, and a dynamic stride may be 0.
              .viewLike(
                  op ->
                      Ops.numbers(op, "static_strides").stream().allMatch(stride -> stride > 0)
                          ? View.INJECTIVE
                          : View.ARBITRARY)
              .semantics(ViewSemantics::subview)
              .folder((op, context) -> Slices.isFullSlice(op) ? foldSameType(op, context) : null));

  public static final DeclaredOp REINTERPRET_CAST =
      new ViewOp(
          ViewMappings::reinterpret,
          view(
                  "reinterpret_cast",
                  TypeConstraint.ANY_MEMREF,
                  " to offset: $offsets, sizes: $sizes, strides: $strides")
              .with(Slices::declare)
              .with(ViewOps::keepsElementsAndSpace)
              .verifier(Slices::checkReinterpretation)
              .semantics(ViewSemantics::reinterpret)
              .folder(ViewOps::foldReinterpretCast));

  public static final DeclaredOp VIEW =
      new ViewOp(
          ViewMappings::view,
          view("view", TypeConstraint.MEMREF, "[$shift][$sizes]")
              .operand("shift", TypeConstraint.INDEX)
              .variadicOperand("sizes", TypeConstraint.INDEX)
              .verifier(ViewOps::checkView)
              .semantics(ViewSemantics::view));

  public static final DeclaredOp MEMORY_SPACE_CAST =
      new ViewOp(
          ViewMappings::identity,
          view("memory_space_cast", TypeConstraint.ANY_MEMREF, "")
              .viewLike(op -> View.CAST)
              .resultNames("memspacecast")
              .semantics(ViewSemantics::cast)
              .verifyThat(ViewOps::changesOnlySpace, "may change nothing but the memory space")
              .folder(ViewOps::foldSameType)
              .folder((op, context) -> bypass(op, op.kind())));

  static final List<DeclaredOp> ALL =
      List.of(
          CAST,
          SUBVIEW,
          REINTERPRET_CAST,
          VIEW,
          MEMORY_SPACE_CAST,
          new ViewOp(
              ViewMappings::transpose,
              view("transpose", TypeConstraint.MEMREF, " $permutation")
                  .attr(
                      "permutation",
                      AttrConstraints.withSyntax(
                          AttrConstraints.MAP,
                          '(',
                          OpAsmParser::bareMap,
                          (map, out) -> out.bareMap((AffineMap) map)))
                  .with(ViewOps::keepsElementsAndSpace)
                  .verifier(ViewOps::checkTranspose)
                  .viewLike(op -> View.INJECTIVE)
                  .semantics(ViewSemantics::transpose)
                  .folder(
                      (op, context) ->
                          Ops.map(op, "permutation").isIdentity()
                              ? foldSameType(op, context)
                              : null)),
          new ViewOp(
              ViewMappings::reshape,
              view("reshape", TypeConstraint.ANY_MEMREF, "")
                  .operand("shape", TypeConstraint.MEMREF)
                  .format(" $source($shape)$attributes : $signature")
                  .verifier(ViewOps::checkReshape)
                  .semantics(ViewSemantics::reshape)
                  .bulkAccess(op -> List.of(new BulkAccess(op.operand(1), false, new Whole())))
                  .effects(Effect.READ)
                  .speculatableIf(op -> false)),
          new ViewOp(
              ViewMappings::identity,
              OpFamilies.unary(Declaration.of("memref.assume_alignment"), TypeConstraint.MEMREF)
                  .attr("alignment", AttrConstraints.powerOfTwo(AttrConstraints.I32))
                  .format(" $operand, $alignment$attributes : type($operand)")
                  .resultNames("assume_align")
                  .viewLike(op -> View.INJECTIVE)
                  .semantics(ViewSemantics::cast)
                  // It is not speculatable, as its llvm.assume is undefined if the alignment is
                  // wrong.
                  .effects(Effect.NONE)
                  .folder(ViewOps::foldRepeatedAssumption)),
          new ViewOp(
              ViewMappings::identity,
              Declaration.of("memref.distinct_objects")
                  .viewLike(op -> View.DISTINCT)
                  .semantics(ViewSemantics::distinct)
                  .variadicOperand("operands", TypeConstraint.MEMREF)
                  .variadicResult("results", TypeConstraint.MEMREF)
                  .custom(
                      "same",
                      (in, state) -> state.types("results", state.types("operands")),
                      (op, out) -> {})
                  .format(" $operands$attributes : type($operands)$same")
                  .verifyThat(op -> op.numOperands() > 0, "needs an operand")
                  .verifier(
                      op ->
                          Values.requireTypes(
                              op, "results", op.results(), "operands", Values.types(op.operands())))
                  // It is not speculatable, because it is undefined if two operands alias.
                  .effects(Effect.NONE)));

  private ViewOps() {}

  private static Declaration view(String name, TypeConstraint memref, String middle) {
    return Declaration.of("memref." + name)
        .operand("source", memref)
        .result("result", memref)
        .format(" $source" + middle + TYPES)
        .resultNames(name)
        .viewLike(op -> View.ARBITRARY)
        .pure();
  }

  static Declaration keepsElementsAndSpace(Declaration declaration) {
    return declaration.verifyThat(
        op ->
            MemRefType.of(op.operand(0))
                .withShape(List.of(), null)
                .equals(MemRefType.of(op.result()).withShape(List.of(), null)),
        "must keep the element type and the memory space");
  }

  static boolean haveLikeElements(Value left, Value right) {
    return MemRefType.of(left).element().equals(MemRefType.of(right).element())
        && MemRefType.of(left).hasShapeCompatibleWith(MemRefType.of(right));
  }

  /** Returns true if the shapes and layouts agree wherever both are static. */
  public static boolean canCast(MemRefType from, MemRefType to) {
    if (!from.isRanked() || !to.isRanked()) {
      return from.isRanked() || to.isRanked();
    }
    StridedLayout first = StridedLayout.of(from);
    StridedLayout second = StridedLayout.of(to);
    if (!from.hasShapeCompatibleWith(to)) {
      return false;
    } else if (Objects.equals(from.layout(), to.layout())) {
      return true;
    }
    return first != null
        && second != null
        && ShapedType.areCompatible(first.offset(), second.offset())
        && IntStream.range(0, from.rank())
            .filter(at -> from.shape().get(at) != 1 && to.shape().get(at) != 1)
            .allMatch(
                at -> ShapedType.areCompatible(first.strides().get(at), second.strides().get(at)));
  }

  private static boolean changesOnlySpace(Operation op) {
    MemRefType from = MemRefType.of(op.operand(0));
    MemRefType to = MemRefType.of(op.result());
    return to.equals(
        new MemRefType(from.isRanked(), from.shape(), from.element(), from.layout(), to.space()));
  }

  private static void checkView(Operation op) {
    MemRefType bytes = MemRefType.of(op.operand(0));
    MemRefType view = MemRefType.of(op.result());
    if (bytes.rank() != 1
        || !bytes.element().equals(IntegerType.I8)
        || bytes.layout() != null
        || view.layout() != null
        || !Objects.equals(bytes.space(), view.space())) {
      throw VerifierException.ofType(
          op, "%s needs a row of i8, no layouts and one memory space", op);
    }
    boolean hasSizes = view.dynamicCount() == op.numOperands() - 2;
    Ops.require(op, hasSizes, "%s needs one size for each '?' in its shape");
  }

  private static void checkTranspose(Operation op) {
    AffineMap map = Ops.map(op, "permutation");
    MemRefType source = MemRefType.of(op.operand(0));
    StridedLayout layout = StridedLayout.of(source);
    if (layout == null || !map.isPermutation() || map.dimensions() != source.rank()) {
      throw VerifierException.of(
          op, "%s needs a strided memref and a permutation of its dimensions", op);
    }
    StridedLayout permuted = new StridedLayout(permute(map, layout.strides()), layout.offset());
    MemRefType expected = source.withShape(permute(map, source.shape()), permuted);
    MemRefType result = MemRefType.of(op.result());
    if (!expected.equals(result.withShape(result.shape(), StridedLayout.of(result)))) {
      throw VerifierException.ofType(
          op, "the result of %s must be like %s, not %s", op, expected, result);
    }
  }

  static List<Long> permute(AffineMap permutation, List<Long> list) {
    return permutation.results().stream()
        .map(dim -> list.get(permutation.positionOf(dim)))
        .toList();
  }

  private static void checkReshape(Operation op) {
    MemRefType source = MemRefType.of(op.operand(0));
    MemRefType shape = MemRefType.of(op.operand(1));
    MemRefType result = MemRefType.of(op.result());
    if (!source.element().equals(result.element())
        || source.layout() != null
        || result.layout() != null) {
      throw VerifierException.ofType(
          op, "%s must keep the element type, and allows no layouts", op);
    } else if (shape.rank() != 1
        || !TypeConstraint.INTEGER_OR_INDEX.test().test(shape.element())
        || (result.isRanked() && shape.shape().get(0) != result.rank())) {
      throw VerifierException.ofType(
          op, "%s needs a row of integers with one for each dimension of its result", op);
    }
  }

  static @Nullable Value foldSameType(Operation op, Context unused) {
    return op.operand(0).type().equals(op.result().type()) ? op.operand(0) : null;
  }

  /** Bypasses an operation of this kind that defines operand 0. Returns null if none does. */
  static @Nullable Value bypass(Operation op, OpKind kind) {
    Operation first = Values.definedBy(op.operand(0), kind);
    if (first == null || first == op) {
      return null;
    }
    op.setOperand(0, first.operand(0));
    return op.result();
  }

  /** Folds {@code reinterpret_cast}. It starts from the base, so earlier casts do not matter. */
  private static @Nullable Value foldReinterpretCast(Operation op, Context context) {
    Operation first = op.operand(0).definingOp();
    if (first != null
        && (first.kind() == REINTERPRET_CAST
            || first.kind() == CAST
            || first.kind() == ShapeOps.STRIDED_METADATA)) {
      return bypass(op, first.kind());
    }
    return op.numOperands() == 1
            && MemRefType.of(op.result()).isStatic()
            && Slices.hasStaticLayout(op.result())
        ? foldSameType(op, context)
        : null;
  }

  private static @Nullable Value foldRepeatedAssumption(Operation op, Context unused) {
    Operation first = Values.definedBy(op.operand(0), op.kind());
    return first != null && Ops.number(first, "alignment") == Ops.number(op, "alignment")
        ? first.result()
        : null;
  }

  /** Returns the source of a cast that only makes static information dynamic, or the value. */
  public static Value lookThroughCast(Value memref) {
    Operation cast = Values.definedBy(memref, CAST);
    StridedLayout exact = cast == null ? null : StridedLayout.of(MemRefType.of(cast.operand(0)));
    StridedLayout vague = StridedLayout.of(MemRefType.of(memref));
    if (cast == null || exact == null || vague == null) {
      return memref;
    }
    List<Long> before = numbersOf(MemRefType.of(cast.operand(0)), exact);
    List<Long> after = numbersOf(MemRefType.of(memref), vague);
    return Slices.describes(after, before) ? cast.operand(0) : memref;
  }

  /** Returns the offset, the sizes and the strides as one list. */
  public static List<Long> numbersOf(MemRefType type, StridedLayout layout) {
    return Stream.of(List.of(layout.offset()), type.shape(), layout.strides())
        .flatMap(List::stream)
        .toList();
  }
}

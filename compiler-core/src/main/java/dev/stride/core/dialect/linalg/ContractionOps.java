package dev.stride.core.dialect.linalg;

import dev.stride.core.dialect.declare.Declaration;
import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.VerifierException;
import dev.stride.core.ir.affine.AffineExpression;
import dev.stride.core.ir.affine.AffineMap;
import dev.stride.core.support.Lists;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Declares the matrix products, whose operands an attribute may transpose or broadcast. */
final class ContractionOps {
  static final List<DeclaredOp> ALL =
      List.of(
          matmul("matmul", "mnk: mk,kn->mn"),
          matmul("batch_matmul", "bmnk: bmk,bkn->bmn"),
          matmul("batch_reduce_matmul", "bmnk: bmk,bkn->mn"),
          new StructuredOp(
              contraction("contract", " indexing_maps = $indexing_maps")
                  .attr(LinalgSyntax.MAPS, LinalgSyntax.MAP_ARRAY)
                  .verifier(ContractionOps::checkContraction),
              LinalgSyntax::maps));

  private ContractionOps() {}

  private static Declaration contraction(String name, String prefix) {
    return new NamedOp(
            none -> 2,
            (in, out, attributes) -> NamedOps.multiplyAdd(in, out, NamedOps.isSigned(attributes)))
        .declare(name, prefix)
        .optionalAttr("cast", NamedOps.TYPE_FN.asBracketed());
  }

  private static StructuredOp matmul(String name, String einsum) {
    List<AffineMap> usual = Einsum.parse(einsum).maps();
    return new StructuredOp(
        withOwnMaps(contraction(name, "$maps"), op -> usual).verifier(op -> checkMatmul(op, usual)),
        LinalgSyntax::maps);
  }

  /** Declares the attribute of the maps, and {@code $maps}, which prints it unless it is usual. */
  static Declaration withOwnMaps(
      Declaration declaration, Function<Operation, List<AffineMap>> usual) {
    return declaration
        .optionalAttr(LinalgSyntax.MAPS, LinalgSyntax.MAP_ARRAY)
        .elidedAttrs(LinalgSyntax.MAPS)
        .onCreate(
            state -> {
              if (state.get(LinalgSyntax.MAPS) == null) {
                state.set(LinalgSyntax.MAPS, LinalgSyntax.array(usual.apply(state.op())));
              }
            })
        .custom(
            "maps",
            (in, state) -> {
              if (in.accept(LinalgSyntax.MAPS)) {
                in.expect('=');
                state.set(LinalgSyntax.MAPS, in.attribute());
              }
            },
            (op, out) -> {
              if (!LinalgSyntax.maps(op).equals(usual.apply(op))) {
                out.text(" indexing_maps = ").attribute(Ops.get(op, LinalgSyntax.MAPS));
              }
            });
  }

  /** An input may drop and permute its usual subscripts, but must keep the innermost loop. */
  private static void checkMatmul(Operation op, List<AffineMap> usual) {
    List<AffineMap> maps = projections(op);
    AffineExpression reduced = new AffineExpression.Dimension(usual.get(0).dimensions() - 1);
    for (int index = 0; index < maps.size(); index++) {
      List<AffineExpression> subscripts = maps.get(index).results();
      if (maps.get(index).dimensions() != usual.get(index).dimensions()
          || !usual.get(index).results().containsAll(subscripts)
          || (index < 2
              ? !subscripts.contains(reduced)
              : subscripts.size() != usual.get(2).results().size())) {
        String format = "indexing map %s of %s is no transposition or broadcast of the usual one";
        throw VerifierException.of(op, format, index, op);
      }
    }
  }

  private static void checkContraction(Operation op) {
    List<AffineMap> maps = projections(op);
    Map<AffineExpression, Long> uses =
        maps.stream()
            .flatMap(map -> map.results().stream())
            .collect(Collectors.groupingBy(loop -> loop, Collectors.counting()));
    Ops.require(
        op,
        !uses.containsValue(1L) && uses.size() > maps.get(2).results().size(),
        "each loop of %s must subscript two operands, and one loop must not subscript the output");
  }

  /** Returns the three maps, each of which must pick some loops, and each loop at most once. */
  private static List<AffineMap> projections(Operation op) {
    List<AffineMap> maps = LinalgSyntax.maps(op);
    Predicate<AffineMap> isProjection =
        map ->
            map.results().stream()
                    .filter(AffineExpression.Dimension.class::isInstance)
                    .distinct()
                    .count()
                == map.results().size();
    Ops.require(
        op,
        maps.size() == 3 && Lists.all(maps, isProjection),
        "%s needs three indexing maps whose results are distinct dimensions");
    return maps;
  }
}

package dev.stride.core.dialect.affine;

import dev.stride.core.dialect.builtin.attribute.UnitAttribute;
import dev.stride.core.dialect.builtin.type.IndexType;
import dev.stride.core.dialect.builtin.type.ShapedType;
import dev.stride.core.dialect.declare.AttrConstraint;
import dev.stride.core.dialect.declare.AttrConstraints;
import dev.stride.core.dialect.declare.Declaration;
import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.declare.DynamicIndexList;
import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.dialect.declare.TypeConstraint;
import dev.stride.core.dialect.declare.Values;
import dev.stride.core.dialect.semantics.RegionSemantics;
import dev.stride.core.ir.Context;
import dev.stride.core.ir.Effect;
import dev.stride.core.ir.IndexWidths;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Declares the ops that linearize and delinearize indices. A basis may omit its first size. */
public final class LinearizeOps {
  public static final DynamicIndexList BASIS =
      new DynamicIndexList("basis", "static_basis", '(', ')');
  private static final AttrConstraint UNIT_OR_BOOLEAN =
      AttrConstraints.of(
          "a unit attribute or a truth value",
          value -> value == UnitAttribute.UNIT || AttrConstraints.BOOLEAN.accepts(value));

  public static final DeclaredOp DELINEARIZE =
      Declaration.of("affine.delinearize_index")
          .operand("index", TypeConstraint.INDEX)
          .with(BASIS::declare)
          .variadicResult("results", TypeConstraint.INDEX)
          .format(" $index into $basis$attributes : type($results)")
          .verifier(op -> checkBasis(op, op.numResults()))
          .semantics(AffineSemantics::delinearize)
          .verifyThat(
              op ->
                  BASIS.numbers(op).stream()
                      .allMatch(size -> size > 0 || size == ShapedType.DYNAMIC),
              "needs positive sizes")
          .effects(Effect.NONE)
          .speculatableIf(AffineSpeculation::ofDelinearization)
          .build();

  /** Its {@code disjoint} is a unit attribute when it is set, and {@code false} otherwise. */
  private static final DeclaredOp LINEARIZE =
      Declaration.of("affine.linearize_index")
          .variadicOperand("indices", TypeConstraint.INDEX)
          .with(BASIS::declare)
          .result("result", TypeConstraint.INDEX)
          .defaultValuedAttr(
              "disjoint",
              AttrConstraints.withSyntax(
                  UNIT_OR_BOOLEAN, 'd', in -> UnitAttribute.UNIT, (value, out) -> {}),
              IntegerAttribute.FALSE)
          .format("` disjoint$disjoint` [$indices] by $basis$attributes : type($result)")
          .verifier(op -> checkBasis(op, Ops.values(op, "indices").size()))
          .pure()
          .folder(LinearizeOps::foldLinearize)
          .semantics(AffineSemantics::linearize)
          .build();

  static final List<DeclaredOp> ALL = List.of(DELINEARIZE, LINEARIZE);

  private LinearizeOps() {}

  /** Returns the sizes of all dimensions but the outermost. */
  static List<Value> innerSizes(Operation op, int dimensions) {
    List<Value> basis = BASIS.values(op, RegionSemantics.contextOf(op));
    return basis.subList(Math.min(basis.size(), basis.size() - dimensions + 1), basis.size());
  }

  private static void checkBasis(Operation op, int indices) {
    int spare = indices - BASIS.numbers(op).size();
    Ops.require(
        op, spare == 0 || spare == 1, "%s needs a size for each index, or for each but the first");
  }

  private static @Nullable Value foldLinearize(Operation op, Context context) {
    List<Value> indices = Ops.values(op, "indices");
    List<Long> sizes = BASIS.knownNumbers(op, 1);
    if (indices.size() == 1) {
      return indices.get(0);
    } else if (!sizes.equals(BASIS.numbers(op))) {
      BASIS.setNumbers(op, sizes);
      return op.result();
    } else if (sizes.contains(ShapedType.DYNAMIC)
        || IndexWidths.at(op) > Long.SIZE
        || indices.stream().anyMatch(index -> Values.integer(index).isEmpty())) {
      return null;
    }
    long linear = 0;
    for (int at = 0; at < indices.size(); at++) {
      linear =
          (at == 0 ? 0 : linear * sizes.get(at + sizes.size() - indices.size()))
              + Values.integer(indices.get(at)).orElseThrow();
    }
    return context.integer(IndexType.INDEX, IndexType.wrapAt(linear, op));
  }
}

package dev.stride.core.dialect.affine;

import dev.stride.core.dialect.arith.ArithDialect;
import dev.stride.core.dialect.builtin.type.IndexType;
import dev.stride.core.dialect.declare.AttrConstraints;
import dev.stride.core.dialect.declare.Declaration;
import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.declare.Dialect;
import dev.stride.core.dialect.declare.OpFamilies;
import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.dialect.declare.TypeConstraint;
import dev.stride.core.dialect.declare.VerifierContext;
import dev.stride.core.dialect.scf.ScfDialect;
import dev.stride.core.ir.Context;
import dev.stride.core.ir.Effect;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.VerifierException;
import dev.stride.core.ir.affine.AffineExpression;
import dev.stride.core.ir.affine.AffineMap;
import dev.stride.core.ir.affine.AffineValueMap;
import dev.stride.core.ir.affine.IntegerSet;
import dev.stride.core.ir.interfaces.Formula;
import dev.stride.core.ir.interfaces.RegionFlow;
import java.util.List;
import java.util.function.LongBinaryOperator;
import org.jspecify.annotations.Nullable;

/** Declares {@code affine.apply}, {@code min}, {@code max}, {@code if} and {@code yield}. */
public final class AffineDialect {
  static final String MAP = "map";

  public static final DeclaredOp YIELD =
      OpFamilies.yielding("affine.yield")
          .hasParent("affine.for", "affine.if", "affine.parallel")
          .lateVerifier(OpFamilies::yieldsResults)
          .build();

  public static final DeclaredOp APPLY =
      application("affine.apply")
          .verifyThat(op -> Ops.map(op, MAP).results().size() == 1, "needs a map with one result")
          .lateVerifier(AffineDialect::checkSymbols)
          .folder((op, context) -> foldMinMax(op, context, Math::min))
          .build();

  public static final DeclaredOp MIN = minMax("affine.min", Math::min);
  public static final DeclaredOp MAX = minMax("affine.max", Math::max);

  public static final DeclaredOp IF =
      ScfDialect.conditional(Declaration.of("affine.if"), YIELD)
          .variadicOperand("operands", TypeConstraint.INDEX)
          .attr("condition", AttrConstraints.of("an integer set", IntegerSet.class::isInstance))
          .custom("condition", MapSite.CONDITION)
          .format(" $condition` -> $results` $then` else $else`$attributes")
          .with(MapSite.CONDITION::declare)
          .semantics(AffineSemantics::conditional)
          .speculatableIf(AffineSpeculation::ofIf)
          .regionFlow(op -> new RegionFlow.Constrained(MapSite.CONDITION.get(op), equalities(op)))
          .build();

  private AffineDialect() {}

  /** Returns the dialect. It is no constant, because its op classes initialise from this one. */
  public static Dialect dialect() {
    List<DeclaredOp> own =
        List.of(YIELD, APPLY, MIN, MAX, IF, AffineForOp.KIND, AffineParallelOp.KIND);
    List<DeclaredOp> ops =
        Dialect.join(own, AffineAccessOps.ALL, AffineDmaOps.ALL, LinearizeOps.ALL);
    return new Dialect("affine", ops, List.of(), ArithDialect::constant);
  }

  /** Returns for each constraint of an {@code affine.if} whether it is an equality. */
  static List<Boolean> equalities(Operation op) {
    return ((IntegerSet) Ops.get(op, "condition")).equalities();
  }

  private static Declaration application(String name) {
    return Declaration.of(name)
        .variadicOperand("operands", TypeConstraint.INDEX)
        .result("result", TypeConstraint.INDEX)
        .attr(MAP, AttrConstraints.MAP)
        .custom(MAP, MapSite.APPLICATION)
        .format(" $map$attributes")
        .verifier(MapSite.APPLICATION::checkCount)
        .semantics(AffineSemantics::apply)
        .formula(op -> new Formula.MinMax(MapSite.APPLICATION.get(op), name.equals("affine.max")))
        .effects(Effect.NONE)
        .speculatableIf(AffineSpeculation::ofApplication);
  }

  private static DeclaredOp minMax(String name, LongBinaryOperator choose) {
    return application(name)
        .verifyThat(op -> !Ops.map(op, MAP).results().isEmpty(), "needs a map with a result")
        .folder((op, context) -> foldMinMax(op, context, choose))
        .build();
  }

  /** Verifies that {@code affine.apply} uses no value as a symbol that is only a dimension. */
  private static void checkSymbols(Operation op, VerifierContext verifier) {
    AffineValidity validity = AffineValidity.lenient(verifier);
    for (Value operand : op.operands(Ops.map(op, MAP).dimensions(), op.numOperands())) {
      if (validity.isValidDim(operand, op) && !validity.isValidSymbol(operand, op)) {
        throw VerifierException.of(
            op, "%s is a dimension, so it cannot be a symbol of %s", operand, op);
      }
    }
  }

  private static @Nullable Value foldMinMax(
      Operation op, Context context, LongBinaryOperator choose) {
    AffineMap map = Ops.map(op, MAP);
    if (map.results().size() == 1
        && !(map.result(0) instanceof AffineExpression.Binary
            || map.result(0) instanceof AffineExpression.Literal)) {
      return op.operand(map.positionOf(map.result(0)));
    }
    List<AffineExpression> results =
        AffineComposition.withConstants(new AffineValueMap(map, op.operands())).results();
    if (!results.stream().allMatch(AffineExpression.Literal.class::isInstance)
        || AffineOverflow.overflows(MapSite.APPLICATION.get(op), op)) {
      return null;
    }
    long value =
        results.stream()
            .mapToLong(result -> ((AffineExpression.Literal) result).value())
            .reduce(choose)
            .orElseThrow();
    return context.integer(IndexType.INDEX, value);
  }
}

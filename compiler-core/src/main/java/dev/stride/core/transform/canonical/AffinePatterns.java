package dev.stride.core.transform.canonical;

import dev.stride.core.dialect.affine.AffineAccessOps;
import dev.stride.core.dialect.affine.AffineComposition;
import dev.stride.core.dialect.affine.AffineDialect;
import dev.stride.core.dialect.affine.AffineForOp;
import dev.stride.core.dialect.affine.AffineOverflow;
import dev.stride.core.dialect.affine.AffineParallelOp;
import dev.stride.core.dialect.affine.AffineValidity;
import dev.stride.core.dialect.affine.MapSite;
import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.ir.OpKind;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.affine.AffineExpression.Literal;
import dev.stride.core.ir.affine.AffineMap;
import dev.stride.core.ir.affine.AffineValueMap;
import dev.stride.core.ir.affine.IntegerSet;
import dev.stride.core.rewrite.Outcome;
import dev.stride.core.rewrite.RegionEdits;
import dev.stride.core.rewrite.RewritePattern;
import dev.stride.core.rewrite.Rewriter;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;

/** Simplifies the maps and sets of affine operations. */
final class AffinePatterns {
  private static final String SIMPLIFY = "simplify-map";

  static final List<RewritePattern> ALL =
      List.of(
          simplifying(MapSite.SUBSCRIPTS, map -> map, AffineAccessOps.ALL),
          simplifying(MapSite.APPLICATION, map -> map, List.of(AffineDialect.APPLY)),
          RewritePattern.of(
              SIMPLIFY, AffinePatterns::simplifyMinMax, AffineDialect.MIN, AffineDialect.MAX),
          simplifying(MapSite.LOWER, map -> minMax(map, false), List.of(AffineForOp.KIND)),
          simplifying(MapSite.UPPER, map -> minMax(map, true), List.of(AffineForOp.KIND)),
          simplifying(MapSite.CONDITION, map -> map, List.of(AffineDialect.IF)),
          RewritePattern.of(SIMPLIFY, AffinePatterns::simplifyParallel, AffineParallelOp.KIND),
          RewritePattern.of("known-branch", AffinePatterns::inlineKnownArm, AffineDialect.IF));

  private AffinePatterns() {}

  private static RewritePattern simplifying(
      MapSite site, UnaryOperator<AffineMap> finish, List<? extends OpKind> kinds) {
    return new RewritePattern(
        SIMPLIFY, kinds, (op, rewriter) -> simplify(op, site, rewriter, finish));
  }

  private static AffineValueMap simplified(
      Operation op, AffineValueMap applied, Rewriter rewriter) {
    AffineValueMap composed = composed(op, applied, rewriter);
    AffineMap bounded = InductionRanges.simplify(composed, rewriter.context().budget());
    return bounded.equals(composed.map())
        ? composed
        : composed(op, new AffineValueMap(bounded, composed.operands()), rewriter);
  }

  private static AffineValueMap composed(Operation op, AffineValueMap applied, Rewriter rewriter) {
    return AffineComposition.simplify(
        op, applied, rewriter.affineValidity(), rewriter.context().budget());
  }

  /**
   * Composes and simplifies a map: {@code %m[%j * 2]} becomes {@code %m[%i * 2 + 2]} if {@code %j}
   * is {@code affine.apply (%i + 1)}.
   */
  private static Outcome simplify(
      Operation op, MapSite site, Rewriter rewriter, UnaryOperator<AffineMap> finish) {
    AffineValueMap before = site.get(op);
    if (AffineOverflow.overflows(before, op)) {
      return Outcome.NO_MATCH;
    }
    AffineValueMap simpler = simplified(op, before, rewriter);
    AffineValueMap after = new AffineValueMap(finish.apply(simpler.map()), simpler.operands());
    if (after.equals(before) || AffineOverflow.overflows(after, op)) {
      return Outcome.NO_MATCH;
    }
    rewriter.modify(op, () -> site.set(op, after));
    return Outcome.APPLIED;
  }

  private static Outcome simplifyParallel(Operation op, Rewriter rewriter) {
    List<AffineValueMap> before = AffineParallelOp.bounds(op);
    List<AffineValueMap> after = before.stream().map(side -> composed(op, side, rewriter)).toList();
    if (after.equals(before)) {
      return Outcome.NO_MATCH;
    }
    rewriter.modify(op, () -> AffineParallelOp.setBounds(op, after));
    return Outcome.APPLIED;
  }

  /** Drops the duplicate results of a min or max, and all constants but the deciding one. */
  private static AffineMap minMax(AffineMap map, boolean isMin) {
    LongStream numbers =
        map.results().stream()
            .filter(Literal.class::isInstance)
            .mapToLong(each -> ((Literal) each).value());
    OptionalLong deciding = isMin ? numbers.min() : numbers.max();
    return map.withResults(
        map.results().stream()
            .distinct()
            .filter(each -> !(each instanceof Literal) || each.is(deciding.orElseThrow()))
            .toList());
  }

  /** Simplifies an {@code affine.min} or {@code affine.max}, to an apply if one result is left. */
  private static Outcome simplifyMinMax(Operation op, Rewriter rewriter) {
    boolean isMin = op.kind() == AffineDialect.MIN;
    Outcome outcome = simplify(op, MapSite.APPLICATION, rewriter, map -> minMax(map, isMin));
    AffineValueMap applied = MapSite.APPLICATION.get(op);
    AffineValidity validity = rewriter.affineValidity();
    if (applied.map().results().size() > 1
        || op.operands(applied.map().dimensions(), op.numOperands()).stream()
            .anyMatch(each -> validity.isValidDim(each, op) && !validity.isValidSymbol(each, op))) {
      return outcome;
    }
    rewriter.replaceOpWithNew(
        op,
        AffineDialect.APPLY
            .newState(rewriter.context())
            .at(op)
            .set("map", applied.map())
            .operands("operands", applied.operands())
            .finish());
    return Outcome.APPLIED;
  }

  /** Inlines the region of an {@code affine.if} that its constant constraints select. */
  private static Outcome inlineKnownArm(Operation op, Rewriter rewriter) {
    if (AffineOverflow.overflows(MapSite.CONDITION.get(op), op)) {
      return Outcome.NO_MATCH;
    }
    IntegerSet set = (IntegerSet) Ops.get(op, "condition");
    boolean known = true;
    for (int index = 0; index < set.equalities().size(); index++) {
      if (!(set.constraints().result(index) instanceof Literal number)) {
        known = false;
      } else if (set.equalities().get(index) ? number.value() != 0 : number.value() < 0) {
        return RegionEdits.inline(op, op.regions().get(1), List.of(), rewriter);
      }
    }
    return known ? RegionEdits.inline(op, op.body(), List.of(), rewriter) : Outcome.NO_MATCH;
  }
}

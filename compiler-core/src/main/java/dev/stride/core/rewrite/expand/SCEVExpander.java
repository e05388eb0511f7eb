package dev.stride.core.rewrite.expand;

import dev.stride.core.analysis.algebra.PoisonAnalysis;
import dev.stride.core.analysis.algebra.SCEV;
import dev.stride.core.analysis.algebra.SCEVFactory;
import dev.stride.core.analysis.loop.LoopNest;
import dev.stride.core.analysis.loop.NestedLoop;
import dev.stride.core.analysis.scev.ScalarEvolution;
import dev.stride.core.dialect.builtin.type.IndexType;
import dev.stride.core.dialect.builtin.type.SignfulType;
import dev.stride.core.dialect.llvm.mlir.LlvmDialect;
import dev.stride.core.dialect.llvm.module.FunctionOp;
import dev.stride.core.ir.Constant;
import dev.stride.core.ir.Dominance;
import dev.stride.core.ir.OpResult;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.Formula;
import dev.stride.core.ir.interfaces.RegionFlow;
import dev.stride.core.rewrite.OpBuilder.Style;
import dev.stride.core.rewrite.Rewriter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Turns SCEVs into operations in either language, like {@code llvm::SCEVExpander}. The result is
 * poison only where the SCEV is, and computing it never has undefined behaviour, so it may be
 * placed where the program would not have computed it. The CFG is left as it is.
 *
 * <p>Unlike LLVM, it does not reuse the program's instructions, whose flags can make them poison
 * where the SCEV is not. It reuses only induction variables and divisors that cannot be poison.
 */
public final class SCEVExpander {
  private record Site(Operation place, boolean isIndex) {}

  final ScalarEvolution evolution;
  final SCEVFactory factory;
  final Rewriter rewriter;
  final AddRecExpander addRecs = new AddRecExpander(this);
  final Style style;
  private final Map<Site, Expansion> expansions = new HashMap<>();
  private final Map<SCEV, List<Operation>> divisions = new HashMap<>();

  /** Creates an expander. It survives edits that keep the CFG and the values of the unknowns. */
  public SCEVExpander(Operation function, ScalarEvolution evolution, Rewriter rewriter) {
    this.evolution = evolution;
    this.factory = evolution.factory();
    this.rewriter = rewriter;
    this.style = styleOf(function);
    for (LoopNest.Step step : evolution.nest().steps()) {
      if (step.value() instanceof OpResult result
          && evolution.isSCEVable(result)
          && Formula.of(result) instanceof Formula.Binary binary
          && binary.operator().isDivRem()) {
        divisions
            .computeIfAbsent(evolution.of(binary.right()), key -> new ArrayList<>())
            .add(result.owner());
      }
    }
  }

  private static Style styleOf(Operation function) {
    if (function.kind() == FunctionOp.KIND) {
      return Style.LLVM_IR;
    }
    return LlvmDialect.DIALECT.ops().contains(function.kind()) ? Style.LLVM_DIALECT : Style.ARITH;
  }

  boolean isLlvmIr() {
    return style == Style.LLVM_IR;
  }

  /** Returns false for {@code arith}, which has no {@code freeze}. */
  boolean canFreeze() {
    return style != Style.ARITH;
  }

  /** Returns true if all that the SCEV reads is available at a place, and can be expanded there. */
  public boolean isSafeToExpandAt(SCEV expression, Operation place) {
    return !expression.contains(part -> !isExpandable(part, place));
  }

  private boolean isExpandable(SCEV part, Operation place) {
    return switch (part.kind()) {
      case UNKNOWN ->
          Dominance.dominates(part.value(), place) && !(part.value().type() instanceof SignfulType);
      case ADD_REC -> part.loop().isVisibleAt(place) && addRecs.canExpand(part);
      case FREEZE, VSCALE -> canFreeze();
      case UDIV ->
          canFreeze() || isDefined(part.operand(1)) || usedDivisor(part.operand(1), place) != null;
      default -> true;
    };
  }

  boolean isDefined(SCEV expression) {
    return new PoisonAnalysis(factory, List.of()).isDefined(expression);
  }

  /** Returns a value of this SCEV that is neither 0 nor poison, as it was divided by; or null. */
  @Nullable Value usedDivisor(SCEV divisor, Operation place) {
    List<Operation> candidates = divisions.getOrDefault(divisor, List.of());
    for (Operation division : candidates.subList(0, Math.min(candidates.size(), Byte.SIZE))) {
      if (division.isAttached() && Dominance.dominates(division.result(), place)) {
        return division.operand(1);
      }
    }
    return enclosingStep(divisor, place);
  }

  /** Finds the divisor among the steps of counted loops, for which 0 is undefined too. */
  private @Nullable Value enclosingStep(SCEV divisor, Operation place) {
    Stream<Operation> loops =
        Stream.iterate(evolution.nest().loopOf(place.block()), Objects::nonNull, NestedLoop::parent)
            .limit(SCEVFactory.MAX_DEPTH)
            .map(NestedLoop::operation);
    return Stream.concat(Stream.of(place), loops)
        .map(RegionFlow::of)
        .filter(RegionFlow.Counted.class::isInstance)
        .flatMap(counted -> ((RegionFlow.Counted) counted).dimensions().stream())
        .map(RegionFlow.Dimension::step)
        .filter(step -> !(step instanceof Constant) && evolution.isSCEVable(step))
        .filter(step -> evolution.of(step) == divisor && Dominance.dominates(step, place))
        .findFirst()
        .orElse(null);
  }

  /** Computes a SCEV as a value of a type, before an operation that must not be a phi. */
  public Value expandCodeFor(SCEV expression, Type type, Operation place) {
    Expansion expansion = at(place, type);
    return expansion.builder.intCast(expansion.of(expression), type, true);
  }

  /**
   * Computes {@code start + travel}, or {@code start} if {@code steps} is 0, even where {@code
   * travel} is poison.
   */
  public Value expandAdvance(Value start, SCEV distance, SCEV steps, Operation place) {
    Expansion expansion = at(place, start.type());
    return expansion.builder.select(
        expansion.isZero(expansion.of(steps)), start, expansion.add(start, distance));
  }

  Expansion at(Operation place, Type type) {
    return expansions.computeIfAbsent(
        new Site(place, type == IndexType.INDEX),
        site -> new Expansion(this, site.place, site.isIndex));
  }
}

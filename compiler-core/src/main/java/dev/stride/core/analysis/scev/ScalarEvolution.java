package dev.stride.core.analysis.scev;

import static java.util.Objects.requireNonNull;

import dev.stride.core.analysis.AnalysisManager;
import dev.stride.core.analysis.algebra.Facts;
import dev.stride.core.analysis.algebra.LoopProperties;
import dev.stride.core.analysis.algebra.NoWrapFlags;
import dev.stride.core.analysis.algebra.SCEV;
import dev.stride.core.analysis.algebra.SCEV.Kind;
import dev.stride.core.analysis.algebra.SCEVFactory;
import dev.stride.core.analysis.loop.LoopNest;
import dev.stride.core.analysis.loop.Merge;
import dev.stride.core.analysis.loop.NestedLoop;
import dev.stride.core.dialect.llvm.type.DataLayout;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.LocalValue;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.affine.AffineExpression;
import dev.stride.core.ir.affine.AffineValueMap;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The SCEVs of a function's integers and pointers, and the backedge-taken counts of its loops, like
 * {@code llvm::ScalarEvolution}, but for both LLVM IR and MLIR.
 *
 * <p>Whenever a defined execution computes a value that is not poison, its SCEV has that value, is
 * not poison and does not divide by zero. An unknown always meets this rule.
 *
 * <p>Unlike LLVM's, the analysis is eager. One walk visits each value after its operands, and
 * analyses each loop on entry. So nothing recurses along the code, and no answer depends on earlier
 * queries. It is never updated: after an edit, create a new one.
 */
public final class ScalarEvolution implements AutoCloseable {
  private final ValueTable table;
  private final Map<Block, Facts> factsByBlock = new HashMap<>();

  public ScalarEvolution(Operation function, AnalysisManager analyses) {
    table = new ValueTable(function, analyses);
    for (LoopNest.Step step : table.nest.steps()) {
      Value value = step.value();
      if (value == null) {
        enter(requireNonNull(step.loop()));
      } else if (table.isSCEVable(value) && table.get(value).expr == null) {
        table.translate(table.get(value));
      }
    }
    // An exit may test the exit value of an inner loop, which was not known on entry.
    for (NestedLoop loop : table.nest.innermostFirst()) {
      if (!loop.children().isEmpty() && backedgeTakenInfo(loop).exact() == null) {
        new BackedgeTakenCounter(table, loop, loopGuards(loop)).record();
      }
    }
  }

  private void enter(NestedLoop loop) {
    Facts guards = new LoopGuards(table, loop).facts();
    table.factory.setLoopProperties(loop, new LoopProperties(guards, null, null));
    new AddRecBuilder(table, loop).resolve();
    TentativeEvaluation.of(
        table,
        loop,
        BackedgeTakenCounter.exitConditions(loop),
        () -> new BackedgeTakenCounter(table, loop, guards).record());
  }

  public SCEVFactory factory() {
    return table.factory;
  }

  public LoopNest nest() {
    return table.nest;
  }

  /** Returns the bit width of MLIR's {@code index} in this function. */
  public int indexWidth() {
    return table.indexWidth;
  }

  public DataLayout layout() {
    return table.layout;
  }

  /** Returns the SCEV of one result of an affine map, or null if it has no closed form. */
  public @Nullable SCEV of(AffineExpression result, AffineValueMap applied) {
    return new AffineMapBuilder(table).of(result, applied);
  }

  /** Returns the facts that hold whenever a block runs. */
  public Facts factsAt(Block block) {
    return factsByBlock.computeIfAbsent(block, key -> new LoopGuards(table, block).facts());
  }

  /** Returns the start value of an affine addrec that is poison once it wraps, or else null. */
  public @Nullable Value initialValueIfExact(Value value, boolean signed) {
    ValueInfo info = table.get(value);
    Merge.Carried headerPhi = info.headerPhi;
    return (headerPhi != null
            && (info.noWrap & NoWrapFlags.of(signed)) != 0
            && of(value).isAffine())
        ? headerPhi.initial()
        : null;
  }

  /** Returns the innermost loop in which an expression varies, or null if there is none. */
  public @Nullable NestedLoop loopOf(SCEV expr) {
    SCEV latest = expr.lastDefined();
    return latest.is(Kind.ADD_REC)
        ? latest.loop()
        : latest.is(Kind.UNKNOWN) ? loopOf(latest.value()) : null;
  }

  /** Returns true if a value is an integer or a pointer of at most 4096 bits. */
  public boolean isSCEVable(Value value) {
    return table.isSCEVable(value);
  }

  /** Returns a value's SCEV, like {@code getSCEV}. Past its loop, an addrec is its last value. */
  public SCEV of(Value value) {
    return table.of(value);
  }

  /** Returns true if a value's SCEV is the unknown for that same value. */
  public boolean isUnknown(Value value) {
    return of(value) == table.get(value).unknown;
  }

  /** Returns true for an addrec defined in its loop's header whose poison would be undefined. */
  public boolean isDefinedAddRec(LocalValue value) {
    SCEV expr = of(value);
    return expr.is(Kind.ADD_REC)
        && expr.loop().header() == value.parentBlock()
        && (table.merges.of(value) instanceof Merge.Counter
            || new UndefinedIfPoison(table).wheneverDefined(expr, value));
  }

  /** Returns true if a value selects between two pointers and has a closed form. */
  public boolean isPointerSelect(Value value) {
    return table.get(value).isPointerSelect;
  }

  /** Returns why a select of pointers is an unknown, or null for any other value. */
  public @Nullable CouldNotCompute whyUnknown(Value value) {
    return table.get(value).reason;
  }

  public BackedgeTakenInfo backedgeTakenInfo(NestedLoop loop) {
    return requireNonNull(table.counts.get(loop));
  }

  /** Returns the facts that hold on entry to a loop. */
  public Facts loopGuards(NestedLoop loop) {
    return requireNonNull(table.factory.loopProperties(loop)).guards();
  }

  /** Substitutes the exit values of the loops that are over at a scope (null: all loops). */
  public SCEV atScope(SCEV expr, @Nullable NestedLoop scope) {
    return table.exitValues.atScope(expr, scope);
  }

  /** Returns an expression's loop-invariant value in a loop's last iteration, or else null. */
  public @Nullable SCEV exitValue(SCEV expr, NestedLoop loop) {
    SCEV last = atScope(expr, loop.parent());
    return last.isInvariantIn(loop) ? last : null;
  }

  /** Returns the value of an addrec in an iteration, counted from 0. */
  public SCEV evaluateAtIteration(SCEV addRec, SCEV iteration) {
    return table.exitValues.inIteration(addRec.operands(), iteration);
  }

  /** Returns the innermost loop around the definition of a value, or null if there is none. */
  public @Nullable NestedLoop loopOf(Value value) {
    return table.get(value).loop;
  }

  /** Returns the memory of the expressions to the budget. */
  @Override
  public void close() {
    table.ir.budget().release(table.factory.bytes());
  }
}

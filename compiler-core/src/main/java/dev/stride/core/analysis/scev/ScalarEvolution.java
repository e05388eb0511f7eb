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
 * The closed forms of a function's integers and pointers, and the counts of its loops.
 *
 * <p>Whenever a defined run computes a value that is not poison, its expression has that value, is
 * not poison and does not divide by zero. An unknown is always right.
 *
 * <p>All is worked out at once, in one walk that meets each value after its operands and settles
 * each loop as it is entered. So nothing recurses along the code, and no answer depends on what was
 * asked before. It describes the function as it was then: after an edit, make a new one.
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
      } else if (table.describes(value) && table.get(value).expression == null) {
        table.translate(table.get(value));
      }
    }
    // An exit may test what an inner loop leaves behind, which was not known on the way in.
    for (NestedLoop loop : table.nest.innermostFirst()) {
      if (!loop.children().isEmpty() && counts(loop).exact() == null) {
        new BackedgeTakenCounter(table, loop, guards(loop)).record();
      }
    }
  }

  private void enter(NestedLoop loop) {
    Facts guards = new LoopGuards(table, loop).facts();
    table.algebra.setIterations(loop, new LoopProperties(guards, null, null));
    new AddRecBuilder(table, loop).resolve();
    TentativeEvaluation.of(
        table,
        loop,
        BackedgeTakenCounter.testedValues(loop),
        () -> new BackedgeTakenCounter(table, loop, guards).record());
  }

  public SCEVFactory algebra() {
    return table.algebra;
  }

  public LoopNest nest() {
    return table.nest;
  }

  /** The width of the expressions of MLIR's {@code index}. */
  public int indexWidth() {
    return table.indexWidth;
  }

  public DataLayout layout() {
    return table.layout;
  }

  /** Of a result of an affine map; null if it has no closed form. */
  public @Nullable SCEV of(AffineExpression result, AffineValueMap applied) {
    return new AffineMapBuilder(table).of(result, applied);
  }

  /** What holds whenever a block runs. */
  public Facts factsAt(Block block) {
    return factsByBlock.computeIfAbsent(block, key -> new LoopGuards(table, block).facts());
  }

  /**
   * Where a value is an affine recurrence that has not wrapped unless it is poison: its first
   * value. Otherwise null.
   */
  public @Nullable Value initialValueIfExact(Value value, boolean signed) {
    ValueInfo description = table.get(value);
    Merge.Carried origin = description.origin;
    return (origin != null
            && (description.promise & NoWrapFlags.of(signed)) != 0
            && of(value).isAffine())
        ? origin.initial()
        : null;
  }

  /** The innermost loop in which an expression gets a new value. */
  public @Nullable NestedLoop loopOf(SCEV expression) {
    SCEV latest = expression.latest();
    return latest.is(Kind.ADD_REC)
        ? latest.loop()
        : latest.is(Kind.UNKNOWN) ? loopOf(latest.value()) : null;
  }

  /** Whether it is an integer or a pointer of at most 4096 bits. */
  public boolean describes(Value value) {
    return table.describes(value);
  }

  /**
   * Of a value that it {@link #describes}. Outside its loop, a recurrence stands for its last
   * iteration.
   */
  public SCEV of(Value value) {
    return table.of(value);
  }

  /** Whether its expression is just itself. */
  public boolean isUnknown(Value value) {
    return of(value) == table.get(value).unknown;
  }

  /**
   * Whether a loop's header defines it as a recurrence of that loop, and it is never poison in a
   * defined run.
   */
  public boolean isDefinedRecurrence(LocalValue value) {
    SCEV expression = of(value);
    return expression.is(Kind.ADD_REC)
        && expression.loop().header() == value.block()
        && (table.merges.of(value) instanceof Merge.Counter
            || new UndefinedIfPoison(table).whenever(expression, value));
  }

  /** Whether it chooses between two pointers, and has a closed form. */
  public boolean isChoice(Value value) {
    return table.get(value).isChoice;
  }

  /** Why a choice between pointers is an unknown; null for any other value. */
  public @Nullable CouldNotCompute obstacle(Value value) {
    return table.get(value).obstacle;
  }

  public BackedgeTakenInfo counts(NestedLoop loop) {
    return requireNonNull(table.counts.get(loop));
  }

  /** What holds whenever a loop is entered. */
  public Facts guards(NestedLoop loop) {
    return requireNonNull(table.algebra.iterations(loop)).guards();
  }

  /**
   * With the last values of the loops that have ended by then. A scope of null is outside all
   * loops.
   */
  public SCEV atScope(SCEV expression, @Nullable NestedLoop scope) {
    return table.exitValues.atScope(expression, scope);
  }

  /**
   * What an expression is in the last iteration of a loop, from what precedes that; null if
   * unknown.
   */
  public @Nullable SCEV exitValue(SCEV expression, NestedLoop loop) {
    SCEV last = atScope(expression, loop.parent());
    return last.precedes(loop) ? last : null;
  }

  /** What a recurrence is in an iteration, counted from 0. */
  public SCEV inIteration(SCEV recurrence, SCEV iteration) {
    return table.exitValues.inIteration(recurrence.operands(), iteration);
  }

  /** The innermost loop around the definition of a value that it describes. */
  public @Nullable NestedLoop loopOf(Value value) {
    return table.get(value).loop;
  }

  /** Gives the memory of the expressions back to the budget. */
  @Override
  public void close() {
    table.ir.budget().release(table.algebra.bytes());
  }
}

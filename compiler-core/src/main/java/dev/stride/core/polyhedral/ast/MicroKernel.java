package dev.stride.core.polyhedral.ast;

import dev.stride.core.math.Polynomial;
import dev.stride.core.polyhedral.model.Constraint;
import dev.stride.core.polyhedral.model.QuasiAffine;
import dev.stride.core.polyhedral.model.ScopStmt;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Runs the instances of a contraction in one register tile, as the micro-kernel of BLIS does. The
 * tile's accumulators stay in registers while the reduction takes its steps in ascending order.
 *
 * <p>The counters at {@code depth} and the two after it are the row and the column within the tile,
 * and the step. A partial tile computes all lanes too, but loads and stores only those that exist.
 *
 * @param condition what must hold for it to have a row, beyond what the loops around it ensure
 * @param isFull the condition that all rows and columns exist
 * @param columns those that exist in some row
 * @param columnsOfRow those that exist in the current row
 * @param packing null if the operands are read where they are
 */
public record MicroKernel(
    Ast.User instance,
    int depth,
    Shape shape,
    Constraint condition,
    Constraint isFull,
    Range rows,
    Range columns,
    Range columnsOfRow,
    Range steps,
    @Nullable Packing packing)
    implements Ast.Run {
  /** The size of a tile: its rows, and how many vectors of how many lanes make one. */
  public record Shape(int rows, int vectors, int lanes) {
    public int columns() {
      return vectors * lanes;
    }
  }

  /** Inclusive bounds. */
  public record Range(Polynomial first, Polynomial last) {
    /** Returns the value in this range that is nearest to a lane. */
    public Polynomial nearest(int lane) {
      Polynomial raised = QuasiAffine.minMax(true, List.of(Polynomial.of(lane), first));
      return QuasiAffine.minMax(false, List.of(raised, last));
    }

    /** Returns the condition that it has all lanes from 0 up to a width. */
    public Constraint covers(int width) {
      return Constraint.atLeast(Polynomial.ZERO, first)
          .and(Constraint.atLeast(last, Polynomial.of(width - 1)));
    }
  }

  /**
   * Where the operands are copied to. A panel holds those of one tile's rows or columns, step by
   * step.
   *
   * @param firstStep the step that a panel starts with
   * @param maxSteps how many a panel has room for, as a function of the parameters
   */
  public record Packing(Polynomial firstStep, Polynomial maxSteps, Panels rows, Panels columns) {}

  /**
   * The panels of one side, which work as a direct-mapped cache.
   *
   * @param index the one that this tile uses
   * @param tag what a panel holds is still right for any tile that has the same tag
   */
  public record Panels(int count, Polynomial index, List<Polynomial> tag) {}

  @Override
  public ScopStmt statement() {
    return instance.statement();
  }
}

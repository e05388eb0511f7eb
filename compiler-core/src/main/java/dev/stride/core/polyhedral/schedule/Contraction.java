package dev.stride.core.polyhedral.schedule;

import dev.stride.core.math.Polynomial;
import dev.stride.core.math.set.BasicSet;
import dev.stride.core.math.set.Row;
import dev.stride.core.polyhedral.model.CoalescedScalars;
import dev.stride.core.polyhedral.model.MemoryAccess;
import dev.stride.core.polyhedral.model.Scalar;
import dev.stride.core.polyhedral.model.ScopLoop;
import dev.stride.core.polyhedral.model.ScopStmt;
import dev.stride.core.support.Lists;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A statement that accumulates along one loop into elements that the others choose, like {@code
 * C[row][column] += A[row][step] * B[step][column]}. Any operators, types and layouts will do, as
 * long as each operand does not depend on either the row or the column.
 *
 * @param column null if it has only rows, as in a triangular solve
 */
record Contraction(
    ScheduledStmt stmt, ScopLoop row, @Nullable ScopLoop column, ScopLoop reduction) {
  private static final int MIN_TRIPS = 4;

  /** Returns the ways in which a statement's open loops make it a contraction, the best first. */
  static List<Contraction> in(ScheduledStmt stmt, SearchState state, CoalescedScalars scalars) {
    List<ScopLoop> open = state.openLoops(stmt);
    if (!stmt.has(ScopStmt.Property.ELEMENTWISE)
        || !stmt.isConvex()
        || open.size() < 2
        || open.size() > 3) {
      return List.of();
    }
    List<Contraction> all = new ArrayList<>();
    for (ScopLoop reduction : open) {
      List<ScopLoop> others = Lists.filter(open, loop -> loop != reduction);
      for (ScopLoop row : others) {
        all.add(
            new Contraction(
                stmt,
                row,
                others.stream().filter(loop -> loop != row).findAny().orElse(null),
                reduction));
      }
    }
    return all.stream()
        .filter(
            each ->
                each.accumulates(state, scalars)
                    && each.reusesOperands()
                    && each.hasSimpleLoops(state))
        .sorted(Comparator.comparingLong(each -> -each.contiguity(state)))
        .toList();
  }

  List<ScopLoop> loops() {
    return Stream.of(row, column, reduction).filter(Objects::nonNull).toList();
  }

  /** Returns the reads that are not those of an accumulator. */
  List<MemoryAccess> operands() {
    return Lists.filter(
        stmt.accesses(),
        read -> !Lists.any(stmt.accesses(), store -> store.writes() && store.hasAddressOf(read)));
  }

  /** Returns how many values each element of a tile carries from step to step. */
  int accumulators(CoalescedScalars scalars) {
    List<Scalar> written = Lists.map(stmt.statement.scalars().writes(), scalars::storageOf);
    long carried =
        stmt.statement.scalars().reads().stream()
            .map(scalars::storageOf)
            .filter(written::contains)
            .count();
    return (int) carried
        + (int) stmt.accesses().stream().filter(each -> !each.writes()).count()
        - operands().size();
  }

  private boolean accumulates(SearchState state, CoalescedScalars scalars) {
    List<MemoryAccess> stores = Lists.filter(stmt.accesses(), MemoryAccess::writes);
    return accumulators(scalars) > 0
        && Lists.all(
            stores,
            store ->
                Lists.all(loops(), loop -> stmt.moves(store, loop) == (loop != reduction))
                    && Lists.all(stmt.accesses(), other -> isCompatible(store, other)))
        && stmt.statement.scalars().all().allMatch(scalar -> isUsable(scalar, state, scalars));
  }

  /** Two accumulators of one instance must be the same or apart. */
  private static boolean isCompatible(MemoryAccess store, MemoryAccess other) {
    if (store.hasAddressOf(other)) {
      return store.type() == other.type();
    }
    Polynomial distance = store.offset().minus(other.offset());
    return !other.writes()
        || !store.array().equals(other.array())
        || (distance.isConstant()
            && distance
                    .constant()
                    .abs()
                    .compareTo(store.length().constant().max(other.length().constant()))
                >= 0);
  }

  /** A scalar must be an accumulator that each element has for itself, or else not change. */
  private boolean isUsable(Scalar scalar, SearchState state, CoalescedScalars scalars) {
    Predicate<ScheduledStmt> writes =
        each ->
            each.statement.scalars().writes().stream()
                .map(scalars::storageOf)
                .anyMatch(scalars.storageOf(scalar)::equals);
    return writes.test(stmt)
        ? Lists.all(
            loops(),
            loop -> (stmt.levelOf(loop) < scalars.privateDepth(scalar)) == (loop != reduction))
        : !Lists.any(state.stmts(), writes);
  }

  private boolean reusesOperands() {
    List<MemoryAccess> streams = Lists.filter(operands(), each -> stmt.moves(each, reduction));
    return !Lists.any(operands(), each -> stmt.moves(each, row) && stmt.moves(each, column))
        && Lists.any(streams, each -> stmt.moves(each, row))
        && (column == null || Lists.any(streams, each -> stmt.moves(each, column)));
  }

  /** With unit coefficients, the rows and columns that a partial tile has are exact projections. */
  private boolean hasSimpleLoops(SearchState state) {
    return state.tripCount(stmt, reduction) > CostModel.FULL_UNROLL_TRIPS
        && Lists.all(loops(), loop -> state.tripCount(stmt, loop) >= MIN_TRIPS)
        && Lists.all(domain().asInequalities(), this::hasUnitCoefficients);
  }

  /** Returns true if LLVM vectorises the source along the reduction, which needs no packing. */
  boolean isVectorisedInSource() {
    boolean mayReorder =
        !stmt.statement.scalars().reductions().isEmpty()
            || Lists.any(stmt.accesses(), each -> each.reduction() != null);
    int level = stmt.levelOf(reduction);
    return mayReorder
        && level == stmt.loops.size() - 1
        && Lists.all(
            stmt.references, each -> each.along(level).compareTo(ArrayReference.Stride.UNIT) <= 0);
  }

  int widestBytes() {
    return stmt.references.stream().mapToInt(ArrayReference::bytes).max().orElseThrow();
  }

  BasicSet domain() {
    return stmt.model.statement().domain().disjuncts().get(0);
  }

  /** Returns the coefficient of a loop's counter in a row over the space of the domain. */
  int coefficient(Row bound, @Nullable ScopLoop loop) {
    return loop == null ? 0 : bound.coefficient(stmt.dimensionOf(loop)).signum();
  }

  boolean hasUnitCoefficients(Row bound) {
    return Lists.all(
        loops(),
        loop -> bound.coefficient(stmt.dimensionOf(loop)).abs().compareTo(BigInteger.ONE) <= 0);
  }

  /**
   * Counts the stores of the nest that are contiguous along the columns, and so need no shuffling.
   */
  private long contiguity(SearchState state) {
    return state.stmts().stream()
        .filter(each -> each.levelOf(column) >= 0)
        .mapToLong(
            each ->
                each.references.stream()
                    .filter(
                        reference ->
                            reference.writes()
                                && !(reference.storage() instanceof Scalar)
                                && reference.along(each.levelOf(column))
                                    == ArrayReference.Stride.UNIT)
                    .count())
        .sum();
  }
}

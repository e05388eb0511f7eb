package dev.stride.core.polyhedral.schedule;

import dev.stride.core.math.Polynomial;
import dev.stride.core.math.set.BasicSet;
import dev.stride.core.math.set.Row;
import dev.stride.core.polyhedral.model.CoalescedScalars;
import dev.stride.core.polyhedral.model.MemoryAccess;
import dev.stride.core.polyhedral.model.QuasiAffine;
import dev.stride.core.polyhedral.model.Scop;
import dev.stride.core.polyhedral.model.ScopLoop;
import dev.stride.core.polyhedral.model.ScopStmt;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A statement as the scheduler sees it: over rebased counters, with its estimated trip counts. */
final class ScheduledStmt {
  /** The trip count that is assumed for a loop without a constant bound. */
  static final int LONG = 1024;

  /** The statement over its own counters, which the generated code uses. */
  final ScopStmt statement;

  final LoopRebasing.Rebased model;

  final List<ScopLoop> loops;

  final List<ArrayReference> references;

  /** An estimate of the number of its instances. */
  final double weight;

  private final int[] extents;
  private final List<ScopLoop> strided;

  ScheduledStmt(Scop scop, ScopStmt statement, LoopRebasing.Rebased model) {
    this.statement = statement;
    this.model = model;
    this.loops = statement.loops();
    this.extents =
        IntStream.range(0, loops.size())
            .map(level -> extentOf(scop.space().counter(level)))
            .toArray();
    this.strided =
        loops.stream().filter(loop -> dividesAround(scop.space().counter(levelOf(loop)))).toList();
    this.weight = Arrays.stream(extents).asDoubleStream().reduce(1, (left, right) -> left * right);
    this.references =
        Stream.concat(
                statement.accesses().stream().map(this::referenceOf),
                slotReferences(scop.scalars()))
            .distinct()
            .toList();
  }

  private boolean dividesAround(int dimension) {
    return statement.iterations().parts().stream().anyMatch(part -> part.divides(dimension));
  }

  /** Estimates a trip count. Counters start at 0, so a constant upper bound gives it. */
  private int extentOf(int dimension) {
    return statement.domain().parts().stream()
        .mapToInt(
            part ->
                part.asInequalities().stream()
                    .map(row -> row.plus(Row.variable(dimension), BigInteger.ONE))
                    .filter(Row::isConstant)
                    .mapToInt(
                        row -> row.constant().min(BigInteger.valueOf(LONG - 1)).intValue() + 1)
                    .min()
                    .orElse(LONG))
        .max()
        .orElse(1);
  }

  private ArrayReference referenceOf(MemoryAccess touch) {
    Polynomial length = touch.length();
    int bytes =
        length.isConstant()
            ? length.constant().min(BigInteger.valueOf(LONG)).max(BigInteger.ONE).intValue()
            : LONG;
    return ArrayReference.to(
        touch.array(),
        QuasiAffine.withCounters(touch.offset(), model.counters()::get),
        bytes,
        touch.writes(),
        loops.size());
  }

  /** Leaves out the scalars that live within one innermost iteration, since they cost nothing. */
  private Stream<ArrayReference> slotReferences(CoalescedScalars slots) {
    return statement
        .scalars()
        .all()
        .filter(slot -> loops.isEmpty() || slots.privateDepth(slot) < loops.size())
        .map(
            slot ->
                ArrayReference.to(
                    slots.storageOf(slot),
                    slots.privateDepth(slot),
                    statement.scalars().writes().contains(slot),
                    loops.size()));
  }

  ScopStmt.Cost cost() {
    return statement.cost();
  }

  int number() {
    return statement.number();
  }

  /** Returns the level of a loop around this statement, or -1 for any other loop. */
  int levelOf(@Nullable ScopLoop loop) {
    return loop == null ? -1 : loops.indexOf(loop);
  }

  int extent(ScopLoop loop) {
    return extents[levelOf(loop)];
  }

  /**
   * Returns true if a loop enters its inner loops only now and then, as under {@code i % 100 == 0}.
   * If it moved inside them, it would go through its empty iterations again and again.
   */
  boolean isStrided(ScopLoop loop) {
    return strided.contains(loop);
  }

  /** Returns true if its domain is one polyhedron without quotients. */
  boolean isConvex() {
    List<BasicSet> parts = model.statement().domain().parts();
    return parts.size() == 1 && parts.get(0).quotients().isEmpty();
  }

  /** Returns the statements that run about as often as the most frequent one. */
  static List<ScheduledStmt> heaviest(List<ScheduledStmt> members) {
    double most = members.stream().mapToDouble(each -> each.weight).max().orElse(0);
    return members.stream().filter(each -> 4 * each.weight >= most).toList();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ScheduledStmt member && member.number() == number();
  }

  @Override
  public int hashCode() {
    return number();
  }
}

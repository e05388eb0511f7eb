package dev.stride.core.polyhedral.schedule;

import dev.stride.core.math.Polynomial;
import dev.stride.core.math.set.BasicSet;
import dev.stride.core.math.set.Row;
import dev.stride.core.math.set.WorkLimit;
import dev.stride.core.polyhedral.model.CoalescedScalars;
import dev.stride.core.polyhedral.model.Constraint;
import dev.stride.core.polyhedral.model.MemoryAccess;
import dev.stride.core.polyhedral.model.QuasiAffine;
import dev.stride.core.polyhedral.model.RangeFinder;
import dev.stride.core.polyhedral.model.Scop;
import dev.stride.core.polyhedral.model.ScopLoop;
import dev.stride.core.polyhedral.model.ScopStmt;
import dev.stride.core.polyhedral.model.Space;
import dev.stride.core.polyhedral.model.Symbol;
import dev.stride.core.support.Lists;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A statement as the scheduler sees it: over rebased counters, with its estimated trip counts. */
final class ScheduledStmt {
  /** The trip count that is assumed for a loop without a constant bound. */
  static final int UNKNOWN_TRIPS = 1024;

  /** The statement over its own counters, which the generated code uses. */
  final ScopStmt statement;

  final LoopRebasing.Rebased model;

  final List<ScopLoop> loops;

  final List<ArrayReference> references;

  /** An estimate of the number of its instances. */
  final double instances;

  private final Space space;
  private final int[] tripCounts;
  private final List<ScopLoop> strided;

  ScheduledStmt(Scop scop, ScopStmt statement, LoopRebasing.Rebased model) {
    this.statement = statement;
    this.model = model;
    this.space = scop.space();
    this.loops = statement.loops();
    this.tripCounts =
        IntStream.range(0, loops.size())
            .map(level -> tripCountOf(scop.space().counter(level)))
            .toArray();
    this.strided = Lists.filter(loops, loop -> dividesAround(scop.space().counter(levelOf(loop))));
    this.instances =
        Arrays.stream(tripCounts).asDoubleStream().reduce(1, (left, right) -> left * right);
    this.references =
        Stream.concat(
                statement.accesses().stream().map(this::referenceOf),
                scalarReferences(scop.scalars()))
            .distinct()
            .toList();
  }

  private boolean dividesAround(int dimension) {
    return Lists.any(statement.iterations().disjuncts(), part -> part.hasDivOf(dimension));
  }

  /** Estimates a trip count. Counters start at 0, so a constant upper bound gives it. */
  private int tripCountOf(int dimension) {
    return statement.domain().disjuncts().stream()
        .mapToInt(
            part ->
                part.asInequalities().stream()
                    .map(row -> row.plus(Row.variable(dimension), BigInteger.ONE))
                    .filter(Row::isConstant)
                    .mapToInt(
                        row ->
                            row.constant().min(BigInteger.valueOf(UNKNOWN_TRIPS - 1)).intValue()
                                + 1)
                    .min()
                    .orElse(UNKNOWN_TRIPS))
        .max()
        .orElse(1);
  }

  private ArrayReference referenceOf(MemoryAccess access) {
    Polynomial length = access.length();
    int bytes =
        length.isConstant()
            ? length
                .constant()
                .min(BigInteger.valueOf(UNKNOWN_TRIPS))
                .max(BigInteger.ONE)
                .intValue()
            : UNKNOWN_TRIPS;
    return ArrayReference.to(
        access.array(),
        QuasiAffine.withCounters(access.offset(), model.counters()::get),
        bytes,
        access.writes(),
        loops.size());
  }

  /** Leaves out the scalars that live within one innermost iteration, since they cost nothing. */
  private Stream<ArrayReference> scalarReferences(CoalescedScalars scalars) {
    return statement
        .scalars()
        .all()
        .filter(scalar -> loops.isEmpty() || scalars.privateDepth(scalar) < loops.size())
        .map(
            scalar ->
                ArrayReference.to(
                    scalars.storageOf(scalar),
                    scalars.privateDepth(scalar),
                    statement.scalars().writes().contains(scalar),
                    loops.size()));
  }

  ScopStmt.Cost cost() {
    return statement.cost();
  }

  boolean has(ScopStmt.Property property) {
    return statement.properties().contains(property);
  }

  /** Returns its accesses over the rebased counters. */
  List<MemoryAccess> accesses() {
    return model.statement().accesses();
  }

  boolean moves(MemoryAccess access, @Nullable ScopLoop loop) {
    return loop != null && QuasiAffine.mentions(access.offset(), new Symbol.Counter(levelOf(loop)));
  }

  int number() {
    return statement.number();
  }

  /** Returns the level of a loop around this statement, or -1 for any other loop. */
  int levelOf(@Nullable ScopLoop loop) {
    return loop == null ? -1 : loops.indexOf(loop);
  }

  /** Returns the dimension that a loop around it has in its domain. */
  int dimensionOf(ScopLoop loop) {
    return space.counter(levelOf(loop));
  }

  /**
   * Returns bounds in the parameters on the rebased counter of a loop, or on the one that starts at
   * 0.
   */
  RangeFinder.Range rangeOf(ScopLoop loop, boolean isRebased, WorkLimit steps) {
    List<RangeFinder.Range> parts =
        new RangeFinder(new Space(space.parameters(), space.depth(), steps))
            .rangesOf(
                QuasiAffine.counter(levelOf(loop)),
                (isRebased ? model.statement() : statement).domain());
    return parts.isEmpty()
        ? new RangeFinder.Range(Constraint.of(false), Polynomial.ZERO, Polynomial.ZERO)
        : RangeFinder.hull(parts);
  }

  /** Converts a row over the space of its domain, with a row in another space for each counter. */
  Row substitute(Row row, Function<ScopLoop, Row> counters) {
    List<Row> images = Lists.tabulate(space.parameters().size(), Row::variable);
    loops.forEach(loop -> images.add(counters.apply(loop)));
    return row.compose(images);
  }

  int tripCount(ScopLoop loop) {
    return tripCounts[levelOf(loop)];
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
    List<BasicSet> parts = model.statement().domain().disjuncts();
    return parts.size() == 1 && parts.get(0).divs().isEmpty();
  }

  /** Returns the statements that run about as often as the most frequent one. */
  static List<ScheduledStmt> hottest(List<ScheduledStmt> stmts) {
    double max = stmts.stream().mapToDouble(each -> each.instances).max().orElse(0);
    return Lists.filter(stmts, each -> 4 * each.instances >= max);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ScheduledStmt stmt && stmt.number() == number();
  }

  @Override
  public int hashCode() {
    return number();
  }
}

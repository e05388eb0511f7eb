package dev.stride.core.polyhedral.model;

import dev.stride.core.math.Polynomial;
import dev.stride.core.math.set.PresburgerSet;
import dev.stride.core.math.set.Row;
import dev.stride.core.math.set.WorkLimit;
import dev.stride.core.support.Lists;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Computes the exact memory-based dependences of a SCoP in its original order. Polly's pass of this
 * name is value-based by default; ours keeps pairs that have another write in between.
 */
public final class DependenceInfo {
  /** The memory of one set of pairs, with its edge in the scheduler or its line of output. */
  private static final int BYTES_PER_SET = 1536;

  /**
   * A read or a write of an array or a scalar by a statement.
   *
   * @param update a key that is equal for the accesses of reductions that commute, or null
   */
  private record Access(
      ScopStmt statement,
      Storage storage,
      boolean writes,
      List<Subscript> subscripts,
      @Nullable Object update) {}

  private final Scop scop;
  private final Space pairs;
  private final int depth;
  private final List<ScopDependence> all = new ArrayList<>();

  /** Computes all dependences, and throws {@link WorkLimit.Exhausted} if the steps run out. */
  public DependenceInfo(Scop scop, WorkLimit steps) {
    this.scop = scop;
    this.depth = scop.space().depth();
    this.pairs = new Space(scop.space().parameters(), 2 * depth, steps);
    accessesByStorage()
        .forEach(
            (storage, accesses) -> {
              for (Access source : accesses) {
                steps.spend(accesses.size());
                accesses.stream()
                    .filter(target -> source.writes || target.writes)
                    .forEach(target -> add(storage, source, target));
              }
            });
  }

  /** Returns the space of the pairs, which has the source's counters and then the target's. */
  public Space space() {
    return pairs;
  }

  public List<ScopDependence> all() {
    return all;
  }

  private Map<Storage, List<Access>> accessesByStorage() {
    Map<Storage, List<Access>> accesses = new LinkedHashMap<>();
    for (ScopStmt statement : scop.statements()) {
      Stream.of(
              statement.scalars().reads().stream().map(each -> accessOf(statement, each, false)),
              statement.accesses().stream().map(each -> accessOf(statement, each)),
              statement.scalars().writes().stream().map(each -> accessOf(statement, each, true)))
          .flatMap(Function.identity())
          .distinct()
          .forEach(
              access ->
                  accesses.computeIfAbsent(access.storage, key -> new ArrayList<>()).add(access));
    }
    return accesses;
  }

  private static Access accessOf(ScopStmt statement, MemoryAccess access) {
    RecurKind kind = access.reduction();
    return new Access(
        statement,
        access.array(),
        access.writes(),
        access.subscripts(),
        kind == null ? null : List.of(kind, access.type()));
  }

  /** A private scalar is modelled as an array with an element for each iteration. */
  private Access accessOf(ScopStmt statement, Scalar scalar, boolean writes) {
    List<Subscript> subscripts =
        IntStream.range(0, scop.scalars().privateDepth(scalar))
            .mapToObj(level -> new Subscript(QuasiAffine.counter(level), Polynomial.of(1)))
            .toList();
    Scalar storage = scop.scalars().storageOf(scalar);
    return new Access(
        statement, storage, writes, subscripts, statement.scalars().reductions().get(storage));
  }

  private void add(Storage storage, Access source, Access target) {
    PresburgerSet rest =
        pairs.where(
            domain(source, 0).intersect(domain(target, depth), pairs.steps()),
            overlap(source, target));
    ScopDependence.Kind kind =
        !source.writes
            ? ScopDependence.Kind.WAR
            : target.writes ? ScopDependence.Kind.WAW : ScopDependence.Kind.RAW;
    int shared =
        (int) source.statement.loops().stream().filter(target.statement.loops()::contains).count();
    for (int level = 0; level <= shared && !rest.disjuncts().isEmpty(); level++) {
      PresburgerSet ordered =
          source.statement.number() < target.statement.number() ? rest : PresburgerSet.of();
      if (level < shared) {
        Polynomial distance = QuasiAffine.counter(depth + level).minus(QuasiAffine.counter(level));
        ordered = pairs.where(rest, Constraint.atLeast(distance, Polynomial.of(1)));
        rest = pairs.where(rest, Constraint.test(distance, Constraint.Sign.ZERO));
      }
      if (!ordered.disjuncts().isEmpty()) {
        pairs.steps().budget().borrow((long) BYTES_PER_SET * ordered.disjuncts().size());
        all.add(
            new ScopDependence(
                kind,
                source.statement,
                target.statement,
                storage,
                ordered,
                (source.writes ? target : source).subscripts,
                source.subscripts.equals(target.subscripts),
                source.update != null && source.update.equals(target.update)));
      }
    }
  }

  private PresburgerSet domain(Access access, int first) {
    return pairs.receive(
        access.statement.domain(),
        scop.space(),
        level -> Row.variable(pairs.counter(first + level)));
  }

  private Constraint overlap(Access source, Access target) {
    UnaryOperator<Polynomial> moved =
        number -> QuasiAffine.withCounters(number, level -> QuasiAffine.counter(depth + level));
    return Subscript.overlap(
        source.subscripts, Lists.map(target.subscripts, each -> each.map(moved)));
  }
}

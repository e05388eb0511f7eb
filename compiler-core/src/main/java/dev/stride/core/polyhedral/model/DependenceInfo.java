package dev.stride.core.polyhedral.model;

import dev.stride.core.analysis.loop.Loop;
import dev.stride.core.math.Polynomial;
import dev.stride.core.math.set.PresburgerSet;
import dev.stride.core.math.set.Row;
import dev.stride.core.math.set.WorkLimit;
import dev.stride.core.polyhedral.extract.llvm.ScalarSlot;
import dev.stride.core.polyhedral.extract.llvm.ScopRegion;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Finds the exact memory-based dependences of a model in its original order. */
public final class DependenceInfo {
  /** With its link in the optimiser, or its line in a listing. */
  private static final int BYTES_PER_SET = 1536;

  /** One access of a statement. */
  private record Party(ScopStmt statement, boolean writes, List<Subscript> subscripts) {}

  private final Scop scop;
  private final Space pairs;
  private final int depth;
  private final List<ScopDependence> all = new ArrayList<>();

  /**
   * Finds them all.
   *
   * @throws WorkLimit.Exhausted if the steps do not suffice
   */
  public DependenceInfo(Scop scop, WorkLimit steps) {
    this(scop, scop.statements(), UnaryOperator.identity(), slot -> 0, steps);
  }

  /**
   * Finds those of statements that stand in for the model's own.
   *
   * @param sharing gives the slot whose memory one uses
   * @param cellDepth gives how many loops, from the outermost, have a cell of a slot for each
   *     iteration
   */
  public DependenceInfo(
      Scop scop,
      List<ScopStmt> statements,
      UnaryOperator<ScalarSlot> sharing,
      ToIntFunction<ScalarSlot> cellDepth,
      WorkLimit steps) {
    this.scop = scop;
    this.depth = scop.space().depth();
    this.pairs = new Space(scop.space().parameters(), 2 * depth, steps);
    partiesByStorage(statements, sharing, cellDepth)
        .forEach(
            (storage, parties) -> {
              for (Party source : parties) {
                steps.spend(parties.size());
                parties.stream()
                    .filter(target -> source.writes || target.writes)
                    .forEach(target -> add(storage, source, target));
              }
            });
  }

  /** The space of the pairs, which has twice the counters. */
  public Space space() {
    return pairs;
  }

  public List<ScopDependence> all() {
    return all;
  }

  private static Map<Object, List<Party>> partiesByStorage(
      List<ScopStmt> statements,
      UnaryOperator<ScalarSlot> sharing,
      ToIntFunction<ScalarSlot> cellDepth) {
    Function<ScalarSlot, List<Subscript>> cell =
        slot ->
            IntStream.range(0, cellDepth.applyAsInt(slot))
                .mapToObj(level -> new Subscript(QuasiAffine.counter(level), Polynomial.of(1)))
                .toList();
    Map<Object, List<Party>> parties = new LinkedHashMap<>();
    Set<List<Object>> seen = new HashSet<>();
    BiConsumer<Object, Party> add =
        (storage, party) -> {
          if (seen.add(
              List.of(storage, party.statement.number(), party.writes, party.subscripts))) {
            parties.computeIfAbsent(storage, key -> new ArrayList<>()).add(party);
          }
        };
    for (ScopStmt statement : statements) {
      statement
          .scalars()
          .reads()
          .forEach(
              slot ->
                  add.accept(sharing.apply(slot), new Party(statement, false, cell.apply(slot))));
      statement
          .accesses()
          .forEach(
              use ->
                  add.accept(
                      use.touch().base(),
                      new Party(statement, use.touch().writes(), use.subscripts())));
      statement
          .scalars()
          .writes()
          .keySet()
          .forEach(
              slot ->
                  add.accept(sharing.apply(slot), new Party(statement, true, cell.apply(slot))));
    }
    return parties;
  }

  private void add(Object storage, Party source, Party target) {
    PresburgerSet rest =
        pairs.where(
            domain(source, 0).intersect(domain(target, depth), pairs.steps()),
            overlap(source, target));
    ScopDependence.Hazard hazard =
        !source.writes
            ? ScopDependence.Hazard.WAR
            : target.writes ? ScopDependence.Hazard.WAW : ScopDependence.Hazard.RAW;
    int shared = sharedLoops(source.statement, target.statement);
    for (int level = 0; level <= shared && !rest.parts().isEmpty(); level++) {
      PresburgerSet ordered =
          source.statement.number() < target.statement.number() ? rest : PresburgerSet.of();
      if (level < shared) {
        Polynomial distance = QuasiAffine.counter(depth + level).minus(QuasiAffine.counter(level));
        ordered = pairs.where(rest, Constraint.atLeast(distance, Polynomial.of(1)));
        rest = pairs.where(rest, Constraint.test(distance, Constraint.Sign.ZERO));
      }
      if (!ordered.parts().isEmpty()) {
        scop.span().flow().budget().borrow((long) BYTES_PER_SET * ordered.parts().size());
        all.add(new ScopDependence(hazard, source.statement, target.statement, storage, ordered));
      }
    }
  }

  private PresburgerSet domain(Party party, int first) {
    return pairs.receive(
        party.statement.domain(),
        scop.space(),
        level -> Row.variable(pairs.counter(first + level)));
  }

  private Constraint overlap(Party source, Party target) {
    UnaryOperator<Polynomial> moved =
        number -> QuasiAffine.withCounters(number, level -> QuasiAffine.counter(depth + level));
    return Subscript.overlap(
        source.subscripts, target.subscripts.stream().map(each -> each.map(moved)).toList());
  }

  private int sharedLoops(ScopStmt first, ScopStmt second) {
    ScopRegion span = scop.span();
    Loop loop = span.loopOf(first.passage().entry());
    while (loop != null && !loop.contains(span.loopOf(second.passage().entry()))) {
      loop = span.parentOf(loop);
    }
    return span.depthOf(loop);
  }
}

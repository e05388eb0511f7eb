package dev.stride.core.polyhedral.schedule;

import dev.stride.core.math.Polynomial;
import dev.stride.core.math.Variable;
import dev.stride.core.math.set.BasicSet;
import dev.stride.core.math.set.PresburgerSet;
import dev.stride.core.math.set.Row;
import dev.stride.core.polyhedral.ast.Ast;
import dev.stride.core.polyhedral.model.CoalescedScalars;
import dev.stride.core.polyhedral.model.Constraint;
import dev.stride.core.polyhedral.model.MemoryAccess;
import dev.stride.core.polyhedral.model.QuasiAffine;
import dev.stride.core.polyhedral.model.Scalar;
import dev.stride.core.polyhedral.model.Space;
import dev.stride.core.polyhedral.model.Storage;
import dev.stride.core.polyhedral.model.Subscript;
import dev.stride.core.polyhedral.model.Symbol;
import dev.stride.core.support.Lists;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What the body of one innermost loop touches, and which of that can meet. */
final class InnerLoopAccesses {
  /**
   * The accesses with one address.
   *
   * @param touches none for the cell of a slot
   * @param isCertain whether each iteration makes one of them, and a store if any is
   */
  record Element(
      Storage storage,
      Polynomial offset,
      List<Subscript> subscripts,
      List<MemoryAccess> touches,
      boolean isWritten,
      boolean isCertain) {}

  private record Visit(
      Storage storage,
      Polynomial offset,
      List<Subscript> subscripts,
      List<MemoryAccess> touches,
      boolean writes,
      boolean isCertain) {}

  private final Ast.For loop;
  private final Space space;
  private final CoalescedScalars slots;
  private final Variable counter;
  private final List<Element> all = new ArrayList<>();

  /** It leaves out what the loop only reads. */
  InnerLoopAccesses(Ast.For loop, Space space, CoalescedScalars slots) {
    this.loop = loop;
    this.space = space;
    this.slots = slots;
    this.counter = new Symbol.Counter(loop.depth());
    List<Visit> visits = visitsIn(loop.body(), true).toList();
    Set<Storage> written =
        visits.stream().filter(Visit::writes).map(Visit::storage).collect(Collectors.toSet());
    visits.stream()
        .filter(visit -> written.contains(visit.storage))
        .collect(
            Collectors.groupingBy(
                visit -> List.of(visit.storage, visit.offset, visit.subscripts),
                LinkedHashMap::new,
                Collectors.toList()))
        .values()
        .forEach(group -> all.add(joined(group)));
  }

  private Stream<Visit> visitsIn(List<Ast> nodes, boolean isCertain) {
    return nodes.stream()
        .flatMap(
            node ->
                node instanceof Ast.If guard
                    ? Stream.concat(
                        visitsIn(guard.body(), false), visitsIn(guard.otherwise(), false))
                    : visitsOf((Ast.Run) node, isCertain));
  }

  private Stream<Visit> visitsOf(Ast.Run run, boolean isCertain) {
    List<Visit> visits = new ArrayList<>();
    for (MemoryAccess touch : run.statement().accesses()) {
      MemoryAccess placed = touch.map(run::at);
      visits.add(
          new Visit(
              touch.array(),
              placed.offset(),
              placed.subscripts(),
              List.of(touch),
              touch.writes(),
              isCertain && !touch.isConditional()));
    }
    List<Scalar> written = Lists.map(run.statement().scalars().writes(), slots::storageOf);
    run.cells()
        .forEach(
            (slot, index) ->
                visits.add(
                    new Visit(
                        slot,
                        index,
                        List.of(new Subscript(index, Polynomial.of(1))),
                        List.of(),
                        written.contains(slot),
                        false)));
    return visits.stream();
  }

  private static Element joined(List<Visit> visits) {
    Visit first = visits.get(0);
    boolean isWritten = visits.stream().anyMatch(Visit::writes);
    return new Element(
        first.storage,
        first.offset,
        first.subscripts,
        visits.stream().flatMap(visit -> visit.touches.stream()).toList(),
        isWritten,
        visits.stream().anyMatch(visit -> visit.isCertain && visit.writes == isWritten));
  }

  List<Element> all() {
    return all;
  }

  /**
   * Whether it is one value, at one address throughout the loop, that may be loaded before and
   * stored after.
   */
  boolean suitsARegister(Element element) {
    return element.isCertain
        && !QuasiAffine.mentions(element.offset, counter)
        && element.touches.get(0).type() != MemoryAccess.UNTYPED
        && element.touches.stream().map(MemoryAccess::type).distinct().count() == 1;
  }

  /** Whether it stays where it is, or moves to its neighbour. */
  boolean isContiguous(Element element) {
    Polynomial step = element.offset.cofactorOf(counter);
    Polynomial size =
        element.touches.isEmpty() ? Polynomial.of(1) : element.touches.get(0).length();
    return step.equals(size)
        || step.equals(size.negate())
        || !QuasiAffine.mentions(element.offset, counter);
  }

  /** The others that overlap one whose address is fixed, where either is written. */
  Stream<Element> rivalsOf(Element fixed) {
    return all.stream()
        .filter(
            other ->
                !other.equals(fixed)
                    && mayConflict(fixed, other)
                    && isPossible(
                        loop.range(), Subscript.overlap(fixed.subscripts, other.subscripts)));
  }

  /** Whether one of them in some iteration conflicts with the other in a later one. */
  boolean isCarried(Element earlier, Element later) {
    if (!mayConflict(earlier, later) || isInStep(earlier, later)) {
      return false;
    }
    int dimension = space.counter(loop.depth());
    List<Row> images = loop.range().identity();
    images.set(dimension, Row.variable(dimension + 1));
    BasicSet pairs =
        loop.range()
            .intersect(loop.range().preimage(images))
            .whereNegative(Row.variable(dimension).minus(Row.variable(dimension + 1)));
    UnaryOperator<Polynomial> move =
        number ->
            QuasiAffine.withCounters(
                number, level -> QuasiAffine.counter(level == loop.depth() ? level + 1 : level));
    return isPossible(
        pairs,
        Subscript.overlap(
            earlier.subscripts, later.subscripts.stream().map(each -> each.map(move)).toList()));
  }

  private boolean mayConflict(Element first, Element second) {
    space.steps().spend(1);
    return first.storage.equals(second.storage) && (first.isWritten || second.isWritten);
  }

  /** Whether some subscript is the same in both, and differs from iteration to iteration. */
  private boolean isInStep(Element first, Element second) {
    return IntStream.range(0, first.subscripts.size())
        .anyMatch(
            index ->
                first.subscripts.get(index).equals(second.subscripts.get(index))
                    && stepOf(first.subscripts.get(index)).signum() != 0);
  }

  /** 0 unless it is one position that moves evenly. */
  private BigInteger stepOf(Subscript subscript) {
    BigInteger step = subscript.first().cofactorOf(counter).constant();
    return (subscript.isSingle()
            && !QuasiAffine.mentions(
                subscript.first().minus(counter.toPolynomial().times(step)), counter))
        ? step
        : BigInteger.ZERO;
  }

  private boolean isPossible(BasicSet set, Constraint constraint) {
    return !space.where(PresburgerSet.of(set), constraint).parts().isEmpty();
  }

  /** The only iteration in which a moving element can be a fixed one. */
  Optional<Polynomial> crossing(Element fixed, Element moving) {
    for (int index = 0; index < fixed.subscripts.size(); index++) {
      BigInteger step = stepOf(moving.subscripts.get(index));
      if (step.abs().equals(BigInteger.ONE) && fixed.subscripts.get(index).isSingle()) {
        return Optional.of(
            fixed
                .subscripts
                .get(index)
                .first()
                .minus(moving.subscripts.get(index).first())
                .times(step)
                .plus(counter.toPolynomial()));
      }
    }
    return Optional.empty();
  }
}

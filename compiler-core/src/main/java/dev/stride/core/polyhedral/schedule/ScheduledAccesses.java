package dev.stride.core.polyhedral.schedule;

import dev.stride.core.math.Polynomial;
import dev.stride.core.math.Variable;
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
import java.util.function.IntUnaryOperator;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds the dependences within one generated loop at any depth. It reads the scheduled accesses,
 * since jamming, expansion and promotion change which instances conflict.
 */
final class ScheduledAccesses {
  /**
   * The accesses to one address in one loop body.
   *
   * @param scope the innermost loop around them
   * @param instance the instance that makes the first
   * @param accesses empty for an element of an expanded scalar
   * @param isCertain whether each iteration makes one of them, and a store if any of them is one
   */
  record Element(
      Storage storage,
      Ast.For scope,
      Ast.User instance,
      Polynomial offset,
      List<Subscript> subscripts,
      List<MemoryAccess> accesses,
      boolean isWritten,
      boolean isCertain) {}

  private final Ast.For loop;
  private final Space space;
  private final CoalescedScalars scalars;
  private final Variable counter;
  private final List<Element> all = new ArrayList<>();

  /** Collects the accesses to the arrays and expanded scalars that the loop writes. */
  ScheduledAccesses(Ast.For loop, Space space, CoalescedScalars scalars) {
    this.loop = loop;
    this.space = space;
    this.scalars = scalars;
    this.counter = new Symbol.Counter(loop.depth());
    List<Element> singles = accessesIn(loop.body(), loop, true).toList();
    Set<Storage> written =
        singles.stream()
            .filter(Element::isWritten)
            .map(Element::storage)
            .collect(Collectors.toSet());
    singles.stream()
        .filter(single -> written.contains(single.storage))
        .collect(
            Collectors.groupingBy(
                single ->
                    List.of(single.storage, single.scope.range(), single.offset, single.subscripts),
                LinkedHashMap::new,
                Collectors.toList()))
        .values()
        .forEach(group -> all.add(joined(group)));
  }

  private Stream<Element> accessesIn(List<Ast> nodes, Ast.For scope, boolean isCertain) {
    return nodes.stream().flatMap(node -> accessesIn(node, scope, isCertain));
  }

  private Stream<Element> accessesIn(Ast node, Ast.For scope, boolean isCertain) {
    if (node instanceof Ast.If guard) {
      return Stream.concat(
          accessesIn(guard.body(), scope, false), accessesIn(guard.otherwise(), scope, false));
    }
    return node instanceof Ast.For inner
        ? accessesIn(inner.body(), inner, false)
        : accessesOf((Ast.User) node, scope, isCertain);
  }

  private Stream<Element> accessesOf(Ast.User run, Ast.For scope, boolean isCertain) {
    List<Element> singles = new ArrayList<>();
    for (MemoryAccess access : run.statement().accesses()) {
      MemoryAccess placed = access.map(run::at);
      singles.add(
          new Element(
              access.array(),
              scope,
              run,
              placed.offset(),
              placed.subscripts(),
              List.of(access),
              access.writes(),
              isCertain && !access.isConditional()));
    }
    List<Scalar> written = Lists.map(run.statement().scalars().writes(), scalars::storageOf);
    run.expanded()
        .forEach(
            (scalar, index) ->
                singles.add(
                    new Element(
                        scalar,
                        scope,
                        run,
                        index,
                        List.of(new Subscript(index, Polynomial.of(1))),
                        List.of(),
                        written.contains(scalar),
                        false)));
    return singles.stream();
  }

  private static Element joined(List<Element> singles) {
    Element first = singles.get(0);
    boolean isWritten = Lists.any(singles, Element::isWritten);
    return new Element(
        first.storage,
        first.scope,
        first.instance,
        first.offset,
        first.subscripts,
        Lists.flatMap(singles, single -> single.accesses),
        isWritten,
        Lists.any(singles, single -> single.isCertain && single.isWritten == isWritten));
  }

  List<Element> all() {
    return all;
  }

  /** Returns true if an element has one type and a fixed address, and is sure to be accessed. */
  boolean canPromote(Element element) {
    return element.isCertain
        && !QuasiAffine.mentions(element.offset, counter)
        && element.accesses.get(0).type() != MemoryAccess.UNTYPED
        && element.accesses.stream().map(MemoryAccess::type).distinct().count() == 1;
  }

  /** Returns true if an element's address is invariant or has unit stride. */
  boolean isContiguous(Element element) {
    Polynomial step = element.offset.cofactorOf(counter);
    Polynomial size =
        element.accesses.isEmpty() ? Polynomial.of(1) : element.accesses.get(0).length();
    return step.equals(size)
        || step.equals(size.negate())
        || !QuasiAffine.mentions(element.offset, counter);
  }

  /** Returns the other elements that may overlap an invariant one, where either is written. */
  Stream<Element> overlapping(Element fixed) {
    return all.stream()
        .filter(
            other ->
                !other.equals(fixed)
                    && mayConflict(fixed, other)
                    && !space
                        .where(
                            PresburgerSet.of(loop.range()),
                            Subscript.overlap(fixed.subscripts, other.subscripts))
                        .disjuncts()
                        .isEmpty());
  }

  /**
   * Returns true if two different iterations conflict on the given elements, at any depth inside.
   */
  boolean carriesDependence(List<Element> elements) {
    return Lists.any(elements, source -> Lists.any(elements, target -> isCarried(source, target)));
  }

  /**
   * The target shares the counters around the loop with the source, and gets new ones for the rest.
   */
  private boolean isCarried(Element source, Element target) {
    if (!mayConflict(source, target) || isInStep(source, target)) {
      return false;
    }
    int shift = source.scope.depth() + 1 - loop.depth();
    IntUnaryOperator targetLevel = level -> level < loop.depth() ? level : level + shift;
    Space pairs = new Space(space.parameters(), target.scope.depth() + 1 + shift, space.steps());
    Polynomial distance = QuasiAffine.counter(loop.depth() + shift).minus(counter.toPolynomial());
    UnaryOperator<Polynomial> move =
        number ->
            QuasiAffine.withCounters(
                number, level -> QuasiAffine.counter(targetLevel.applyAsInt(level)));
    PresburgerSet both =
        rangeOf(source, pairs, level -> level)
            .intersect(rangeOf(target, pairs, targetLevel), space.steps());
    Constraint dependences =
        Subscript.overlap(source.subscripts, Lists.map(target.subscripts, each -> each.map(move)));
    return !pairs
        .where(both, Constraint.atLeast(distance, Polynomial.of(1)).and(dependences))
        .disjuncts()
        .isEmpty();
  }

  private PresburgerSet rangeOf(Element element, Space pairs, IntUnaryOperator levels) {
    return pairs.receive(
        PresburgerSet.of(element.scope.range()),
        space,
        level ->
            level <= element.scope.depth()
                ? Row.variable(pairs.counter(levels.applyAsInt(level)))
                : Row.of(0));
  }

  private boolean mayConflict(Element first, Element second) {
    space.steps().spend(1);
    return first.storage.equals(second.storage) && (first.isWritten || second.isWritten);
  }

  /** Returns true if both have a subscript that is equal, and differs between iterations. */
  private boolean isInStep(Element first, Element second) {
    return first.scope.depth() == loop.depth()
        && second.scope.depth() == loop.depth()
        && IntStream.range(0, first.subscripts.size())
            .anyMatch(
                index ->
                    first.subscripts.get(index).equals(second.subscripts.get(index))
                        && stepOf(first.subscripts.get(index)).signum() != 0);
  }

  /** Returns the constant stride of a subscript, or 0 if it has none or is a range. */
  private BigInteger stepOf(Subscript subscript) {
    BigInteger step = subscript.first().cofactorOf(counter).constant();
    return (subscript.isSingle()
            && !QuasiAffine.mentions(
                subscript.first().minus(counter.toPolynomial().times(step)), counter))
        ? step
        : BigInteger.ZERO;
  }

  /** Returns the only iteration in which a moving element can coincide with an invariant one. */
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

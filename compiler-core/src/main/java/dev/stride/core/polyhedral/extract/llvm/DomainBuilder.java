package dev.stride.core.polyhedral.extract.llvm;

import static java.util.Objects.requireNonNull;

import dev.stride.core.analysis.loop.Loop;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.Operation;
import dev.stride.core.math.set.BasicSet;
import dev.stride.core.math.set.PresburgerSet;
import dev.stride.core.math.set.Row;
import dev.stride.core.math.set.WorkLimit;
import dev.stride.core.polyhedral.extract.RejectReason;
import dev.stride.core.polyhedral.model.Assumption;
import dev.stride.core.polyhedral.model.InvalidContext;
import dev.stride.core.polyhedral.model.IterationDomain;
import dev.stride.core.polyhedral.model.ScopStmt;
import dev.stride.core.polyhedral.model.Space;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Computes the iteration domain of each statement body. It propagates branch conditions through one
 * loop level at a time, where an inner loop is a single node that is left whenever it is entered.
 */
final class DomainBuilder {
  private static final int MAX_PARTS = 20;

  private final DetectedScop detected;
  private final ScopRegion region;
  private final ScopMapping mapping;
  private final Space space;
  private final InvalidContext invalid;
  private final Map<Optional<Loop>, List<StmtBody>> levels = new HashMap<>();
  private final Map<Block, PresburgerSet> domains = new HashMap<>();

  DomainBuilder(DetectedScop detected, ScopMapping mapping, Space space, InvalidContext invalid) {
    this.mapping = mapping;
    this.detected = detected;
    this.region = detected.region();
    this.space = space;
    this.invalid = invalid;
    for (StmtBody body : detected.bodies()) {
      Loop loop = region.loopOf(body.entry());
      level(loop).add(body);
      if (loop != null && loop.header() == body.entry()) {
        level(region.parentOf(loop)).add(body);
      }
    }
    walk(null, PresburgerSet.of(space.everything()));
  }

  /** Returns the bodies directly in a loop, or in none, and the headers of its inner loops. */
  List<StmtBody> level(@Nullable Loop loop) {
    return levels.computeIfAbsent(Optional.ofNullable(loop), key -> new ArrayList<>());
  }

  PresburgerSet of(StmtBody body) {
    return requireNonNull(domains.get(body.entry()));
  }

  /** Returns the iterations of all loops around a body, as {@link ScopStmt#iterations} has them. */
  PresburgerSet iterationsAround(StmtBody body) {
    PresburgerSet all = PresburgerSet.of();
    BasicSet deeper = space.everything();
    for (Loop loop = region.loopOf(body.entry()); loop != null; loop = region.parentOf(loop)) {
      all = all.union(requireNonNull(domains.get(loop.header())).intersectEach(deeper));
      deeper = deeper.addEquality(Row.variable(space.counter(region.depthOf(loop) - 1)));
    }
    return all;
  }

  /** Returns the domain of the statement body that holds an operation. */
  IterationDomain at(Operation op) {
    return new IterationDomain(
        of(requireNonNull(detected.bodyOf(op.block()))), region.depthOf(region.loopOf(op.block())));
  }

  /**
   * Returns the bodies in source order, which unlike reverse postorder keeps each loop together.
   */
  Stream<StmtBody> inSourceOrder(@Nullable Loop loop) {
    return level(loop).stream()
        .flatMap(
            body ->
                region.loopOf(body.entry()) == loop
                    ? Stream.of(body)
                    : inSourceOrder(region.loopOf(body.entry())));
  }

  private void walk(@Nullable Loop loop, PresburgerSet entering) {
    Level level = new Level(loop);
    PresburgerSet runs = loop == null ? entering : iterations(loop, entering, level);
    for (StmtBody body : level(loop)) {
      Block entry = body.entry();
      PresburgerSet domain =
          tidy(runs.intersect(requireNonNull(level.reached.get(entry)), space.steps()), entry);
      if (region.loopOf(entry) == loop) {
        domains.put(entry, domain);

      } else {
        walk(region.loopOf(entry), domain);
      }
    }
  }

  /** Returns a loop's iterations: those before which no exit was taken. It assumes that one is. */
  private PresburgerSet iterations(Loop loop, PresburgerSet entering, Level level) {
    WorkLimit steps = space.steps();
    int counter = space.counter(region.depthOf(loop) - 1);
    PresburgerSet stops = tidy(level.stops, loop.header());
    PresburgerSet ending = stops.eliminate(counter, steps).coalesce(steps);
    invalid.exclude(
        Assumption.Kind.BOUNDED_LOOPS,
        mapping.originOf(loop.header().terminator()),
        entering.subtract(ending, steps));
    List<Row> images = space.everything().identity();
    images.set(counter, Row.variable(space.spare()));
    BasicSet earlier =
        space.everything().addComplement(Row.variable(space.spare()).minus(Row.variable(counter)));
    PresburgerSet stopped =
        stops
            .preimage(images)
            .intersect(PresburgerSet.of(earlier), steps)
            .eliminate(space.spare(), steps)
            .coalesce(steps);
    PresburgerSet own =
        tidy(level.start.intersect(ending, steps).subtract(stopped, steps), loop.header());
    return tidy(own.intersect(entering, steps), loop.header());
  }

  private PresburgerSet tidy(PresburgerSet set, Block block) {
    PresburgerSet tidied = set.coalesce(space.steps());
    if (tidied.disjuncts().size() > MAX_PARTS) {
      throw new RejectReason(
          RejectReason.Reason.TOO_COMPLEX,
          block.terminator(),
          "the domain of %s has over %s parts",
          block,
          MAX_PARTS);
    }
    return tidied;
  }

  /** The conditions under which each node of one loop level is reached, and the loop is left. */
  private final class Level {
    private final @Nullable Loop loop;
    private final PresburgerSet start;
    private final Map<Block, PresburgerSet> arriving = new HashMap<>();
    private final Map<Block, PresburgerSet> reached = new HashMap<>();
    private PresburgerSet stops = PresburgerSet.of();

    Level(@Nullable Loop loop) {
      this.loop = loop;
      BasicSet counting = space.everything();
      for (int depth = 0; depth < region.depthOf(loop); depth++) {
        counting = counting.addInequality(Row.variable(space.counter(depth)));
      }
      this.start = PresburgerSet.of(counting);
      for (StmtBody body : level(loop)) {
        PresburgerSet set = reached.isEmpty() ? start : join(body.entry());
        reached.put(body.entry(), set);
        leave(body, set);
      }
    }

    /** Unites the incoming sets. If they cover the dominator's set, that simpler one is used. */
    private PresburgerSet join(Block block) {
      PresburgerSet set = arriving.getOrDefault(block, PresburgerSet.of());
      if (set.disjuncts().size() <= 1) {
        return set;
      }
      Block dominator = region.context().dominatorOf(block);
      while (!reached.containsKey(dominator)) {
        dominator = region.context().dominatorOf(dominator);
      }
      PresburgerSet whole = requireNonNull(reached.get(dominator));
      return whole.subtract(set, space.steps()).isEmpty(space.steps()) ? whole : tidy(set, block);
    }

    private void leave(StmtBody body, PresburgerSet set) {
      Loop own = region.loopOf(body.entry());
      if (own != null && own != loop) {
        arrive(region.exitsOf(own).get(0).target(), set);
        return;
      }

      for (StmtBody.Edge edge : body.edges()) {
        arrive(edge.target(), space.where(set, edge.condition()));
      }
    }

    private void arrive(Block target, PresburgerSet set) {
      if (loop == null || (region.contains(target) && loop.contains(region.loopOf(target)))) {
        arriving.merge(target, set, PresburgerSet::union);
      } else {
        stops = stops.union(set);
      }
    }
  }
}

package dev.stride.core.analysis.polyhedral;

import static java.util.Objects.requireNonNull;

import dev.stride.core.analysis.loop.Loop;
import dev.stride.core.analysis.scop.Outline;
import dev.stride.core.analysis.scop.Passage;
import dev.stride.core.analysis.scop.QuasiAffine;
import dev.stride.core.analysis.scop.Span;
import dev.stride.core.analysis.scop.Touch;
import dev.stride.core.ir.Block;
import dev.stride.core.math.Polynomial;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes a statement of each passage that can run and does something. */
final class Statements {
  private final Span span;
  private final Domains domains;
  private final Map<Block, Statement> byEntry = new LinkedHashMap<>();

  Statements(Outline outline, Domains domains, List<ArrayModel> arrays, ScalarFlow scalars) {
    this.span = outline.span();
    this.domains = domains;
    IdentityHashMap<Touch, List<Subscript>> subscripts = new IdentityHashMap<>();
    for (ArrayModel array : arrays) {
      for (int index = 0; index < array.touches().size(); index++) {
        subscripts.put(
            array.touches().get(index), array.grid().footprints().get(index).subscripts());
      }
    }
    for (Passage passage : inTextualOrder(null).toList()) {
      ScalarFlow.Traffic traffic = scalars.trafficOf(passage);
      if (!(passage.touches().isEmpty() && traffic.writes().isEmpty())
          && !domains.of(passage).parts().isEmpty()) {
        List<Statement.ElementUse> accesses =
            passage.touches().stream()
                .map(
                    touch ->
                        new Statement.ElementUse(
                            modeOf(touch, passage), touch, requireNonNull(subscripts.get(touch))))
                .toList();
        int depth = span.depthOf(span.loopOf(passage.entry()));
        byEntry.put(
            passage.entry(),
            new Statement(
                byEntry.size(),
                passage,
                depth,
                domains.of(passage),
                domains.iterationsAround(passage),
                accesses,
                traffic));
      }
    }
  }

  /** Unlike reverse postorder, it keeps each loop together. */
  private Stream<Passage> inTextualOrder(@Nullable Loop loop) {
    return domains.level(loop).stream()
        .flatMap(
            each ->
                span.loopOf(each.entry()) == loop
                    ? Stream.of(each)
                    : inTextualOrder(span.loopOf(each.entry())));
  }

  private static Statement.Mode modeOf(Touch touch, Passage passage) {
    if (!touch.writes()) {
      return Statement.Mode.READ;
    }
    return (passage.subregion() == null || passage.subregion().alwaysRuns(touch.op().block()))
        ? Statement.Mode.MUST_WRITE
        : Statement.Mode.MAY_WRITE;
  }

  List<Statement> all() {
    return List.copyOf(byEntry.values());
  }

  /** Of a loop's body, or of the whole region. */
  List<Schedule> inOriginalOrder(@Nullable Loop loop) {
    List<Schedule> order = new ArrayList<>();
    for (Passage passage : domains.level(loop)) {
      Loop own = span.loopOf(passage.entry());
      Statement statement = byEntry.get(passage.entry());
      if (own != loop) {
        Optional.of(inOriginalOrder(own))
            .filter(body -> !body.isEmpty())
            .map(Schedule.Sweep::new)
            .ifPresent(order::add);
      } else if (statement != null) {
        List<Polynomial> counters =
            IntStream.range(0, statement.depth()).mapToObj(QuasiAffine::counter).toList();
        order.add(
            new Schedule.Instances(
                statement.domain(),
                statement.iterations(),
                List.of(new Ast.Run(statement, counters, Map.of()))));
      }
    }
    return order;
  }
}

package dev.stride.core.polyhedral.extract.llvm;

import static java.util.Objects.requireNonNull;

import dev.stride.core.analysis.loop.Loop;
import dev.stride.core.ir.Block;
import dev.stride.core.math.Polynomial;
import dev.stride.core.polyhedral.ast.Ast;
import dev.stride.core.polyhedral.ast.Schedule;
import dev.stride.core.polyhedral.model.QuasiAffine;
import dev.stride.core.polyhedral.model.ScopArrayInfo;
import dev.stride.core.polyhedral.model.ScopStmt;
import dev.stride.core.polyhedral.model.Subscript;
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
final class StmtBuilder {
  private final ScopRegion span;
  private final DomainBuilder domains;
  private final Map<Block, ScopStmt> byEntry = new LinkedHashMap<>();

  StmtBuilder(
      DetectedScop outline, DomainBuilder domains, List<ScopArrayInfo> arrays, ScalarFlow scalars) {
    this.span = outline.span();
    this.domains = domains;
    IdentityHashMap<MemoryOperand, List<Subscript>> subscripts = new IdentityHashMap<>();
    for (ScopArrayInfo array : arrays) {
      for (int index = 0; index < array.touches().size(); index++) {
        subscripts.put(
            array.touches().get(index), array.grid().footprints().get(index).subscripts());
      }
    }
    for (StmtBody passage : inTextualOrder(null).toList()) {
      ScalarFlow.Traffic traffic = scalars.trafficOf(passage);
      if (!(passage.touches().isEmpty() && traffic.writes().isEmpty())
          && !domains.of(passage).parts().isEmpty()) {
        List<ScopStmt.ElementUse> accesses =
            passage.touches().stream()
                .map(
                    touch ->
                        new ScopStmt.ElementUse(
                            modeOf(touch, passage), touch, requireNonNull(subscripts.get(touch))))
                .toList();
        int depth = span.depthOf(span.loopOf(passage.entry()));
        byEntry.put(
            passage.entry(),
            new ScopStmt(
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
  private Stream<StmtBody> inTextualOrder(@Nullable Loop loop) {
    return domains.level(loop).stream()
        .flatMap(
            each ->
                span.loopOf(each.entry()) == loop
                    ? Stream.of(each)
                    : inTextualOrder(span.loopOf(each.entry())));
  }

  private static ScopStmt.Mode modeOf(MemoryOperand touch, StmtBody passage) {
    if (!touch.writes()) {
      return ScopStmt.Mode.READ;
    }
    return (passage.subregion() == null || passage.subregion().alwaysRuns(touch.op().block()))
        ? ScopStmt.Mode.MUST_WRITE
        : ScopStmt.Mode.MAY_WRITE;
  }

  List<ScopStmt> all() {
    return List.copyOf(byEntry.values());
  }

  /** Of a loop's body, or of the whole region. */
  List<Schedule> inOriginalOrder(@Nullable Loop loop) {
    List<Schedule> order = new ArrayList<>();
    for (StmtBody passage : domains.level(loop)) {
      Loop own = span.loopOf(passage.entry());
      ScopStmt statement = byEntry.get(passage.entry());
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

package dev.stride.core.polyhedral.extract.llvm;

import static java.util.Objects.requireNonNull;

import dev.stride.core.analysis.loop.Loop;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.Operation;
import dev.stride.core.math.Polynomial;
import dev.stride.core.math.set.PresburgerSet;
import dev.stride.core.math.set.Row;
import dev.stride.core.math.set.WorkLimit;
import dev.stride.core.polyhedral.ast.Ast;
import dev.stride.core.polyhedral.ast.AstBuilder;
import dev.stride.core.polyhedral.ast.Schedule;
import dev.stride.core.polyhedral.model.IterationDomain;
import dev.stride.core.polyhedral.model.PolynomialBounds;
import dev.stride.core.polyhedral.model.RangeFinder;
import dev.stride.core.polyhedral.model.ScopLoop;
import dev.stride.core.polyhedral.model.ScopStmt;
import dev.stride.core.polyhedral.model.Space;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Plans the loops that read the lengths of rows before a region. They are the region's own loops,
 * less the iterations that read a row again. They keep its order and stop at the first length that
 * differs, because the original may stop there too, and later rows need not exist.
 *
 * <pre>
 * region:    for (i) for (j) for (k) { a[i].length; b[k].length; }
 * inspector: for (i) { a[i].length; if (i == 0) for (k) b[k].length; }
 * </pre>
 */
final class LengthInspector {
  private final DetectedScop detected;
  private final ScopMapping mapping;
  private final DomainBuilder domains;
  private final Space space;
  private final Map<Loop, ScopLoop> loops = new HashMap<>();
  private final List<ScopStmt> statements = new ArrayList<>();
  private final List<Inspection.Length> lengths = new ArrayList<>();

  LengthInspector(DetectedScop detected, ScopMapping mapping, DomainBuilder domains, Space space) {
    this.detected = detected;
    this.mapping = mapping;
    this.domains = domains;
    this.space = space;
  }

  /** Adds a test for each of the loads, in source order. */
  void add(Map<Operation, List<Inspection.Uniform>> fields) {
    if (fields.isEmpty()) {
      return;
    }
    for (Block block :
        domains.inSourceOrder(null).flatMap(body -> body.blocks().stream()).toList()) {
      for (Operation op = block.front(); op != null; op = op.nextNode()) {
        for (Inspection.Uniform field : fields.getOrDefault(op, List.of())) {
          add(op, field);
        }
      }
    }
  }

  private void add(Operation load, Inspection.Uniform field) {
    ScopRegion subregion = requireNonNull(detected.bodyOf(load.block())).subregion();
    if (subregion != null && !subregion.alwaysRuns(load.block())) {
      throw VariantBases.unknownRows(load, field.table());
    }
    Polynomial row = detected.bases().rowRead(load).index();
    PresburgerSet domain = firstReads(domains.at(load), row);
    lengths.add(new Inspection.Length(field, row));
    statements.add(
        new ScopStmt(
            statements.size(),
            loopsAround(load.block()),
            domain,
            domain,
            List.of(),
            new ScopStmt.Scalars(List.of(), List.of(), Map.of()),
            new ScopStmt.Cost(1, true, false),
            Set.of()));
  }

  private List<ScopLoop> loopsAround(Block block) {
    List<ScopLoop> around = new ArrayList<>();
    ScopRegion region = detected.region();
    for (Loop loop = region.loopOf(block); loop != null; loop = region.parentOf(loop)) {
      around.add(
          0,
          loops.computeIfAbsent(
              loop, key -> new ScopLoop(mapping.originOf(key.header().terminator()))));
    }
    return around;
  }

  /**
   * Drops the instances whose row has also been read in the last iteration of one of their loops.
   */
  private PresburgerSet firstReads(IterationDomain domain, Polynomial row) {
    WorkLimit steps = space.steps();
    PresburgerSet reads = new RangeFinder(space).graphOf(row, domain.points());
    PresburgerSet first = reads;
    for (int level = 0; level < domain.depth(); level++) {
      int counter = space.counter(level);
      List<Row> previous = space.everything().identity();
      previous.set(counter, Row.variable(counter).plus(-1));
      PresburgerSet again =
          reads
              .projectOut(each -> space.isCounter(each) && each > counter, steps)
              .preimage(previous);
      first = first.subtract(again, steps).coalesce(steps);
    }
    return first.eliminate(space.spare(), steps).coalesce(steps);
  }

  /** Returns the tests, by the numbers of the statements in the loops. */
  List<Inspection.Length> lengths() {
    return lengths;
  }

  List<Ast> loops(PolynomialBounds bounds) {
    return new AstBuilder(space, bounds).build(Schedule.original(statements));
  }
}

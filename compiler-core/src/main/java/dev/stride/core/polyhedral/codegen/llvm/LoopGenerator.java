package dev.stride.core.polyhedral.codegen.llvm;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.llvm.instruction.BinaryOp;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.LocalValue;
import dev.stride.core.ir.OpResult;
import dev.stride.core.ir.Phis;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.Flags;
import dev.stride.core.ir.interfaces.ICmpPredicate;
import dev.stride.core.math.Polynomial;
import dev.stride.core.polyhedral.ast.Ast;
import dev.stride.core.polyhedral.model.Constraint;
import dev.stride.core.polyhedral.model.QuasiAffine;
import dev.stride.core.rewrite.OpBuilder;
import java.util.ArrayList;
import java.util.List;

/** Writes one generated loop. */
final class LoopGenerator {
  private final AstNodeBuilder region;
  private final OpBuilder writer;
  private final Ast.For loop;

  LoopGenerator(AstNodeBuilder region, Ast.For loop) {
    this.region = region;
    this.writer = region.writer;
    this.loop = loop;
  }

  void emit() {
    Value first = emit(loop.first());
    Value last = emit(loop.last());
    Block preheader = writer.newBlock("polly.loop_preheader");
    Block exit = writer.newBlock("polly.loop_exit");
    if (loop.mayBeEmpty()) {
      writer.continueIn(writer.newBlock("polly.loop_if"));
      writer.condBr(isAtMost(first, last, "polly.loop_guard"), preheader, exit);
    } else {
      writer.br(preheader);
    }
    writer.startBlock(preheader);
    if (loop.segments().isEmpty()) {
      emitRange(first, last, exit);
    } else {
      emitSegments(first, last, exit);
    }
    writer.startBlock(exit);
  }

  private Value emit(Polynomial bound) {
    return region.numbers.emit(bound, IntegerType.I64);
  }

  private Value isAtMost(Value left, Value right, String name) {
    return writer.named(writer.icmp(ICmpPredicate.SLE, left, right), name);
  }

  /** Starts a block with a phi that is the loop's counter from here on. */
  private LocalValue openHeader(String blockName, Value first, String counterName) {
    Block preheader = writer.block();
    writer.continueIn(writer.newBlock(blockName));
    OpResult counter = writer.phi(IntegerType.I64, List.of(first), List.of(preheader));
    region.enter(loop, counter);
    return writer.named(counter, counterName);
  }

  /** Goes back to the header of a counter with the value after {@code done}, up to the last. */
  private void emitLatch(LocalValue counter, Value done, Value last, Block exit) {
    Value one = writer.ir.integer(IntegerType.I64, 1);
    Value next =
        writer.named(writer.binary(BinaryOp.ADD, Flags.NSW, done, one), "polly.indvar_next");
    Phis.add(requireNonNull(counter.definingOp()), next, writer.block());
    writer.condBr(isAtMost(next, last, "polly.loop_cond"), counter.block(), exit);
  }

  /**
   * Each round of an outer loop finds the next segment, and runs a plain loop to its end. So the
   * body is written once, and can still be vectorised.
   */
  private void emitSegments(Value first, Value last, Block exit) {
    LocalValue from = openHeader("polly.segment_header", first, "polly.segment_from");
    Value start = emit(nextStart());
    Block segment = writer.newBlock("polly.segment");
    writer.condBr(isAtMost(start, last, "polly.segment_found"), segment, exit);
    writer.startBlock(segment);
    region.enter(loop, start);
    Value end = emit(segmentEnd());
    Block after = writer.newBlock("polly.segment_exit");
    emitRange(start, end, after);
    writer.startBlock(after);
    emitLatch(from, end, last, exit);
  }

  /** The least value from the counter on that is in a segment, or else one past the last. */
  private Polynomial nextStart() {
    Polynomial none = loop.last().plus(1);
    List<Polynomial> starts = new ArrayList<>(List.of(none));
    for (Ast.Segment segment : loop.segments()) {
      Polynomial start =
          QuasiAffine.extreme(true, List.of(segment.first(), QuasiAffine.counter(loop.depth())));
      Constraint isInside = segment.condition().and(Constraint.atLeast(segment.last(), start));
      starts.add(QuasiAffine.choice(isInside, start, none));
    }
    return QuasiAffine.extreme(false, starts);
  }

  /** The farthest end of the segments that hold the counter. */
  private Polynomial segmentEnd() {
    Polynomial counter = QuasiAffine.counter(loop.depth());
    List<Polynomial> ends = new ArrayList<>();
    for (Ast.Segment segment : loop.segments()) {
      Constraint hasBegun = segment.condition().and(Constraint.atLeast(counter, segment.first()));
      ends.add(QuasiAffine.choice(hasBegun, segment.last(), counter));
    }
    return QuasiAffine.extreme(false, List.of(loop.last(), QuasiAffine.extreme(true, ends)));
  }

  /** The range is not empty. */
  private void emitRange(Value first, Value last, Block exit) {
    Ast.Annotation annotation = loop.annotation();
    if (annotation == null) {
      emitIterations(first, last, exit);
      return;
    }
    region.held.load(annotation.held());
    Block after = region.held.needsStores() ? writer.newBlock("polly.loop_stores") : exit;
    if (annotation.isParallel()) {
      region.marks.openGroup();
    }
    emitIterations(first, last, after);
    region.marks.closeGroup(writer.block().terminator());
    if (after != exit) {
      writer.startBlock(after);
      region.held.store();
      writer.br(exit);
    }
    region.held.clear();
  }

  private void emitIterations(Value first, Value last, Block exit) {
    LocalValue counter = openHeader("polly.loop_header", first, "polly.indvar");
    loop.body().forEach(region::emit);
    emitLatch(counter, counter, last, exit);
  }
}

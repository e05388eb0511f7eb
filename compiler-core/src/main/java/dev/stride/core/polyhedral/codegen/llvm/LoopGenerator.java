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
import dev.stride.core.polyhedral.ast.MicroKernel;
import dev.stride.core.rewrite.OpBuilder;
import java.util.List;

/** Generates one loop of the AST, with the blocks of Polly's {@code createLoop}. */
final class LoopGenerator {
  private final AstNodeBuilder codegen;
  private final OpBuilder builder;
  private final Ast.For loop;
  private final Runnable body;

  LoopGenerator(AstNodeBuilder codegen, Ast.For loop, Runnable body) {
    this.body = body;
    this.codegen = codegen;
    this.builder = codegen.builder;
    this.loop = loop;
  }

  /** Generates a plain loop around some code. */
  static void emit(AstNodeBuilder codegen, int depth, MicroKernel.Range range, Runnable body) {
    new LoopGenerator(codegen, Ast.For.over(depth, range.first(), range.last(), List.of()), body)
        .emit();
  }

  void emit() {
    Value first = emit(loop.first());
    Value last = emit(loop.last());
    Block preheader = builder.newBlock("polly.loop_preheader");
    Block exit = builder.newBlock("polly.loop_exit");
    if (loop.mayBeEmpty()) {
      builder.continueIn(builder.newBlock("polly.loop_if"));
      builder.condBr(sle(first, last, "polly.loop_guard"), preheader, exit);
    } else {
      builder.br(preheader);
    }
    builder.startBlock(preheader);
    Ast.Threads threads = loop.threads();
    if (threads == null) {
      emitChunk(first, last, exit);
    } else {
      new ParallelLoopGenerator(codegen, threads).emit(first, last, this::emitChunk);
      builder.br(exit);
    }
    builder.startBlock(exit);
  }

  private void emitChunk(Value first, Value last, Block exit) {
    if (loop.segments().isEmpty()) {
      emitRange(first, last, exit);
    } else {
      emitSegments(first, last, exit);
    }
  }

  private Value emit(Polynomial bound) {
    return codegen.exprBuilder.emit(bound, IntegerType.I64);
  }

  private Value sle(Value left, Value right, String name) {
    return builder.named(builder.icmp(ICmpPredicate.SLE, left, right), name);
  }

  /** Starts a header block, and returns its phi, which is the loop's counter from here on. */
  private LocalValue openHeader(String blockName, Value first, String counterName) {
    Block preheader = builder.block();
    builder.continueIn(builder.newBlock(blockName));
    OpResult counter = builder.phi(IntegerType.I64, List.of(first), List.of(preheader));
    codegen.enter(loop.depth(), loop.first(), loop.last(), counter);
    return builder.named(counter, counterName);
  }

  /** Branches back to the header with {@code done + 1}, unless that exceeds {@code last}. */
  private void emitLatch(LocalValue counter, Value done, Value last, Block exit) {
    Value one = builder.ir.integer(IntegerType.I64, 1);
    Value next =
        builder.named(builder.binary(BinaryOp.ADD, Flags.NSW, done, one), "polly.indvar_next");
    Phis.addIncoming(requireNonNull(counter.definingOp()), next, builder.block());
    builder.condBr(sle(next, last, "polly.loop_cond"), counter.parentBlock(), exit);
  }

  /**
   * Generates an outer loop that finds the next segment, and a plain loop that runs to its end. So
   * the body is generated once, and can still be vectorised.
   */
  private void emitSegments(Value first, Value last, Block exit) {
    LocalValue from = openHeader("polly.segment_header", first, "polly.segment_from");
    Value start = emit(loop.nextStart());
    Block segment = builder.newBlock("polly.segment");
    builder.condBr(sle(start, last, "polly.segment_found"), segment, exit);
    builder.startBlock(segment);
    codegen.enter(loop.depth(), loop.first(), loop.last(), start);
    Value end =
        loop.threads() == null
            ? emit(loop.segmentEnd())
            : builder.minMax(false, true, emit(loop.segmentEnd()), last);
    Block after = builder.newBlock("polly.segment_exit");
    emitRange(start, end, after);
    builder.startBlock(after);
    emitLatch(from, end, last, exit);
  }

  /** Generates the loop over a range that is not empty, with its promoted elements and metadata. */
  private void emitRange(Value first, Value last, Block exit) {
    Ast.Annotation annotation = loop.annotation();
    if (annotation == null) {
      emitIterations(first, last, exit);
      return;
    }
    if (codegen.deferred.suits(loop)) {
      Block done = builder.newBlock("polly.loop_tried");
      Block again = builder.newBlock("polly.loop_again");
      Value hasDeferred =
          codegen.deferred.runWithoutCalls(
              () -> {
                emitAnnotated(annotation, first, last, done);
                builder.startBlock(done);
              });
      builder.condBr(hasDeferred, again, exit);
      builder.startBlock(again);
    }
    emitAnnotated(annotation, first, last, exit);
  }

  private void emitAnnotated(Ast.Annotation annotation, Value first, Value last, Block exit) {
    codegen.promoted.load(annotation.promoted());
    Block after = codegen.promoted.needsStores() ? builder.newBlock("polly.loop_stores") : exit;
    if (annotation.isParallel()) {
      codegen.annotator.startAccessGroup();
    }
    emitIterations(first, last, after);
    codegen.annotator.annotateLoopLatch(builder.block().terminator());
    if (after != exit) {
      builder.startBlock(after);
      codegen.promoted.store();
      builder.br(exit);
    }
    codegen.promoted.clear();
  }

  private void emitIterations(Value first, Value last, Block exit) {
    LocalValue counter = openHeader("polly.loop_header", first, "polly.indvar");
    body.run();
    emitLatch(counter, counter, last, exit);
  }
}

package dev.stride.core.transform.polyhedral;

import dev.stride.core.analysis.loop.Loop;
import dev.stride.core.analysis.loop.LoopInfo;
import dev.stride.core.dialect.llvm.debug.SourceLocations;
import dev.stride.core.dialect.llvm.metadata.Attachments;
import dev.stride.core.dialect.llvm.metadata.Metadata;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.BlockOperand;
import dev.stride.core.ir.Notation.Phrase;
import dev.stride.core.ir.Operation;
import dev.stride.core.pass.PassContext;
import dev.stride.core.rewrite.CFGEditor;
import dev.stride.core.support.SourceLocation;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads what the {@code !llvm.loop} and the debug information of a function say of its loops. */
record LoopHints(LoopInfo loops) {

  static LoopHints of(Operation function, PassContext context) {
    return new LoopHints(context.analyses().get(LoopInfo.ANALYSIS, function.body()));
  }

  /**
   * Returns true if a latch of the loop has the property, such as {@code llvm.loop.isvectorized}.
   */
  boolean has(Loop loop, String property) {
    Metadata name = new Metadata.Text(property);
    return propertiesOf(loop).anyMatch(each -> Attachments.elements(each).contains(name));
  }

  /** Returns where a loop starts in the source, like {@code Loop::getStartLoc}, or null. */
  @Nullable SourceLocation startOf(Loop loop) {
    Stream<Operation> tests =
        Stream.concat(latchesOf(loop), loop.ownBlocks().stream().map(Block::terminator));
    // Only clang records the start. Otherwise the loop's test is nearest to it.
    return Stream.concat(
            propertiesOf(loop).map(SourceLocations::inUserCode),
            tests.map(op -> SourceLocations.inUserCode(op.loc())))
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(null);
  }

  /**
   * Returns the start of the innermost loop around a block, or else the place of its terminator.
   */
  @Nullable SourceLocation around(Block block) {
    Loop loop = loops.loopOf(block);
    return loop == null ? SourceLocations.inUserCode(block.terminator().loc()) : startOf(loop);
  }

  Stream<Operation> latchesOf(Loop loop) {
    return CFGEditor.incomingEdges(loop.header()).stream()
        .filter(edge -> loop.contains(loops.loopOf(edge.source())))
        .map(BlockOperand::owner);
  }

  private Stream<Metadata> propertiesOf(Loop loop) {
    return latchesOf(loop)
        .flatMap(
            latch -> Attachments.elements(Attachments.find(latch, "llvm.loop")).stream().skip(1));
  }

  /** Returns words such as {@code " (a.c:12)"}, which are empty without a location. */
  static Phrase inParentheses(@Nullable SourceLocation location) {
    if (location == null) {
      return Phrase.EMPTY;
    }
    return Phrase.of(
        " (%s:%s)",
        location.file().substring(location.file().lastIndexOf('/') + 1), location.line());
  }
}

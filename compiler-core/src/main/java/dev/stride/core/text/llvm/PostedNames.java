package dev.stride.core.text.llvm;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.stride.core.ir.Block;
import dev.stride.core.ir.BlockOperand;
import dev.stride.core.ir.Notation;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.Value;
import dev.stride.core.support.SourceText;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Finds words for values and blocks, also those that passes made, that the posted text explains.
 */
record PostedNames(Notation notation, SourceText source) {
  private static final int MAX_STEPS = 16;

  String mention(Value value) {
    Operation op = value.definingOp();
    if (op == null || op.numResults() != 1) {
      return Notation.quoted(notation.describeAsPosted(value));
    }
    String posted = nameAt(op.position());
    // A new phi has the position of the variable or value that it stands for.
    if (posted != null && (op.hasTrait(Trait.PHI) || op.result().name() == null)) {
      return Notation.quoted(posted);
    } else if (op.result().name() != null && startsWithName(op.position())) {
      return Notation.quoted(notation.describe(value));
    }
    SourceText.Position position = source.locate(op.position());
    return position == null
        ? notation.format("a new %s", op)
        : notation.format("the %s at line %s of the IR", op, position.line());
  }

  private boolean startsWithName(int position) {
    return position != SourceText.NO_POSITION && source.bytes()[position] == '%';
  }

  /** Returns the name of the result at a position, or null if it has none or that is in quotes. */
  private @Nullable String nameAt(int position) {
    if (!startsWithName(position)) {
      return null;
    }
    byte[] text = source.bytes();
    int end = position + 1;
    while (Character.isLetterOrDigit(text[end]) || "-$._".indexOf(text[end]) >= 0) {
      end++;
    }
    return end == position + 1 ? null : new String(text, position, end - position, US_ASCII);
  }

  String mention(Block block) {
    Block whole = firstPosted(block, PostedNames::splitFrom);
    if (whole != null) {
      return Notation.quoted(notation.describeAsPosted(whole));
    }
    Block next = firstPosted(block, PostedNames::onlySuccessor);
    if (next != null) {
      return "the block before " + mention(next);
    }
    Block previous = firstPosted(block, PostedNames::anyPredecessor);
    return previous == null ? "a new block" : "the block after " + mention(previous);
  }

  private static @Nullable Block firstPosted(Block start, Function<Block, @Nullable Block> step) {
    Block block = start;
    for (int steps = 0; block != null && !block.isPosted(); steps++) {
      block = steps < MAX_STEPS ? step.apply(block) : null;
    }
    return block;
  }

  /** Returns the block of which this one is the second half, or null. */
  private static @Nullable Block splitFrom(Block block) {
    BlockOperand edge = block.firstUse();
    return (edge != null && edge.nextUse() == null && edge.owner().numSuccessors() == 1)
        ? anyPredecessor(block)
        : null;
  }

  private static @Nullable Block onlySuccessor(Block block) {
    Operation last = block.back();
    return (last != null && last.numSuccessors() == 1) ? last.successor(0) : null;
  }

  private static @Nullable Block anyPredecessor(Block block) {
    BlockOperand edge = block.firstUse();
    return (edge == null || !edge.owner().isAttached()) ? null : edge.source();
  }
}

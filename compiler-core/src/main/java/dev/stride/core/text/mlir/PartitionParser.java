package dev.stride.core.text.mlir;

import dev.stride.core.ir.Block;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Threading;
import dev.stride.core.support.Bytes;
import dev.stride.core.support.SequentialOnlyException;
import dev.stride.core.text.Partitions;

/** Parses the body of the outermost module on several threads. */
final class PartitionParser extends Parser {
  /** The operations of a part of the text, and the offset at which they end. */
  private record Partition(Block ops, int end) {}

  PartitionParser(ParserState state) {
    super(state);
  }

  /** Appends all operations to the module's block if a worker is idle, and else none. */
  void parseIfIdle(Block body) {
    if (!Threading.isAvailable(in.context, (long) Partitions.BYTES_PER_BYTE * (in.end - in.at))) {
      return;
    }
    String indent = indentation();
    int[] cuts = Partitions.of(in.bytes, in.at, in.end, at -> startsOperation(at, indent));
    if (cuts.length <= 2) {
      return;
    }
    Partition[] parts = new Partition[cuts.length - 1];
    Threading.<OperationParser>parallelFor(
            in.context,
            parts.length,
            state.operations::fork,
            (parser, index) -> parts[index] = parse(parser, cuts[index], cuts[index + 1]))
        .forEach(state.operations::join);
    for (int index = 0; index < parts.length; index++) {
      SequentialOnlyException.unless(
          index == 0 || parts[index - 1].end == cuts[index] + indent.length());
      moveOperations(parts[index].ops, body);
    }
    in.moveTo(parts[parts.length - 1].end);
  }

  /** Returns the blanks before the first operation, by which its siblings are recognised. */
  private String indentation() {
    int from = in.at;
    while (in.bytes[from - 1] == ' ' || in.bytes[from - 1] == '\t') {
      from--;
    }
    return in.slice(from, in.at);
  }

  private boolean startsOperation(int line, String indent) {
    int at = line + indent.length();
    if (!Bytes.startsWith(in.bytes, line, indent) || at + 1 >= in.end) {
      return false;
    }
    int name = in.bytes[at] == '"' ? at + 1 : at;
    return in.slice(name, in.wordEnd(name)).contains(".");
  }

  private static Partition parse(OperationParser parser, int from, int to) {
    MlirLexer in = parser.in;
    Block ops = new Block(in.context);
    in.moveTo(from);
    while (in.at < to && in.peek() != '}') {
      parser.parseOperation(ops);
    }
    return new Partition(ops, in.at);
  }

  private static void moveOperations(Block from, Block to) {
    for (Operation op = from.front(); op != null; op = from.front()) {
      SequentialOnlyException.unless(Threading.isIndependent(op));
      op.remove();
      to.append(op);
    }
  }
}

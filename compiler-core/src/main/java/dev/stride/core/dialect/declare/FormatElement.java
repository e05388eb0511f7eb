package dev.stride.core.dialect.declare;

import dev.stride.core.ir.Operation;
import java.util.function.BiConsumer;

/** Reads and prints one element of an operation's custom syntax. */
public interface FormatElement {
  void read(OpAsmParser in, OperationState state);

  void print(Operation op, OpAsmPrinter out);

  /** Returns true if the optional group that this element anchors should be printed. */
  default boolean isPresent(Operation op) {
    return true;
  }

  /** Returns true if the optional group that starts with this element should be read. */
  default boolean isNext(OpAsmParser in) {
    return true;
  }

  static FormatElement of(
      BiConsumer<OpAsmParser, OperationState> reader, BiConsumer<Operation, OpAsmPrinter> printer) {
    return new FormatElement() {
      @Override
      public void read(OpAsmParser in, OperationState state) {
        reader.accept(in, state);
      }

      @Override
      public void print(Operation op, OpAsmPrinter out) {
        printer.accept(op, out);
      }
    };
  }
}

package dev.stride.core.dialect.declare;

import dev.stride.core.ir.Operation;
import java.util.function.BiConsumer;

/** Reads and prints one element of an operation's custom syntax. */
public interface FormatElement {
  void read(OpReader in, OperationState state);

  void print(Operation op, OpPrinter out);

  /** Returns true if the optional group that this element anchors should be printed. */
  default boolean isPresent(Operation op) {
    return true;
  }

  /** Returns true if the optional group that starts with this element should be read. */
  default boolean isNext(OpReader in) {
    return true;
  }

  static FormatElement of(
      BiConsumer<OpReader, OperationState> reader, BiConsumer<Operation, OpPrinter> printer) {
    return new FormatElement() {
      @Override
      public void read(OpReader in, OperationState state) {
        reader.accept(in, state);
      }

      @Override
      public void print(Operation op, OpPrinter out) {
        printer.accept(op, out);
      }
    };
  }
}

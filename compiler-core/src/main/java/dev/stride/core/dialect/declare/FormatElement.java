package dev.stride.core.dialect.declare;

import dev.stride.core.ir.Operation;
import java.util.function.BiConsumer;

/** A piece of custom syntax, read and printed in one place. */
public interface FormatElement {
  void read(OpReader in, OperationState draft);

  void print(Operation op, OpPrinter out);

  /** Whether the operation has anything for it to print. Asked in an optional group. */
  default boolean isPresent(Operation op) {
    return true;
  }

  /** Whether it comes next in the text. Asked of the first piece of an optional group. */
  default boolean isNext(OpReader in) {
    return true;
  }

  static FormatElement of(
      BiConsumer<OpReader, OperationState> reader, BiConsumer<Operation, OpPrinter> printer) {
    return new FormatElement() {
      @Override
      public void read(OpReader in, OperationState draft) {
        reader.accept(in, draft);
      }

      @Override
      public void print(Operation op, OpPrinter out) {
        printer.accept(op, out);
      }
    };
  }
}

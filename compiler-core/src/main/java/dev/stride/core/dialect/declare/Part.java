package dev.stride.core.dialect.declare;

import dev.stride.core.ir.Operation;
import java.util.function.BiConsumer;

/** A piece of custom syntax, read and printed in one place. */
public interface Part {
  void read(OpReader in, Draft draft);

  void print(Operation op, OpPrinter out);

  /** Whether the operation has anything for it to print. Asked in an optional group. */
  default boolean isPresent(Operation op) {
    return true;
  }

  /** Whether it comes next in the text. Asked of the first piece of an optional group. */
  default boolean isNext(OpReader in) {
    return true;
  }

  static Part of(BiConsumer<OpReader, Draft> reader, BiConsumer<Operation, OpPrinter> printer) {
    return new Part() {
      @Override
      public void read(OpReader in, Draft draft) {
        reader.accept(in, draft);
      }

      @Override
      public void print(Operation op, OpPrinter out) {
        printer.accept(op, out);
      }
    };
  }
}

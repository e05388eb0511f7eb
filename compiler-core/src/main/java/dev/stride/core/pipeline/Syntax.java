package dev.stride.core.pipeline;

import dev.stride.core.ir.Context;
import dev.stride.core.ir.IrModule;
import dev.stride.core.ir.Language;
import dev.stride.core.ir.Notation;
import dev.stride.core.support.Diagnostics;
import dev.stride.core.support.ErrorCode;
import dev.stride.core.support.InvalidInputException;
import dev.stride.core.support.SourceText;
import dev.stride.core.support.TextBuffer;
import dev.stride.core.text.llvm.LlvmNotation;
import dev.stride.core.text.llvm.LlvmPrinter;
import dev.stride.core.text.llvm.LlvmReader;

/** How one language is read and written. */
interface Syntax {
  IrModule read(SourceText source, Context context, Diagnostics diagnostics);

  void print(IrModule module, String name, TextBuffer out);

  /** A notation that has numbered nothing yet. */
  Notation notation(Context context, SourceText source);

  static Syntax of(Language language, SourceText source) {
    return switch (language) {
      case LLVM -> new Llvm();
      case MLIR ->
          throw new InvalidInputException(
              ErrorCode.UNSUPPORTED_LANGUAGE,
              source.start(),
              "the input is MLIR, and this version reads LLVM IR only");
    };
  }

  /** LLVM's textual IR. */
  final class Llvm implements Syntax {
    @Override
    public IrModule read(SourceText source, Context context, Diagnostics diagnostics) {
      return LlvmReader.read(source, context, diagnostics);
    }

    @Override
    public void print(IrModule module, String name, TextBuffer out) {
      LlvmPrinter.print(module, name, out);
    }

    @Override
    public Notation notation(Context context, SourceText source) {
      return new LlvmNotation(context, source);
    }
  }
}

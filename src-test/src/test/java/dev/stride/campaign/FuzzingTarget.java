package dev.stride.campaign;

import dev.stride.core.ir.Language;
import java.util.List;
import java.util.stream.Stream;

/** A part of Stride that takes any bytes. */
interface FuzzingTarget {
  static FuzzingTarget named(String name) {
    return switch (name) {
      case "llvm" -> new FuzzingReader(Language.LLVM);
      case "mlir" -> new FuzzingReader(Language.MLIR);
      case "pipeline" -> new FuzzingPipeline();
      case "command" -> new FuzzingCommand();
      default ->
          throw new IllegalArgumentException("the targets are llvm, mlir, pipeline and command");
    };
  }

  /** Returns the inputs that the fuzzer starts from. */
  List<String> seeds();

  /** Returns the words that the fuzzer may insert. */
  Stream<String> dictionary();

  /** Returns true if the input was accepted and false if it was refused. It throws a finding. */
  boolean check(byte[] input);
}

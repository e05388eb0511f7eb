package dev.stride.core.ir;

import java.util.Locale;

/** A syntax for the IR. */
public enum Language {
  LLVM,
  MLIR;

  public String spelling() {
    return name().toLowerCase(Locale.ROOT);
  }
}

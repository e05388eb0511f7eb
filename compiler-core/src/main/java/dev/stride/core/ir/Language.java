package dev.stride.core.ir;

import java.util.Locale;

/** The two textual forms in which the IR is read and printed. */
public enum Language {
  LLVM,
  MLIR;

  public String spelling() {
    return name().toLowerCase(Locale.ROOT);
  }
}

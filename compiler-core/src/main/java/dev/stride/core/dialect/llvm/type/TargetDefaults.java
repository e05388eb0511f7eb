package dev.stride.core.dialect.llvm.type;

import org.jspecify.annotations.Nullable;

/** The data layouts that opt infers from the target triple when a module states none. */
final class TargetDefaults {
  private static final String COMMON_64_BIT = "i64:64-i128:128";
  private static final String X86_SPACES = "p270:32:32-p271:32:32-p272:64:64-";

  private TargetDefaults() {}

  /** Returns the part of the layout that affects sizes and alignments, or null if it is unknown. */
  static @Nullable String layoutOf(String triple) {
    if (triple.contains("x32") || triple.contains("ilp32")) {
      return null;
    }
    return switch (triple.split("-", 2)[0]) {
      case "x86_64", "amd64" -> X86_SPACES + COMMON_64_BIT + "-f80:128";
      case "aarch64", "arm64" ->
          triple.contains("linux") ? "i8:8:32-i16:16:32-" + COMMON_64_BIT : null;
      case "riscv64" -> COMMON_64_BIT;
      case "riscv32" -> "p:32:32-i64:64";
      case "nvptx64" -> "p6:32:32-" + COMMON_64_BIT + "-i256:256-v16:16-v32:32";
      default -> null;
    };
  }
}

package dev.stride.core.dialect.llvm.type;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What opt makes of a target triple: its normal form, and the data layout that it implies. */
public final class Triple {
  private static final Pattern FORM =
      Pattern.compile(
          "(?=.{0,128}$)(x86_64|amd64|i[3-9]86|aarch64|arm|thumb|riscv|wasm|powerpc|ppc|s390x|systemz"
              + "|nvptx|amdgcn|r600|mips|sparc|loongarch|hexagon|bpf|avr|msp430|spir|dxil|m68k|xtensa"
              + "|xcore|lanai|ve|csky|arc)[\\w.-]*");
  private static final Pattern APPLE = Pattern.compile("darwin|macos|ios|tvos|watchos|xros|macho");
  private static final Pattern SYSTEM =
      Pattern.compile(
          "linux|darwin|macos|ios|tvos|watchos|xros|win32|windows|mingw|cygwin|\\w+bsd|fuchsia|solaris"
              + "|aix|wasi|emscripten|cuda|amdhsa|amdpal|uefi");
  private static final Pattern ENVIRONMENT =
      Pattern.compile("gnu|musl|android|eabi|msvc|elf|macho|coff");

  private static final String SEGMENTS = "-p270:32:32-p271:32:32-p272:64:64";
  private static final String WIDE = "-i64:64-i128:128";

  private Triple() {}

  /** Returns true if the text is a triple of an architecture that LLVM has. */
  public static boolean isValid(String triple) {
    return FORM.matcher(triple).matches();
  }

  /** Fills in the parts that people leave out, as in {@code x86_64-linux-gnu}. */
  public static String normalize(String triple) {
    List<String> parts = new ArrayList<>(List.of(triple.split("-", -1)));
    boolean isBare = parts.size() == 3 && parts.get(1).equals("none");
    if (parts.size() > 1 && (isBare || SYSTEM.matcher(parts.get(1)).lookingAt())) {
      parts.add(1, "");
    }
    while (parts.size() < 4 && ENVIRONMENT.matcher(parts.get(parts.size() - 1)).lookingAt()) {
      parts.add(parts.size() - 1, "");
    }
    parts.replaceAll(part -> part.isEmpty() ? "unknown" : part);
    if (parts.size() > 2 && parts.get(2).matches("win32|windows|mingw32")) {
      if (parts.size() == 3) {
        parts.add(parts.get(2).equals("mingw32") ? "gnu" : "msvc");
      }
      parts.set(2, "windows");
    }
    return String.join("-", parts);
  }

  /** Returns the layout of a module that states only this triple, or null if it is unknown. */
  public static @Nullable String layoutOf(String triple) {
    if (!isValid(triple) || triple.matches(".*(x32|ilp32|uefi|cygwin|coff|windows.*elf).*")) {
      return null;
    }
    boolean isApple = APPLE.matcher(triple).find();
    boolean isWindows = triple.matches(".*-(win32|windows|mingw).*");
    String start = isApple ? "e-m:o" : isWindows ? "e-m:w" : "e-m:e";
    return switch (triple.split("-", 2)[0]) {
      case "x86_64", "amd64" -> start + SEGMENTS + WIDE + "-f80:128-n8:16:32:64-S128";
      case "i386", "i486", "i586", "i686" ->
          triple.contains("linux")
              ? "e-m:e-p:32:32" + SEGMENTS + "-i128:128-f64:32:64-f80:32-n8:16:32-S128"
              : null;
      case "aarch64", "arm64" ->
          start
              + SEGMENTS
              + (isApple ? "" : isWindows ? "-p:64:64-i32:32" : "-i8:8:32-i16:16:32")
              + WIDE
              + "-n32:64-S128-Fn32";
      case "riscv64" -> start + "-p:64:64" + WIDE + "-n32:64-S128";
      case "riscv32" -> start + "-p:32:32-i64:64-n32-S128";
      case "nvptx64" -> "e-p6:32:32" + WIDE + "-i256:256-v16:16-v32:32-n16:32:64";
      default -> null;
    };
  }
}

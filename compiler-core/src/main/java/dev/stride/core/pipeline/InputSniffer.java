package dev.stride.core.pipeline;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.stride.core.ir.Language;
import dev.stride.core.support.ErrorCode;
import dev.stride.core.support.InvalidInputException;
import dev.stride.core.support.SourceText;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Pattern;

/** Tells from the first bytes what was posted. */
final class InputSniffer {
  private static final int WINDOW = 256;

  private static final String BITCODE =
      "the input is LLVM bitcode, not text; convert it with llvm-dis, or add -S to the command that made it";
  private static final String UTF_16 = "the input is UTF-16 text; save it as UTF-8";

  /** The first bytes of a format, in hexadecimal. */
  private record Signature(String prefix, String message) {}

  private static final List<Signature> NOT_TEXT =
      List.of(
          new Signature("4243c0de", BITCODE),
          new Signature("dec0170b", BITCODE),
          new Signature(
              "4d4cef52", "the input is MLIR bytecode, not text; convert it with mlir-opt"),
          new Signature("1f8b", "the input is gzip data; send it with 'Content-Encoding: gzip'"),
          new Signature("fffe", UTF_16),
          new Signature("feff", UTF_16));

  /**
   * How MLIR can start and LLVM IR cannot: a comment, an alias, a module or a dialect's operation.
   */
  private static final Pattern MLIR_OPENING =
      Pattern.compile("//|#[a-zA-Z_]\\w*\\s*=|module\\s*(\\{|@|attributes)|\"?[a-z_]\\w*\\.[a-z_]");

  private InputSniffer() {}

  /** Throws if the input is not text at all. */
  static Language languageOf(SourceText source) {
    byte[] bytes = source.bytes();
    String first = HexFormat.of().formatHex(bytes, 0, Math.min(Integer.BYTES, bytes.length));
    for (Signature signature : NOT_TEXT) {
      if (first.startsWith(signature.prefix())) {
        throw new InvalidInputException(ErrorCode.NOT_TEXT, source.start(), signature.message());
      }
    }
    String opening =
        new String(
            bytes, source.start(), Math.min(WINDOW, bytes.length - source.start()), ISO_8859_1);
    return MLIR_OPENING.matcher(opening.strip()).lookingAt() ? Language.MLIR : Language.LLVM;
  }
}

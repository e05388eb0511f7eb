package dev.stride.core.driver;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.stride.core.ir.Language;
import dev.stride.core.support.Bytes;
import dev.stride.core.support.Characters;
import dev.stride.core.support.ErrorCode;
import dev.stride.core.support.InvalidInputException;
import dev.stride.core.support.SourceText;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Pattern;

/** Detects the language of an input from its first bytes, and rejects binary formats. */
final class InputSniffer {
  private static final int WINDOW = 512;

  private static final String BITCODE =
      "the input is LLVM bitcode, not text; convert it with llvm-dis, or add -S to the command that made it";
  private static final String UTF_16 = "the input is UTF-16 text; save it as UTF-8";

  /** The magic number of a binary format in hexadecimal, and the error to report for it. */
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

  /** Matches a definition of a type or metadata, which tells LLVM IR from MLIR after % or !. */
  private static final Pattern LLVM_DEFINITION =
      Pattern.compile(
          "%(\"|[^=]*=\\s*[a-z]+\\s)|!([^=]*=\\s*(distinct|!\\s*\\{|![A-Za-z]+\\()|\\d|llvm\\.)");

  /**
   * Matches a type between a word and a function, which is LLVM IR even if the word is misspelt.
   */
  private static final Pattern LLVM_SIGNATURE = Pattern.compile("\\w+ [^@\\n]*\\S @");

  private static final List<String> LLVM_WORDS =
      List.of("source_filename", "target", "define", "declare", "attributes", "uselistorder");

  private InputSniffer() {}

  /** Returns the language, or {@code likely} if it could be either. Throws for binary input. */
  static Language languageOf(SourceText source, Language likely) {
    byte[] bytes = source.bytes();
    String first = HexFormat.of().formatHex(bytes, 0, Math.min(Integer.BYTES, bytes.length));
    for (Signature signature : NOT_TEXT) {
      if (first.startsWith(signature.prefix())) {
        throw new InvalidInputException(ErrorCode.NOT_TEXT, source.start(), signature.message());
      }
    }
    int at = source.start();
    boolean hasSlashes = false;
    while (at < bytes.length
        && (bytes[at] == ';' || bytes[at] == '/' || Character.isWhitespace(bytes[at]))) {
      hasSlashes |= bytes[at] == '/' && at + 1 < bytes.length && bytes[at + 1] == '/';
      at = Character.isWhitespace(bytes[at]) ? at + 1 : Bytes.indexOfEither(bytes, at, '\n', '\r');
    }
    String opening = new String(bytes, at, Math.min(WINDOW, bytes.length - at), ISO_8859_1);
    boolean isMlir = isMlir(opening, hasSlashes, hasSlashes || likely == Language.MLIR);
    return isMlir ? Language.MLIR : Language.LLVM;
  }

  /** Decides by the first token after comments, or returns {@code otherwise} if it cannot. */
  private static boolean isMlir(String opening, boolean hasSlashes, boolean otherwise) {
    int end = 0;
    while (end < opening.length() && Characters.isWord((byte) opening.charAt(end))) {
      end++;
    }
    String word = opening.substring(0, end);
    if (word.equals("module")) {
      return !opening.substring(end).stripLeading().startsWith("asm");
    } else if (!word.isEmpty()) {
      return !LLVM_WORDS.contains(word)
          && (opening.startsWith(".", end)
              || word.equals("func")
              || (otherwise && !LLVM_SIGNATURE.matcher(opening).lookingAt()));
    }
    return switch (opening.isEmpty() ? ' ' : opening.charAt(0)) {
      case '"', '#', '{' -> true;
      case '%', '!' ->
          !LLVM_DEFINITION.matcher(opening).lookingAt() || (hasSlashes && opening.charAt(0) == '%');
      case '@', '$', '^' -> false;
      default -> otherwise;
    };
  }
}

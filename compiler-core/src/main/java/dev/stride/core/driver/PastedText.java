package dev.stride.core.driver;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.stride.core.ir.Language;
import dev.stride.core.support.Bytes;
import dev.stride.core.support.ErrorCode;
import dev.stride.core.support.InvalidInputException;
import dev.stride.core.support.SourceText;
import java.util.Arrays;

/** Names the cause of an error in text that was taken from a terminal or a log. */
final class PastedText {
  private static final byte[] BANNER = "IR Dump ".getBytes(US_ASCII);

  private PastedText() {}

  /**
   * Returns an error that blames colour codes if its line has any up to its word, and else the
   * given one.
   */
  static InvalidInputException blameColours(InvalidInputException error, SourceText source) {
    if (error.position() == SourceText.NO_POSITION || error.code() == ErrorCode.TOO_LARGE) {
      return error;
    }
    SourceText.Excerpt line = source.excerpt(error.position());
    return (line.before() + line.after().split("\\s", 2)[0]).contains("\u001b[")
        ? new InvalidInputException(
            ErrorCode.NOT_TEXT,
            error.position(),
            "the text has terminal colour codes; turn colour off in the program that wrote it")
        : error;
  }

  /** Returns advice to append if the text is a log of IR dumps, or else an empty string. */
  static String adviceOnDumps(InvalidInputException error, SourceText source, Language language) {
    int dumps = countBanners(source.bytes());
    if (dumps > 1 && error.code() != ErrorCode.TOO_LARGE) {
      return "; the text is a log of %d IR dumps and not one module, so keep one of them"
          .formatted(dumps);
    } else if (dumps == 1 && error.code() == ErrorCode.UNDEFINED_NAME) {
      return "; a dump of one function lacks the rest of its module, which %s adds"
          .formatted(
              language == Language.LLVM ? "-print-module-scope" : "--mlir-print-ir-module-scope");
    }
    return "";
  }

  /** A banner has the words {@code IR Dump} after {@code ***} or {@code //}. */
  private static int countBanners(byte[] text) {
    int count = 0;
    for (int at = Bytes.indexOfEither(text, 0, 'I', 'I');
        at + BANNER.length <= text.length;
        at = Bytes.indexOfEither(text, at + 1, 'I', 'I')) {
      if (at >= 2
          && (text[at - 2] == '*' || text[at - 2] == '/')
          && Arrays.equals(text, at, at + BANNER.length, BANNER, 0, BANNER.length)) {
        count++;
      }
    }
    return count;
  }
}

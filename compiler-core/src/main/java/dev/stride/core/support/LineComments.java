package dev.stride.core.support;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.regex.Pattern;

/**
 * Finds the end of a line comment, and detects input whose line breaks were stripped, as by {@code
 * curl -d}. There the first comment would hide all later code and leave a valid module.
 */
public final class LineComments {
  private static final String HINT =
      "'curl -d' strips line ends, so send the file with --data-binary";

  /** A longer comment is assumed to consist of joined lines. */
  private static final int MAX_LENGTH = 1 << 16;

  /** Matches a definition in either language, but seldom matches prose. */
  private static final Pattern DEFINITION =
      Pattern.compile("([@%!#$^][\\w.-]++|\")\\s*+[(=:]|=\\s*+\"|\\{|module asm");

  /** Matches what is left of indentation after lines have been joined. */
  private static final Pattern INDENTATION = Pattern.compile("\\S(  |\t)");

  private LineComments() {}

  /** Returns the end of the comment at {@code from}. Throws if the comment hides code. */
  public static int end(byte[] text, int from) {
    int end = Bytes.indexOfEither(text, from, '\n', '\r');
    if (end == text.length
        && isOneLine(text)
        && (end - from > MAX_LENGTH || occurs(DEFINITION, text, from))) {
      throw new InvalidInputException(
          ErrorCode.MISSING_LINE_ENDS,
          from,
          "the text has no line ends, so this comment hides the code after it; "
              + HINT
              + ". If all of it is a comment, end the line");
    }
    return end;
  }

  /** Returns a hint for an error that joined lines may have caused, or an empty string. */
  public static String adviceFor(byte[] text, ErrorCode code) {
    return code != ErrorCode.MISSING_LINE_ENDS
            && code != ErrorCode.NOT_TEXT
            && isOneLine(text)
            && occurs(INDENTATION, text, 0)
        ? "; the text has no line ends: " + HINT
        : "";
  }

  private static boolean isOneLine(byte[] text) {
    return Bytes.indexOfEither(text, 0, '\n', '\r') == text.length;
  }

  private static boolean occurs(Pattern pattern, byte[] text, int from) {
    int length = Math.min(MAX_LENGTH, text.length - from);
    return pattern.matcher(new String(text, from, length, ISO_8859_1)).find();
  }
}

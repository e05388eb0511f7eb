package dev.stride.core.support;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.regex.Pattern;

/**
 * Finds where a comment ends. In a text whose line ends were stripped, as by {@code curl -d}, the
 * first comment would swallow all the code after it, and leave a smaller module that is valid.
 */
public final class LineComments {
  private static final String REMEDY =
      "'curl -d' strips line ends, so send the file with --data-binary";

  /** A comment that is longer than this was not written as one line. */
  private static final int LONGEST = 1 << 16;

  /** A definition in either language has one of these, and prose seldom does. */
  private static final Pattern DEFINITION =
      Pattern.compile("([@%!#$^][\\w.-]++|\")\\s*+[(=:]|=\\s*+\"|\\{|module asm");

  /** What is left of indented lines once they have been joined. */
  private static final Pattern INDENTATION = Pattern.compile("\\S(  |\t)");

  private LineComments() {}

  /** The end of the comment that starts at an offset. Throws if that has swallowed code. */
  public static int end(byte[] text, int from) {
    int end = Bytes.indexOfEither(text, from, '\n', '\r');
    if (end == text.length
        && isOneLine(text)
        && (end - from > LONGEST || occurs(DEFINITION, text, from))) {
      throw new InvalidInputException(
          ErrorCode.MISSING_LINE_ENDS,
          from,
          "the text has no line ends, so this comment hides the code after it; "
              + REMEDY
              + ". If all of it is a comment, end the line");
    }
    return end;
  }

  /** What to add to the message of an error that joined lines may have caused. */
  public static String adviceFor(byte[] text, ErrorCode code) {
    return code != ErrorCode.MISSING_LINE_ENDS
            && code != ErrorCode.NOT_TEXT
            && isOneLine(text)
            && occurs(INDENTATION, text, 0)
        ? "; the text has no line ends: " + REMEDY
        : "";
  }

  private static boolean isOneLine(byte[] text) {
    return Bytes.indexOfEither(text, 0, '\n', '\r') == text.length;
  }

  private static boolean occurs(Pattern pattern, byte[] text, int from) {
    int length = Math.min(LONGEST, text.length - from);
    return pattern.matcher(new String(text, from, length, ISO_8859_1)).find();
  }
}

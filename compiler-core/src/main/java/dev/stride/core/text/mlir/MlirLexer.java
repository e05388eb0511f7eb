package dev.stride.core.text.mlir;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.stride.core.dialect.builtin.attribute.StringAttribute;
import dev.stride.core.ir.Context;
import dev.stride.core.ir.Name;
import dev.stride.core.support.Budget;
import dev.stride.core.support.Characters;
import dev.stride.core.support.ErrorCode;
import dev.stride.core.support.InvalidInputException;
import dev.stride.core.support.Limits;
import dev.stride.core.support.LineComments;
import dev.stride.core.support.Lists;
import dev.stride.core.support.SourceText;
import dev.stride.core.support.VerbatimText;
import dev.stride.core.support.WordTable;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Tokenizes MLIR on demand. The cursor {@link #at} is always at the start of a token. */
final class MlirLexer {
  private static final int MAX_SHOWN_LENGTH = 40;
  private static final byte[] CLASSES = classify();
  private static final int START = 1;
  private static final int WORD = 2;
  private static final int SUFFIX = 4;

  final SourceText source;
  final byte[] bytes;
  final Context context;
  final Budget budget;
  final int end;
  private final MlirNotation notation;
  int at;

  /** The end of the previous token. */
  int previousEnd;

  MlirLexer(SourceText source, int from, int to, Context context) {
    this.source = source;
    this.bytes = source.bytes();
    this.end = to;
    this.context = context;
    this.budget = context.budget();
    this.notation = new MlirNotation(context);
    moveTo(from);
  }

  /** Returns a lexer for the same text and another thread. */
  MlirLexer fork(Context fork) {
    return new MlirLexer(source, at, end, fork);
  }

  private static byte[] classify() {
    byte[] classes = new byte[256];
    for (int character = 0; character < 128; character++) {
      if (Character.isLetter(character) || character == '_') {
        classes[character] = START | WORD | SUFFIX;
      } else if (Characters.isDigit(character) || character == '$' || character == '.') {
        classes[character] = WORD | SUFFIX;
      }
    }
    classes['-'] = SUFFIX;
    return classes;
  }

  static boolean startsWord(int character) {
    return (CLASSES[character & 0xFF] & START) != 0;
  }

  static boolean continuesWord(int character) {
    return (CLASSES[character & 0xFF] & WORD) != 0;
  }

  /** Moves to the first token at or after an offset, skipping whitespace and comments. */
  void moveTo(int offset) {
    previousEnd = offset;
    int next = offset;
    while (next < end) {
      byte character = bytes[next];
      if (character == ' ' || character == '\n' || character == '\t' || character == '\r') {
        next++;
      } else if (character == '/' && charAt(next + 1) == '/') {
        next = Math.min(end, LineComments.end(bytes, next));
      } else {
        break;
      }
    }
    at = next;
  }

  boolean isAtEnd() {
    return at >= end;
  }

  /** Returns the byte at an offset, or 0 past the end. */
  char charAt(int offset) {
    return offset < end ? (char) (bytes[offset] & 0xFF) : 0;
  }

  char peek() {
    return charAt(at);
  }

  boolean accept(char punctuation) {
    if (peek() != punctuation) {
      return false;
    }
    moveTo(at + 1);
    return true;
  }

  void expect(char punctuation) {
    if (!accept(punctuation)) {
      throw expected("'" + punctuation + "'");
    }
  }

  /** Returns true if this text comes next. A keyword must not be the prefix of a longer word. */
  boolean isNext(String text) {
    for (int index = 0; index < text.length(); index++) {
      if (charAt(at + index) != text.charAt(index)) {
        return false;
      }
    }
    return !startsWord(text.charAt(0)) || !continuesWord(charAt(at + text.length()));
  }

  boolean accept(String text) {
    if (!isNext(text)) {
      return false;
    }
    moveTo(at + text.length());
    return true;
  }

  void expect(String text) {
    if (!accept(text)) {
      throw expected("'" + text + "'");
    }
  }

  /** Returns the end of the bare identifier at an offset, or the offset itself if there is none. */
  int wordEnd(int from) {
    int next = from;
    if (startsWord(charAt(from))) {
      do {
        next++;
      } while (continuesWord(charAt(next)));
    }
    return next;
  }

  int digitsEnd(int from) {
    int next = from;
    while (Characters.isDigit(charAt(next))) {
      next++;
    }
    return next;
  }

  /** Returns the end of a suffix-id, the number or name with dashes that follows a sigil. */
  int suffixEnd(int from) {
    int next = digitsEnd(from);
    if (next == from) {
      while ((CLASSES[charAt(next)] & SUFFIX) != 0) {
        next++;
      }
    }
    return next;
  }

  <T> @Nullable T accept(WordTable<T> words) {
    int to = wordEnd(at);
    T found = to == at ? null : words.find(bytes, at, to);
    if (found != null) {
      moveTo(to);
    }
    return found;
  }

  /** Returns a range of the input as a string with one character for each byte. */
  String slice(int from, int to) {
    return new String(bytes, from, to - from, ISO_8859_1);
  }

  /** Returns a range of the input that will be printed verbatim. */
  String verbatim(int from, int to) {
    return VerbatimText.of(bytes, from, to, budget);
  }

  Name intern(int from, int to) {
    return context.names().intern(bytes, from, to - from);
  }

  /** Reads a sigil and returns the name after it. */
  Name readSigilName(char sigil, String what) {
    int to = suffixEnd(at + 1);
    if (peek() != sigil || to == at + 1) {
      throw expected(what);
    }
    Name name = intern(at + 1, to);
    moveTo(to);
    return name;
  }

  /** Reads a bare identifier or a string literal. */
  Name readName(String what) {
    if (peek() == '"') {
      byte[] text = readString().getBytes(ISO_8859_1);
      return context.names().intern(text, 0, text.length);
    }
    int from = at;
    moveTo(wordEnd(from));
    if (previousEnd == from) {
      throw syntaxError(from, "expected " + what + ", found %s", found());
    }
    return intern(from, previousEnd);
  }

  String readSymbolName() {
    int from = at + 1;
    if (peek() != '@' || (charAt(from) != '"' && wordEnd(from) == from)) {
      throw expected("a symbol such as @name");
    }
    if (charAt(from) == '"') {
      at = from;
      return readString();
    }
    moveTo(wordEnd(from));
    return slice(from, previousEnd);
  }

  /** Returns the offset after the closing quote of the string that starts at an offset. */
  int stringEnd(int from) {
    int next = from + 1;
    while (charAt(next) != '"') {
      if (next >= end || bytes[next] == '\n' || bytes[next] == '\r') {
        throw syntaxError(from, "the string does not end on its line");
      }
      next += bytes[next] == '\\' ? 2 : 1;
    }
    budget.tick((next - from) >> 4);
    return next + 1;
  }

  /** Reads a string literal and returns its unescaped bytes, one in each character. */
  String readString() {
    if (peek() != '"') {
      throw expected("a string");
    }
    int from = at + 1;
    moveTo(stringEnd(at));
    String raw = slice(from, previousEnd - 1);
    return raw.indexOf('\\') < 0 ? raw : unescape(raw, from);
  }

  private String unescape(String raw, int offset) {
    StringBuilder text = new StringBuilder(raw.length());
    int index = 0;
    while (index < raw.length()) {
      int simple = raw.charAt(index) == '\\' ? "\"\\nt".indexOf(raw.charAt(index + 1)) : -1;
      if (raw.charAt(index) != '\\') {
        text.append(raw.charAt(index++));
      } else if (simple >= 0) {
        text.append("\"\\\n\t".charAt(simple));
        index += 2;
      } else if (HexFormat.isHexDigit(charAt(offset + index + 1))
          && HexFormat.isHexDigit(charAt(offset + index + 2))) {
        text.append((char) HexFormat.fromHexDigits(raw, index + 1, index + 3));
        index += 3;
      } else {
        throw syntaxError(
            offset + index,
            "unknown escape; a string may have \\\", \\\\, \\n, \\t and \\ with two hex digits");
      }
    }
    return text.toString();
  }

  /** Returns the offset after the bracket that closes the one at an offset. */
  int bracketsEnd(int from) {
    return bracketsEnd(from, false);
  }

  /** Text that is printed without its comments must not count the brackets in them. */
  int bracketsEnd(int from, boolean skipsComments) {
    StringBuilder closers = new StringBuilder();
    int next = from;
    do {
      char character = charAt(next);
      if (next >= end) {
        throw syntaxError(from, "this bracket is never closed");
      } else if (character == '"') {
        next = stringEnd(next) - 1;
      } else if (skipsComments && character == '/' && charAt(next + 1) == '/') {
        next = LineComments.end(bytes, next) - 1;
      } else if (character == '<' || character == '(' || character == '[' || character == '{') {
        closers.append((char) (character == '(' ? ')' : character + 2));
      } else if (character == closers.charAt(closers.length() - 1) && !isArrowHead(next)) {
        closers.setLength(closers.length() - 1);
      } else if (character == ')'
          || character == ']'
          || character == '}'
          || (character == '>' && !isArrowHead(next) && charAt(next + 1) != '=')) {
        throw syntaxError(
            next, "expected '%s', found '%s'", closers.charAt(closers.length() - 1), character);
      }
      next++;
    } while (!closers.isEmpty());
    budget.tick((next - from) >> 4);
    return next;
  }

  private boolean isArrowHead(int offset) {
    return bytes[offset] == '>' && bytes[offset - 1] == '-';
  }

  /** Reads comma-separated items and the closing bracket. The opening one is already read. */
  void listUntil(char closing, Runnable item) {
    if (!accept(closing)) {
      do {
        budget.tick();
        item.run();
      } while (accept(','));
      if (!accept(closing)) {
        throw expected("',' or '" + closing + "'");
      }
    }
  }

  <T> List<T> list(char opening, Supplier<T> item, char closing) {
    expect(opening);
    List<T> items = new ArrayList<>(4);
    listUntil(closing, () -> items.add(item.get()));
    return Lists.copyOf(items);
  }

  /** Builds a syntax error. A token missing at the end of a line is reported on that line. */
  InvalidInputException expected(String what) {
    boolean onLaterLine = isAtEnd() || startsLine();
    return syntaxError(onLaterLine ? previousEnd : at, "expected %s, found %s", what, found());
  }

  /** Returns true if a line ends between the previous token and the next. */
  boolean startsLine() {
    for (int offset = previousEnd; offset < at; offset++) {
      if (bytes[offset] == '\n' || bytes[offset] == '\r') {
        return true;
      }
    }
    return false;
  }

  /** Describes the current token for an error message. */
  String found() {
    if (isAtEnd()) {
      return "the end of the input";
    }
    int to = at + 1;
    while (to < at + MAX_SHOWN_LENGTH
        && (continuesWord(charAt(to)) || (charAt(to) & 0xC0) == 0x80)) {
      to++;
    }
    return "'" + StringAttribute.decode(slice(at, to)) + "'";
  }

  InvalidInputException errorAt(int position, ErrorCode code, String format, Object... arguments) {
    return new InvalidInputException(
        code, position, arguments.length == 0 ? format : notation.format(format, arguments));
  }

  InvalidInputException typeError(int position, String format, Object... arguments) {
    return errorAt(position, ErrorCode.TYPE_MISMATCH, format, arguments);
  }

  InvalidInputException syntaxError(int position, String format, Object... arguments) {
    return errorAt(position, ErrorCode.SYNTAX, format, arguments);
  }

  InvalidInputException redefinition(int position, String format, Object... arguments) {
    return errorAt(position, ErrorCode.REDEFINITION, format, arguments);
  }

  InvalidInputException undefined(int position, String format, Object... arguments) {
    return errorAt(position, ErrorCode.UNDEFINED_NAME, format, arguments);
  }

  InvalidInputException tooDeep(int position) {
    return errorAt(
        position, ErrorCode.TOO_DEEP, "the input nests deeper than %s levels", Limits.MAX_NESTING);
  }
}

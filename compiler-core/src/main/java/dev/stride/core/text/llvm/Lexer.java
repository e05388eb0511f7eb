package dev.stride.core.text.llvm;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stride.core.support.Budget;
import dev.stride.core.support.Bytes;
import dev.stride.core.support.Characters;
import dev.stride.core.support.ErrorCode;
import dev.stride.core.support.InvalidInputException;
import dev.stride.core.support.LineComments;
import dev.stride.core.support.SourceText;

/** Tokenizes LLVM IR like {@code llvm::LLLexer}, without allocating an object per token. */
abstract sealed class Lexer permits TokenStream {
  static final int NAMED = -1;
  private static final int DIGITS_IN_LONG = 18;

  final byte[] text;
  final Budget budget;

  /** The kind of the current token: a punctuation character or a constant of {@link Token}. */
  int kind;

  int start;
  int end;

  /** The start of the token's content, which excludes its sigil, quotes or colon. */
  int contentStart;

  int contentEnd;

  /** Whether the content has to be decoded. */
  boolean mayHaveEscapes;

  /** The value of a short integer, width of a type, or number of a reference or {@link #NAMED}. */
  long number;

  /** Counts text that the printer would not reproduce: extra space, comments, unescaped bytes. */
  int irregularities;

  Lexer(SourceText source, Budget budget) {
    this.text = source.bytes();
    this.budget = budget;
    this.end = source.start();
  }

  /** Makes the token at {@code position} the current one. */
  final void seek(int position) {
    end = position;
    advance();
  }

  /**
   * Advances to the next token. Scanning the common kinds inline keeps this method too large for
   * the JIT compiler to inline into its hundreds of callers, which would slow down warm-up.
   */
  final void advance() {
    budget.tick();
    byte[] bytes = text;
    int at = end;
    byte first = peek(at);
    if (first == ' ') {
      first = peek(++at);
    }
    if (first <= ' ' || first == ';' || first == '/') {
      at = skipSpace(at);
      first = peek(at);
    }
    start = at;
    if (Characters.isPunctuation(first)) {
      kind = first;
      end = at + 1;
    } else if (first >= 'a'
        && first <= 'z'
        && (first != 'i' || !Characters.isDigit(peek(at + 1)))) {
      int after = Bytes.skipLowerCase(bytes, at);
      byte next = peek(after);
      if (next == ':' || Characters.isName(next)) {
        scanWord(at, after);
      } else {
        kind = Token.WORD;
        end = after;
      }
    } else if (first == '%' || first == '@') {
      scanReference(first == '%' ? Token.LOCAL : Token.GLOBAL, at + 1);
    } else if (first == 'i') {
      int after = scanDigits(at + 1);
      if (!continuesLabel(after) || !scanLabel(at, after)) {
        number = after - at > DIGITS_IN_LONG ? Long.MAX_VALUE : number;
        kind = Token.INTEGER_TYPE;
        end = after;
      }
    } else if (first == '!') {
      scanMetadata(at + 1);
    } else if (Characters.isDigit(first) || first == '-' || first == '+') {
      scanNumber(at);
    } else if (Characters.isWord(first)) {
      scanWord(at, at);
    } else if (at == bytes.length) {
      finish(Token.END, at);
    } else {
      scanRare(first, at);
    }
  }

  private void finish(int tokenKind, int tokenEnd) {
    kind = tokenKind;
    end = tokenEnd;
  }

  /** Returns the byte at a position, or 0 past the end. */
  final byte peek(int at) {
    return at < text.length ? text[at] : 0;
  }

  /** Skips whitespace and comments. The caller has handled the usual single space. */
  private int skipSpace(int from) {
    irregularities++;
    byte[] bytes = text;
    int at = from;
    while (at < bytes.length) {
      byte next = bytes[at];
      if (next == ' ' || next == '\n' || next == '\r' || next == '\t') {
        at++;
      } else if (next == ';') {
        at = LineComments.end(bytes, at);
      } else if (next == '/') {
        budget.tick();
        at = skipBlockComment(at);
      } else {
        break;
      }
    }
    return at;
  }

  private int skipBlockComment(int from) {
    if (peek(from + 1) != '*') {
      throw strayCharacter(from);
    }
    for (int at = from + 2; at < text.length; at++) {
      if (text[at] == '*' && peek(at + 1) == '/') {
        return at + 2;
      }
    }
    throw new InvalidInputException(ErrorCode.SYNTAX, from, "this comment is never closed");
  }

  /** Returns the end of the digits. Sets {@link #number} to their value, which may overflow. */
  private int scanDigits(int from) {
    byte[] bytes = text;
    long value = 0;
    int at = from;
    while (at < bytes.length && Characters.isDigit(bytes[at])) {
      value = value * 10 + (bytes[at++] - '0');
    }
    number = value;
    return at;
  }

  /** Scans a label or keyword. The bytes before {@code checked} are known to be letters. */
  private void scanWord(int from, int checked) {
    if (scanLabel(from, checked)) {
      return;
    }
    int at = checked;
    while (Characters.isWord(peek(at))) {
      at++;
    }
    finish(Token.WORD, at);
  }

  private boolean continuesLabel(int at) {
    byte next = peek(at);
    return next == ':' || Characters.isName(next);
  }

  /** Scans a label, or returns false. The bytes before {@code checked} are name characters. */
  private boolean scanLabel(int from, int checked) {
    int colon = Bytes.skipName(text, checked);
    budget.tick((colon - checked) / Long.BYTES);
    if (peek(colon) != ':') {
      return false;
    }
    contentStart = from;
    contentEnd = colon;
    mayHaveEscapes = false;
    number = NAMED;
    finish(Token.LABEL, colon + 1);
    return true;
  }

  private void scanReference(int tokenKind, int from) {
    byte first = peek(from);
    if (Characters.isDigit(first)) {
      finish(tokenKind, scanId(from));
      return;
    }
    number = NAMED;
    if (first == '"') {
      finish(tokenKind, scanQuoted(from));
      return;
    }
    contentStart = from;
    contentEnd = Bytes.skipName(text, from);
    mayHaveEscapes = false;
    if (contentEnd == from) {
      throw first < 0
          ? strayCharacter(from)
          : syntaxError("expected a name or a number after '" + (char) text[start] + "'");
    }
    finish(tokenKind, contentEnd);
  }

  private int scanId(int from) {
    int after = scanDigits(from);
    if (after - from > DIGITS_IN_LONG || number > Integer.MAX_VALUE / 2) {
      throw syntaxError("this number is too large to identify anything");
    }
    return after;
  }

  private void scanMetadata(int from) {
    if (Characters.isDigit(peek(from))) {
      finish(Token.METADATA_NUMBER, scanId(from));
      return;
    }
    int at = Bytes.skipName(text, from);
    mayHaveEscapes = peek(at) == '\\';
    while (peek(at) == '\\') {
      at = Bytes.skipName(text, at + 1);
    }
    contentStart = from;
    contentEnd = at;
    number = NAMED;
    finish(at == from ? '!' : Token.METADATA_NAME, at);
  }

  private void scanNumber(int from) {
    byte sign = text[from];
    int digits = Characters.isDigit(sign) ? from : from + 1;
    int at = scanDigits(digits);
    if (at > digits && sign != '+' && !continuesLabel(at)) {
      number = sign == '-' ? -number : number;
      finish(Token.INTEGER, at);
    } else if (digits == from && peek(at) == ':') {
      finish(Token.LABEL, scanId(from) + 1);
    } else if (!scanLabel(from, from)) {
      scanUnusualNumber(from, digits, at);
    }
  }

  private void scanUnusualNumber(int from, int digits, int digitsEnd) {
    int at = digitsEnd;
    if (at == from + 1 && text[from] == '0' && peek(at) == 'x') {
      while (Characters.isWord(peek(at))) {
        at++;
      }
      finish(Token.FLOAT, at);
    } else if (at > digits && peek(at) == '.') {
      finish(Token.FLOAT, skipExponent(scanDigits(at + 1)));
    } else if (at > digits && text[from] != '+') {
      number = text[from] == '-' ? -number : number;
      finish(Token.INTEGER, at);
    } else {
      throw strayCharacter(from);
    }
  }

  private int skipExponent(int at) {
    if (peek(at) != 'e' && peek(at) != 'E') {
      return at;
    }
    int digits = peek(at + 1) == '-' || peek(at + 1) == '+' ? at + 2 : at + 1;
    return Characters.isDigit(peek(digits)) ? scanDigits(digits) : at;
  }

  /** Returns true if the current integer is short enough for {@link #number} to be its value. */
  final boolean isShortInteger() {
    return end - start <= DIGITS_IN_LONG;
  }

  private void scanRare(byte first, int at) {
    if (first == '"') {
      int after = scanQuoted(at);
      number = NAMED;
      boolean isLabel = peek(after) == ':';
      finish(isLabel ? Token.LABEL : Token.STRING, isLabel ? after + 1 : after);
    } else if (first == '#') {
      scanReference(
          Characters.isDigit(peek(at + 1)) ? Token.ATTRIBUTE_GROUP : Token.DEBUG_RECORD, at + 1);
    } else if (first == '^' && Characters.isDigit(peek(at + 1))) {
      scanReference(Token.SUMMARY, at + 1);
    } else if (scanLabel(at, at)) {
      return;
    } else if (first == '$') {
      scanReference(Token.COMDAT, at + 1);
    } else if (first == '.' && peek(at + 1) == '.' && peek(at + 2) == '.') {
      finish(Token.WORD, at + 3);
    } else {
      throw strayCharacter(at);
    }
  }

  private int scanQuoted(int quote) {
    for (int at = quote; at < text.length; irregularities++) {
      at = Bytes.indexOfQuoteOrUnprintable(text, at + 1);
      if (peek(at) == '"') {
        contentStart = quote + 1;
        mayHaveEscapes = true;
        contentEnd = at;
        return at + 1;
      }
    }
    throw new InvalidInputException(ErrorCode.SYNTAX, quote, "this string is never closed");
  }

  private InvalidInputException syntaxError(String message) {
    return new InvalidInputException(ErrorCode.SYNTAX, start, message);
  }

  private InvalidInputException strayCharacter(int at) {
    int character = new String(text, at, Math.min(4, text.length - at), UTF_8).codePointAt(0);
    String message;
    if (character == 0 || character == 0xFFFD) {
      message = "unexpected byte 0x%02X: the input must be UTF-8 text".formatted(text[at]);
    } else if (character == 0x1B) {
      message = "unexpected escape character: the input holds a terminal's colour codes";
    } else if (character > ' ' && character < 0x7F) {
      message = "unexpected character '" + (char) character + "'";
    } else {
      message =
          "unexpected character U+%04X (%s): only comments, strings and quoted names may hold it"
              .formatted(character, Character.getName(character));
    }
    return new InvalidInputException(ErrorCode.SYNTAX, at, message);
  }
}

package dev.stride.core.text.llvm;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stride.core.support.Budget;
import dev.stride.core.support.Characters;
import dev.stride.core.support.ErrorCode;
import dev.stride.core.support.InvalidInputException;
import dev.stride.core.support.SourceText;

/**
 * Cuts the posted bytes into tokens in place: the current token is a few numbers, not an object.
 */
abstract sealed class Lexer permits Tokens {
  static final int NAMED = -1;
  private static final int DIGITS_IN_LONG = 18;

  final byte[] text;
  final Budget budget;

  /** One of {@link Token}. */
  int kind;

  int start;
  int end;

  /** The token without its sigil, quotes or colon. */
  int contentStart;

  int contentEnd;

  /**
   * A short integer's value, an integer type's width, or a reference's number or {@link #NAMED}.
   */
  long number;

  /** Counts what the printer would write otherwise: tabs, line ends, comments, unescaped bytes. */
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

  final void advance() {
    budget.tick();
    byte[] bytes = text;
    int at = end;
    while (at < bytes.length) {
      byte first = bytes[at];
      if (first == ' ') {
        at++;
      } else if (first > ' ' && first != ';' && first != '/') {
        start = at;
        scanToken(first, at);
        return;
      } else {
        at = skipSpace(first, at);
      }
    }
    start = at;
    finish(Token.END, at);
  }

  private void scanToken(byte first, int at) {
    switch (first) {
      case ',', '=', '(', ')', '[', ']', '{', '}', '<', '>', '*', '|', ':' -> finish(first, at + 1);
      case '%' -> scanReference(Token.LOCAL, at + 1);
      case '@' -> scanReference(Token.GLOBAL, at + 1);
      case '!' -> scanMetadata(at + 1);
      case '0', '1', '2', '3', '4', '5', '6', '7', '8', '9', '-', '+' -> scanNumber(at);
      case '"', '#', '$', '^', '.' -> scanRare(first, at);
      default -> scanWord(at);
    }
  }

  private void finish(int tokenKind, int tokenEnd) {
    kind = tokenKind;
    end = tokenEnd;
  }

  /** The byte at a position, or 0 past the end. */
  final byte peek(int at) {
    return at < text.length ? text[at] : 0;
  }

  private int skipSpace(byte first, int from) {
    irregularities++;
    if (first == '\n' || first == '\r' || first == '\t') {
      return from + 1;
    } else if (first != ';') {
      return skipBlockComment(from);
    }
    byte[] bytes = text;
    int at = from;
    while (at < bytes.length && bytes[at] != '\n' && bytes[at] != '\r') {
      at++;
    }
    return at;
  }

  private int skipBlockComment(int from) {
    if (text[from] != '/' || peek(from + 1) != '*') {
      throw strayCharacter(from);
    }
    for (int at = from + 2; at < text.length; at++) {
      if (text[at] == '*' && peek(at + 1) == '/') {
        return at + 2;
      }
    }
    throw new InvalidInputException(ErrorCode.SYNTAX, from, "this comment is never closed");
  }

  private int skipName(int from) {
    byte[] bytes = text;
    int at = from;
    while (at < bytes.length && Characters.isName(bytes[at])) {
      at++;
    }
    return at;
  }

  /** Leaves the digits' value in {@link #number}, which is right if there are few enough. */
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

  private void scanWord(int from) {
    byte[] bytes = text;
    int at = from;
    if (bytes[at] == 'i' && Characters.isDigit(peek(at + 1))) {
      at = scanDigits(at + 1);
      if (!continuesLabel(at) || !scanLabel(from)) {
        number = at - from > DIGITS_IN_LONG ? Long.MAX_VALUE : number;
        finish(Token.INTEGER_TYPE, at);
      }
      return;
    }
    while (at < bytes.length && Characters.isWord(bytes[at])) {
      at++;
    }
    if (at == from) {
      throw strayCharacter(from);
    }
    if (!continuesLabel(at) || !scanLabel(from, at)) {
      finish(Token.WORD, at);
    }
  }

  private boolean continuesLabel(int at) {
    byte next = peek(at);
    return next == ':' || Characters.isName(next);
  }

  private boolean scanLabel(int from) {
    return scanLabel(from, from);
  }

  /** Takes a label if one starts at {@code from}; all up to {@code checked} is part of a name. */
  private boolean scanLabel(int from, int checked) {
    int colon = skipName(checked);
    budget.tick((colon - checked) / Long.BYTES);
    if (peek(colon) != ':') {
      return false;
    }
    contentStart = from;
    contentEnd = colon;
    number = NAMED;
    finish(Token.LABEL, colon + 1);
    return true;
  }

  private void scanReference(int tokenKind, int from) {
    byte first = peek(from);
    if (Characters.isDigit(first)) {
      finish(tokenKind, scanIdentifyingNumber(from));
      return;
    }
    number = NAMED;
    if (first == '"') {
      finish(tokenKind, scanQuoted(from));
      return;
    }
    contentStart = from;
    contentEnd = skipName(from);
    if (contentEnd == from) {
      throw first < 0
          ? strayCharacter(from)
          : syntaxError("expected a name or a number after '" + (char) text[start] + "'");
    }
    finish(tokenKind, contentEnd);
  }

  private int scanIdentifyingNumber(int from) {
    int after = scanDigits(from);
    if (after - from > DIGITS_IN_LONG || number > Integer.MAX_VALUE / 2) {
      throw syntaxError("this number is too large to identify anything");
    }
    return after;
  }

  private void scanMetadata(int from) {
    if (Characters.isDigit(peek(from))) {
      finish(Token.METADATA_NUMBER, scanIdentifyingNumber(from));
      return;
    }
    int at = skipName(from);
    while (peek(at) == '\\') {
      at = skipName(at + 1);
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
      finish(Token.LABEL, scanIdentifyingNumber(from) + 1);
    } else if (!scanLabel(from)) {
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

  /** Whether {@link #number} holds the current integer. */
  final boolean isShortInteger() {
    return end - start <= DIGITS_IN_LONG;
  }

  private void scanRare(byte first, int at) {
    if (first == '"') {
      int after = scanQuoted(at);
      number = NAMED;
      finish(
          peek(after) == ':' ? Token.LABEL : Token.STRING, peek(after) == ':' ? after + 1 : after);
    } else if (first == '#') {
      scanReference(
          Characters.isDigit(peek(at + 1)) ? Token.ATTRIBUTE_GROUP : Token.DEBUG_RECORD, at + 1);
    } else if (first == '^' && Characters.isDigit(peek(at + 1))) {
      scanReference(Token.SUMMARY, at + 1);
    } else if (scanLabel(at)) {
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
    byte[] bytes = text;
    for (int at = quote + 1; at < bytes.length; at++) {
      if (bytes[at] <= '"') {
        if (bytes[at] == '"') {
          contentStart = quote + 1;
          contentEnd = at;
          return at + 1;
        }
        irregularities += bytes[at] < ' ' ? 1 : 0;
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

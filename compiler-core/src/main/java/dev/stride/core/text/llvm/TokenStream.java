package dev.stride.core.text.llvm;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stride.core.dialect.llvm.ErrorHints;
import dev.stride.core.dialect.llvm.Escapes;
import dev.stride.core.ir.Context;
import dev.stride.core.ir.Name;
import dev.stride.core.ir.Notation;
import dev.stride.core.ir.interfaces.Flags;
import dev.stride.core.support.ErrorCode;
import dev.stride.core.support.InvalidInputException;
import dev.stride.core.support.Limits;
import dev.stride.core.support.Lists;
import dev.stride.core.support.SourceText;
import dev.stride.core.support.Spelling;
import dev.stride.core.support.TextBuffer;
import dev.stride.core.support.WordTable;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Extends the lexer with what all readers need: matching tokens, literals and error messages. */
final class TokenStream extends Lexer {
  private static final long MAX_ALIGNMENT = 1L << 32;

  final Context context;
  private final Notation notation;
  private int depth;
  private int maxDepth;

  TokenStream(SourceText source, Context context) {
    super(source, context.budget());
    this.context = context;
    this.notation = new LlvmNotation(context, source);
    advance();
  }

  boolean is(int tokenKind) {
    return kind == tokenKind;
  }

  boolean is(String word) {
    return kind == Token.WORD && spells(start, end, word);
  }

  /** Returns true if the current label or reference has this name. */
  boolean isNamed(String name) {
    return number == NAMED && spells(contentStart, contentEnd, name);
  }

  private boolean spells(int from, int to, String word) {
    if (to - from != word.length()) {
      return false;
    }
    for (int index = 0; index < word.length(); index++) {
      if (text[from + index] != word.charAt(index)) {
        return false;
      }
    }
    return true;
  }

  boolean accept(int tokenKind) {
    return advanceIf(kind == tokenKind);
  }

  boolean accept(String word) {
    return advanceIf(is(word));
  }

  private boolean advanceIf(boolean matches) {
    if (matches) {
      advance();
    }
    return matches;
  }

  /** Looks up the current word without consuming it. Returns null if it is not in the table. */
  <T> @Nullable T find(WordTable<T> words) {
    return kind == Token.WORD ? words.find(text, start, end) : null;
  }

  /** Looks up the name of the current label or reference, or returns null. */
  <T> @Nullable T findName(WordTable<T> names) {
    return number == NAMED && contentEnd > contentStart
        ? names.find(text, contentStart, contentEnd)
        : null;
  }

  <T> @Nullable T accept(WordTable<T> words) {
    T found = find(words);
    advanceIf(found != null);
    return found;
  }

  /** Consumes and returns one of the words, or returns "" if none comes next. */
  String acceptOneOf(List<String> words) {
    for (int index = 0; index < words.size(); index++) {
      if (accept(words.get(index))) {
        return words.get(index);
      }
    }
    return "";
  }

  String expectOneOf(List<String> words) {
    String word = acceptOneOf(words);
    if (word.isEmpty()) {
      throw expected("one of " + String.join(", ", words), words);
    }
    return word;
  }

  void expect(char punctuation) {
    if (!accept(punctuation)) {
      throw expected("'" + punctuation + "'");
    }
  }

  void expect(String word) {
    if (!accept(word)) {
      throw expected("'" + word + "'");
    }
  }

  /** Throws unless the current token has this kind. It does not consume the token. */
  void require(int tokenKind, String what) {
    if (kind != tokenKind) {
      throw expected(what);
    }
  }

  /** Consumes a token, which must have this kind. */
  void skip(int tokenKind, String what) {
    require(tokenKind, what);
    advance();
  }

  /** Consumes a comma and returns true, or consumes the closing bracket and returns false. */
  boolean continuesUntil(char closing) {
    if (accept(',')) {
      return true;
    } else if (!accept(closing)) {
      throw expected("',' or '" + closing + "'");
    }
    return false;
  }

  /** Reads comma-separated items up to and including {@code closing}. */
  <T> List<T> readList(char closing, Supplier<T> item) {
    if (accept(closing)) {
      return List.of();
    }
    List<T> items = new ArrayList<>();
    do {
      items.add(item.get());
    } while (continuesUntil(closing));
    return Lists.copyOf(items);
  }

  /** Reads {@code (item)}. */
  <T> T parenthesized(Supplier<T> item) {
    expect('(');
    T value = item.get();
    expect(')');
    return value;
  }

  /** Reads zero or more of the {@code allowed} {@link Flags}, and returns their union. */
  int readFlags(int allowed) {
    int flags = 0;
    for (Integer flag = find(Flags.BY_WORD);
        flag != null && (flag & allowed) == flag;
        flag = find(Flags.BY_WORD)) {
      flags |= flag;
      advance();
    }
    return flags;
  }

  /** Returns the name of the current label or reference, or null if it is numbered. */
  @Nullable Name nameOrNull() {
    return number == NAMED ? name() : null;
  }

  Name name() {
    return mayHaveEscapes
        ? decodedName()
        : context.names().intern(text, contentStart, contentEnd - contentStart);
  }

  private Name decodedName() {
    ByteBuffer bytes = Escapes.decode(text, contentStart, contentEnd);
    if (!bytes.hasRemaining()) {
      throw syntaxError(start, "a name cannot be empty");
    }
    for (int index = bytes.position(); index < bytes.limit(); index++) {
      if (bytes.get(index) == 0) {
        throw syntaxError(start, "a name cannot hold a zero byte");
      }
    }
    int from = bytes.arrayOffset() + bytes.position();
    return context.names().intern(bytes.array(), from, bytes.remaining());
  }

  /** Interns the text from a position up to the current token, for use as a cache key. */
  Name internSince(int position) {
    return context.names().intern(text, position, start - position);
  }

  /** Reads a string literal and returns its unescaped bytes. */
  ByteBuffer readBytes() {
    require(Token.STRING, "a string in double quotes");
    ByteBuffer bytes = Escapes.decode(text, contentStart, contentEnd);
    budget.tick(bytes.remaining() / Long.BYTES);
    advance();
    return bytes;
  }

  /** Reads a string literal and returns it escaped as opt would print it, without the quotes. */
  String readString() {
    require(Token.STRING, "a string in double quotes");
    if (!Escapes.isLiteral(text, contentStart, contentEnd)) {
      return escape(readBytes());
    }
    String literal = new String(text, contentStart, contentEnd - contentStart, ISO_8859_1);
    advance();
    return literal;
  }

  String escape(ByteBuffer bytes) {
    TextBuffer escaped = new TextBuffer(budget, bytes.remaining());
    Escapes.append(bytes, escaped);
    return escaped.toString();
  }

  /** Reads a decimal integer of any size. */
  BigInteger readInteger() {
    require(Token.INTEGER, "an integer");
    BigInteger value = isShortInteger() ? BigInteger.valueOf(number) : new BigInteger(literal());
    advance();
    return value;
  }

  /** Returns the text of the current number, or throws if it has too many digits. */
  String literal() {
    if (end - start > Limits.MAX_DIGITS) {
      throw error(ErrorCode.TOO_LARGE, "a number can have at most %s digits", Limits.MAX_DIGITS);
    }
    budget.tick(end - start);
    return spelling();
  }

  /** Reads an integer from 0 to 2<sup>64</sup> - 1. */
  long readUnsigned() {
    if (kind == Token.INTEGER && isShortInteger() && number >= 0) {
      long value = number;
      advance();
      return value;
    }
    int position = start;
    BigInteger value = readInteger();
    if (value.signum() < 0 || value.bitLength() > Long.SIZE) {
      throw syntaxError(position, "expected an unsigned 64-bit integer");
    }
    return value.longValue();
  }

  long readUnsigned(long max) {
    int position = start;
    long value = readUnsigned();
    if (value < 0 || value > max) {
      throw syntaxError(position, "expected an integer from 0 to %s", max);
    }
    return value;
  }

  long readAlignment() {
    int position = start;
    long alignment = readUnsigned(MAX_ALIGNMENT);
    if (Long.bitCount(alignment) != 1) {
      throw syntaxError(position, "an alignment must be a power of two");
    }
    return alignment;
  }

  /** Enters one level of nesting, until {@link #leave}. Throws if that is too deep. */
  void enter() {
    reach(1);
    depth++;
  }

  void leave() {
    depth--;
  }

  /** Throws if {@code levels} more levels of nesting would exceed the limit. */
  void reach(int levels) {
    maxDepth = Math.max(maxDepth, depth + levels);
    if (depth + levels > Limits.MAX_NESTING) {
      throw error(ErrorCode.TOO_DEEP, "the input nests deeper than %s levels", Limits.MAX_NESTING);
    }
  }

  /** Returns the maximum depth reached since the last call. */
  int takeDeepest() {
    int reached = maxDepth;
    maxDepth = depth;
    return reached;
  }

  /** Returns the text of the current token. */
  String spelling() {
    return new String(text, start, end - start, UTF_8);
  }

  /** Returns the text of an earlier token. This moves the lexer, so use it only for errors. */
  String spellingAt(int position) {
    seek(position);
    return spelling();
  }

  InvalidInputException expected(String what) {
    return expected(what, List.of());
  }

  /** Builds a syntax error that suggests a {@code known} word if the token resembles one. */
  InvalidInputException expected(String what, Collection<String> known) {
    String found =
        kind == Token.END ? "the end of the input" : "'" + Spelling.abbreviate(spelling()) + "'";
    String message =
        "expected " + what + ", found " + found + Spelling.suggestion(spelling(), known);
    return new InvalidInputException(ErrorCode.SYNTAX, start, message);
  }

  InvalidInputException error(ErrorCode code, String format, Object... arguments) {
    return errorAt(start, code, format, arguments);
  }

  InvalidInputException errorAt(int position, ErrorCode code, String format, Object... arguments) {
    return new InvalidInputException(code, position, notation.format(format, arguments));
  }

  InvalidInputException syntaxError(int position, String format, Object... arguments) {
    return errorAt(position, ErrorCode.SYNTAX, format, arguments);
  }

  InvalidInputException typeError(int position, String format, Object... arguments) {
    return errorAt(position, ErrorCode.TYPE_MISMATCH, format, arguments);
  }

  /** Builds the error for a module-level name that is used at the position but never defined. */
  InvalidInputException undefined(int position, String what) {
    String format = "use of undefined %s '%s'" + ErrorHints.MODULE_SCOPE;
    return errorAt(position, ErrorCode.UNDEFINED_NAME, format, what, spellingAt(position));
  }

  InvalidInputException redefined(int position, String what) {
    return errorAt(
        position, ErrorCode.REDEFINITION, "redefinition of %s '%s'", what, spellingAt(position));
  }
}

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

/** The lexer with the small steps that all the readers share: accept, expect and complain. */
final class Tokens extends Lexer {
  private static final long LARGEST_ALIGNMENT = 1L << 32;

  final Context context;
  private final Notation notation;
  private int depth;
  private int deepest;

  Tokens(SourceText source, Context context) {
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

  /** Whether the current label or reference has this name. */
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

  /** What the table has for the current word, which is left in place. */
  <T> @Nullable T find(WordTable<T> words) {
    return kind == Token.WORD ? words.find(text, start, end) : null;
  }

  /** What the table has for the name in the current label or reference. */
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

  /** Accepts and returns one of the words; the empty string if it is none of them. */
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

  /** Fails unless the current token is of the kind, which is left in place. */
  void require(int tokenKind, String what) {
    if (kind != tokenKind) {
      throw expected(what);
    }
  }

  /** Passes over a token that must be of the kind. */
  void pass(int tokenKind, String what) {
    require(tokenKind, what);
    advance();
  }

  /** After an item of a list: true past a comma, false past the closing bracket. */
  boolean continuesUntil(char closing) {
    if (accept(',')) {
      return true;
    } else if (!accept(closing)) {
      throw expected("',' or '" + closing + "'");
    }
    return false;
  }

  /** Reads items that are separated by commas, up to and including {@code closing}. */
  <T> List<T> listUntil(char closing, Supplier<T> item) {
    if (accept(closing)) {
      return List.of();
    }
    List<T> items = new ArrayList<>();
    do {
      items.add(item.get());
    } while (continuesUntil(closing));
    return Lists.frozen(items);
  }

  /** Reads {@code (item)}. */
  <T> T parenthesized(Supplier<T> item) {
    expect('(');
    T value = item.get();
    expect(')');
    return value;
  }

  /** Reads any of the {@code allowed} {@link Flags}. */
  int flags(int allowed) {
    int flags = 0;
    for (Integer flag = find(Flags.BY_WORD);
        flag != null && (flag & allowed) == flag;
        flag = find(Flags.BY_WORD)) {
      flags |= flag;
      advance();
    }
    return flags;
  }

  /** The name in the current label or reference; null if it is a number. */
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
      throw error(ErrorCode.SYNTAX, "a name cannot be empty");
    }
    for (int index = bytes.position(); index < bytes.limit(); index++) {
      if (bytes.get(index) == 0) {
        throw error(ErrorCode.SYNTAX, "a name cannot hold a zero byte");
      }
    }
    return context
        .names()
        .intern(bytes.array(), bytes.arrayOffset() + bytes.position(), bytes.remaining());
  }

  /** All the text from a position up to the current token, as a key for what was read there. */
  Name internSince(int position) {
    return context.names().intern(text, position, start - position);
  }

  /** Reads a string and returns the bytes that it stands for. */
  ByteBuffer bytes() {
    require(Token.STRING, "a string in double quotes");
    ByteBuffer bytes = Escapes.decode(text, contentStart, contentEnd);
    budget.tick(bytes.remaining() / Long.BYTES);
    advance();
    return bytes;
  }

  /** Reads a string and returns it as opt would write it, without the quotes. */
  String string() {
    require(Token.STRING, "a string in double quotes");
    if (!Escapes.isLiteral(text, contentStart, contentEnd)) {
      return escape(bytes());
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
  BigInteger integer() {
    require(Token.INTEGER, "an integer");
    BigInteger value = isShortInteger() ? BigInteger.valueOf(number) : new BigInteger(literal());
    advance();
    return value;
  }

  /** The current number's text, if that is short enough to convert. */
  String literal() {
    if (end - start > Limits.LITERAL_DIGITS) {
      throw error(
          ErrorCode.TOO_LARGE, "a number can have at most %s digits", Limits.LITERAL_DIGITS);
    }
    budget.tick(end - start);
    return spelling();
  }

  /** Reads an integer from 0 to 2<sup>64</sup> - 1. */
  long unsignedInteger() {
    if (kind == Token.INTEGER && isShortInteger() && number >= 0) {
      long value = number;
      advance();
      return value;
    }
    int position = start;
    BigInteger value = integer();
    if (value.signum() < 0 || value.bitLength() > Long.SIZE) {
      throw errorAt(position, ErrorCode.SYNTAX, "expected an unsigned 64-bit integer");
    }
    return value.longValue();
  }

  long unsignedInteger(long largest) {
    int position = start;
    long value = unsignedInteger();
    if (value < 0 || value > largest) {
      throw errorAt(position, ErrorCode.SYNTAX, "expected an integer from 0 to %s", largest);
    }
    return value;
  }

  long alignment() {
    int position = start;
    long alignment = unsignedInteger(LARGEST_ALIGNMENT);
    if (Long.bitCount(alignment) != 1) {
      throw errorAt(position, ErrorCode.SYNTAX, "an alignment must be a power of two");
    }
    return alignment;
  }

  /** Counts one more level of nesting, until {@link #leave}. */
  void enter() {
    reach(1);
    depth++;
  }

  void leave() {
    depth--;
  }

  /** Accounts for something that nests {@code levels} deep from here. */
  void reach(int levels) {
    deepest = Math.max(deepest, depth + levels);
    if (depth + levels > Limits.NESTING) {
      throw error(ErrorCode.TOO_DEEP, "the input nests deeper than %s levels", Limits.NESTING);
    }
  }

  /** The deepest level that was reached since this was last asked. */
  int takeDeepest() {
    int reached = deepest;
    deepest = depth;
    return reached;
  }

  /** The current token as it is written. */
  String spelling() {
    return new String(text, start, end - start, UTF_8);
  }

  /** The token at an earlier position. This moves the lexer, so it is for error messages only. */
  String spellingAt(int position) {
    seek(position);
    return spelling();
  }

  InvalidInputException expected(String what) {
    return expected(what, List.of());
  }

  /** Also suggests one of the {@code known} words, if the current token is close to it. */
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

  /** The error for a module-level name that was mentioned at a position and never defined. */
  InvalidInputException undefined(int position, String what) {
    String format = "use of undefined %s '%s'" + ErrorHints.MODULE_SCOPE;
    return errorAt(position, ErrorCode.UNDEFINED_NAME, format, what, spellingAt(position));
  }

  InvalidInputException redefined(int position, String what) {
    return errorAt(
        position, ErrorCode.REDEFINITION, "redefinition of %s '%s'", what, spellingAt(position));
  }
}

package dev.stride.core.text.llvm;

import dev.stride.core.dialect.llvm.type.KeywordType;
import dev.stride.core.dialect.llvm.type.Types;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.ForwardReference;
import dev.stride.core.ir.LocalValue;
import dev.stride.core.ir.Name;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.support.Characters;
import dev.stride.core.support.ErrorCode;
import dev.stride.core.support.IntList;
import dev.stride.core.support.InvalidInputException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The values and blocks of the function being read, which may be used before they are defined. */
final class LocalScope {
  /** The number of something that was given neither a name nor a number. */
  static final int IMPLICIT = -1;

  private static final int DIGITS_IN_NUMBER = 8;

  private final Tokens tokens;

  /** Values and blocks share their names and their numbers. */
  private final ReferenceTable<Object> entries;

  private final List<Object> forwardReferences = new ArrayList<>();
  private final IntList forwardPositions = new IntList();
  private int nextNumber;

  /** Where values were looked up. Whoever reads an instruction clears it. */
  final IntList uses = new IntList();

  LocalScope(Tokens tokens) {
    this.tokens = tokens;
    this.entries = new ReferenceTable<>(tokens);
  }

  /** Reads {@code %name} where a value of {@code type} is expected. */
  Value value(Type type) {
    uses.add(tokens.start);
    Name name = tokens.nameOrNull();
    Object entry = entries.get(name, (int) tokens.number);
    if (entry == null) {
      if (!Types.isFirstClass(type) || type == KeywordType.LABEL || type == KeywordType.METADATA) {
        throw tokens.error(ErrorCode.TYPE_MISMATCH, "no value here can have type %s", type);
      }
      entry = referAhead(name, new ForwardReference(tokens.context, type));
    }
    if (!(entry instanceof LocalValue value) || !Type.same(value.type(), type)) {
      throw mismatch(entry, type);
    }
    tokens.advance();
    return value;
  }

  /** Reads {@code %name} where a block is expected. */
  Block block() {
    tokens.require(Token.LOCAL, "a block such as '%entry'");
    Name name = tokens.nameOrNull();
    Object entry = entries.get(name, (int) tokens.number);
    if (entry == null) {
      entry = referAhead(name, new Block(tokens.context));
    }
    if (!(entry instanceof Block block)) {
      throw mismatch(entry, KeywordType.LABEL);
    }
    tokens.advance();
    return block;
  }

  private Object referAhead(@Nullable Name name, Object standIn) {
    entries.put(name, (int) tokens.number, standIn);
    forwardReferences.add(standIn);
    forwardPositions.add(tokens.start);
    return standIn;
  }

  private InvalidInputException mismatch(Object entry, Type expected) {
    String format = "'%s' has type %s, but %s is expected here";
    return tokens.error(
        ErrorCode.TYPE_MISMATCH, format, tokens.spelling(), typeOf(entry), expected);
  }

  private static Type typeOf(Object entry) {
    return entry instanceof Value value ? value.type() : KeywordType.LABEL;
  }

  /** Gives a value its {@code name}, or if that is null its number. */
  void define(LocalValue value, @Nullable Name name, int written, int position) {
    int number = name == null ? claimNumber(written, position) : written;
    Object earlier = entries.get(name, number);
    if (earlier instanceof ForwardReference placeholder
        && Type.same(placeholder.type(), value.type())) {
      placeholder.replaceUsesWith(value);
    } else if (earlier != null) {
      throw clash(earlier, value.type(), name, number, position);
    }
    value.setName(name);
    entries.put(name, number, value);
  }

  /** Starts a block: {@code entry} if given, else the one that was branched to, else a new one. */
  Block defineBlock(@Nullable Block entry, @Nullable Name name, int written, int position) {
    int number = name == null ? claimNumber(written, position) : written;
    Object earlier = entries.get(name, number);
    if (earlier instanceof Block ahead && !ahead.isAttached()) {
      ahead.setName(name);
      return ahead;
    } else if (earlier != null) {
      throw clash(earlier, KeywordType.LABEL, name, number, position);
    }
    Block block = entry != null ? entry : new Block(tokens.context);
    block.setName(name);
    entries.put(name, number, block);
    return block;
  }

  private int claimNumber(int written, int position) {
    if (written != IMPLICIT && written < nextNumber) {
      String format =
          "this must be numbered '%%%s' or higher: numbers rise, and unnamed values and blocks take one each";
      throw tokens.errorAt(position, ErrorCode.REDEFINITION, format, nextNumber);
    }
    nextNumber = Math.max(written, nextNumber);
    return nextNumber++;
  }

  private InvalidInputException clash(
      Object earlier, Type type, @Nullable Name name, int number, int position) {
    Object spelling = name != null ? name : number;
    if (earlier instanceof ForwardReference
        || (earlier instanceof Block block && !block.isAttached())) {
      String format = "'%%%s' is defined here with type %s, but is used earlier as %s";
      return tokens.errorAt(
          position, ErrorCode.TYPE_MISMATCH, format, spelling, type, typeOf(earlier));
    }
    return tokens.errorAt(position, ErrorCode.REDEFINITION, "redefinition of '%%%s'", spelling);
  }

  /** As {@link RepeatedLines.Scope#find}. */
  @Nullable LocalValue find(int from, int to) {
    byte[] text = tokens.text;
    Object entry;
    if (Characters.isDigit(text[from])) {
      int number = 0;
      for (int at = from; at < to; at++) {
        number = 10 * number + text[at] - '0';
      }
      entry = to - from <= DIGITS_IN_NUMBER ? entries.get(null, number) : null;
    } else {
      entry = entries.get(tokens.context.names().intern(text, from, to - from), 0);
    }
    return (entry instanceof LocalValue value && !(value instanceof ForwardReference))
        ? value
        : null;
  }

  @Nullable Block findBlock(@Nullable Name name, int number) {
    return entries.get(name, number) instanceof Block block ? block : null;
  }

  /** Checks that all that was used is defined. */
  void requireDefinitions() {
    for (int index = 0; index < forwardReferences.size(); index++) {
      Object standIn = forwardReferences.get(index);
      boolean isMissing =
          standIn instanceof ForwardReference placeholder
              ? placeholder.isUsed() || placeholder.firstDebugUse() != null
              : !((Block) standIn).isAttached();
      if (isMissing) {
        int position = forwardPositions.get(index);
        String what = standIn instanceof Block ? "block" : "value";
        throw tokens.errorAt(
            position,
            ErrorCode.UNDEFINED_NAME,
            "use of undefined %s '%s'",
            what,
            tokens.spellingAt(position));
      }
    }
  }

  void clear() {
    entries.clear();
    forwardReferences.clear();
    forwardPositions.clear();
    nextNumber = 0;
  }
}

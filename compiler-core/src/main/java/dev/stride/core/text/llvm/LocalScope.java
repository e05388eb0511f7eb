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

/** The symbol table of a function's values and blocks, like LLVM's {@code PerFunctionState}. */
final class LocalScope {
  /** Stands for the number of a value or block that the text leaves unnamed and unnumbered. */
  static final int IMPLICIT = -1;

  private static final int MAX_DIGITS = 8;

  private final TokenStream tokens;

  /** Values and blocks share one namespace and one sequence of numbers. */
  private final ReferenceTable<Object> entries;

  private final List<Object> forwardRefs = new ArrayList<>();
  private final IntList forwardPositions = new IntList();
  private int nextNumber;

  /** The positions of the value uses in the current instruction, for {@link LineCache}. */
  final IntList uses = new IntList();

  LocalScope(TokenStream tokens) {
    this.tokens = tokens;
    this.entries = new ReferenceTable<>(tokens);
  }

  /** Reads {@code %name} where a value of {@code type} is expected. */
  Value readValue(Type type) {
    uses.add(tokens.start);
    Name name = tokens.nameOrNull();
    Object entry = entries.get(name, (int) tokens.number);
    if (entry == null) {
      if (!Types.isFirstClass(type) || type == KeywordType.LABEL || type == KeywordType.METADATA) {
        throw tokens.typeError(tokens.start, "no value here can have type %s", type);
      }
      entry = addForwardRef(name, new ForwardReference(tokens.context, type));
    }
    if (!(entry instanceof LocalValue value) || !Type.same(value.type(), type)) {
      throw mismatch(entry, type);
    }
    tokens.advance();
    return value;
  }

  /** Reads {@code %name} where a block is expected. */
  Block readBlock() {
    tokens.require(Token.LOCAL, "a block such as '%entry'");
    Name name = tokens.nameOrNull();
    Object entry = entries.get(name, (int) tokens.number);
    if (entry == null) {
      entry = addForwardRef(name, new Block(tokens.context));
    }
    if (!(entry instanceof Block block)) {
      throw mismatch(entry, KeywordType.LABEL);
    }
    tokens.advance();
    return block;
  }

  private Object addForwardRef(@Nullable Name name, Object forwardRef) {
    entries.put(name, (int) tokens.number, forwardRef);
    forwardRefs.add(forwardRef);
    forwardPositions.add(tokens.start);
    return forwardRef;
  }

  private InvalidInputException mismatch(Object entry, Type expected) {
    String format = "'%s' has type %s, but %s is expected here";
    return tokens.typeError(tokens.start, format, tokens.spelling(), typeOf(entry), expected);
  }

  private static Type typeOf(Object entry) {
    return entry instanceof Value value ? value.type() : KeywordType.LABEL;
  }

  /** Defines a value under {@code name}, or under its number if the name is null. */
  void define(LocalValue value, @Nullable Name name, int written, int position) {
    int number = name == null ? claimNumber(written, position) : written;
    Object earlier = entries.get(name, number);
    if (earlier instanceof ForwardReference placeholder
        && Type.same(placeholder.type(), value.type())) {
      placeholder.replaceAllUsesWith(value);
    } else if (earlier != null) {
      throw redefinition(earlier, value.type(), name, number, position);
    }
    value.setName(name);
    entries.put(name, number, value);
  }

  /** Defines and returns a block: its forward reference, else {@code entry}, else a new one. */
  Block defineBlock(@Nullable Block entry, @Nullable Name name, int written, int position) {
    int number = name == null ? claimNumber(written, position) : written;
    Object earlier = entries.get(name, number);
    if (earlier instanceof Block forwardRef && !forwardRef.isAttached()) {
      forwardRef.setName(name);
      forwardRef.markPosted(number);
      return forwardRef;
    } else if (earlier != null) {
      throw redefinition(earlier, KeywordType.LABEL, name, number, position);
    }
    Block block = entry != null ? entry : new Block(tokens.context);
    block.setName(name);
    block.markPosted(number);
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

  private InvalidInputException redefinition(
      Object earlier, Type type, @Nullable Name name, int number, int position) {
    Object spelling = name != null ? name : number;
    if (earlier instanceof ForwardReference
        || (earlier instanceof Block block && !block.isAttached())) {
      String format = "'%%%s' is defined here with type %s, but is used earlier as %s";
      return tokens.typeError(position, format, spelling, type, typeOf(earlier));
    }
    return tokens.errorAt(position, ErrorCode.REDEFINITION, "redefinition of '%%%s'", spelling);
  }

  /** Implements {@link LineCache.Scope#find}. */
  @Nullable LocalValue find(int from, int to) {
    byte[] text = tokens.text;
    Object entry;
    if (Characters.isDigit(text[from])) {
      int number = 0;
      for (int at = from; at < to; at++) {
        number = 10 * number + text[at] - '0';
      }
      entry = to - from <= MAX_DIGITS ? entries.get(null, number) : null;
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

  /** Throws if a value or block that was used has no definition. */
  void requireDefinitions() {
    for (int index = 0; index < forwardRefs.size(); index++) {
      Object forwardRef = forwardRefs.get(index);
      boolean isMissing =
          forwardRef instanceof ForwardReference placeholder
              ? placeholder.hasUses() || placeholder.firstDebugUse() != null
              : !((Block) forwardRef).isAttached();
      if (isMissing) {
        int position = forwardPositions.get(index);
        String what = forwardRef instanceof Block ? "block" : "value";
        String format = "use of undefined %s '%s'";
        throw tokens.errorAt(
            position, ErrorCode.UNDEFINED_NAME, format, what, tokens.spellingAt(position));
      }
    }
  }

  void clear() {
    entries.clear();
    forwardRefs.clear();
    forwardPositions.clear();
    nextNumber = 0;
  }
}

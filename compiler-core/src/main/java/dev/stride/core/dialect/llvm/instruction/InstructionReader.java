package dev.stride.core.dialect.llvm.instruction;

import dev.stride.core.dialect.llvm.attribute.AttributeGroup;
import dev.stride.core.dialect.llvm.attribute.AttributeKind;
import dev.stride.core.dialect.llvm.attribute.AttributeSet;
import dev.stride.core.dialect.llvm.type.DataLayout;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.Constant;
import dev.stride.core.ir.Context;
import dev.stride.core.ir.OpKind;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.Flags;
import dev.stride.core.support.ErrorCode;
import dev.stride.core.support.InvalidInputException;
import dev.stride.core.support.WordTable;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The input that an instruction parses itself from. Methods throw on unexpected text. */
public interface InstructionReader {
  Context context();

  /** Returns the word that the instruction started with. */
  String keyword();

  /** Returns the position of the next token. */
  int position();

  InvalidInputException error(int position, ErrorCode code, String format, Object... arguments);

  /** Builds an error that says what should have come next. */
  InvalidInputException expected(String what);

  boolean accept(char punctuation);

  boolean accept(String word);

  <T> @Nullable T accept(WordTable<T> words);

  void expect(char punctuation);

  void expect(String word);

  /** Consumes a comma, if any. Returns false if there is none or metadata attachments follow. */
  boolean acceptComma();

  /** Reads zero or more of the {@code allowed} {@link Flags}, in any order. */
  int flags(int allowed);

  long unsignedInteger();

  /** Reads a string literal and returns it escaped as opt would print it, without the quotes. */
  String string();

  /** Reads any type except {@code void}. */
  Type type();

  /** Reads a result type, which may be {@code void} or a whole function type. */
  Type resultType();

  /** Reads a value of the given type, which the text does not repeat. */
  Value value(Type type);

  Value typedValue();

  Constant typedConstant();

  /** Reads a call argument, which is metadata if the type is {@code metadata}. */
  Value argument(Type type);

  /** Reads a block written as {@code %name}. */
  Block block();

  /** Reads a block written as {@code label %name}. */
  Block label();

  /** Reads the number after the keyword {@code align}. */
  long alignment();

  /** Reads the parenthesized address space after the keyword {@code addrspace}. */
  int addressSpace();

  DataLayout layout();

  /** Reads an optional calling convention. Returns "" for the C convention. */
  String callingConvention();

  AttributeSet attributes(AttributeKind.Place place);

  AttributeGroup functionAttributes();

  /** Reads the rest of an {@code llvm.dbg.*} call as a record. Returns null for other callees. */
  @Nullable Operation acceptDebugIntrinsic();

  /** Creates an operation with no result. */
  default Operation create(OpKind kind, Value... operands) {
    return new Operation(context(), kind).setOperands(operands);
  }

  /** Creates an operation with one result. */
  default Operation create(OpKind kind, Type result, Value... operands) {
    return create(kind, operands).addResult(context(), result);
  }

  /** Reads a comma and a typed value. */
  default Value nextTypedValue() {
    expect(',');
    return typedValue();
  }

  /** Reads comma-separated items up to and including {@code closing}. */
  <T> List<T> listUntil(char closing, Supplier<T> item);
}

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

/** What an instruction's declaration can ask of the text. Anything unexpected is an error. */
public interface InstructionReader {
  Context context();

  /** The word that the instruction started with. */
  String keyword();

  /** Where the next token starts. */
  int position();

  InvalidInputException error(int position, ErrorCode code, String format, Object... arguments);

  /** An error that says what should have come next. */
  InvalidInputException expected(String what);

  boolean accept(char punctuation);

  boolean accept(String word);

  <T> @Nullable T accept(WordTable<T> words);

  void expect(char punctuation);

  void expect(String word);

  /** Accepts a comma, unless it is the one that leads the instruction's metadata. */
  boolean acceptComma();

  /** Reads any of the {@code allowed} {@link Flags}, in any order. */
  int flags(int allowed);

  long unsignedInteger();

  /** The text between the quotes, escaped as opt escapes it. */
  String string();

  /** Any type but {@code void}. */
  Type type();

  /** Any type, {@code void} too. */
  Type resultType();

  /** A value that is written without its type. */
  Value value(Type type);

  Value typedValue();

  Constant typedConstant();

  /** A value, or metadata if that is the type. */
  Value argument(Type type);

  /** {@code %name}. */
  Block block();

  /** {@code label %name}. */
  Block label();

  /** The number after {@code align}. */
  long alignment();

  /** The part after {@code addrspace}. */
  int addressSpace();

  DataLayout layout();

  /** A calling convention as it is printed; empty for that of C. */
  String callingConvention();

  AttributeSet attributes(AttributeKind.Place place);

  AttributeGroup functionAttributes();

  /** Reads the arguments of a call to an {@code llvm.dbg.*} intrinsic, if that is the callee. */
  @Nullable Operation acceptDebugIntrinsic();

  /** A new operation with no result. */
  default Operation create(OpKind kind, Value... operands) {
    return new Operation(context(), kind).setOperands(operands);
  }

  /** A new operation with one result. */
  default Operation create(OpKind kind, Type result, Value... operands) {
    return create(kind, operands).addResult(context(), result);
  }

  /** A comma, then a value with its type. */
  default Value nextTypedValue() {
    expect(',');
    return typedValue();
  }

  /** Reads items that are separated by commas, up to and including {@code closing}. */
  <T> List<T> listUntil(char closing, Supplier<T> item);
}

package dev.stride.core.text.llvm;

import dev.stride.core.dialect.llvm.attribute.AttributeGroup;
import dev.stride.core.dialect.llvm.attribute.AttributeKind;
import dev.stride.core.dialect.llvm.attribute.AttributeSet;
import dev.stride.core.dialect.llvm.constant.MetadataAsValue;
import dev.stride.core.dialect.llvm.instruction.Instruction;
import dev.stride.core.dialect.llvm.instruction.InstructionReader;
import dev.stride.core.dialect.llvm.metadata.Metadata;
import dev.stride.core.dialect.llvm.type.DataLayout;
import dev.stride.core.dialect.llvm.type.FunctionType;
import dev.stride.core.dialect.llvm.type.KeywordType;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.Constant;
import dev.stride.core.ir.Context;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.support.ErrorCode;
import dev.stride.core.support.InvalidInputException;
import dev.stride.core.support.WordTable;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The parser that each instruction reads its operands from. */
final class OperandReader implements InstructionReader {
  private final Readers readers;
  private final TokenStream tokens;
  private final DebugRecordReader debugRecords;
  private String keyword = "";
  private boolean attachmentsFollow;

  OperandReader(Readers readers, DebugRecordReader debugRecords) {
    this.readers = readers;
    this.tokens = readers.tokens;
    this.debugRecords = debugRecords;
  }

  /** Reads the rest of an instruction, including its attachments, after its first word. */
  Operation read(Instruction kind, String firstWord) {
    keyword = firstWord;
    attachmentsFollow = false;
    Operation op = kind.read(this);
    if (attachmentsFollow || tokens.accept(',')) {
      readers.attachments.readOnto(op);
    }
    return op;
  }

  @Override
  public Context context() {
    return tokens.context;
  }

  @Override
  public String keyword() {
    return keyword;
  }

  @Override
  public int position() {
    return tokens.start;
  }

  @Override
  public InvalidInputException error(
      int position, ErrorCode code, String format, Object... arguments) {
    return tokens.errorAt(position, code, format, arguments);
  }

  @Override
  public InvalidInputException expected(String what) {
    return tokens.expected(what);
  }

  @Override
  public boolean accept(char punctuation) {
    return tokens.accept(punctuation);
  }

  @Override
  public boolean accept(String word) {
    return tokens.accept(word);
  }

  @Override
  public <T> @Nullable T accept(WordTable<T> words) {
    return tokens.accept(words);
  }

  @Override
  public void expect(char punctuation) {
    tokens.expect(punctuation);
  }

  @Override
  public void expect(String word) {
    tokens.expect(word);
  }

  @Override
  public boolean acceptComma() {
    if (!tokens.accept(',')) {
      return false;
    }
    attachmentsFollow = tokens.is(Token.METADATA_NAME);
    return !attachmentsFollow;
  }

  @Override
  public <T> List<T> listUntil(char closing, Supplier<T> item) {
    return tokens.readList(closing, item);
  }

  @Override
  public int flags(int allowed) {
    return tokens.readFlags(allowed);
  }

  @Override
  public long unsignedInteger() {
    return tokens.readUnsigned();
  }

  @Override
  public String string() {
    return tokens.readString();
  }

  @Override
  public Type type() {
    return readers.types.read();
  }

  @Override
  public Type resultType() {
    int position = tokens.start;
    Type type = readers.types.readResultType();
    if (!(type instanceof FunctionType)) {
      readers.types.requireResult(type, position);
    }
    return type;
  }

  @Override
  public Value value(Type type) {
    return readers.readValue(type);
  }

  @Override
  public Value typedValue() {
    return readers.readValue(readers.types.read());
  }

  @Override
  public Constant typedConstant() {
    return readers.constants.readTyped();
  }

  @Override
  public Value argument(Type type) {
    if (type != KeywordType.METADATA) {
      return readers.readValue(type);
    }
    Value value = readers.readMetadataOrValue();
    return value instanceof Constant constant && constant.type() != KeywordType.METADATA
        ? context().constant(new MetadataAsValue(new Metadata.OfConstant(constant)))
        : value;
  }

  @Override
  public Block block() {
    return readers.locals.readBlock();
  }

  @Override
  public Block label() {
    tokens.expect("label");
    return readers.locals.readBlock();
  }

  @Override
  public long alignment() {
    return tokens.readAlignment();
  }

  @Override
  public int addressSpace() {
    return readers.types.readAddressSpace();
  }

  @Override
  public DataLayout layout() {
    return readers.types.layout();
  }

  @Override
  public String callingConvention() {
    return CallingConventions.read(tokens);
  }

  @Override
  public AttributeSet attributes(AttributeKind.Place place) {
    return readers.attributes.read(place);
  }

  @Override
  public AttributeGroup functionAttributes() {
    return readers.attributeGroups.read(
        alignment -> {
          throw tokens.error(ErrorCode.INVALID_ATTRIBUTE, "a call has no alignment");
        });
  }

  @Override
  public @Nullable Operation acceptDebugIntrinsic() {
    return debugRecords.acceptIntrinsicCall();
  }
}

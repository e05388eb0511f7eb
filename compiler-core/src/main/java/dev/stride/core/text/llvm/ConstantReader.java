package dev.stride.core.text.llvm;

import dev.stride.core.dialect.llvm.constant.ConstantPtrAuth;
import dev.stride.core.dialect.llvm.constant.Constants;
import dev.stride.core.dialect.llvm.constant.InlineAsm;
import dev.stride.core.dialect.llvm.constant.WrappedGlobal;
import dev.stride.core.dialect.llvm.type.ArrayType;
import dev.stride.core.dialect.llvm.type.KeywordType;
import dev.stride.core.dialect.llvm.type.PointerType;
import dev.stride.core.dialect.llvm.type.Sizing;
import dev.stride.core.dialect.llvm.type.StructType;
import dev.stride.core.dialect.llvm.type.Types;
import dev.stride.core.ir.Constant;
import dev.stride.core.ir.Context;
import dev.stride.core.ir.FloatAttribute;
import dev.stride.core.ir.FloatType;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.KeywordConstant;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.VectorType;
import dev.stride.core.support.ErrorCode;
import dev.stride.core.support.WordTable;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/** Reads constants, except for those that {@link ConstantExpressionReader} reads. */
final class ConstantReader {
  private static final List<String> ASSEMBLY_OPTIONS =
      List.of("sideeffect", "alignstack", "inteldialect", "unwind");

  private static final WordTable<KeywordConstant.Keyword> KEYWORDS =
      WordTable.of(List.of(KeywordConstant.Keyword.values()), ValuePrinter::keyword);

  private final TokenStream tokens;
  private final Context context;
  private final TypeReader types;
  private final GlobalScope globals;
  private final BlockAddressResolver blockAddresses;

  ConstantReader(
      TokenStream tokens,
      TypeReader types,
      GlobalScope globals,
      BlockAddressResolver blockAddresses) {
    this.tokens = tokens;
    this.context = tokens.context;
    this.types = types;
    this.globals = globals;
    this.blockAddresses = blockAddresses;
  }

  Constant readTyped() {
    return read(types.read());
  }

  /** Reads a constant of the given type, which the text does not repeat. */
  Constant read(Type type) {
    if (tokens.is(Token.INTEGER)
        && type instanceof IntegerType integer
        && tokens.isShortInteger()) {
      Constant constant = context.integer(integer, tokens.number);
      tokens.advance();
      return constant;
    } else if (tokens.is(Token.GLOBAL)) {
      return globals.readReference(type);
    }
    int position = tokens.start;
    Constant constant = readSlow(type);
    // Inline assembly is accepted as a pointer in any program address space.
    if (!Type.same(constant.type(), type)
        && !(constant.value() instanceof InlineAsm && type instanceof PointerType)) {
      String format = "this constant has type %s, but %s is expected here";
      throw tokens.typeError(position, format, constant.type(), type);
    }
    return constant;
  }

  private Constant readSlow(Type type) {
    return switch (tokens.kind) {
      case Token.INTEGER ->
          context.constant(IntegerAttribute.of(as(IntegerType.class, type), tokens.readInteger()));
      case Token.FLOAT -> readFloat(as(FloatType.class, type));
      case '[', '{', '<' -> readAggregate(type);
      case Token.WORD -> readAfterWord(type);
      case Token.LOCAL ->
          throw tokens.syntaxError(
              tokens.start, "expected a constant, which '%s' is not", tokens.spelling());
      default -> throw tokens.expected("a value");
    };
  }

  /** Casts the expected type to the class that the current token needs, or reports a mismatch. */
  private <T> T as(Class<T> typeClass, Type type) {
    require(typeClass.isInstance(type), type);
    return typeClass.cast(type);
  }

  private void require(boolean suitsType, Type type) {
    if (!suitsType) {
      boolean lacksPoint = tokens.is(Token.INTEGER) && type instanceof FloatType;
      String format =
          "'%s' cannot start a constant of type %s" + (lacksPoint ? "; write a decimal point" : "");
      throw tokens.typeError(tokens.start, format, tokens.spelling(), type);
    }
  }

  private Constant readFloat(FloatType type) {
    FloatAttribute value = FloatLiterals.read(tokens.literal(), type);
    if (value == null) {
      String format = "'%s' is not a constant of type %s: %s";
      throw tokens.typeError(
          tokens.start, format, tokens.spelling(), type, FloatLiterals.hint(type));
    }
    tokens.advance();
    return context.constant(value);
  }

  private Constant readAfterWord(Type type) {
    KeywordConstant.Keyword keyword = tokens.find(KEYWORDS);
    if (keyword != null) {
      return readKeyword(keyword, type);
    } else if (tokens.accept("true")) {
      return context.integer(IntegerType.I1, 1);
    } else if (tokens.accept("false")) {
      return context.integer(IntegerType.I1, 0);
    } else if (tokens.accept("c")) {
      ByteBuffer bytes = tokens.readBytes();
      return Constants.string(context, new ArrayType(bytes.remaining(), IntegerType.I8), bytes);
    } else if (tokens.peek(tokens.start + 1) == '0' && tokens.peek(tokens.start + 2) == 'x') {
      return readHexInteger(as(IntegerType.class, type));
    }
    tokens.enter();
    Constant constant = readComposite(type);
    tokens.leave();
    return constant;
  }

  private Constant readKeyword(KeywordConstant.Keyword keyword, Type type) {
    boolean isValueType =
        Types.isFirstClass(type) && type != KeywordType.LABEL && type != KeywordType.METADATA;
    require(
        switch (keyword) {
          case NULL -> type instanceof PointerType;
          case NONE -> type == KeywordType.TOKEN;
          case ZEROINITIALIZER, UNDEF, POISON -> isValueType;
        },
        type);
    tokens.advance();
    return keyword == KeywordConstant.Keyword.ZEROINITIALIZER
        ? Constants.zero(context, type)
        : context.constant(new KeywordConstant(type, keyword));
  }

  /** Reads {@code u0xFF} or {@code s0xFF}. In the latter, the highest set bit is the sign. */
  private Constant readHexInteger(IntegerType type) {
    String literal = tokens.literal();
    if (!literal.matches("[us]0x\\p{XDigit}+")) {
      throw tokens.expected("a value");
    }
    BigInteger value = new BigInteger(literal.substring(3), 16);
    if (literal.startsWith("s") && value.signum() > 0) {
      value = value.subtract(BigInteger.ONE.shiftLeft(value.bitLength()));
    }
    tokens.advance();
    return context.constant(IntegerAttribute.of(type, value));
  }

  /** Reads a constant that starts with a keyword and may nest, such as a splat or an expression. */
  private Constant readComposite(Type type) {
    if (tokens.is("splat")) {
      VectorType vector = as(VectorType.class, type);
      tokens.advance();
      return Constants.splat(
          context, vector, tokens.parenthesized(() -> readElement(vector.element())));
    } else if (tokens.accept("blockaddress")) {
      return blockAddresses.read(type);
    } else if (tokens.accept("asm")) {
      return readInlineAsm();
    } else if (tokens.accept("ptrauth")) {
      return readPtrAuth();
    }
    String wrapper = tokens.acceptOneOf(List.of("dso_local_equivalent", "no_cfi"));
    if (wrapper.isEmpty()) {
      return readExpression();
    }
    tokens.require(Token.GLOBAL, "a function");
    return context.constant(new WrappedGlobal(wrapper, globals.readReference(type)));
  }

  Constant readExpression() {
    return new ConstantExpressionReader(tokens, types, this).read();
  }

  private Constant readInlineAsm() {
    int position = tokens.start;
    List<String> options = new ArrayList<>();
    for (String option : ASSEMBLY_OPTIONS) {
      if (tokens.accept(option)) {
        options.add(option);
      }
    }
    String text = tokens.readString();
    tokens.expect(',');
    InlineAsm assembly = new InlineAsm(options, text, tokens.readString());
    if (!tokens.is('(')) {
      throw tokens.errorAt(
          position, ErrorCode.INVALID_OPERATION, "inline assembly can only be called");
    }
    return context.constant(assembly);
  }

  private Constant readPtrAuth() {
    int position = tokens.start;
    tokens.expect('(');
    List<Constant> operands = new ArrayList<>(tokens.readList(')', this::readTyped));
    Type pointer = PointerType.DEFAULT;
    List<Type> expected = List.of(pointer, IntegerType.I32, IntegerType.I64, pointer, pointer);
    boolean valid = operands.size() >= 2 && operands.size() <= expected.size();
    for (int index = 0; valid && index < operands.size(); index++) {
      Type type = operands.get(index).type();
      valid = expected.get(index).equals(type instanceof PointerType ? pointer : type);
    }
    if (!valid) {
      String message =
          "'ptrauth' takes a pointer and an i32 key, then optionally an i64 and two pointers";
      throw tokens.typeError(position, message);
    }
    while (operands.size() > 2 && Constants.isZero(operands.get(operands.size() - 1))) {
      operands.remove(operands.size() - 1);
    }
    return context.constant(new ConstantPtrAuth(operands));
  }

  private Constant readAggregate(Type type) {
    int position = tokens.start;
    Sizing.of(type); // Reports an undefined struct as such, not as a wrong member count.
    tokens.enter();
    List<Constant> elements;
    long expected;
    if (type instanceof ArrayType array && tokens.accept('[')) {
      elements = tokens.readList(']', () -> readElement(array.element()));
      expected = array.length();
    } else if (type instanceof VectorType vector && !vector.scalable() && tokens.accept('<')) {
      elements = tokens.readList('>', () -> readElement(vector.element()));
      expected = vector.length();
    } else {
      StructType struct = as(StructType.class, type);
      elements = readMembers(struct);
      expected = struct.members().size();
    }
    tokens.leave();
    if (elements.size() != expected) {
      String format = "%s has %s elements, but %s are given";
      throw tokens.typeError(
          position, format, type, Long.toUnsignedString(expected), elements.size());
    }
    return expected == 0 && type instanceof ArrayType
        ? Constants.poison(context, type)
        : Constants.aggregate(context, type, elements);
  }

  private List<Constant> readMembers(StructType struct) {
    require(tokens.is(struct.packed() ? '<' : '{'), struct);
    tokens.accept('<');
    tokens.expect('{');
    Iterator<Type> members = struct.members().iterator();
    List<Constant> elements =
        tokens.readList('}', () -> members.hasNext() ? readElement(members.next()) : readTyped());
    if (struct.packed()) {
      tokens.expect('>');
    }
    return elements;
  }

  private Constant readElement(Type expected) {
    int position = tokens.start;
    Type written = types.read();
    if (!Type.same(written, expected)) {
      String format = "this element has type %s, but %s is expected here";
      throw tokens.typeError(position, format, written, expected);
    }
    return read(expected);
  }
}

package dev.stride.core.text.llvm;

import dev.stride.core.dialect.llvm.constant.ConstantPtrAuth;
import dev.stride.core.dialect.llvm.constant.Constants;
import dev.stride.core.dialect.llvm.constant.InlineAssembly;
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

/** Reads constants, but for the expressions among them. */
final class ConstantReader {
  private static final List<String> ASSEMBLY_OPTIONS =
      List.of("sideeffect", "alignstack", "inteldialect", "unwind");

  private static final WordTable<KeywordConstant.Keyword> KEYWORDS =
      WordTable.of(List.of(KeywordConstant.Keyword.values()), ValuePrinter::keyword);

  private final Tokens tokens;
  private final Context context;
  private final TypeReader types;
  private final GlobalScope globals;
  private final BlockAddresses blockAddresses;

  ConstantReader(
      Tokens tokens, TypeReader types, GlobalScope globals, BlockAddresses blockAddresses) {
    this.tokens = tokens;
    this.context = tokens.context;
    this.types = types;
    this.globals = globals;
    this.blockAddresses = blockAddresses;
  }

  Constant typedConstant() {
    return constant(types.type());
  }

  /** A constant that is written without its type. */
  Constant constant(Type type) {
    if (tokens.is(Token.INTEGER)
        && type instanceof IntegerType integer
        && tokens.isShortInteger()) {
      Constant constant = context.integer(integer, tokens.number);
      tokens.advance();
      return constant;
    } else if (tokens.is(Token.GLOBAL)) {
      return globals.reference(type);
    }
    int position = tokens.start;
    Constant constant = lessCommon(type);
    // Inline assembly is in no address space, wherever the module's code is.
    if (!Type.same(constant.type(), type)
        && !(constant.value() instanceof InlineAssembly && type instanceof PointerType)) {
      String format = "this constant has type %s, but %s is expected here";
      throw tokens.errorAt(position, ErrorCode.TYPE_MISMATCH, format, constant.type(), type);
    }
    return constant;
  }

  private Constant lessCommon(Type type) {
    return switch (tokens.kind) {
      case Token.INTEGER ->
          context.constant(IntegerAttribute.of(as(IntegerType.class, type), tokens.integer()));
      case Token.FLOAT -> floatLiteral(as(FloatType.class, type));
      case '[', '{', '<' -> aggregate(type);
      case Token.WORD -> afterWord(type);
      case Token.LOCAL ->
          throw tokens.error(
              ErrorCode.SYNTAX, "expected a constant, which '%s' is not", tokens.spelling());
      default -> throw tokens.expected("a value");
    };
  }

  /** The expected type, if the current token can start a constant of it. */
  private <T> T as(Class<T> family, Type type) {
    require(family.isInstance(type), type);
    return family.cast(type);
  }

  private void require(boolean suitsType, Type type) {
    if (!suitsType) {
      boolean lacksPoint = tokens.is(Token.INTEGER) && type instanceof FloatType;
      String format =
          "'%s' cannot start a constant of type %s" + (lacksPoint ? "; write a decimal point" : "");
      throw tokens.error(ErrorCode.TYPE_MISMATCH, format, tokens.spelling(), type);
    }
  }

  private Constant floatLiteral(FloatType type) {
    FloatAttribute value = FloatSpelling.read(tokens.literal(), type);
    if (value == null) {
      String format = "'%s' is not a constant of type %s: %s";
      throw tokens.error(
          ErrorCode.TYPE_MISMATCH, format, tokens.spelling(), type, FloatSpelling.advice(type));
    }
    tokens.advance();
    return context.constant(value);
  }

  private Constant afterWord(Type type) {
    KeywordConstant.Keyword keyword = tokens.find(KEYWORDS);
    if (keyword != null) {
      return keywordConstant(keyword, type);
    } else if (tokens.accept("true")) {
      return context.integer(IntegerType.I1, 1);
    } else if (tokens.accept("false")) {
      return context.integer(IntegerType.I1, 0);
    } else if (tokens.accept("c")) {
      ByteBuffer bytes = tokens.bytes();
      return Constants.string(context, new ArrayType(bytes.remaining(), IntegerType.I8), bytes);
    } else if (tokens.peek(tokens.start + 1) == '0' && tokens.peek(tokens.start + 2) == 'x') {
      return hexadecimalInteger(as(IntegerType.class, type));
    }
    tokens.enter();
    Constant constant = composite(type);
    tokens.leave();
    return constant;
  }

  private Constant keywordConstant(KeywordConstant.Keyword keyword, Type type) {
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

  /** {@code u0xFF}, or {@code s0xFF}, whose highest set bit is its sign. */
  private Constant hexadecimalInteger(IntegerType type) {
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

  /** The constants that start with a word and hold other constants. */
  private Constant composite(Type type) {
    if (tokens.is("splat")) {
      VectorType vector = as(VectorType.class, type);
      tokens.advance();
      return Constants.splat(
          context, vector, tokens.parenthesized(() -> element(vector.element())));
    } else if (tokens.accept("blockaddress")) {
      return blockAddresses.read(type);
    } else if (tokens.accept("asm")) {
      return inlineAssembly();
    } else if (tokens.accept("ptrauth")) {
      return signedPointer();
    }
    String wrapper = tokens.acceptOneOf(List.of("dso_local_equivalent", "no_cfi"));
    if (wrapper.isEmpty()) {
      return expression();
    }
    tokens.require(Token.GLOBAL, "a function");
    return context.constant(new WrappedGlobal(wrapper, globals.reference(type)));
  }

  Constant expression() {
    return new ConstantExpressionReader(tokens, types, this).read();
  }

  private Constant inlineAssembly() {
    int position = tokens.start;
    List<String> options = new ArrayList<>();
    for (String option : ASSEMBLY_OPTIONS) {
      if (tokens.accept(option)) {
        options.add(option);
      }
    }
    String text = tokens.string();
    tokens.expect(',');
    InlineAssembly assembly = new InlineAssembly(options, text, tokens.string());
    if (!tokens.is('(')) {
      throw tokens.errorAt(
          position, ErrorCode.INVALID_OPERATION, "inline assembly can only be called");
    }
    return context.constant(assembly);
  }

  private Constant signedPointer() {
    int position = tokens.start;
    tokens.expect('(');
    List<Constant> operands = new ArrayList<>(tokens.listUntil(')', this::typedConstant));
    List<Type> expected =
        List.of(
            PointerType.DEFAULT,
            IntegerType.I32,
            IntegerType.I64,
            PointerType.DEFAULT,
            PointerType.DEFAULT);
    boolean valid = operands.size() >= 2 && operands.size() <= expected.size();
    for (int index = 0; valid && index < operands.size(); index++) {
      Type type = operands.get(index).type();
      valid = expected.get(index).equals(type instanceof PointerType ? PointerType.DEFAULT : type);
    }
    if (!valid) {
      String message =
          "'ptrauth' takes a pointer and an i32 key, then optionally an i64 and two pointers";
      throw tokens.errorAt(position, ErrorCode.TYPE_MISMATCH, message);
    }
    while (operands.size() > 2 && Constants.isZero(operands.get(operands.size() - 1))) {
      operands.remove(operands.size() - 1);
    }
    return context.constant(new ConstantPtrAuth(operands));
  }

  private Constant aggregate(Type type) {
    int position = tokens.start;
    Sizing.of(type); // Names a struct that is not defined yet, in place of a wrong member count.
    tokens.enter();
    List<Constant> elements;
    long expected;
    if (type instanceof ArrayType array && tokens.accept('[')) {
      elements = tokens.listUntil(']', () -> element(array.element()));
      expected = array.length();
    } else if (type instanceof VectorType vector && !vector.scalable() && tokens.accept('<')) {
      elements = tokens.listUntil('>', () -> element(vector.element()));
      expected = vector.length();
    } else {
      StructType struct = as(StructType.class, type);
      elements = members(struct);
      expected = struct.members().size();
    }
    tokens.leave();
    if (elements.size() != expected) {
      String format = "%s has %s elements, but %s are given";
      throw tokens.errorAt(
          position,
          ErrorCode.TYPE_MISMATCH,
          format,
          type,
          Long.toUnsignedString(expected),
          elements.size());
    }
    return expected == 0 && type instanceof ArrayType
        ? Constants.poison(context, type)
        : Constants.aggregate(context, type, elements);
  }

  private List<Constant> members(StructType struct) {
    require(tokens.is(struct.packed() ? '<' : '{'), struct);
    tokens.accept('<');
    tokens.expect('{');
    Iterator<Type> members = struct.members().iterator();
    List<Constant> elements =
        tokens.listUntil('}', () -> members.hasNext() ? element(members.next()) : typedConstant());
    if (struct.packed()) {
      tokens.expect('>');
    }
    return elements;
  }

  private Constant element(Type expected) {
    int position = tokens.start;
    Type written = types.type();
    if (!Type.same(written, expected)) {
      String format = "this element has type %s, but %s is expected here";
      throw tokens.errorAt(position, ErrorCode.TYPE_MISMATCH, format, written, expected);
    }
    return constant(expected);
  }
}

package dev.stride.core.text.mlir;

import dev.stride.core.dialect.builtin.attribute.DictionaryAttribute;
import dev.stride.core.dialect.builtin.attribute.NodeAttribute;
import dev.stride.core.dialect.builtin.attribute.OpaqueAttribute;
import dev.stride.core.dialect.builtin.attribute.StridedLayout;
import dev.stride.core.dialect.builtin.attribute.StringAttribute;
import dev.stride.core.dialect.builtin.type.ComplexType;
import dev.stride.core.dialect.builtin.type.DialectType;
import dev.stride.core.dialect.builtin.type.FunctionalType;
import dev.stride.core.dialect.builtin.type.IndexType;
import dev.stride.core.dialect.builtin.type.MemRefType;
import dev.stride.core.dialect.builtin.type.MultiVectorType;
import dev.stride.core.dialect.builtin.type.NoneType;
import dev.stride.core.dialect.builtin.type.OpaqueType;
import dev.stride.core.dialect.builtin.type.ShapedType;
import dev.stride.core.dialect.builtin.type.SignfulType;
import dev.stride.core.dialect.builtin.type.TensorType;
import dev.stride.core.dialect.builtin.type.TupleType;
import dev.stride.core.dialect.declare.EnumAttribute;
import dev.stride.core.dialect.llvm.type.PointerType;
import dev.stride.core.ir.Attribute;
import dev.stride.core.ir.FloatType;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.IntegralType;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.VectorType;
import dev.stride.core.ir.affine.AffineMap;
import dev.stride.core.support.Characters;
import dev.stride.core.support.ErrorCode;
import dev.stride.core.support.WordTable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Parses the builtin types, and delegates dialect types to {@link DialectSymbolParser}. */
final class TypeParser extends Parser {
  private static final int MAX_INT_WIDTH = (1 << 24) - 1;
  private static final WordTable<Type> KEYWORDS = keywords();
  private static final WordTable<Function<TypeParser, Type>> COMPOUNDS =
      new WordTable<>(
          Map.of(
              "memref", TypeParser::parseMemRef,
              "tensor", TypeParser::parseTensor,
              "vector", TypeParser::parseVector,
              "complex", TypeParser::parseComplex,
              "tuple", TypeParser::parseTuple));

  TypeParser(ParserState state) {
    super(state);
  }

  private static WordTable<Type> keywords() {
    Map<String, Type> types =
        new HashMap<>(Map.of("index", IndexType.INDEX, "none", NoneType.NONE));
    IntStream.of(1, 8, 16, 32, 64).forEach(width -> types.put("i" + width, IntegerType.of(width)));
    Arrays.stream(FloatType.values()).forEach(type -> types.put(type.mlirName(), type));
    return new WordTable<>(types);
  }

  Type parse() {
    Type type = parseOptional();
    if (type == null) {
      throw in.expected("a type");
    }
    return type;
  }

  @Nullable Type parseOptional() {
    char first = in.peek();
    if (first == '!') {
      return acceptPlainPointer()
          ? PointerType.DEFAULT
          : parseCached(in.suffixEnd(in.at + 1), state.symbols::parseType);
    } else if (first == '(') {
      return parseFunction();
    }
    int to = in.wordEnd(in.at);
    if (to == in.at) {
      return null;
    }
    Type keyword = KEYWORDS.find(in.bytes, in.at, to);
    if (keyword != null) {
      in.moveTo(to);
      return keyword;
    }
    Function<TypeParser, Type> compound = COMPOUNDS.find(in.bytes, in.at, to);
    return compound == null ? parseInteger(to) : parseCached(to, () -> parseCompound(compound, to));
  }

  /** Consumes a plain {@code !llvm.ptr}. This is the fast path for the llvm dialect. */
  private boolean acceptPlainPointer() {
    char after = in.charAt(in.at + "!llvm.ptr".length());
    return (after == ' ' || after == ',' || after == '\n' || after == ')')
        && in.accept("!llvm.ptr");
  }

  /** Parses a type whose name ends at an offset, or takes it from the cache. */
  private Type parseCached(int nameEnd, Supplier<Object> parser) {
    if (!state.nesting.isOutermost() || in.charAt(nameEnd) != '<') {
      return (Type) parser.get();
    }
    int to = likelyEnd(nameEnd);
    Object known = state.nesting.lookup(to);
    return (Type) (known != null ? known : state.nesting.parseAndCache(to, parser));
  }

  /** Guesses where a bracketed type ends. It never scans past the end of a valid type. */
  private int likelyEnd(int opening) {
    int open = 0;
    int at = opening;
    do {
      char character = in.charAt(at);
      if (character == 0 || character == '/') {
        break;
      }
      open += character == '<' ? 1 : character == '>' && in.charAt(at - 1) != '-' ? -1 : 0;
      at = character == '"' ? in.stringEnd(at) : at + 1;
    } while (open > 0);
    return at;
  }

  private Type parseCompound(Function<TypeParser, Type> body, int nameEnd) {
    state.nesting.enter();
    in.moveTo(nameEnd);
    Type type = bracketed(() -> body.apply(this));
    state.nesting.leave();
    return type;
  }

  private @Nullable Type parseInteger(int to) {
    char sign = in.peek();
    int digits = in.at + (sign == 's' || sign == 'u' ? 2 : 1);
    if (in.charAt(digits - 1) != 'i' || digits >= to || in.digitsEnd(digits) != to) {
      return null;
    }
    in.at = digits;
    int width = (int) state.numbers.parseUnsigned(MAX_INT_WIDTH);
    return sign == 'i' ? IntegerType.of(width) : new SignfulType(width, sign == 's');
  }

  FunctionalType parseFunction() {
    List<Type> inputs = parseTypeList();
    in.expect("->");
    return new FunctionalType(inputs, in.peek() == '(' ? parseTypeList() : List.of(parse()));
  }

  /** Parses a type list. Only nested function types add depth, so the others are still cached. */
  private List<Type> parseTypeList() {
    return in.list('(', () -> in.peek() == '(' ? nested(this::parseFunction) : parse(), ')');
  }

  private Type parseTuple() {
    List<Type> members = new ArrayList<>();
    if (in.peek() != '>') {
      do {
        members.add(parse());
      } while (in.accept(','));
    }
    return new TupleType(List.copyOf(members));
  }

  private Type parseComplex() {
    return new ComplexType(
        parseElement("complex number", type -> isNumber(type) && type != IndexType.INDEX));
  }

  private static boolean isNumber(Type type) {
    return type instanceof IntegralType || type instanceof FloatType;
  }

  private static boolean isVector(Type type) {
    return type instanceof VectorType || type instanceof MultiVectorType;
  }

  private static boolean isBuiltin(Type type) {
    return type instanceof ShapedType
        || type instanceof TupleType
        || type instanceof FunctionalType
        || type == NoneType.NONE;
  }

  private Type parseElement(String container, Predicate<Type> allowed) {
    int position = in.at;
    Type type = parse();
    if (!allowed.test(type)) {
      throw in.typeError(position, "%s cannot be the element type of a %s", type, container);
    }
    return type;
  }

  /** Parses a dimension's size. It is never hexadecimal, so {@code 0xf32} is 0 times f32. */
  long parseSize() {
    if (in.peek() == '0' && in.charAt(in.at + 1) == 'x') {
      in.moveTo(in.at + 1);
      return 0;
    }
    return state.numbers.parseUnsigned(Long.MAX_VALUE);
  }

  long parseDimension() {
    if (!Characters.isDigit(in.peek())) {
      throw in.expected("a size");
    }
    long size = parseSize();
    in.expect('x');
    return size;
  }

  private List<Long> parseShape() {
    List<Long> shape = new ArrayList<>();
    while (in.peek() == '?' || Characters.isDigit(in.peek())) {
      in.budget.tick();
      shape.add(in.accept('?') ? ShapedType.DYNAMIC : parseSize());
      in.expect('x');
    }
    return List.copyOf(shape);
  }

  private boolean acceptUnranked() {
    boolean unranked = in.accept('*');
    if (unranked) {
      in.expect('x');
    }
    return unranked;
  }

  private Type parseVector() {
    List<Long> shape = new ArrayList<>();
    List<Boolean> scalable = new ArrayList<>();
    while (in.peek() == '[' || Characters.isDigit(in.peek())) {
      int position = in.at;
      scalable.add(in.accept('['));
      shape.add(parseSize());
      if (shape.get(shape.size() - 1) == 0) {
        throw in.typeError(position, "a vector cannot have a size of 0");
      } else if (scalable.get(scalable.size() - 1)) {
        in.expect(']');
      }
      in.expect('x');
    }
    Type element = parseElement("vector", TypeParser::isVectorElement);
    return new MultiVectorType(List.copyOf(shape), List.copyOf(scalable), element)
        .withElement(element);
  }

  private Type parseTensor() {
    boolean ranked = !acceptUnranked();
    List<Long> shape = ranked ? parseShape() : List.of();
    Type element = parseElement("tensor", type -> isVector(type) || !isBuiltin(type));
    return new TensorType(
        ranked, shape, element, ranked && in.accept(',') ? state.attributes.parse() : null);
  }

  private Type parseMemRef() {
    boolean ranked = !acceptUnranked();
    List<Long> shape = ranked ? parseShape() : List.of();
    Type element = parseElement("memref", TypeParser::isMemRefElement);
    Attribute layout = null;
    Attribute space = null;
    while (space == null && in.accept(',')) {
      int position = in.at;
      Attribute next = state.attributes.parse();
      if (next instanceof AffineMap || next instanceof StridedLayout) {
        requireLayout(next, ranked && layout == null ? shape.size() : -1, position);
        layout = next;
      } else if (next instanceof OpaqueAttribute && layout == null && in.peek() == ',') {
        layout = next;
      } else {
        space = requireSpace(next, position);
      }
    }
    boolean identity = layout instanceof AffineMap map && map.isIdentity() && map.symbols() == 0;
    return new MemRefType(
        ranked,
        shape,
        element,
        identity ? null : layout,
        space instanceof IntegerAttribute number && number.is(0) ? null : space);
  }

  private static boolean isVectorElement(Type type) {
    return isNumber(type)
        || type instanceof PointerType
        || type instanceof DialectType
        || type instanceof OpaqueType;
  }

  private static boolean isMemRefElement(Type type) {
    return isVectorElement(type)
        || isVector(type)
        || type instanceof ComplexType
        || type instanceof MemRefType;
  }

  private void requireLayout(Attribute layout, int rank, int position) {
    int dimensions =
        layout instanceof AffineMap map
            ? map.dimensions()
            : ((StridedLayout) layout).strides().size();
    if (dimensions != rank) {
      throw in.typeError(position, "a memref needs a rank, and one layout with as many dimensions");
    }
  }

  private Attribute requireSpace(Attribute space, int position) {
    if (space instanceof IntegerAttribute
        || space instanceof StringAttribute
        || space instanceof DictionaryAttribute
        || space instanceof EnumAttribute
        || space instanceof OpaqueAttribute
        || space instanceof NodeAttribute) {
      return space;
    }
    throw in.errorAt(
        position,
        ErrorCode.INVALID_ATTRIBUTE,
        "a memory space must be an integer, a string, a dictionary or a dialect's attribute");
  }
}

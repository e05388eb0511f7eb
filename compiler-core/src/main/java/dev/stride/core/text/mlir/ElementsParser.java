package dev.stride.core.text.mlir;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.builtin.attribute.DenseArray;
import dev.stride.core.dialect.builtin.attribute.DenseElements;
import dev.stride.core.dialect.builtin.attribute.DenseStrings;
import dev.stride.core.dialect.builtin.attribute.PackedNumbers;
import dev.stride.core.dialect.builtin.attribute.ResourceElements;
import dev.stride.core.dialect.builtin.attribute.SparseElements;
import dev.stride.core.dialect.builtin.type.ComplexType;
import dev.stride.core.dialect.builtin.type.IndexType;
import dev.stride.core.dialect.builtin.type.ShapedType;
import dev.stride.core.dialect.builtin.type.TensorType;
import dev.stride.core.ir.Attribute;
import dev.stride.core.ir.FloatType;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.IntegralType;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.TypedAttribute;
import dev.stride.core.support.ErrorCode;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Parses one dense, sparse, resource or array attribute, starting after its keyword. */
final class ElementsParser extends Parser {
  /** The limit on an element's width, as each is stored in full and printed in decimal. */
  private static final int MAX_ELEMENT_WIDTH = 1 << 16;

  private final ByteArrayOutputStream packed = new ByteArrayOutputStream();
  private final List<String> strings = new ArrayList<>();

  private final @Nullable Type known;

  /** Creates a parser. The type {@code known} is given if the text omits it. */
  ElementsParser(ParserState state, @Nullable Type known) {
    super(state);
    this.known = known;
  }

  /** Parses what stands between the brackets of {@code array<i32: 1, 2>}. */
  Attribute parseArray() {
    int position = in.at;
    Type type = state.types.parse();
    int width = widthOf(type, position);
    if (width < 0 || (width != 1 && width % Byte.SIZE != 0) || type == IndexType.INDEX) {
      throw in.typeError(
          position, "a dense array needs i1 or numbers of whole bytes, not %s", type);
    }
    if (in.accept(':')) {
      do {
        parseNumber(type);
      } while (in.accept(','));
    }
    return new DenseArray(new PackedNumbers(type, packed.toByteArray()));
  }

  /** Returns the bit width of an integer, index or float type, or -1 for any other type. */
  private int widthOf(Type type, int position) {
    int width =
        type instanceof IntegralType integer
            ? integer.width()
            : type instanceof FloatType floating ? floating.width() : -1;
    if (width > MAX_ELEMENT_WIDTH) {
      throw in.errorAt(
          position, ErrorCode.TOO_LARGE, "an element may have at most %s bits", MAX_ELEMENT_WIDTH);
    }
    return width;
  }

  private void parseNumber(Type type) {
    byte[] bytes = new byte[PackedNumbers.bytesOf(type)];
    in.budget.allocate(2L * bytes.length);
    PackedNumbers.pack(state.numbers.parse(type), bytes, 0);
    packed.writeBytes(bytes);
  }

  Attribute parseResource() {
    String name = bracketed(() -> in.readName("the name of a resource")).toLatin1();
    return new ResourceElements(parseColonType(), name);
  }

  private Type parseColonType() {
    if (known == null) {
      in.expect(':');
    }
    int position = in.at;
    Type type = known != null ? known : state.types.parse();
    ShapedType shaped = ShapedType.of(type);
    if (shaped == null || !shaped.isStatic()) {
      throw in.typeError(position, "elements need a type with a static shape, not %s", type);
    }
    return type;
  }

  /** Parses the trailing type first and then the body, which cannot be read without it. */
  private Attribute withType(Function<Type, Attribute> body) {
    int opening = in.at;
    in.expect('<');
    in.moveTo(in.bracketsEnd(opening));
    Type type = parseColonType();
    int end = in.previousEnd;
    in.moveTo(opening + 1);
    Attribute attribute = body.apply(type);
    in.expect('>');
    in.moveTo(end);
    return attribute;
  }

  Attribute parseDense() {
    return withType(this::parseDenseBody);
  }

  private Attribute parseDenseBody(Type type) {
    ShapedType shaped = requireNonNull(ShapedType.of(type));
    int position = in.at;
    List<Long> shape =
        in.peek() == '>' ? List.of(0L) : parseLiteral(shaped.element(), shaped.elementCount());
    boolean bothEmpty = in.at == position && shaped.elementCount() == 0;
    if (!shape.isEmpty() && !shape.equals(shaped.shape()) && !bothEmpty) {
      throw in.typeError(position, "the elements have the shape %s, unlike %s", shape, type);
    }
    return build(type);
  }

  Attribute parseSparse() {
    return withType(this::parseSparseBody);
  }

  private Attribute parseSparseBody(Type type) {
    ShapedType shaped = requireNonNull(ShapedType.of(type));
    int position = in.at;
    boolean empty = in.peek() == '>';
    List<Long> shape = empty ? List.of(0L, (long) shaped.rank()) : parseLiteral(IntegerType.I64, 1);
    shape = shape.isEmpty() ? List.of(1L, (long) shaped.rank()) : shape;
    DenseElements indices = (DenseElements) build(TensorType.of(shape, IntegerType.I64));
    List<Long> count = List.of(shape.get(0));
    if (!empty) {
      in.expect(',');
      List<Long> given = parseLiteral(shaped.element(), shape.get(0));
      if (!(given.isEmpty() || given.equals(count)) || !areInBounds(indices, shaped)) {
        throw in.typeError(position, "each value needs one index inside %s", type);
      }
    }
    return new SparseElements(type, indices, build(TensorType.of(count, shaped.element())));
  }

  private static boolean areInBounds(DenseElements indices, ShapedType type) {
    List<Long> shape = indices.shaped().shape();
    if (shape.size() > 2 || (shape.size() == 2 ? shape.get(1) : 1) != type.rank()) {
      return false;
    }
    for (int at = 0; at < (int) indices.shaped().elementCount(); at++) {
      long index = ((IntegerAttribute) indices.get(at)).value();
      if (Long.compareUnsigned(index, type.shape().get(at % type.rank())) >= 0) {
        return false;
      }
    }
    return true;
  }

  private static Type scalarType(Type element) {
    return element instanceof ComplexType complex ? complex.element() : element;
  }

  private TypedAttribute build(Type type) {
    Type scalar = scalarType(requireNonNull(ShapedType.of(type)).element());
    TypedAttribute attribute =
        widthOf(scalar, in.at) < 0
            ? new DenseStrings(type, List.copyOf(strings))
            : new DenseElements(type, new PackedNumbers(scalar, packed.toByteArray()));
    packed.reset();
    strings.clear();
    return attribute;
  }

  /** Parses elements and returns their shape, which is empty for a splat or a hex string. */
  private List<Long> parseLiteral(Type element, long count) {
    if (widthOf(scalarType(element), in.at) >= 0 && in.peek() == '"') {
      parseHex(element, count);
      return List.of();
    }
    return parseList(element);
  }

  private List<Long> parseList(Type element) {
    if (in.peek() != '[') {
      parseElement(element);
      return List.of();
    }
    state.nesting.enter();
    in.expect('[');
    List<Long> shape = new ArrayList<>(List.of(0L));
    in.listUntil(']', () -> addRow(shape, element));
    state.nesting.leave();
    return shape;
  }

  private void addRow(List<Long> shape, Type element) {
    int position = in.at;
    List<Long> row = parseList(element);
    if (shape.get(0) == 0) {
      shape.addAll(row);
    } else if (!row.equals(shape.subList(1, shape.size()))) {
      throw in.typeError(position, "this row has another shape than those before it");
    }
    shape.set(0, shape.get(0) + 1);
  }

  private void parseElement(Type element) {
    if (element instanceof ComplexType complex) {
      in.expect('(');
      parseNumber(complex.element());
      in.expect(',');
      parseNumber(complex.element());
      in.expect(')');
    } else if (element instanceof IntegralType || element instanceof FloatType) {
      parseNumber(element);
    } else {
      strings.add(in.readString());
    }
  }

  private void parseHex(Type element, long count) {
    int position = in.at;
    String text = in.readString();
    if (!text.startsWith("0x")
        || text.length() % 2 != 0
        || !text.chars().skip(2).allMatch(HexFormat::isHexDigit)) {
      throw in.syntaxError(position, "expected \"0x\" and two hex digits for each byte");
    }
    byte[] bytes = HexFormat.of().parseHex(text, 2, text.length());
    boolean isBits = element instanceof IntegralType bit && bit.width() == 1;
    int elementSize =
        PackedNumbers.bytesOf(scalarType(element)) * (element instanceof ComplexType ? 2 : 1);
    boolean isSplat = bytes.length == elementSize && (!isBits || bytes[0] == 0 || bytes[0] == -1);
    if (!isSplat
        && (bytes.length % elementSize != 0
            || bytes.length / elementSize != (isBits ? (count + 7) / Byte.SIZE : count))) {
      throw in.typeError(
          position, "%s bytes are neither one element nor all %s", bytes.length, count);
    }
    in.budget.allocate(bytes.length * (isBits ? 16L : 2L));
    if (!isBits) {
      packed.writeBytes(bytes);
    }
    for (int index = 0; isBits && index < (isSplat ? 1 : count); index++) {
      packed.write((bytes[index / Byte.SIZE] >> (index % Byte.SIZE)) & 1);
    }
  }
}

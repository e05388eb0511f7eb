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
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads one dense, sparse or resource attribute from after its keyword. */
final class ElementsParser {
  /** Elements are kept in whole bytes each, and printed in decimal. */
  private static final int WIDEST_ELEMENT = 1 << 16;

  private final MlirScanner in;
  private final Parsers parsers;
  private final ByteArrayOutputStream packed = new ByteArrayOutputStream();
  private final List<String> strings = new ArrayList<>();

  private final @Nullable Type known;

  /** {@code known} is the type, if the text leaves it out. */
  ElementsParser(MlirScanner in, Parsers parsers, @Nullable Type known) {
    this.known = known;
    this.in = in;
    this.parsers = parsers;
  }

  /** What stands between the brackets of {@code array<i32: 1, 2>}. */
  Attribute array() {
    int position = in.at;
    Type type = parsers.types.type();
    int width = widthOf(type, position);
    if (width < 0 || (width != 1 && width % Byte.SIZE != 0) || type == IndexType.INDEX) {
      throw in.errorAt(
          position,
          ErrorCode.TYPE_MISMATCH,
          "a dense array needs i1 or numbers of whole bytes, not %s",
          type);
    }
    if (in.accept(':')) {
      do {
        number(type);
      } while (in.accept(','));
    }
    return new DenseArray(new PackedNumbers(type, packed.toByteArray()));
  }

  /** Negative for a type that is not a number. */
  private int widthOf(Type type, int position) {
    int width =
        type instanceof IntegralType integer
            ? integer.width()
            : type instanceof FloatType floating ? floating.width() : -1;
    if (width > WIDEST_ELEMENT) {
      throw in.errorAt(
          position, ErrorCode.TOO_LARGE, "an element may have at most %s bits", WIDEST_ELEMENT);
    }
    return width;
  }

  private void number(Type type) {
    byte[] bytes = new byte[PackedNumbers.bytesOf(type)];
    in.budget.allocate(2L * bytes.length);
    PackedNumbers.pack(parsers.numbers.number(type), bytes, 0);
    packed.writeBytes(bytes);
  }

  Attribute resource() {
    in.expect('<');
    String name = in.name("the name of a resource").asBytes();
    in.expect('>');
    return new ResourceElements(typeAfterColon(), name);
  }

  private Type typeAfterColon() {
    if (known == null) {
      in.expect(':');
    }
    int position = in.at;
    Type type = known != null ? known : parsers.types.type();
    ShapedType shaped = ShapedType.of(type);
    if (shaped == null || !shaped.isStatic()) {
      throw in.errorAt(
          position,
          ErrorCode.TYPE_MISMATCH,
          "elements need a type with a static shape, not %s",
          type);
    }
    return type;
  }

  /** The elements can only be read once their type, which follows them, is known. */
  private Attribute withType(Function<Type, Attribute> body) {
    int opening = in.at;
    in.expect('<');
    in.moveTo(in.bracketsEnd(opening));
    Type type = typeAfterColon();
    int end = in.previousEnd;
    in.moveTo(opening + 1);
    Attribute attribute = body.apply(type);
    in.expect('>');
    in.moveTo(end);
    return attribute;
  }

  Attribute dense() {
    return withType(
        type -> {
          ShapedType shaped = requireNonNull(ShapedType.of(type));
          int position = in.at;
          List<Long> shape =
              in.peek() == '>' ? List.of(0L) : literal(shaped.element(), shaped.elementCount());
          boolean bothEmpty = in.at == position && shaped.elementCount() == 0;
          if (!shape.isEmpty() && !shape.equals(shaped.shape()) && !bothEmpty) {
            throw in.errorAt(
                position,
                ErrorCode.TYPE_MISMATCH,
                "the elements have the shape %s, unlike %s",
                shape,
                type);
          }
          return take(type);
        });
  }

  Attribute sparse() {
    return withType(
        type -> {
          ShapedType shaped = requireNonNull(ShapedType.of(type));
          int position = in.at;
          boolean empty = in.peek() == '>';
          List<Long> shape =
              empty ? List.of(0L, (long) shaped.rank()) : literal(IntegerType.I64, 1);
          shape = shape.isEmpty() ? List.of(1L, (long) shaped.rank()) : shape;
          DenseElements indices = (DenseElements) take(TensorType.of(shape, IntegerType.I64));
          List<Long> count = List.of(shape.get(0));
          if (!empty) {
            in.expect(',');
            List<Long> given = literal(shaped.element(), shape.get(0));
            if (!(given.isEmpty() || given.equals(count)) || !areInside(indices, shaped)) {
              throw in.errorAt(
                  position, ErrorCode.TYPE_MISMATCH, "each value needs one index inside %s", type);
            }
          }
          return new SparseElements(type, indices, take(TensorType.of(count, shaped.element())));
        });
  }

  private static boolean areInside(DenseElements indices, ShapedType type) {
    List<Long> shape = indices.shaped().shape();
    if (shape.size() > 2 || (shape.size() == 2 ? shape.get(1) : 1) != type.rank()) {
      return false;
    }
    return IntStream.range(0, (int) indices.shaped().elementCount())
        .allMatch(
            at ->
                Long.compareUnsigned(
                        ((IntegerAttribute) indices.get(at)).value(),
                        type.shape().get(at % type.rank()))
                    < 0);
  }

  private static Type partOf(Type element) {
    return element instanceof ComplexType complex ? complex.element() : element;
  }

  private TypedAttribute take(Type type) {
    Type part = partOf(requireNonNull(ShapedType.of(type)).element());
    TypedAttribute taken =
        widthOf(part, in.at) < 0
            ? new DenseStrings(type, List.copyOf(strings))
            : new DenseElements(type, new PackedNumbers(part, packed.toByteArray()));
    packed.reset();
    strings.clear();
    return taken;
  }

  /** Reads elements, and gives their shape; that is empty for one element and for bytes in hex. */
  private List<Long> literal(Type element, long count) {
    if (widthOf(partOf(element), in.at) >= 0 && in.peek() == '"') {
      hexadecimal(element, count);
      return List.of();
    }
    return nestedElements(element);
  }

  private List<Long> nestedElements(Type element) {
    if (in.peek() != '[') {
      single(element);
      return List.of();
    }
    parsers.nesting.enter();
    in.expect('[');
    List<Long> shape = new ArrayList<>(List.of(0L));
    in.listUntil(']', () -> addRow(shape, element));
    parsers.nesting.leave();
    return shape;
  }

  private void addRow(List<Long> shape, Type element) {
    int position = in.at;
    List<Long> row = nestedElements(element);
    if (shape.get(0) == 0) {
      shape.addAll(row);
    } else if (!row.equals(shape.subList(1, shape.size()))) {
      throw in.errorAt(
          position, ErrorCode.TYPE_MISMATCH, "this row has another shape than those before it");
    }
    shape.set(0, shape.get(0) + 1);
  }

  private void single(Type element) {
    if (element instanceof ComplexType complex) {
      in.expect('(');
      number(complex.element());
      in.expect(',');
      number(complex.element());
      in.expect(')');
    } else if (element instanceof IntegralType || element instanceof FloatType) {
      number(element);
    } else {
      strings.add(in.string());
    }
  }

  private void hexadecimal(Type element, long count) {
    int position = in.at;
    String text = in.string();
    if (!text.startsWith("0x")
        || text.length() % 2 != 0
        || !text.chars().skip(2).allMatch(HexFormat::isHexDigit)) {
      throw in.errorAt(
          position, ErrorCode.SYNTAX, "expected \"0x\" and two hex digits for each byte");
    }
    byte[] bytes = HexFormat.of().parseHex(text, 2, text.length());
    boolean isBits = element instanceof IntegralType bit && bit.width() == 1;
    int each = PackedNumbers.bytesOf(partOf(element)) * (element instanceof ComplexType ? 2 : 1);
    boolean isSplat = bytes.length == each && (!isBits || bytes[0] == 0 || bytes[0] == -1);
    if (!isSplat
        && (bytes.length % each != 0
            || bytes.length / each != (isBits ? (count + 7) / Byte.SIZE : count))) {
      throw in.errorAt(
          position,
          ErrorCode.TYPE_MISMATCH,
          "%s bytes are neither one element nor all %s",
          bytes.length,
          count);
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

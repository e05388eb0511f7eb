package dev.stride.core.dialect.declare;

import dev.stride.core.dialect.builtin.attribute.ArrayAttribute;
import dev.stride.core.dialect.builtin.attribute.DenseArray;
import dev.stride.core.dialect.builtin.attribute.DenseElements;
import dev.stride.core.dialect.builtin.attribute.DictionaryAttribute;
import dev.stride.core.dialect.builtin.attribute.NodeAttribute;
import dev.stride.core.dialect.builtin.attribute.PackedNumbers;
import dev.stride.core.dialect.builtin.attribute.StringAttribute;
import dev.stride.core.dialect.builtin.attribute.SymbolReference;
import dev.stride.core.dialect.builtin.attribute.TypeAttribute;
import dev.stride.core.dialect.builtin.attribute.UnitAttribute;
import dev.stride.core.dialect.builtin.type.IndexType;
import dev.stride.core.ir.Attribute;
import dev.stride.core.ir.FloatAttribute;
import dev.stride.core.ir.FloatType;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.TypedAttribute;
import dev.stride.core.ir.affine.AffineMap;
import dev.stride.core.support.Lists;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.LongPredicate;
import java.util.function.Predicate;

/** Provides the constraints on builtin attributes. */
public final class AttrConstraints {

  public static final AttrConstraint ANY = of("an attribute", attribute -> true);
  public static final AttrConstraint UNIT =
      new Impl(
          "a unit attribute",
          UnitAttribute.class::isInstance,
          '#',
          in -> UnitAttribute.UNIT,
          (value, out) -> {});
  public static final AttrConstraint TYPE = typeThat(TypeConstraint.ANY);
  public static final AttrConstraint BOOLEAN = number(IntegerType.I1);
  public static final AttrConstraint I32 = number(IntegerType.I32);
  public static final AttrConstraint I64 = number(IntegerType.I64);
  public static final AttrConstraint INDEX = number(IndexType.INDEX);
  public static final AttrConstraint MAP = of("an affine map", AffineMap.class::isInstance);
  public static final AttrConstraint ARRAY = arrayOf(ANY);
  public static final AttrConstraint I32_ARRAY = denseArray(IntegerType.I32);
  public static final AttrConstraint I64_ARRAY = denseArray(IntegerType.I64);
  public static final AttrConstraint DICTIONARIES =
      arrayOf(of("a dictionary", DictionaryAttribute.class::isInstance));
  public static final AttrConstraint STRING =
      new Impl(
          "a string",
          StringAttribute.class::isInstance,
          '"',
          in -> in.peek() == '"' ? new StringAttribute(in.string()) : in.attribute(),
          AttrConstraints::printInFull);

  /** Accepts a string, which custom syntax writes as {@code @name}. */
  public static final AttrConstraint SYMBOL_NAME =
      new Impl(
          "a string",
          StringAttribute.class::isInstance,
          '@',
          in -> new StringAttribute(in.symbolName()),
          (value, out) -> out.symbolName(((StringAttribute) value).value()));

  public static final AttrConstraint SYMBOL = symbol("a symbol", Integer.MAX_VALUE);
  public static final AttrConstraint FLAT_SYMBOL = symbol("a symbol without '::'", 1);

  private record Impl(
      String description,
      Predicate<Attribute> test,
      char first,
      Function<OpAsmParser, Attribute> reader,
      BiConsumer<Attribute, OpAsmPrinter> printer)
      implements AttrConstraint {
    @Override
    public boolean accepts(Attribute attribute) {
      return test.test(attribute);
    }

    @Override
    public Attribute read(OpAsmParser in) {
      return reader.apply(in);
    }

    @Override
    public void print(Attribute attribute, OpAsmPrinter out) {
      printer.accept(attribute, out);
    }

    @Override
    public boolean isNext(OpAsmParser in) {
      return in.peek() == first || in.peek() == '#';
    }
  }

  private AttrConstraints() {}

  public static AttrConstraint of(String description, Predicate<Attribute> test) {
    return new Impl(description, test, '#', OpAsmParser::attribute, AttrConstraints::printInFull);
  }

  /** Returns the same constraint with a custom syntax that starts with {@code first}. */
  public static AttrConstraint withSyntax(
      AttrConstraint rule,
      char first,
      Function<OpAsmParser, Attribute> reader,
      BiConsumer<Attribute, OpAsmPrinter> printer) {
    return new Impl(rule.description(), rule::accepts, first, reader, printer);
  }

  public static AttrConstraint typeThat(TypeConstraint rule) {
    return new Impl(
        rule.description(),
        attribute -> attribute instanceof TypeAttribute value && rule.test().test(value.type()),
        '!',
        in -> new TypeAttribute(in.type()),
        AttrConstraints::printInFull);
  }

  /** Accepts an integer or float of one type. Custom syntax omits the type. */
  public static AttrConstraint number(Type type) {
    String name =
        type instanceof IntegerType integer
            ? "i" + integer.width()
            : type instanceof FloatType floating ? floating.mlirName() : "index";
    return new Impl(
        "a number of type " + name,
        attribute ->
            (attribute instanceof IntegerAttribute || attribute instanceof FloatAttribute)
                && Type.same(((TypedAttribute) attribute).type(), type),
        '-',
        in -> in.number(type),
        (value, out) -> out.number((TypedAttribute) value));
  }

  /** Accepts those integers of another constraint that pass a test. */
  public static AttrConstraint integerThat(
      AttrConstraint rule, String description, LongPredicate test) {
    return new Impl(
        rule.description() + " that is " + description,
        attribute -> rule.accepts(attribute) && test.test(((IntegerAttribute) attribute).value()),
        '-',
        rule::read,
        rule::print);
  }

  public static AttrConstraint powerOfTwo(AttrConstraint rule) {
    return integerThat(rule, "a power of two", value -> value > 0 && Long.bitCount(value) == 1);
  }

  /** Accepts dense elements whose element type passes a test. */
  public static AttrConstraint denseElements(String description, Predicate<Type> test) {
    return of(
        description,
        value -> value instanceof DenseElements dense && test.test(dense.shaped().element()));
  }

  public static AttrConstraint arrayOf(AttrConstraint element) {
    return of(
        "an array in which each element is " + element.description(),
        attribute ->
            attribute instanceof ArrayAttribute array
                && Lists.all(array.elements(), element::accepts));
  }

  private static AttrConstraint denseArray(IntegerType type) {
    return new Impl(
        "an array<i" + type.width() + ">",
        attribute ->
            attribute instanceof DenseArray array && Type.same(array.numbers().type(), type),
        '[',
        in -> new DenseArray(PackedNumbers.of(type, in.list('[', () -> in.number(type), ']'))),
        (value, out) ->
            out.text('[').list(((DenseArray) value).numbers().longs(), out::number).text(']'));
  }

  private static AttrConstraint symbol(String description, int maxLength) {
    Predicate<Attribute> test =
        attribute ->
            attribute instanceof SymbolReference symbol && symbol.path().size() <= maxLength;
    return new Impl(description, test, '@', OpAsmParser::attribute, AttrConstraints::printInFull);
  }

  /** Accepts a {@link NodeAttribute} with this name. Custom syntax omits the name. */
  public static AttrConstraint node(String name) {
    return new Impl(
        "a #" + name,
        attribute -> attribute instanceof NodeAttribute node && node.name().equals(name),
        '<',
        in -> in.node(name),
        (value, out) -> out.node((NodeAttribute) value));
  }

  private static void printInFull(Attribute value, OpAsmPrinter out) {
    out.attribute(value);
  }
}

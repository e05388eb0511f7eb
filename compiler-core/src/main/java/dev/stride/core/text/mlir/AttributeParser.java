package dev.stride.core.text.mlir;

import dev.stride.core.dialect.builtin.attribute.ArrayAttribute;
import dev.stride.core.dialect.builtin.attribute.AscribedAttribute;
import dev.stride.core.dialect.builtin.attribute.DictionaryAttribute;
import dev.stride.core.dialect.builtin.attribute.DistinctAttribute;
import dev.stride.core.dialect.builtin.attribute.OpaqueAttribute;
import dev.stride.core.dialect.builtin.attribute.StridedLayout;
import dev.stride.core.dialect.builtin.attribute.StringAttribute;
import dev.stride.core.dialect.builtin.attribute.SymbolReference;
import dev.stride.core.dialect.builtin.attribute.TypeAttribute;
import dev.stride.core.dialect.builtin.attribute.UnitAttribute;
import dev.stride.core.dialect.builtin.type.NoneType;
import dev.stride.core.dialect.builtin.type.ShapedType;
import dev.stride.core.ir.Attribute;
import dev.stride.core.ir.FloatType;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.Name;
import dev.stride.core.ir.NamedAttribute;
import dev.stride.core.ir.Type;
import dev.stride.core.support.Bytes;
import dev.stride.core.support.Characters;
import dev.stride.core.support.ErrorCode;
import dev.stride.core.support.Lists;
import dev.stride.core.support.WordTable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;

/** Reads attributes and dictionaries. */
final class AttributeParser {
  static final Comparator<NamedAttribute> BY_NAME =
      (left, right) -> left.name().order(right.name());
  private static final WordTable<Function<AttributeParser, Attribute>> KEYWORDS =
      new WordTable<>(
          Map.<String, Function<AttributeParser, Attribute>>ofEntries(
              Map.entry("true", parser -> IntegerAttribute.TRUE),
              Map.entry("false", parser -> IntegerAttribute.FALSE),
              Map.entry("unit", parser -> UnitAttribute.UNIT),
              Map.entry("affine_map", parser -> parser.bracketed(parser.affine()::map)),
              Map.entry("affine_set", parser -> parser.bracketed(parser.affine()::set)),
              Map.entry("strided", parser -> parser.bracketed(parser::strided)),
              Map.entry("array", parser -> parser.bracketed(parser.elements()::array)),
              Map.entry("dense", parser -> parser.elements().dense()),
              Map.entry("dense_resource", parser -> parser.elements().resource()),
              Map.entry("sparse", parser -> parser.elements().sparse()),
              Map.entry("distinct", AttributeParser::distinct),
              Map.entry("loc", parser -> parser.parsers.locations.parenthesized())));

  private final MlirScanner in;
  private final Parsers parsers;
  private final Map<Long, DistinctAttribute> distinct = new HashMap<>();

  AttributeParser(MlirScanner in, Parsers parsers) {
    this.in = in;
    this.parsers = parsers;
  }

  private AffineParser affine() {
    return new AffineParser(in, parsers);
  }

  private ElementsParser elements() {
    return new ElementsParser(in, parsers, null);
  }

  Attribute attribute() {
    char first = in.peek();
    if (first == '-' || Characters.isDigit(first)) {
      return number();
    }
    return switch (first) {
      case '"' -> ascribed(new StringAttribute(in.string()));
      case '@' -> symbol();
      case '[' -> nested(() -> new ArrayAttribute(in.list('[', this::attribute, ']')));
      case '{' -> new DictionaryAttribute(dictionary());
      case '#' -> ofDialect();
      default -> keywordOrType();
    };
  }

  private Attribute number() {
    NumberParser.Literal literal = parsers.numbers.literal();
    Type usual = literal.form() == NumberParser.Form.FRACTION ? FloatType.DOUBLE : IntegerType.I64;
    return parsers.numbers.typed(literal, in.accept(':') ? parsers.types.type() : usual);
  }

  private Attribute ofDialect() {
    boolean isAlias = parsers.aliases.isDefined(in.intern(in.at, in.suffixEnd(in.at + 1)));
    Attribute attribute = parsers.symbols.attribute();
    return attribute instanceof OpaqueAttribute && !isAlias ? ascribed(attribute) : attribute;
  }

  private Attribute ascribed(Attribute attribute) {
    Type type = in.accept(':') ? parsers.types.type() : NoneType.NONE;
    return type == NoneType.NONE ? attribute : new AscribedAttribute(attribute, type);
  }

  private Attribute symbol() {
    List<String> path = new ArrayList<>(1);
    do {
      in.budget.tick();
      path.add(in.symbolName());
    } while (in.accept("::"));
    return new SymbolReference(Lists.frozen(path));
  }

  private Attribute keywordOrType() {
    Function<AttributeParser, Attribute> keyword = in.accept(KEYWORDS);
    if (keyword != null) {
      return nested(() -> keyword.apply(this));
    }
    Type type = parsers.types.optionalType();
    if (type == null) {
      throw in.expected("an attribute");
    }
    return new TypeAttribute(type);
  }

  private <T> T nested(Supplier<T> parser) {
    parsers.nesting.enter();
    T value = parser.get();
    parsers.nesting.leave();
    return value;
  }

  private Attribute bracketed(Supplier<Attribute> body) {
    in.expect('<');
    Attribute attribute = body.get();
    in.expect('>');
    return attribute;
  }

  private Attribute strided() {
    List<Long> strides = in.list('[', this::stride, ']');
    if (!in.accept(',')) {
      return new StridedLayout(strides, 0);
    }
    in.expect("offset");
    in.expect(':');
    return new StridedLayout(strides, stride());
  }

  private long stride() {
    return in.accept('?') ? ShapedType.DYNAMIC : parsers.numbers.integer();
  }

  private Attribute distinct() {
    int position = in.at;
    in.expect('[');
    long number = parsers.numbers.count(Long.MAX_VALUE);
    in.expect(']');
    Attribute value = bracketed(() -> in.peek() == '>' ? UnitAttribute.UNIT : attribute());
    DistinctAttribute known =
        distinct.computeIfAbsent(number, key -> new DistinctAttribute(key, value));
    if (!known.value().equals(value)) {
      throw in.errorAt(
          position, ErrorCode.REDEFINITION, "distinct[%s] had another value before", number);
    }
    return known;
  }

  /** The entries of a dictionary, sorted by name. */
  List<NamedAttribute> dictionary() {
    if (!parsers.nesting.isOutermost() || in.peek() != '{') {
      return parseDictionary().entries();
    }
    int to = Math.min(Bytes.indexOfEither(in.bytes, in.at, '}', '}') + 1, in.bytes.length);
    Object known = parsers.nesting.recall(to);
    return ((DictionaryAttribute)
            (known != null ? known : parsers.nesting.remember(to, this::parseDictionary)))
        .entries();
  }

  private DictionaryAttribute parseDictionary() {
    Set<Name> names = new HashSet<>();
    List<NamedAttribute> entries =
        new ArrayList<>(nested(() -> in.list('{', () -> entry(names), '}')));
    entries.sort(BY_NAME);
    return new DictionaryAttribute(Lists.frozen(entries));
  }

  private NamedAttribute entry(Set<Name> names) {
    int position = in.at;
    Name name = in.name("the name of an attribute");
    if (name.length() == 0) {
      throw in.errorAt(position, ErrorCode.SYNTAX, "the name of an attribute cannot be empty");
    } else if (!names.add(name)) {
      throw in.errorAt(position, ErrorCode.REDEFINITION, "the dictionary has '%s' twice", name);
    }
    return new NamedAttribute(name, in.accept('=') ? attribute() : UnitAttribute.UNIT);
  }
}

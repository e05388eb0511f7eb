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
import dev.stride.core.support.Lists;
import dev.stride.core.support.WordTable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** Parses attributes and attribute dictionaries. */
final class AttributeParser extends Parser {
  static final Comparator<NamedAttribute> BY_NAME =
      (left, right) -> left.name().compare(right.name());
  private static final WordTable<Function<AttributeParser, Attribute>> KEYWORDS =
      new WordTable<>(
          Map.<String, Function<AttributeParser, Attribute>>ofEntries(
              Map.entry("true", parser -> IntegerAttribute.TRUE),
              Map.entry("false", parser -> IntegerAttribute.FALSE),
              Map.entry("unit", parser -> UnitAttribute.UNIT),
              Map.entry("affine_map", parser -> parser.bracketed(parser.affine()::parseMap)),
              Map.entry("affine_set", parser -> parser.bracketed(parser.affine()::parseSet)),
              Map.entry("strided", parser -> parser.bracketed(parser::parseStrided)),
              Map.entry("array", parser -> parser.bracketed(parser.elements()::parseArray)),
              Map.entry("dense", parser -> parser.elements().parseDense()),
              Map.entry("dense_resource", parser -> parser.elements().parseResource()),
              Map.entry("sparse", parser -> parser.elements().parseSparse()),
              Map.entry("distinct", AttributeParser::parseDistinct),
              Map.entry("loc", parser -> parser.state.locations.parenthesized())));

  AttributeParser(ParserState state) {
    super(state);
  }

  private AffineParser affine() {
    return new AffineParser(state);
  }

  private ElementsParser elements() {
    return new ElementsParser(state, null);
  }

  Attribute parse() {
    char first = in.peek();
    if (first == '-' || Characters.isDigit(first)) {
      return parseNumber();
    }
    return switch (first) {
      case '"' -> withOptionalType(new StringAttribute(in.readString()));
      case '@' -> parseSymbolRef();
      case '[' -> nested(() -> new ArrayAttribute(in.list('[', this::parse, ']')));
      case '{' -> new DictionaryAttribute(parseEntries());
      case '#' -> parseExtended();
      default -> parseKeywordOrType();
    };
  }

  private Attribute parseNumber() {
    NumberParser.Literal literal = state.numbers.parseLiteral();
    Type defaultType =
        literal.form() == NumberParser.Form.FLOAT ? FloatType.DOUBLE : IntegerType.I64;
    return state.numbers.toAttribute(literal, in.accept(':') ? state.types.parse() : defaultType);
  }

  private Attribute parseExtended() {
    boolean isAlias = state.aliases.isDefined(in.intern(in.at, in.suffixEnd(in.at + 1)));
    Attribute attribute = state.symbols.parseAttribute();
    return attribute instanceof OpaqueAttribute && !isAlias
        ? withOptionalType(attribute)
        : attribute;
  }

  private Attribute withOptionalType(Attribute attribute) {
    Type type = in.accept(':') ? state.types.parse() : NoneType.NONE;
    return type == NoneType.NONE ? attribute : new AscribedAttribute(attribute, type);
  }

  private Attribute parseSymbolRef() {
    List<String> path = new ArrayList<>(1);
    do {
      in.budget.tick();
      path.add(in.readSymbolName());
    } while (in.accept("::"));
    return new SymbolReference(Lists.copyOf(path));
  }

  private Attribute parseKeywordOrType() {
    Function<AttributeParser, Attribute> keyword = in.accept(KEYWORDS);
    if (keyword != null) {
      return nested(() -> keyword.apply(this));
    }
    Type type = state.types.parseOptional();
    if (type == null) {
      throw in.expected("an attribute");
    }
    return new TypeAttribute(type);
  }

  private Attribute parseStrided() {
    List<Long> strides = in.list('[', this::parseStride, ']');
    if (!in.accept(',')) {
      return new StridedLayout(strides, 0);
    }
    in.expect("offset");
    in.expect(':');
    return new StridedLayout(strides, parseStride());
  }

  private long parseStride() {
    return in.accept('?') ? ShapedType.DYNAMIC : state.numbers.parseInteger();
  }

  private Attribute parseDistinct() {
    int position = in.at;
    in.expect('[');
    long number = state.numbers.parseUnsigned(Long.MAX_VALUE);
    in.expect(']');
    Attribute value = bracketed(() -> in.peek() == '>' ? UnitAttribute.UNIT : parse());
    DistinctAttribute known =
        state.tables.distinct.computeIfAbsent(number, key -> new DistinctAttribute(key, value));
    if (!known.value().equals(value)) {
      throw in.redefinition(position, "distinct[%s] had another value before", number);
    }
    return known;
  }

  /** Parses a dictionary and returns its entries sorted by name. */
  List<NamedAttribute> parseEntries() {
    if (!state.nesting.isOutermost() || in.peek() != '{') {
      return parseDictionary().entries();
    }
    int to = Math.min(Bytes.indexOfEither(in.bytes, in.at, '}', '}') + 1, in.bytes.length);
    Object known = state.nesting.lookup(to);
    return ((DictionaryAttribute)
            (known != null ? known : state.nesting.parseAndCache(to, this::parseDictionary)))
        .entries();
  }

  private DictionaryAttribute parseDictionary() {
    Set<Name> names = new HashSet<>();
    List<NamedAttribute> entries =
        new ArrayList<>(nested(() -> in.list('{', () -> parseEntry(names), '}')));
    entries.sort(BY_NAME);
    return new DictionaryAttribute(Lists.copyOf(entries));
  }

  private NamedAttribute parseEntry(Set<Name> names) {
    int position = in.at;
    Name name = in.readName("the name of an attribute");
    if (name.length() == 0) {
      throw in.syntaxError(position, "the name of an attribute cannot be empty");
    } else if (!names.add(name)) {
      throw in.redefinition(position, "the dictionary has '%s' twice", name);
    }
    return new NamedAttribute(name, in.accept('=') ? parse() : UnitAttribute.UNIT);
  }
}

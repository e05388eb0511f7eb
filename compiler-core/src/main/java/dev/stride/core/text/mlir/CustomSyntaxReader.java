package dev.stride.core.text.mlir;

import dev.stride.core.dialect.declare.OpAsmParser;
import dev.stride.core.dialect.declare.RegionArgument;
import dev.stride.core.dialect.declare.UnresolvedOperand;
import dev.stride.core.ir.Attribute;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.Context;
import dev.stride.core.ir.Name;
import dev.stride.core.ir.NamedAttribute;
import dev.stride.core.ir.Region;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.TypedAttribute;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.affine.AffineMap;
import dev.stride.core.support.Characters;
import dev.stride.core.support.InvalidInputException;
import dev.stride.core.support.WordTable;
import java.math.BigInteger;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The parser that custom assembly formats read from, like MLIR's {@code CustomOpAsmParser}. */
final class CustomSyntaxReader extends Parser implements OpAsmParser {

  CustomSyntaxReader(ParserState state) {
    super(state);
  }

  @Override
  public Context context() {
    return in.context;
  }

  @Override
  public int position() {
    return in.at;
  }

  @Override
  public char peek() {
    // The '{' that starts the resource section opens neither a region nor a dictionary.
    char next = in.peek();
    return next == '{' && in.isNext("{-#") ? 0 : next;
  }

  @Override
  public boolean isNext(String word) {
    return in.isNext(word);
  }

  @Override
  public boolean accept(char punctuation) {
    in.budget.tick();
    return in.accept(punctuation);
  }

  @Override
  public boolean accept(String word) {
    return in.accept(word);
  }

  @Override
  public <T> @Nullable T accept(WordTable<T> words) {
    return in.accept(words);
  }

  @Override
  public InvalidInputException expected(String what) {
    return in.expected(what);
  }

  @Override
  public InvalidInputException error(int position, String format, Object... arguments) {
    return in.syntaxError(position, format, arguments);
  }

  @Override
  public String string() {
    return in.readString();
  }

  @Override
  public String symbolName() {
    return in.readSymbolName();
  }

  @Override
  public BigInteger bigInteger() {
    return state.numbers.parseBigInteger();
  }

  @Override
  public String word(String what) {
    // The word is printed without quotes, so a quoted one would not round-trip.
    if (in.peek() == '"') {
      throw in.expected(what);
    }
    return in.readName(what).toString();
  }

  @Override
  public String bracketed() {
    int from = in.at;
    int to = in.bracketsEnd(from, true);
    state.aliases.pinThoseIn(from, to);
    in.moveTo(to);
    return in.verbatim(from, to);
  }

  @Override
  public long dimension() {
    return state.types.parseDimension();
  }

  @Override
  public long integer() {
    return state.numbers.parseInteger();
  }

  @Override
  public Type type() {
    return state.types.parse();
  }

  @Override
  public Attribute attribute() {
    return state.attributes.parse();
  }

  @Override
  public TypedAttribute number(Type type) {
    return state.numbers.parse(type);
  }

  @Override
  public Attribute elements(Type type) {
    ElementsParser elements = new ElementsParser(state, type);
    if (in.accept("dense")) {
      return elements.parseDense();
    }
    return in.accept("sparse")
        ? elements.parseSparse()
        : in.accept("dense_resource") ? elements.parseResource() : attribute();
  }

  @Override
  public Attribute node(String name) {
    return in.peek() == '<' ? state.symbols.parseNode(name) : attribute();
  }

  @Override
  public List<NamedAttribute> dictionary() {
    return state.attributes.parseEntries();
  }

  @Override
  public @Nullable Attribute location() {
    return state.locations.parseTrailing();
  }

  @Override
  public AffineMap bareMap() {
    return new AffineParser(state).parseMap();
  }

  @Override
  public Subscripts subscripts() {
    return new AffineParser(state);
  }

  @Override
  public UnresolvedOperand operand() {
    int position = in.at;
    Name name = in.readSigilName('%', "a value such as %0");
    boolean numbered =
        in.peek() == '#' && Characters.isDigit(in.charAt(in.at + 1)) && in.accept('#');
    return new UnresolvedOperand(
        name, numbered ? (int) state.numbers.parseUnsigned(Integer.MAX_VALUE) : 0, position);
  }

  @Override
  public Value resolve(UnresolvedOperand reference, Type type) {
    return state.operations.values().resolve(reference, type);
  }

  @Override
  public Block successor() {
    return state.operations.blocks().parseReference();
  }

  @Override
  public void region(Region region, List<RegionArgument> parameters) {
    state.operations.parseRegion(region, parameters);
  }
}

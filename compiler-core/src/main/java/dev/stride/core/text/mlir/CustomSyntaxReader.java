package dev.stride.core.text.mlir;

import dev.stride.core.dialect.declare.OpReader;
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
import dev.stride.core.support.ErrorCode;
import dev.stride.core.support.InvalidInputException;
import dev.stride.core.support.WordTable;
import java.math.BigInteger;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Offers the parsers to the declarations of operations. */
final class CustomSyntaxReader implements OpReader {
  private final MlirScanner in;
  private final Parsers parsers;

  CustomSyntaxReader(MlirScanner in, Parsers parsers) {
    this.in = in;
    this.parsers = parsers;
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
    // The brace that opens a file's resources opens neither a region nor a dictionary.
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
    return in.errorAt(position, ErrorCode.SYNTAX, format, arguments);
  }

  @Override
  public String string() {
    return in.string();
  }

  @Override
  public String symbolName() {
    return in.symbolName();
  }

  @Override
  public BigInteger bigInteger() {
    return parsers.numbers.bigInteger();
  }

  @Override
  public String word(String what) {
    // It is printed without quotes, so a string could not be kept.
    if (in.peek() == '"') {
      throw in.expected(what);
    }
    return in.name(what).toString();
  }

  @Override
  public long dimension() {
    return parsers.types.dimension();
  }

  @Override
  public long integer() {
    return parsers.numbers.integer();
  }

  @Override
  public Type type() {
    return parsers.types.type();
  }

  @Override
  public Attribute attribute() {
    return parsers.attributes.attribute();
  }

  @Override
  public TypedAttribute number(Type type) {
    return parsers.numbers.number(type);
  }

  @Override
  public Attribute elements(Type type) {
    ElementsParser elements = new ElementsParser(in, parsers, type);
    if (in.accept("dense")) {
      return elements.dense();
    }
    return in.accept("sparse")
        ? elements.sparse()
        : in.accept("dense_resource") ? elements.resource() : attribute();
  }

  @Override
  public Attribute node(String name) {
    return in.peek() == '<' ? parsers.symbols.node(name) : attribute();
  }

  @Override
  public List<NamedAttribute> dictionary() {
    return parsers.attributes.dictionary();
  }

  @Override
  public @Nullable Attribute location() {
    return parsers.locations.trailing();
  }

  @Override
  public AffineMap bareMap() {
    return new AffineParser(in, parsers).map();
  }

  @Override
  public Subscripts subscripts() {
    return new AffineParser(in, parsers);
  }

  @Override
  public UnresolvedOperand operand() {
    int position = in.at;
    Name name = in.sigilName('%', "a value such as %0");
    boolean numbered =
        in.peek() == '#' && Characters.isDigit(in.charAt(in.at + 1)) && in.accept('#');
    return new UnresolvedOperand(
        name, numbered ? (int) parsers.numbers.count(Integer.MAX_VALUE) : 0, position);
  }

  @Override
  public Value resolve(UnresolvedOperand reference, Type type) {
    return parsers.operations.values().resolve(reference, type);
  }

  @Override
  public Block successor() {
    return parsers.operations.blocks().mention();
  }

  @Override
  public void region(Region region, List<RegionArgument> parameters) {
    parsers.operations.region(region, parameters);
  }
}

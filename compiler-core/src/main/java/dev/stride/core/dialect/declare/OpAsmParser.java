package dev.stride.core.dialect.declare;

import dev.stride.core.dialect.builtin.attribute.NodeAttribute;
import dev.stride.core.dialect.builtin.type.FunctionalType;
import dev.stride.core.ir.Attribute;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.Context;
import dev.stride.core.ir.NamedAttribute;
import dev.stride.core.ir.Notation;
import dev.stride.core.ir.Region;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.TypedAttribute;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.affine.AffineMap;
import dev.stride.core.ir.affine.AffineValueMap;
import dev.stride.core.support.InvalidInputException;
import dev.stride.core.support.WordTable;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Reads the custom syntax of an operation, like {@code mlir::OpAsmParser}. Every method that
 * consumes text also skips the whitespace after it.
 */
public interface OpAsmParser {
  Context context();

  int position();

  /** Returns the next character without consuming it, or 0 at the end of the input. */
  char peek();

  /** Returns true if this keyword, or {@code ->}, comes next. */
  boolean isNext(String word);

  boolean accept(char punctuation);

  /** Consumes this keyword, or {@code ->}, and returns true if it comes next. */
  boolean accept(String word);

  /** Consumes a keyword of the table and returns its value, or returns null. */
  <T> @Nullable T accept(WordTable<T> words);

  /** Returns the error to throw if something else than {@code what} comes next. */
  InvalidInputException expected(String what);

  /** Returns an error whose message is formatted by {@link Notation#format}. */
  InvalidInputException error(int position, String format, Object... arguments);

  String string();

  String symbolName();

  /** Reads any keyword. {@code what} describes it in the error if there is none. */
  String word(String what);

  /** Reads the text from an opening bracket to the one that closes it, with both. */
  String bracketed();

  /** Reads the size of a dimension and the {@code x} after it. */
  long dimension();

  BigInteger bigInteger();

  long integer();

  Type type();

  Attribute attribute();

  /** Reads a number of a known type, which is not written. */
  TypedAttribute number(Type type);

  /** Reads dense, sparse or resource elements of a known type, which is not written. */
  Attribute elements(Type type);

  /** Reads a {@link NodeAttribute} with a known name, which may be omitted. */
  Attribute node(String name);

  /** Reads {@code {a = 1, b}}, and returns the entries sorted by name. */
  List<NamedAttribute> dictionary();

  /** Reads {@code loc(...)}, or returns null if none comes next. */
  @Nullable Attribute location();

  /** Reads an affine map that has no {@code affine_map<>} around it. */
  AffineMap bareMap();

  /** Reads affine expressions over values, such as {@code %i + symbol(%n)}, into one map. */
  interface Subscripts {
    void readExpression();

    /** Forgets which values were dimensions and which symbols, so that each may change role. */
    void forgetRoles();

    int count();

    AffineValueMap finish();
  }

  Subscripts subscripts();

  UnresolvedOperand operand();

  Value resolve(UnresolvedOperand reference, Type type);

  Block successor();

  /** Reads a region in braces. Without given arguments, its entry block may declare its own. */
  void region(Region region, List<RegionArgument> arguments);

  default void expect(char punctuation) {
    if (!accept(punctuation)) {
      throw expected("'" + punctuation + "'");
    }
  }

  default void expect(String word) {
    if (!accept(word)) {
      throw expected("'" + word + "'");
    }
  }

  /** Reads one or more comma-separated items. */
  default <T> List<T> list(Supplier<T> item) {
    List<T> items = new ArrayList<>(4);
    do {
      items.add(item.get());
    } while (accept(','));
    return items;
  }

  /** Reads zero or more comma-separated items between two delimiters. */
  default <T> List<T> list(char opening, Supplier<T> item, char closing) {
    expect(opening);
    if (accept(closing)) {
      return List.of();
    }
    List<T> items = list(item);
    expect(closing);
    return items;
  }

  /** Reads zero or more operands. A comma that no operand follows is an error. */
  default List<UnresolvedOperand> operands() {
    return peek() == '%' ? list(this::operand) : List.of();
  }

  default List<Value> resolve(List<UnresolvedOperand> references, List<Type> types) {
    if (references.size() != types.size()) {
      int position = references.isEmpty() ? position() : references.get(0).position();
      throw error(
          position, "there are %s operands here, but %s types", references.size(), types.size());
    }
    List<Value> values = new ArrayList<>(references.size());
    for (int index = 0; index < references.size(); index++) {
      values.add(resolve(references.get(index), types.get(index)));
    }
    return values;
  }

  default List<Value> resolve(List<UnresolvedOperand> references, Type type) {
    return resolve(references, Collections.nCopies(references.size(), type));
  }

  /** Reads {@code %a, %b : i32, f32}, or nothing if no operand comes next. */
  default List<Value> typedOperands() {
    List<UnresolvedOperand> references = operands();
    if (references.isEmpty()) {
      return List.of();
    }
    expect(':');
    return resolve(references, list(this::type));
  }

  /** Reads the {@code (%a, %b : i32, f32)} after a successor, if it is there. */
  default List<Value> forwardedOperands() {
    if (!accept('(')) {
      return List.of();
    }
    List<Value> values = typedOperands();
    expect(')');
    return values;
  }

  /** Reads the types after an arrow: one type, or any number in parentheses. */
  default List<Type> resultTypes() {
    return peek() == '(' ? list('(', this::type, ')') : List.of(type());
  }

  default FunctionalType functionalType() {
    List<Type> inputs = list('(', this::type, ')');
    expect("->");
    return new FunctionalType(inputs, resultTypes());
  }

  default List<NamedAttribute> optionalDictionary() {
    return peek() == '{' ? dictionary() : List.of();
  }
}

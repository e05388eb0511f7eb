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

/** What the custom syntax of an operation is read with. Every method skips the space after it. */
public interface OpReader {
  Context context();

  int position();

  /** The next character, or 0 at the end. */
  char peek();

  /** Whether a whole word, or the arrow, comes next. */
  boolean isNext(String word);

  boolean accept(char punctuation);

  /** Takes a whole word, or the arrow. */
  boolean accept(String word);

  /** Takes a word of the table. */
  <T> @Nullable T accept(WordTable<T> words);

  /** The error to throw if what comes next is wrong. */
  InvalidInputException expected(String what);

  /** An error with a message as {@link Notation#format} makes it. */
  InvalidInputException error(int position, String format, Object... arguments);

  String string();

  String symbolName();

  /** Any word. {@code what} is for the error if there is none. */
  String word(String what);

  /** A size and the {@code x} after it. */
  long dimension();

  BigInteger bigInteger();

  long integer();

  Type type();

  Attribute attribute();

  /** A number whose type is known and so not written. */
  TypedAttribute number(Type type);

  /** Dense, sparse or resource elements whose type is known and so not written. */
  Attribute elements(Type type);

  /** A {@link NodeAttribute} whose name is known, and so may be left out. */
  Attribute node(String name);

  /** {@code {a = 1, b}}, sorted by name. */
  List<NamedAttribute> dictionary();

  /** {@code loc(...)}, if it comes next. */
  @Nullable Attribute location();

  /** An affine map without {@code affine_map<>} around it. */
  AffineMap bareMap();

  /** Reads affine expressions over values, such as {@code %i + symbol(%n)}, into one map. */
  interface Subscripts {
    void readExpression();

    /** From here on, a value may be a dimension though it was a symbol, or the other way round. */
    void forgetRoles();

    int count();

    AffineValueMap finish();
  }

  Subscripts subscripts();

  UnresolvedOperand operand();

  Value resolve(UnresolvedOperand reference, Type type);

  Block successor();

  /** Reads a region in braces. Without parameters, its entry block may name its own arguments. */
  void region(Region region, List<RegionArgument> parameters);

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

  /** One item or more, with commas between them. */
  default <T> List<T> list(Supplier<T> item) {
    List<T> items = new ArrayList<>(4);
    do {
      items.add(item.get());
    } while (accept(','));
    return items;
  }

  /** Any number of items in brackets. */
  default <T> List<T> list(char opening, Supplier<T> item, char closing) {
    expect(opening);
    if (accept(closing)) {
      return List.of();
    }
    List<T> items = list(item);
    expect(closing);
    return items;
  }

  /** Any number of operands. A comma that is followed by something else is an error. */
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

  /** {@code %a, %b : i32, f32}, or nothing. */
  default List<Value> typedOperands() {
    List<UnresolvedOperand> references = operands();
    if (references.isEmpty()) {
      return List.of();
    }
    expect(':');
    return resolve(references, list(this::type));
  }

  /** {@code (%a, %b : i32, f32)} after a successor, or nothing. */
  default List<Value> forwardedOperands() {
    if (!accept('(')) {
      return List.of();
    }
    List<Value> values = typedOperands();
    expect(')');
    return values;
  }

  /** What follows an arrow: one type, or any number in parentheses. */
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

package dev.stride.core.dialect.declare;

import dev.stride.core.dialect.builtin.attribute.DictionaryAttribute;
import dev.stride.core.dialect.builtin.attribute.NodeAttribute;
import dev.stride.core.dialect.builtin.type.FunctionalType;
import dev.stride.core.ir.Attribute;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.BlockArgument;
import dev.stride.core.ir.NamedAttribute;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Region;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.TypedAttribute;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.affine.AffineExpression;
import dev.stride.core.ir.affine.AffineMap;
import dev.stride.core.ir.affine.AffineValueMap;
import java.util.List;
import java.util.function.Consumer;

/** What the custom syntax of an operation is printed with. */
public interface OpPrinter {
  /** How much of a region is printed. */
  enum RegionStyle {
    WHOLE,
    /** The entry block's arguments were printed before it. */
    WITHOUT_ARGUMENTS,
    /** Nor is the terminator printed, if the reader would put the same one back. */
    BARE,
    /** The entry block's arguments are printed, but not a terminator that the reader would add. */
    WITHOUT_TERMINATOR
  }

  OpPrinter text(String ascii);

  OpPrinter text(char ascii);

  OpPrinter number(long number);

  OpPrinter string(String bytes);

  OpPrinter symbolName(String bytes);

  OpPrinter type(Type type);

  OpPrinter attribute(Attribute attribute);

  /** A number without its type. */
  OpPrinter number(TypedAttribute number);

  /** Dense, sparse or resource elements without their type. */
  OpPrinter elements(TypedAttribute elements);

  /** A {@link NodeAttribute} without its name, or as its alias. */
  OpPrinter node(NodeAttribute node);

  /** After {@code opening}, the slots that are worth printing and all other attributes, if any. */
  OpPrinter attributes(Operation op, List<InherentAttribute> slots, String opening);

  OpPrinter bareMap(AffineMap map);

  /** An affine expression with operands in place of a map's inputs. */
  OpPrinter subscript(AffineExpression expression, AffineValueMap applied);

  OpPrinter value(Value value);

  /** {@code %name: type}, then the attributes if there are any, and the location if wanted. */
  OpPrinter parameter(BlockArgument argument, List<NamedAttribute> attributes);

  OpPrinter block(Block block);

  OpPrinter region(Region region, RegionStyle style);

  /** Starts a line that is indented as the operation is. */
  OpPrinter newLine();

  default <T> OpPrinter list(List<T> items, Consumer<T> item) {
    for (int index = 0; index < items.size(); index++) {
      if (index > 0) {
        text(", ");
      }
      item.accept(items.get(index));
    }
    return this;
  }

  default OpPrinter values(List<? extends Value> values) {
    return list(values, this::value);
  }

  default OpPrinter types(List<Type> types) {
    return list(types, this::type);
  }

  default OpPrinter typesOf(List<? extends Value> values) {
    return list(values, value -> type(value.type()));
  }

  /** {@code %a, %b : i32, f32}, or nothing. */
  default OpPrinter typedValues(List<Value> values) {
    return values.isEmpty() ? this : values(values).text(" : ").typesOf(values);
  }

  default OpPrinter successor(Block block, List<Value> forwarded) {
    block(block);
    return forwarded.isEmpty() ? this : text('(').typedValues(forwarded).text(')');
  }

  /** What follows an arrow. */
  default OpPrinter resultTypes(List<Type> types) {
    return types.size() == 1 && !(types.get(0) instanceof FunctionalType)
        ? type(types.get(0))
        : text('(').types(types).text(')');
  }

  default OpPrinter functionalType(List<Type> inputs, List<Type> results) {
    return text('(').types(inputs).text(") -> ").resultTypes(results);
  }

  /** A dictionary after a space, unless it is empty. */
  default OpPrinter optionalDictionary(List<NamedAttribute> entries) {
    return entries.isEmpty() ? this : text(' ').attribute(new DictionaryAttribute(entries));
  }
}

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

/** Prints the custom syntax of an operation, like {@code mlir::OpAsmPrinter}. */
public interface OpPrinter {
  /** Selects which parts of a region are printed. */
  enum RegionStyle {
    WHOLE,
    /** Omits the entry block's arguments, which the operation has already printed. */
    WITHOUT_ARGUMENTS,
    /** Omits the entry block's arguments, and a terminator that the reader would restore. */
    BARE,
    /** Omits only a terminator that the reader would restore. */
    WITHOUT_TERMINATOR
  }

  OpPrinter text(String ascii);

  OpPrinter text(char ascii);

  OpPrinter number(long number);

  OpPrinter string(String bytes);

  OpPrinter symbolName(String bytes);

  OpPrinter type(Type type);

  OpPrinter attribute(Attribute attribute);

  /** Prints a number without its type. */
  OpPrinter number(TypedAttribute number);

  /** Prints dense, sparse or resource elements without their type. */
  OpPrinter elements(TypedAttribute elements);

  /** Prints a {@link NodeAttribute} without its name, or as its alias. */
  OpPrinter node(NodeAttribute node);

  /** Prints {@code opening}, the non-default slots and the discardable attributes, if any. */
  OpPrinter attributes(Operation op, List<InherentAttribute> slots, String opening);

  OpPrinter bareMap(AffineMap map);

  /** Prints an affine expression with the operands in place of its dimensions and symbols. */
  OpPrinter subscript(AffineExpression expression, AffineValueMap valueMap);

  OpPrinter value(Value value);

  /** Prints {@code %name: type}, any attributes, and the location if locations are wanted. */
  OpPrinter parameter(BlockArgument argument, List<NamedAttribute> attributes);

  OpPrinter block(Block block);

  OpPrinter region(Region region, RegionStyle style);

  /** Starts a line that is indented like the operation. */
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

  /** Prints {@code %a, %b : i32, f32}, or nothing for an empty list. */
  default OpPrinter typedValues(List<Value> values) {
    return values.isEmpty() ? this : values(values).text(" : ").typesOf(values);
  }

  default OpPrinter successor(Block block, List<Value> forwarded) {
    block(block);
    return forwarded.isEmpty() ? this : text('(').typedValues(forwarded).text(')');
  }

  /** Prints the types after an arrow, in parentheses unless there is one non-function type. */
  default OpPrinter resultTypes(List<Type> types) {
    return types.size() == 1 && !(types.get(0) instanceof FunctionalType)
        ? type(types.get(0))
        : text('(').types(types).text(')');
  }

  default OpPrinter functionalType(List<Type> inputs, List<Type> results) {
    return text('(').types(inputs).text(") -> ").resultTypes(results);
  }

  /** Prints a space and a dictionary, or nothing if there are no entries. */
  default OpPrinter optionalDictionary(List<NamedAttribute> entries) {
    return entries.isEmpty() ? this : text(' ').attribute(new DictionaryAttribute(entries));
  }
}

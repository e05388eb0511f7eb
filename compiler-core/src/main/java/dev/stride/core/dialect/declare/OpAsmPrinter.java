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
public interface OpAsmPrinter {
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

  OpAsmPrinter text(String ascii);

  OpAsmPrinter text(char ascii);

  OpAsmPrinter number(long number);

  OpAsmPrinter string(String bytes);

  OpAsmPrinter symbolName(String bytes);

  OpAsmPrinter type(Type type);

  OpAsmPrinter attribute(Attribute attribute);

  /** Prints a number without its type. */
  OpAsmPrinter number(TypedAttribute number);

  /** Prints dense, sparse or resource elements without their type. */
  OpAsmPrinter elements(TypedAttribute elements);

  /** Prints a {@link NodeAttribute} without its name, or as its alias. */
  OpAsmPrinter node(NodeAttribute node);

  /** Prints {@code opening}, the non-default slots and the discardable attributes, if any. */
  OpAsmPrinter attributes(Operation op, List<InherentAttribute> slots, String opening);

  OpAsmPrinter bareMap(AffineMap map);

  /** Prints an affine expression with the operands in place of its dimensions and symbols. */
  OpAsmPrinter subscript(AffineExpression expression, AffineValueMap valueMap);

  OpAsmPrinter value(Value value);

  /** Prints {@code %name: type}, any attributes, and the location if locations are wanted. */
  OpAsmPrinter parameter(BlockArgument argument, List<NamedAttribute> attributes);

  OpAsmPrinter block(Block block);

  OpAsmPrinter region(Region region, RegionStyle style);

  /** Prints a nested operation without its results, its location or a line break. */
  OpAsmPrinter operation(Operation op);

  /** Runs an action whose new lines and regions are indented one level further. */
  OpAsmPrinter indented(Runnable printing);

  /** Starts a line that is indented like the operation. */
  OpAsmPrinter newLine();

  default <T> OpAsmPrinter list(List<T> items, Consumer<T> item) {
    for (int index = 0; index < items.size(); index++) {
      if (index > 0) {
        text(", ");
      }
      item.accept(items.get(index));
    }
    return this;
  }

  default OpAsmPrinter values(List<? extends Value> values) {
    return list(values, this::value);
  }

  default OpAsmPrinter types(List<Type> types) {
    return list(types, this::type);
  }

  default OpAsmPrinter typesOf(List<? extends Value> values) {
    return list(values, value -> type(value.type()));
  }

  /** Prints {@code %a, %b : i32, f32}, or nothing for an empty list. */
  default OpAsmPrinter typedValues(List<Value> values) {
    return values.isEmpty() ? this : values(values).text(" : ").typesOf(values);
  }

  default OpAsmPrinter successor(Block block, List<Value> forwarded) {
    block(block);
    return forwarded.isEmpty() ? this : text('(').typedValues(forwarded).text(')');
  }

  /** Prints the types after an arrow, in parentheses unless there is one non-function type. */
  default OpAsmPrinter resultTypes(List<Type> types) {
    return types.size() == 1 && !(types.get(0) instanceof FunctionalType)
        ? type(types.get(0))
        : text('(').types(types).text(')');
  }

  default OpAsmPrinter functionalType(List<Type> inputs, List<Type> results) {
    return text('(').types(inputs).text(") -> ").resultTypes(results);
  }

  /** Prints a space and a dictionary, or nothing if there are no entries. */
  default OpAsmPrinter optionalDictionary(List<NamedAttribute> entries) {
    return entries.isEmpty() ? this : text(' ').attribute(new DictionaryAttribute(entries));
  }
}

package dev.stride.core.text.mlir;

import dev.stride.core.dialect.builtin.attribute.ArrayAttribute;
import dev.stride.core.dialect.builtin.attribute.AscribedAttribute;
import dev.stride.core.dialect.builtin.attribute.BareAffineMap;
import dev.stride.core.dialect.builtin.attribute.DenseArray;
import dev.stride.core.dialect.builtin.attribute.DictionaryAttribute;
import dev.stride.core.dialect.builtin.attribute.DistinctAttribute;
import dev.stride.core.dialect.builtin.attribute.Location;
import dev.stride.core.dialect.builtin.attribute.NodeAttribute;
import dev.stride.core.dialect.builtin.attribute.OpaqueAttribute;
import dev.stride.core.dialect.builtin.attribute.ResourceElements;
import dev.stride.core.dialect.builtin.attribute.SparseElements;
import dev.stride.core.dialect.builtin.attribute.StridedLayout;
import dev.stride.core.dialect.builtin.attribute.StringAttribute;
import dev.stride.core.dialect.builtin.attribute.SymbolReference;
import dev.stride.core.dialect.builtin.attribute.TypeAttribute;
import dev.stride.core.dialect.builtin.attribute.UnitAttribute;
import dev.stride.core.dialect.builtin.type.ShapedType;
import dev.stride.core.dialect.declare.EnumAttribute;
import dev.stride.core.dialect.llvm.type.Types;
import dev.stride.core.ir.Attribute;
import dev.stride.core.ir.FloatAttribute;
import dev.stride.core.ir.FloatType;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.TypedAttribute;
import dev.stride.core.ir.affine.AffineMap;
import dev.stride.core.ir.affine.IntegerSet;
import dev.stride.core.support.Budget;
import dev.stride.core.support.TextBuffer;
import java.util.List;
import java.util.function.Consumer;

/** Prints attributes and locations, like MLIR's {@code AsmPrinter::Impl}. */
final class AttributeWriter {
  private final TextBuffer out;
  private final Budget budget;
  private final AliasState aliases;
  private final TypeWriter types;
  private final NumberWriter numbers;

  AttributeWriter(TextBuffer out, Budget budget, AliasState aliases) {
    this.out = out;
    this.budget = budget;
    this.aliases = aliases;
    this.types = new TypeWriter(out, aliases, this);
    this.numbers = new NumberWriter(out, budget);
  }

  TypeWriter types() {
    return types;
  }

  NumberWriter numbers() {
    return numbers;
  }

  void print(Attribute attribute) {
    if (attribute instanceof IntegerAttribute integer) {
      printTypedNumber(integer, false);
    } else if (!printAlias(attribute)) {
      printInFull(attribute);
    }
  }

  private boolean printAlias(Attribute attribute) {
    return (attribute instanceof DistinctAttribute || AliasInitializer.prefixOf(attribute) != null)
        && aliases.printAlias(attribute, out);
  }

  /** Prints an attribute, but elides a number's type if it is the default, i64 or f64. */
  void printElidingType(Attribute attribute) {
    if (attribute instanceof IntegerAttribute || attribute instanceof FloatAttribute) {
      printTypedNumber((TypedAttribute) attribute, true);
    } else {
      print(attribute);
    }
  }

  private void printTypedNumber(TypedAttribute number, boolean mayOmitType) {
    boolean asBits = numbers.print(number);
    Type type = number.type();
    boolean isDefault = Type.same(type, IntegerType.I64) || (type == FloatType.DOUBLE && !asBits);
    if (!(mayOmitType && isDefault) && !Types.isBoolean(type)) {
      out.append(" : ");
      types.print(type);
    }
  }

  void printSize(long size) {
    if (size == ShapedType.DYNAMIC) {
      out.append('?');
    } else {
      out.append(size);
    }
  }

  /** Prints {@code name = value}, or only the name for a unit attribute. */
  void printEntry(String name, Attribute value) {
    StringLiterals.printName(name, out);
    if (value != UnitAttribute.UNIT) {
      out.append(" = ");
      print(value);
    }
  }

  <T> void printList(String opening, List<T> items, Consumer<T> writer, String closing) {
    out.append(opening);
    for (int index = 0; index < items.size(); index++) {
      budget.tick();
      out.append(index == 0 ? "" : ", ");
      writer.accept(items.get(index));
    }
    out.append(closing);
  }

  /** Prints the attribute in full, even if it has an alias. */
  void printInFull(Attribute attribute) {
    if (attribute instanceof StringAttribute string) {
      StringLiterals.print(string.value(), out);
    } else if (attribute instanceof TypeAttribute type) {
      types.print(type.type());
    } else if (attribute instanceof SymbolReference symbol) {
      for (int index = 0; index < symbol.path().size(); index++) {
        StringLiterals.printName(symbol.path().get(index), out.append(index == 0 ? "@" : "::@"));
      }
    } else if (attribute instanceof ArrayAttribute array) {
      printList("[", array.elements(), this::printElidingType, "]");
    } else if (attribute instanceof DictionaryAttribute dictionary) {
      printList(
          "{", dictionary.entries(), each -> printEntry(each.name().toLatin1(), each.value()), "}");
    } else if (attribute instanceof TypedAttribute typed) {
      printTyped(typed);
    } else if (attribute instanceof NodeAttribute node) {
      out.append(node.name().isEmpty() ? "" : "#").append(node.name());
      printParts(node);
    } else if (attribute instanceof EnumAttribute word) {
      printEnum(word);
    } else {
      printOther(attribute);
    }
  }

  private void printEnum(EnumAttribute word) {
    out.append(word.kind().opening()).append(word.kind().spell(word.value())).append('>');
  }

  /** Prints a node's alias, or else its body without the attribute's name. */
  void printNode(NodeAttribute node) {
    if (!printAlias(node)) {
      printParts(node);
    }
  }

  private void printParts(NodeAttribute node) {
    String before = "";
    for (Object part : node.parts()) {
      if (part instanceof String text) {
        out.append(text);
        before = text;
      } else if (part instanceof NodeAttribute inner
          && inner.name().equals(DialectSymbolParser.impliedName(before))) {
        printNode(inner);
      } else {
        printTypeOrAttribute(part);
      }
    }
  }

  void printTypeOrAttribute(Object value) {
    budget.tick();
    if (value instanceof Type type) {
      types.print(type);
    } else {
      print((Attribute) value);
    }
  }

  private void printTyped(TypedAttribute attribute) {
    if (attribute instanceof IntegerAttribute || attribute instanceof FloatAttribute) {
      printTypedNumber(attribute, false);
    } else {
      printWithoutType(attribute);
      out.append(" : ");
      types.print(attribute.type());
    }
  }

  /** Prints a typed attribute other than a number, without its type. */
  void printWithoutType(TypedAttribute attribute) {
    if (attribute instanceof AscribedAttribute ascribed) {
      print(ascribed.value());
    } else if (attribute instanceof ResourceElements resource) {
      StringLiterals.printName(resource.name(), out.append("dense_resource<"));
      out.append('>');
    } else if (attribute instanceof SparseElements sparse) {
      printSparse(sparse);
    } else {
      out.append("dense<");
      numbers.printElements(attribute, true);
      out.append('>');
    }
  }

  private void printSparse(SparseElements sparse) {
    out.append("sparse<");
    if (sparse.indices().shaped().elementCount() > 0) {
      numbers.printElements(sparse.indices(), false);
      out.append(", ");
      numbers.printElements(sparse.values(), true);
    }
    out.append('>');
  }

  private void printOther(Attribute attribute) {
    if (attribute instanceof DenseArray array) {
      out.append("array<");
      types.print(array.numbers().type());
      numbers.printArray(array.numbers());
      out.append('>');
    } else if (attribute instanceof AffineMap map) {
      AffineWriter.plain(out.append("affine_map<")).printMap(map);
      out.append('>');
    } else if (attribute instanceof BareAffineMap bare) {
      AffineWriter.plain(out).printMap(bare.map());
    } else if (attribute instanceof IntegerSet set) {
      AffineWriter.plain(out.append("affine_set<")).printSet(set);
      out.append('>');
    } else if (attribute instanceof StridedLayout layout) {
      printList("strided<[", layout.strides(), this::printSize, "]");
      if (layout.offset() != 0) {
        out.append(", offset: ");
        printSize(layout.offset());
      }
      out.append('>');
    } else if (attribute instanceof DistinctAttribute distinct) {
      out.append("distinct[").append(aliases.distinctNumber(distinct)).append("]<");
      if (distinct.value() != UnitAttribute.UNIT) {
        print(distinct.value());
      }
      out.append('>');
    } else if (attribute instanceof Location location) {
      printList("loc(", List.of(location), this::printLocationBody, ")");
    } else {
      out.append(attribute instanceof OpaqueAttribute opaque ? opaque.text() : "unit");
    }
  }

  /** Prints what stands inside {@code loc(...)}: the location's alias or its body. */
  void printLocation(Location location) {
    if (!aliases.printAlias(location, out)) {
      printLocationBody(location);
    }
  }

  private void printLocationBody(Location location) {
    if (location instanceof Location.FileLineCol range) {
      printFileRange(range);
    } else if (location instanceof Location.Named named) {
      StringLiterals.print(named.name(), out);
      if (named.inner() != Location.Unknown.UNKNOWN) {
        printList("(", List.of(named.inner()), this::printLocation, ")");
      }
    } else if (location instanceof Location.CallSiteLoc called) {
      printList("callsite(", List.of(called.callee()), this::printLocation, " at ");
      printList("", List.of(called.caller()), this::printLocation, ")");
    } else if (location instanceof Location.Fused fused) {
      out.append("fused");
      if (fused.metadata() != null) {
        printList("<", List.of(fused.metadata()), this::print, ">");
      }
      printList("[", fused.parts(), this::printLocation, "]");
    } else {
      out.append("unknown");
    }
  }

  private void printFileRange(Location.FileLineCol range) {
    StringLiterals.print(range.file(), out);
    out.append(':').append(range.line()).append(':').append(range.column());
    if (range.endLine() != range.line()) {
      out.append(" to ").append(range.endLine()).append(':').append(range.endColumn());
    } else if (range.endColumn() != range.column()) {
      out.append(" to :").append(range.endColumn());
    }
  }
}

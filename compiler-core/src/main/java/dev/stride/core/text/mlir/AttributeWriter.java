package dev.stride.core.text.mlir;

import dev.stride.core.dialect.builtin.attribute.ArrayAttribute;
import dev.stride.core.dialect.builtin.attribute.AscribedAttribute;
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

/** Prints attributes. */
final class AttributeWriter {
  private final TextBuffer out;
  private final Budget budget;
  private final AliasUses mentions;
  private final TypeWriter types;
  private final NumberWriter numbers;

  AttributeWriter(TextBuffer out, Budget budget, AliasUses mentions) {
    this.out = out;
    this.budget = budget;
    this.mentions = mentions;
    this.types = new TypeWriter(out, mentions, this);
    this.numbers = new NumberWriter(out, budget);
  }

  TypeWriter types() {
    return types;
  }

  NumberWriter numbers() {
    return numbers;
  }

  void attribute(Attribute attribute) {
    if (attribute instanceof IntegerAttribute integer) {
      typedNumber(integer, false);
    } else if (!isMentioned(attribute)) {
      writeOut(attribute);
    }
  }

  private boolean isMentioned(Attribute attribute) {
    return (attribute instanceof DistinctAttribute || AliasNames.prefixOf(attribute) != null)
        && mentions.mention(attribute, out);
  }

  /** Here a number may leave out the type that it would get anyway. */
  void inArray(Attribute attribute) {
    if (attribute instanceof IntegerAttribute || attribute instanceof FloatAttribute) {
      typedNumber((TypedAttribute) attribute, true);
    } else {
      attribute(attribute);
    }
  }

  private void typedNumber(TypedAttribute number, boolean mayOmitType) {
    boolean asBits = numbers.number(number);
    Type type = number.type();
    boolean isUsual = Type.same(type, IntegerType.I64) || (type == FloatType.DOUBLE && !asBits);
    if (!(mayOmitType && isUsual) && !Types.isBoolean(type)) {
      out.append(" : ");
      types.type(type);
    }
  }

  void size(long size) {
    if (size == ShapedType.DYNAMIC) {
      out.append('?');
    } else {
      out.append(size);
    }
  }

  /** {@code name = value}, or the name alone for a unit attribute. */
  void entry(String name, Attribute value) {
    Quoting.name(name, out);
    if (value != UnitAttribute.UNIT) {
      out.append(" = ");
      attribute(value);
    }
  }

  private <T> void list(String opening, List<T> items, Consumer<T> writer, String closing) {
    out.append(opening);
    for (int index = 0; index < items.size(); index++) {
      budget.tick();
      out.append(index == 0 ? "" : ", ");
      writer.accept(items.get(index));
    }
    out.append(closing);
  }

  /** The attribute itself, even if it has an alias. */
  void writeOut(Attribute attribute) {
    if (attribute instanceof StringAttribute string) {
      Quoting.string(string.value(), out);
    } else if (attribute instanceof TypeAttribute type) {
      types.type(type.type());
    } else if (attribute instanceof SymbolReference symbol) {
      for (int index = 0; index < symbol.path().size(); index++) {
        Quoting.name(symbol.path().get(index), out.append(index == 0 ? "@" : "::@"));
      }
    } else if (attribute instanceof ArrayAttribute array) {
      list("[", array.elements(), this::inArray, "]");
    } else if (attribute instanceof DictionaryAttribute dictionary) {
      list("{", dictionary.entries(), each -> entry(each.name().asBytes(), each.value()), "}");
    } else if (attribute instanceof TypedAttribute typed) {
      typed(typed);
    } else if (attribute instanceof NodeAttribute node) {
      out.append(node.name().isEmpty() ? "" : "#").append(node.name());
      parts(node);
    } else if (attribute instanceof EnumAttribute word) {
      enumeration(word);
    } else {
      lessCommon(attribute);
    }
  }

  private void enumeration(EnumAttribute word) {
    out.append(word.kind().opening()).append(word.kind().spell(word.value())).append('>');
  }

  /** A node as its alias, or else without its name. */
  void node(NodeAttribute node) {
    if (!isMentioned(node)) {
      parts(node);
    }
  }

  private void parts(NodeAttribute node) {
    for (Object part : node.parts()) {
      if (part instanceof String text) {
        out.append(text);
      } else {
        typeOrAttribute(part);
      }
    }
  }

  void typeOrAttribute(Object value) {
    budget.tick();
    if (value instanceof Type type) {
      types.type(type);
    } else {
      attribute((Attribute) value);
    }
  }

  private void typed(TypedAttribute attribute) {
    if (attribute instanceof IntegerAttribute || attribute instanceof FloatAttribute) {
      typedNumber(attribute, false);
    } else {
      withoutType(attribute);
      out.append(" : ");
      types.type(attribute.type());
    }
  }

  /** For a typed attribute that is not a number. */
  void withoutType(TypedAttribute attribute) {
    if (attribute instanceof AscribedAttribute ascribed) {
      attribute(ascribed.value());
    } else if (attribute instanceof ResourceElements resource) {
      Quoting.name(resource.name(), out.append("dense_resource<"));
      out.append('>');
    } else if (attribute instanceof SparseElements sparse) {
      sparse(sparse);
    } else {
      out.append("dense<");
      numbers.elements(attribute, true);
      out.append('>');
    }
  }

  private void sparse(SparseElements sparse) {
    out.append("sparse<");
    if (sparse.indices().shaped().elementCount() > 0) {
      numbers.elements(sparse.indices(), false);
      out.append(", ");
      numbers.elements(sparse.values(), true);
    }
    out.append('>');
  }

  private void lessCommon(Attribute attribute) {
    if (attribute instanceof DenseArray array) {
      out.append("array<");
      types.type(array.numbers().type());
      numbers.array(array.numbers());
      out.append('>');
    } else if (attribute instanceof AffineMap map) {
      AffineWriter.plain(out.append("affine_map<")).map(map);
      out.append('>');
    } else if (attribute instanceof IntegerSet set) {
      AffineWriter.plain(out.append("affine_set<")).set(set);
      out.append('>');
    } else if (attribute instanceof StridedLayout layout) {
      list("strided<[", layout.strides(), this::size, "]");
      list(
          layout.offset() == 0 ? "" : ", offset: ",
          layout.offset() == 0 ? List.of() : List.of(layout.offset()),
          this::size,
          ">");
    } else if (attribute instanceof DistinctAttribute distinct) {
      out.append("distinct[").append(mentions.distinctNumber(distinct));
      list(
          "]<",
          distinct.value() == UnitAttribute.UNIT ? List.of() : List.of(distinct.value()),
          this::attribute,
          ">");
    } else if (attribute instanceof Location location) {
      list("loc(", List.of(location), this::locationBody, ")");
    } else {
      out.append(attribute instanceof OpaqueAttribute opaque ? opaque.text() : "unit");
    }
  }

  /** What stands inside {@code loc()}: an alias if there is one. */
  void innerLocation(Location location) {
    if (!mentions.mention(location, out)) {
      locationBody(location);
    }
  }

  private void locationBody(Location location) {
    if (location instanceof Location.InFile place) {
      inFile(place);
    } else if (location instanceof Location.Named named) {
      Quoting.string(named.name(), out);
      if (named.inner() != Location.Unknown.UNKNOWN) {
        list("(", List.of(named.inner()), this::innerLocation, ")");
      }
    } else if (location instanceof Location.Called called) {
      list("callsite(", List.of(called.callee()), this::innerLocation, " at ");
      list("", List.of(called.caller()), this::innerLocation, ")");
    } else if (location instanceof Location.Fused fused) {
      out.append("fused");
      if (fused.metadata() != null) {
        list("<", List.of(fused.metadata()), this::attribute, ">");
      }
      list("[", fused.parts(), this::innerLocation, "]");
    } else {
      out.append("unknown");
    }
  }

  private void inFile(Location.InFile place) {
    Quoting.string(place.file(), out);
    out.append(':').append(place.line()).append(':').append(place.column());
    if (place.endLine() != place.line()) {
      out.append(" to ").append(place.endLine()).append(':').append(place.endColumn());
    } else if (place.endColumn() != place.column()) {
      out.append(" to :").append(place.endColumn());
    }
  }
}

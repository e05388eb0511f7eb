package dev.stride.core.dialect.declare;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.builtin.attribute.ArrayAttribute;
import dev.stride.core.dialect.builtin.attribute.DenseArray;
import dev.stride.core.dialect.builtin.attribute.DenseElements;
import dev.stride.core.dialect.builtin.attribute.StringAttribute;
import dev.stride.core.dialect.builtin.attribute.TypeAttribute;
import dev.stride.core.ir.Attribute;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Region;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.VerifierException;
import dev.stride.core.ir.affine.AffineMap;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The parts of an operation whose kind is a {@link DeclaredOp}, by their declared names. */
public final class Ops {
  private Ops() {}

  private static OpSchema layout(Operation op) {
    return ((DeclaredOp) op.kind()).layout();
  }

  /** A slot that may be empty. */
  public static @Nullable Attribute find(Operation op, String slot) {
    return layout(op).slot(slot).get(op);
  }

  public static boolean has(Operation op, String slot) {
    return find(op, slot) != null;
  }

  public static Attribute get(Operation op, String slot) {
    return requireNonNull(find(op, slot));
  }

  public static long number(Operation op, String slot) {
    return ((IntegerAttribute) get(op, slot)).value();
  }

  /** The integers of a dense array, of an array of attributes, or of dense elements. */
  public static List<Long> numbers(Operation op, String slot) {
    return numbers(get(op, slot));
  }

  public static List<Long> numbers(Attribute attribute) {
    if (attribute instanceof DenseElements dense && dense.isSplat()) {
      int count = (int) Math.min(dense.shaped().elementCount(), Integer.MAX_VALUE);
      return Collections.nCopies(count, dense.numbers().longAt(0));
    } else if (attribute instanceof ArrayAttribute array) {
      return array.elements().stream()
          .map(element -> ((IntegerAttribute) element).value())
          .toList();
    }
    return attribute instanceof DenseElements dense
        ? dense.numbers().longs()
        : ((DenseArray) attribute).numbers().longs();
  }

  /** The elements of an array; none if the slot is empty. */
  public static List<Attribute> elements(Operation op, String slot) {
    return find(op, slot) instanceof ArrayAttribute array ? array.elements() : List.of();
  }

  public static String string(Operation op, String slot) {
    return ((StringAttribute) get(op, slot)).value();
  }

  public static Type type(Operation op, String slot) {
    return ((TypeAttribute) get(op, slot)).type();
  }

  public static AffineMap map(Operation op, String slot) {
    return (AffineMap) get(op, slot);
  }

  /** For a slot that the operation keeps itself. */
  public static void set(Operation op, String slot, @Nullable Attribute value) {
    op.setSlot(layout(op).slot(slot).index(), value);
  }

  /** A group of operands or results. */
  public static List<Value> values(Operation op, String group) {
    return layout(op).port(group).values(op);
  }

  /** A group that has one value. */
  public static Value value(Operation op, String group) {
    ValueGroup port = layout(op).port(group);
    return port.at(op, port.start(op));
  }

  public static void setOperands(Operation op, String group, List<? extends Value> values) {
    OpSchema layout = layout(op);
    List<List<? extends Value>> groups = new ArrayList<>();
    List<Value> all = new ArrayList<>();
    for (ValueGroup port : layout.operands) {
      groups.add(port.name.equals(group) ? values : port.values(op));
      all.addAll(groups.get(port.index));
    }
    op.setOperands(all);
    if (layout.segments != null) {
      op.setSlot(layout.segments.index(), SuccessorOperands.sizesOf(groups));
    }
  }

  /** The operands of a region's one terminator. */
  public static List<Value> yielded(Region region) {
    return region.entry().terminator().operands();
  }

  /** Throws a verifier error unless the rule holds. The one {@code %s} is the operation. */
  public static void require(Operation op, boolean holds, String format) {
    if (!holds) {
      throw VerifierException.of(op, format, op);
    }
  }

  /** Throws a verifier error unless the entry block of a region takes exactly these types. */
  public static void requireArguments(
      Operation op, String what, Region region, String model, List<Type> types) {
    Values.requireTypes(op, what, region.entry().arguments(), model, types);
  }
}

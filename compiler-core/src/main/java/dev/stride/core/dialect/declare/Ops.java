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

/** Accesses the attributes, operands and results of a {@link DeclaredOp} by their names. */
public final class Ops {
  private Ops() {}

  private static OpSchema schema(Operation op) {
    return ((DeclaredOp) op.kind()).schema();
  }

  /** Returns an inherent attribute, or null if it is absent. */
  public static @Nullable Attribute find(Operation op, String slot) {
    return schema(op).slot(slot).get(op);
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

  /** Returns the integers of a dense array, an array attribute or dense elements. */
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

  /** Returns the elements of an array attribute, or none if it is absent. */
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

  /** Sets an attribute that lives in a slot, not in flags or LLVM's properties. Null removes it. */
  public static void set(Operation op, String slot, @Nullable Attribute value) {
    op.setInherentAttr(schema(op).slot(slot).index(), value);
  }

  /** Returns the values of an operand or result group. */
  public static List<Value> values(Operation op, String name) {
    return schema(op).group(name).values(op);
  }

  /** Returns the value of a group that has exactly one. */
  public static Value value(Operation op, String name) {
    ValueGroup group = schema(op).group(name);
    return group.at(op, group.start(op));
  }

  public static void setOperands(Operation op, String name, List<? extends Value> values) {
    OpSchema schema = schema(op);
    List<List<? extends Value>> groups = new ArrayList<>();
    List<Value> all = new ArrayList<>();
    for (ValueGroup group : schema.operands) {
      groups.add(group.name.equals(name) ? values : group.values(op));
      all.addAll(groups.get(group.index));
    }
    op.setOperands(all);
    if (schema.segments != null) {
      op.setInherentAttr(schema.segments.index(), SuccessorOperands.sizesOf(groups));
    }
  }

  /** Returns the operands of the terminator of a region's entry block. */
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

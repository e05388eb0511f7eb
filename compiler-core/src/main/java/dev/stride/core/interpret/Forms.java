package dev.stride.core.interpret;

import dev.stride.core.dialect.builtin.type.ComplexType;
import dev.stride.core.dialect.builtin.type.DialectType;
import dev.stride.core.dialect.builtin.type.IndexType;
import dev.stride.core.dialect.builtin.type.MemRefType;
import dev.stride.core.dialect.builtin.type.MultiVectorType;
import dev.stride.core.dialect.builtin.type.ShapedType;
import dev.stride.core.dialect.builtin.type.TensorType;
import dev.stride.core.dialect.llvm.type.ArrayType;
import dev.stride.core.dialect.llvm.type.DataLayout;
import dev.stride.core.dialect.llvm.type.PointerType;
import dev.stride.core.dialect.llvm.type.StructType;
import dev.stride.core.ir.FloatType;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.IntegralType;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.VectorType;
import dev.stride.core.machine.Form;
import dev.stride.core.machine.Stop;
import dev.stride.core.support.Limits;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Works out the {@link Form} of each type under one data layout. */
final class Forms {
  /** A tensor whose size its type leaves open is made this long in each such dimension. */
  private static final long OPEN_SIZE = 3;

  private static final int HANDLE_SIZE = Long.BYTES;

  private final DataLayout layout;
  private final int indexWidth;
  private final Map<Type, Form> known = new HashMap<>();
  private int depth;

  Forms(DataLayout layout, int indexWidth) {
    this.layout = layout;
    this.indexWidth = indexWidth;
  }

  Form of(Type type) {
    Form form = known.get(type);
    if (form == null) {
      if (depth == Limits.NESTING) {
        throw Stop.unsupported("types nest more than %s deep", Limits.NESTING);
      }
      depth++;
      try {
        form = build(type);
      } finally {
        depth--;
      }
      known.put(type, form);
    }
    return form;
  }

  private Form build(Type type) {
    if (type instanceof IntegralType integer) {
      return integer(integer);
    } else if (type instanceof FloatType floating) {
      return Form.scalar(type, Form.Kind.FLOAT, floating.width(), layout.allocationSize(type));
    } else if (type instanceof PointerType pointer) {
      return pointer(pointer);
    } else if (type instanceof DialectType own) {
      return of(own.representation());
    } else if (type instanceof ArrayType array) {
      Form element = of(array.element());
      return repeated(
          type,
          Form.Kind.ARRAY,
          element,
          array.length(),
          times(array.length(), element.stride(), type));
    } else if (type instanceof StructType struct) {
      return struct(struct);
    } else if (type instanceof ComplexType complex) {
      return repeated(
          type, Form.Kind.ARRAY, of(complex.element()), 2, 2 * of(complex.element()).stride());
    }
    ShapedType shaped = ShapedType.of(type);
    return shaped == null || shaped instanceof MemRefType
        ? Form.scalar(type, Form.Kind.HANDLE, HANDLE_SIZE * Byte.SIZE, HANDLE_SIZE)
        : vector(type, shaped);
  }

  private Form integer(IntegralType type) {
    int width = type == IndexType.INDEX ? indexWidth : type.width();
    if (type == IndexType.INDEX && width > Long.SIZE) {
      throw Stop.unsupported("an index of %s bits cannot be executed", width);
    }
    return Form.scalar(
        type, Form.Kind.INTEGER, width, layout.allocationSize(IntegerType.of(width)));
  }

  private Form pointer(PointerType type) {
    long width = layout.width(type);
    if (width > Long.SIZE
        || width < Short.SIZE
        || layout.indexWidth(type) > width
        || layout.indexWidth(type) == 0) {
      throw Stop.unsupported("pointers of %s bits cannot be executed", width);
    }
    return Form.scalar(
        type,
        Form.Kind.POINTER,
        (int) width,
        layout.allocationSize(type),
        Form.integer(layout.indexWidth(type)));
  }

  private static long times(long count, long size, Type type) {
    if (count < 0 || Math.multiplyHigh(count, size) != 0 || (count * size) >>> 56 != 0) {
      throw Stop.unsupported("%s is too large", type);
    }
    return count * size;
  }

  /** An empty member counts too, because it is held all the same. */
  private static int scalars(long count, long each) {
    long most = Form.MOST_SCALARS + 1L;
    return (int) Math.min(most, Math.min(most, count) * Math.max(1, each));
  }

  private static Form repeated(Type type, Form.Kind kind, Form element, long count, long stride) {
    long bits = kind == Form.Kind.VECTOR ? times(count, element.width(), type) : 0;
    long size = kind == Form.Kind.VECTOR ? (bits + Byte.SIZE - 1) / Byte.SIZE : stride;
    int scalars =
        bits > Integer.MAX_VALUE ? Form.MOST_SCALARS + 1 : scalars(count, element.scalars());
    return new Form(
        type,
        kind,
        (int) bits,
        size,
        Math.max(size, stride),
        count,
        List.of(element),
        List.of(),
        scalars);
  }

  private Form vector(Type type, ShapedType shaped) {
    Form element = of(shaped.element());
    if ((shaped instanceof MultiVectorType vector && vector.scalable().contains(true))
        || !element.isScalar()) {
      throw Stop.unsupported("values of type %s cannot be executed", type);
    }
    List<Long> shape =
        shaped.isRanked()
            ? shaped.shape().stream()
                .map(size -> size == ShapedType.DYNAMIC ? OPEN_SIZE : size)
                .toList()
            : List.of(OPEN_SIZE);
    long count = TensorType.of(shape, shaped.element()).elementCount();
    Type asInLlvm = new VectorType(count, false, IntegerType.of(element.width()));
    return repeated(
        type,
        Form.Kind.VECTOR,
        element,
        count,
        type instanceof VectorType ? layout.allocationSize(asInLlvm) : 0);
  }

  private Form struct(StructType struct) {
    List<Form> members = struct.members().stream().map(this::of).toList();
    if (members.stream()
        .anyMatch(
            member ->
                member.kind() == Form.Kind.HANDLE || member.lane().type() == IndexType.INDEX)) {
      throw Stop.unsupported("%s has no layout", struct);
    }
    List<Long> offsets =
        IntStream.range(0, members.size())
            .mapToObj(index -> layout.memberOffset(struct, index))
            .toList();
    long size = layout.allocationSize(struct);
    return new Form(
        struct,
        Form.Kind.STRUCT,
        0,
        size,
        size,
        members.size(),
        members,
        offsets,
        scalars(1, members.stream().mapToLong(member -> Math.max(1, member.scalars())).sum()));
  }
}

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
import dev.stride.core.machine.StopException;
import dev.stride.core.machine.ValueLayout;
import dev.stride.core.support.Limits;
import dev.stride.core.support.Lists;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Computes and caches the {@link ValueLayout} of each type under one data layout. */
final class ValueLayouts {
  /** The size that is assumed for each dynamic dimension of a tensor. */
  private static final long DYNAMIC_SIZE = 3;

  private static final int HANDLE_SIZE = Long.BYTES;

  private final DataLayout dataLayout;
  private final int indexWidth;
  private final Map<Type, ValueLayout> cache = new HashMap<>();
  private int depth;

  ValueLayouts(DataLayout dataLayout, int indexWidth) {
    this.dataLayout = dataLayout;
    this.indexWidth = indexWidth;
  }

  ValueLayout of(Type type) {
    ValueLayout layout = cache.get(type);
    if (layout == null) {
      if (depth == Limits.MAX_NESTING) {
        throw StopException.unsupported("types nest more than %s deep", Limits.MAX_NESTING);
      }
      depth++;
      try {
        layout = build(type).inByteOrder(dataLayout.isBigEndian());
      } finally {
        depth--;
      }
      cache.put(type, layout);
    }
    return layout;
  }

  private ValueLayout build(Type type) {
    if (type instanceof IntegralType integer) {
      return integer(integer);
    } else if (type instanceof FloatType floating) {
      return ValueLayout.scalar(
          type, ValueLayout.Kind.FLOAT, floating.width(), dataLayout.allocSize(type));
    } else if (type instanceof PointerType pointer) {
      return pointer(pointer);
    } else if (type instanceof DialectType own) {
      return of(own.representation());
    } else if (type instanceof ArrayType array) {
      ValueLayout element = of(array.element());
      long size = times(array.length(), element.stride(), type);
      return repeated(type, ValueLayout.Kind.ARRAY, element, array.length(), size);
    } else if (type instanceof StructType struct) {
      return struct(struct);
    } else if (type instanceof ComplexType complex) {
      ValueLayout part = of(complex.element());
      return repeated(type, ValueLayout.Kind.ARRAY, part, 2, 2 * part.stride());
    } else if (type instanceof TensorType tensor) {
      return ValueLayout.tensor(type, assumedShape(tensor), of(tensor.element()));
    }
    ShapedType shaped = ShapedType.of(type);
    return shaped == null || shaped instanceof MemRefType
        ? ValueLayout.scalar(type, ValueLayout.Kind.HANDLE, HANDLE_SIZE * Byte.SIZE, HANDLE_SIZE)
        : vector(type, shaped);
  }

  private ValueLayout integer(IntegralType type) {
    int width = type == IndexType.INDEX ? indexWidth : type.width();
    if (type == IndexType.INDEX && width > Long.SIZE) {
      throw StopException.unsupported("an index of %s bits cannot be executed", width);
    }
    return ValueLayout.scalar(
        type, ValueLayout.Kind.INTEGER, width, dataLayout.allocSize(IntegerType.of(width)));
  }

  private ValueLayout pointer(PointerType type) {
    long width = dataLayout.sizeInBits(type);
    if (width > Long.SIZE
        || width < Byte.SIZE
        || dataLayout.indexWidth(type) > width
        || dataLayout.indexWidth(type) == 0) {
      throw StopException.unsupported("pointers of %s bits cannot be executed", width);
    }
    long stride = dataLayout.allocSize(type);
    ValueLayout index = ValueLayout.integer(dataLayout.indexWidth(type));
    return ValueLayout.scalar(type, ValueLayout.Kind.POINTER, (int) width, stride, index);
  }

  private static long times(long count, long size, Type type) {
    if (count < 0 || Math.multiplyHigh(count, size) != 0 || (count * size) >>> 56 != 0) {
      throw StopException.unsupported("%s is too large", type);
    }
    return count * size;
  }

  /** Counts scalars up to the cap. An empty member counts as one, since it takes memory too. */
  private static int scalars(long count, long each) {
    long max = ValueLayout.MAX_SCALARS + 1L;
    return (int) Math.min(max, Math.min(max, count) * Math.max(1, each));
  }

  private static ValueLayout repeated(
      Type type, ValueLayout.Kind kind, ValueLayout element, long count, long stride) {
    long bits = kind == ValueLayout.Kind.VECTOR ? times(count, element.width(), type) : 0;
    long size = kind == ValueLayout.Kind.VECTOR ? (bits + Byte.SIZE - 1) / Byte.SIZE : stride;
    int scalars =
        bits > Integer.MAX_VALUE ? ValueLayout.MAX_SCALARS + 1 : scalars(count, element.scalars());
    long allocSize = Math.max(size, stride);
    return new ValueLayout(
        type,
        kind,
        (int) bits,
        size,
        allocSize,
        count,
        List.of(element),
        List.of(),
        List.of(),
        scalars,
        false);
  }

  private static List<Long> assumedShape(TensorType type) {
    return type.isRanked()
        ? Lists.map(type.shape(), size -> size == ShapedType.DYNAMIC ? DYNAMIC_SIZE : size)
        : List.of(DYNAMIC_SIZE);
  }

  private ValueLayout vector(Type type, ShapedType shaped) {
    ValueLayout element = of(shaped.element());
    if ((shaped instanceof MultiVectorType vector && vector.scalable().contains(true))
        || !element.isScalar()) {
      throw StopException.unsupported("values of type %s cannot be executed", type);
    }
    long count = shaped.elementCount();
    Type asInLlvm = new VectorType(count, false, IntegerType.of(element.width()));
    long stride = type instanceof VectorType ? dataLayout.allocSize(asInLlvm) : 0;
    return repeated(type, ValueLayout.Kind.VECTOR, element, count, stride);
  }

  private ValueLayout struct(StructType struct) {
    List<ValueLayout> members = struct.members().stream().map(this::of).toList();
    for (ValueLayout member : members) {
      if (member.kind() == ValueLayout.Kind.HANDLE || member.lane().type() == IndexType.INDEX) {
        throw StopException.unsupported("%s has no layout", struct);
      }
    }
    List<Long> offsets = Lists.tabulate(members.size(), at -> dataLayout.memberOffset(struct, at));
    long size = dataLayout.allocSize(struct);
    int scalars = scalars(1, members.stream().mapToLong(each -> Math.max(1, each.scalars())).sum());
    return new ValueLayout(
        struct,
        ValueLayout.Kind.STRUCT,
        0,
        size,
        size,
        members.size(),
        members,
        offsets,
        List.of(),
        scalars,
        false);
  }
}

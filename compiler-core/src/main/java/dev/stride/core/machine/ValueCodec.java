package dev.stride.core.machine;

import dev.stride.core.ir.FloatAttribute;
import dev.stride.core.ir.FloatType;
import java.math.BigInteger;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Converts between values and their bytes in memory. */
public final class ValueCodec {
  private ValueCodec() {}

  public static void write(
      ObjectBytes contents, long offset, ValueLayout layout, RuntimeValue value) {
    if (layout.isPacked()) {
      ValueLayout bytes = layout.asBytes();
      write(contents, offset, bytes, BitCaster.cast(value, layout, bytes));
    } else if (value instanceof AggregateValue aggregate) {
      for (int index = 0; index < aggregate.size(); index++) {
        write(contents, offset + layout.offset(index), layout.member(index), aggregate.get(index));
      }
    } else if (value instanceof Bits bits) {
      long raw = Bits.zeroExtend(bits.value(), layout.width());
      writeBits(contents, offset, layout, ByteTag.ofNumber(layout), raw, null);
    } else if (value == RuntimeValue.POISON) {
      for (int index = 0; index < layout.size(); index++) {
        contents.set(offset + index, ByteTag.POISON, 0, null);
      }
    } else if (value instanceof WideBits || value instanceof PartialBits) {
      writeLarge(contents, offset, layout, value);
    } else if (value instanceof Pointer pointer && pointer.object() == null) {
      writeBits(contents, offset, layout, ByteTag.PLAIN, pointer.address(), null);
    } else {
      long address = value instanceof Pointer pointer ? pointer.address() : 0;
      writeBits(contents, offset, layout, ByteTag.HANDLE, address, value);
    }
  }

  private static void writeBits(
      ObjectBytes contents,
      long offset,
      ValueLayout layout,
      int tag,
      long bits,
      @Nullable RuntimeValue payload) {
    for (int index = 0; index < layout.size(); index++) {
      contents.set(
          offset + index,
          ByteTag.at(tag, index),
          (int) (bits >>> (layout.significance(index) * Byte.SIZE)),
          payload);
    }
  }

  private static void writeLarge(
      ObjectBytes contents, long offset, ValueLayout layout, RuntimeValue value) {
    byte[] values = Numbers.unsigned(PartialBits.sampleOf(value), layout.width()).toByteArray();
    byte[] undef = PartialBits.undefOf(value).toByteArray();
    int known = value instanceof PartialBits ? ByteTag.PLAIN : ByteTag.ofNumber(layout);
    for (int index = 0; index < layout.size(); index++) {
      int undefBits = byteOf(undef, layout.significance(index));
      int tag = undefBits == 0 ? ByteTag.at(known, index) : ByteTag.UNDEF;
      Integer mask = undefBits == 0 || undefBits == 0xFF ? null : undefBits;
      contents.set(offset + index, tag, byteOf(values, layout.significance(index)), mask);
    }
  }

  private static int byteOf(byte[] highestFirst, int index) {
    return index < highestFirst.length ? highestFirst[highestFirst.length - 1 - index] & 0xFF : 0;
  }

  public static RuntimeValue read(
      ObjectBytes contents, long offset, ValueLayout layout, Machine machine) {
    if (layout.isPacked()) {
      ValueLayout bytes = layout.asBytes();
      return BitCaster.cast(read(contents, offset, bytes, machine), bytes, layout);
    } else if (!layout.isScalar()) {
      return AggregateValue.of(
          (int) layout.count(),
          index -> read(contents, offset + layout.offset(index), layout.member(index), machine));
    } else if (layout.size() <= Long.BYTES && hasTagsOf(contents, offset, layout)) {
      long bits = contents.bits(offset, (int) layout.size(), layout.bigEndian());
      return layout.kind() == ValueLayout.Kind.POINTER
          ? machine.memory().pointerTo(bits)
          : Bits.of(bits, layout.width());
    }
    materialize(contents, offset, layout, machine);
    RuntimeValue handle =
        layout.kind().compareTo(ValueLayout.Kind.POINTER) >= 0
            ? handleAt(contents, offset, layout.size())
            : null;
    return handle != null && (handle instanceof Pointer || layout.kind() == ValueLayout.Kind.HANDLE)
        ? handle
        : readMixed(contents, offset, layout, machine);
  }

  /** Returns true if each byte is plain or was stored as part of this same type. */
  private static boolean hasTagsOf(ObjectBytes contents, long offset, ValueLayout layout) {
    int first = ByteTag.ofNumber(layout);
    for (int index = 0; index < layout.size(); index++) {
      int tag = contents.tag(offset + index);
      if (tag != ByteTag.PLAIN && tag != ByteTag.at(first, index)) {
        return false;
      }
    }
    return true;
  }

  /** Initialises a scalar's pending bytes: together if they have one origin, or else singly. */
  public static void materialize(
      ObjectBytes contents, long offset, ValueLayout scalar, Machine machine) {
    boolean intact = true;
    for (int index = 0; intact && index < scalar.size(); index++) {
      intact =
          contents.payload(offset + index) instanceof LazyInitializer.Share share
              && share.equals(contents.payload(offset));
    }
    ValueLayout piece = intact ? scalar : ValueLayout.BYTE;
    for (long at = offset; at < offset + scalar.size(); at += piece.size()) {
      if (contents.payload(at) instanceof LazyInitializer.Share share) {
        ObjectBytes supplied = share.initializer().provide(at + share.shift(), piece, machine);
        for (int index = 0; index < piece.size(); index++) {
          contents.set(at + index, supplied, at + share.shift() + index);
        }
      }
    }
  }

  /** Returns the pointer or handle that is stored intact in a range of bytes, or null. */
  public static @Nullable RuntimeValue handleAt(ObjectBytes contents, long offset, long size) {
    Object first = contents.payload(offset);
    for (int index = 0; index < size; index++) {
      if (contents.tag(offset + index) != ByteTag.at(ByteTag.HANDLE, index)
          || !Objects.equals(contents.payload(offset + index), first)) {
        return null;
      }
    }
    return (RuntimeValue) first;
  }

  private static RuntimeValue readMixed(
      ObjectBytes contents, long offset, ValueLayout layout, Machine machine) {
    byte[] values = new byte[(int) layout.size()];
    byte[] undef = new byte[values.length];
    for (int index = 0; index < values.length; index++) {
      long at = offset + index;
      int tag = contents.tag(at);
      if (tag == ByteTag.POISON) {
        return RuntimeValue.POISON;
      } else if (contents.payload(at) instanceof Pointer pointer) {
        machine.memory().expose(pointer);
      } else if (layout.kind() != ValueLayout.Kind.FLOAT
          && ByteTag.isFloat(tag)
          && isInNaN(contents, at, machine.linker().isBigEndian())) {
        machine.use(Nondeterminism.VALUE);
      }
      values[values.length - 1 - layout.significance(index)] = (byte) contents.value(at);
      undef[values.length - 1 - layout.significance(index)] = (byte) contents.undefBits(at);
    }
    BigInteger bits = new BigInteger(1, values);
    RuntimeValue sample =
        layout.kind() == ValueLayout.Kind.POINTER
            ? machine.memory().pointerTo(bits.longValue())
            : layout.ofBits(bits);
    return PartialBits.of(sample, new BigInteger(1, undef), layout.width());
  }

  private static boolean isInNaN(ObjectBytes contents, long offset, boolean bigEndian) {
    long start = offset - ByteTag.place(contents.tag(offset));
    FloatType type = ByteTag.floatType(contents.tag(offset));
    return start >= 0
        && type.width() <= Long.SIZE
        && isIntactFloat(contents, start)
        && Double.isNaN(
            new FloatAttribute(type, contents.bits(start, type.width() / Byte.SIZE, bigEndian), 0)
                .doubleValue());
  }

  /** Returns true if a stored float starts at the offset, with none of its bytes overwritten. */
  public static boolean isIntactFloat(ObjectBytes contents, long offset) {
    int first = contents.tag(offset);
    boolean intact = ByteTag.isFloat(first) && ByteTag.place(first) == 0;
    for (int index = 1; intact && index < ByteTag.floatType(first).width() / Byte.SIZE; index++) {
      intact =
          contents.has(offset + index) && contents.tag(offset + index) == ByteTag.at(first, index);
    }
    return intact;
  }
}

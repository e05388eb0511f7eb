package dev.stride.core.machine;

import dev.stride.core.ir.FloatAttribute;
import dev.stride.core.ir.FloatType;
import java.math.BigInteger;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Converts between values and their little-endian bytes in memory. */
public final class ValueCodec {
  private ValueCodec() {}

  public static void write(
      ObjectBytes contents, long offset, ValueLayout form, RuntimeValue datum) {
    if (form.isPacked()) {
      ValueLayout bytes = form.asBytes();
      write(contents, offset, bytes, BitCaster.cast(datum, form, bytes));
    } else if (datum instanceof AggregateValue group) {
      for (int index = 0; index < group.size(); index++) {
        write(contents, offset + form.offset(index), form.member(index), group.get(index));
      }
    } else if (datum instanceof Bits bits) {
      long raw = Bits.zeroExtend(bits.value(), form.width());
      writeBits(contents, offset, form, ByteTag.ofNumber(form), raw, null);
    } else if (datum == RuntimeValue.POISON) {
      for (int index = 0; index < form.size(); index++) {
        contents.set(offset + index, ByteTag.POISON, 0, null);
      }
    } else if (datum instanceof WideBits || datum instanceof PartialBits) {
      writeLarge(contents, offset, form, datum);
    } else if (datum instanceof Pointer pointer && pointer.object() == null) {
      writeBits(contents, offset, form, ByteTag.PLAIN, pointer.address(), null);
    } else {
      long address = datum instanceof Pointer pointer ? pointer.address() : 0;
      writeBits(contents, offset, form, ByteTag.HANDLE, address, datum);
    }
  }

  private static void writeBits(
      ObjectBytes contents,
      long offset,
      ValueLayout form,
      int tag,
      long bits,
      @Nullable RuntimeValue note) {
    for (int index = 0; index < form.size(); index++) {
      contents.set(
          offset + index, ByteTag.at(tag, index), (int) (bits >>> (index * Byte.SIZE)), note);
    }
  }

  private static void writeLarge(
      ObjectBytes contents, long offset, ValueLayout form, RuntimeValue datum) {
    byte[] values = Numbers.unsigned(PartialBits.sampleOf(datum), form.width()).toByteArray();
    byte[] unknown = PartialBits.unknownOf(datum).toByteArray();
    int known = datum instanceof PartialBits ? ByteTag.PLAIN : ByteTag.ofNumber(form);
    for (int index = 0; index < form.size(); index++) {
      int open = byteOf(unknown, index);
      int tag = open == 0 ? ByteTag.at(known, index) : ByteTag.UNDEF;
      Integer mask = open == 0 || open == 0xFF ? null : open;
      contents.set(offset + index, tag, byteOf(values, index), mask);
    }
  }

  private static int byteOf(byte[] highestFirst, int index) {
    return index < highestFirst.length ? highestFirst[highestFirst.length - 1 - index] & 0xFF : 0;
  }

  public static RuntimeValue read(
      ObjectBytes contents, long offset, ValueLayout form, Machine machine) {
    if (form.isPacked()) {
      ValueLayout bytes = form.asBytes();
      return BitCaster.cast(read(contents, offset, bytes, machine), bytes, form);
    } else if (!form.isScalar()) {
      return AggregateValue.of(
          (int) form.count(),
          index -> read(contents, offset + form.offset(index), form.member(index), machine));
    } else if (form.size() <= Long.BYTES && isAsExpected(contents, offset, form)) {
      long bits = contents.bits(offset, (int) form.size());
      return form.kind() == ValueLayout.Kind.POINTER
          ? machine.memory().pointerTo(bits)
          : Bits.of(bits, form.width());
    }
    settle(contents, offset, form, machine);
    RuntimeValue handle =
        form.kind().compareTo(ValueLayout.Kind.POINTER) >= 0
            ? handleAt(contents, offset, form.size())
            : null;
    return handle != null && (handle instanceof Pointer || form.kind() == ValueLayout.Kind.HANDLE)
        ? handle
        : readMixed(contents, offset, form, machine);
  }

  /** Returns true if each byte is plain or was stored as part of this same type. */
  private static boolean isAsExpected(ObjectBytes contents, long offset, ValueLayout form) {
    int first = ByteTag.ofNumber(form);
    for (int index = 0; index < form.size(); index++) {
      int tag = contents.tag(offset + index);
      if (tag != ByteTag.PLAIN && tag != ByteTag.at(first, index)) {
        return false;
      }
    }
    return true;
  }

  /** Initialises a scalar's pending bytes: together if they have one origin, or else singly. */
  public static void settle(
      ObjectBytes contents, long offset, ValueLayout scalar, Machine machine) {
    boolean whole = true;
    for (int index = 0; whole && index < scalar.size(); index++) {
      whole =
          contents.note(offset + index) instanceof LazyInitializer.Share share
              && share.equals(contents.note(offset));
    }
    ValueLayout piece = whole ? scalar : ValueLayout.BYTE;
    for (long at = offset; at < offset + scalar.size(); at += piece.size()) {
      if (contents.note(at) instanceof LazyInitializer.Share share) {
        ObjectBytes supplied = share.supply().provide(at + share.shift(), piece, machine);
        for (int index = 0; index < piece.size(); index++) {
          contents.set(at + index, supplied, at + share.shift() + index);
        }
      }
    }
  }

  /** Returns the pointer or handle that is stored intact in a range of bytes, or null. */
  public static @Nullable RuntimeValue handleAt(ObjectBytes contents, long offset, long size) {
    Object first = contents.note(offset);
    for (int index = 0; index < size; index++) {
      if (contents.tag(offset + index) != ByteTag.at(ByteTag.HANDLE, index)
          || !Objects.equals(contents.note(offset + index), first)) {
        return null;
      }
    }
    return (RuntimeValue) first;
  }

  private static RuntimeValue readMixed(
      ObjectBytes contents, long offset, ValueLayout form, Machine machine) {
    byte[] values = new byte[(int) form.size()];
    byte[] unknown = new byte[values.length];
    for (int index = 0; index < values.length; index++) {
      long at = offset + index;
      int tag = contents.tag(at);
      if (tag == ByteTag.POISON) {
        return RuntimeValue.POISON;
      } else if (contents.note(at) instanceof Pointer pointer) {
        machine.memory().expose(pointer);
      } else if (form.kind() != ValueLayout.Kind.FLOAT
          && ByteTag.isFloat(tag)
          && isInNaN(contents, at)) {
        machine.use(Nondeterminism.VALUE);
      }
      values[values.length - 1 - index] = (byte) contents.value(at);
      unknown[values.length - 1 - index] = (byte) contents.unknownBits(at);
    }
    BigInteger bits = new BigInteger(1, values);
    RuntimeValue sample =
        form.kind() == ValueLayout.Kind.POINTER
            ? machine.memory().pointerTo(bits.longValue())
            : form.ofBits(bits);
    return PartialBits.of(sample, new BigInteger(1, unknown).and(Numbers.ones(form.width())));
  }

  private static boolean isInNaN(ObjectBytes contents, long offset) {
    long start = offset - ByteTag.place(contents.tag(offset));
    FloatType type = ByteTag.floatType(contents.tag(offset));
    return start >= 0
        && type.width() <= Long.SIZE
        && isWholeFloat(contents, start)
        && Double.isNaN(floatAt(contents, start, type));
  }

  /** Returns true if a stored float starts at the offset, with none of its bytes overwritten. */
  public static boolean isWholeFloat(ObjectBytes contents, long offset) {
    int first = contents.tag(offset);
    boolean whole = ByteTag.isFloat(first) && ByteTag.place(first) == 0;
    for (int index = 1; whole && index < ByteTag.floatType(first).width() / Byte.SIZE; index++) {
      whole =
          contents.has(offset + index) && contents.tag(offset + index) == ByteTag.at(first, index);
    }
    return whole;
  }

  /** Reads bytes as a float of the given type, ignoring tags, and returns the nearest double. */
  public static double floatAt(ObjectBytes contents, long offset, FloatType type) {
    int size = type.width() / Byte.SIZE;
    long low = contents.bits(offset, Math.min(size, Long.BYTES));
    long high = contents.bits(offset + Long.BYTES, size - Long.BYTES);
    return new FloatAttribute(type, low, high).doubleValue();
  }
}

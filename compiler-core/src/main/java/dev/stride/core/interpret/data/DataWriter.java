package dev.stride.core.interpret.data;

import dev.stride.core.dialect.builtin.type.SignfulType;
import dev.stride.core.dialect.memref.MemRefDescriptor;
import dev.stride.core.dialect.semantics.Floats;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.FloatType;
import dev.stride.core.ir.Notation;
import dev.stride.core.ir.Value;
import dev.stride.core.machine.AggregateValue;
import dev.stride.core.machine.Machine;
import dev.stride.core.machine.MemoryObject;
import dev.stride.core.machine.Numbers;
import dev.stride.core.machine.ObjectBytes;
import dev.stride.core.machine.Pointer;
import dev.stride.core.machine.RunOutcome;
import dev.stride.core.machine.RuntimeValue;
import dev.stride.core.machine.StopException;
import dev.stride.core.machine.TensorValue;
import dev.stride.core.machine.ValueCodec;
import dev.stride.core.machine.ValueLayout;
import dev.stride.core.support.Limits;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Converts values and buffers to JSON-like data, which {@link DataReader} can read back. */
public final class DataWriter {
  /** A scalar at an offset in a buffer. */
  public record Cell(long offset, ValueLayout layout) {}

  private final Notation notation;
  private final Machine machine;

  /** Gives, for each object, the offset that is reported as 0. */
  private final ToLongFunction<MemoryObject> start;

  public DataWriter(Notation notation, Machine machine, ToLongFunction<MemoryObject> start) {
    this.notation = notation;
    this.machine = machine;
    this.start = start;
  }

  public String nameOf(MemoryObject object) {
    return object.label() instanceof Value value
        ? notation.describeAsPosted(value)
        : object.label() instanceof Block block
            ? notation.describeAsPosted(block)
            : object.label().toString();
  }

  public String typeName(ValueLayout layout) {
    return notation.describe(layout.type());
  }

  /** Converts a value. A null pointer becomes null. */
  public @Nullable Object value(RuntimeValue value, ValueLayout layout) {
    machine.meter().allocate(Long.SIZE);
    if (!Numbers.isDefined(value)) {
      return value == RuntimeValue.POISON ? "poison" : "undef";
    } else if (value instanceof AggregateValue aggregate) {
      return IntStream.range(0, aggregate.size())
          .mapToObj(index -> value(aggregate.get(index), layout.member(index)))
          .toList();
    } else if (value instanceof TensorValue tensor) {
      Iterator<RuntimeValue> elements = tensor.elements().iterator();
      return nested(tensor.shape(), () -> value(elements.next(), layout.lane()));
    } else if (value instanceof Pointer pointer) {
      return pointer.object() == null
          ? (pointer.address() == 0 ? null : (Object) pointer.address())
          : reference(pointer);
    } else if (value instanceof MemRefDescriptor view) {
      Map<String, @Nullable Object> reference = reference(view.base());
      if (view.isBounded()) {
        reference.put("sizes", view.sizes());
      }
      return reference;
    } else if (layout.type() instanceof FloatType type) {
      return floating(value, type);
    }
    return layout.kind() == ValueLayout.Kind.HANDLE ? "opaque" : integer(value, layout);
  }

  private Map<String, @Nullable Object> reference(Pointer pointer) {
    Map<String, @Nullable Object> reference = new LinkedHashMap<>();
    MemoryObject object = pointer.object();
    reference.put("buffer", object == null ? "" : nameOf(object));
    reference.put("offset", pointer.offset() - (object == null ? 0 : start.applyAsLong(object)));
    return reference;
  }

  private static Object integer(RuntimeValue value, ValueLayout layout) {
    if (layout.width() == 1) {
      return Numbers.low(value) != 0;
    }
    BigInteger number =
        layout.type() instanceof SignfulType type && !type.signed()
            ? Numbers.unsigned(value, layout.width())
            : Numbers.signed(value);
    // Converting a very long number to decimal cannot be interrupted.
    return number.bitLength() < Long.SIZE
        ? (Object) number.longValue()
        : number.bitLength() <= Limits.MAX_DIGITS
            ? number
            : "0x" + Numbers.unsigned(value, layout.width()).toString(16);
  }

  /** Converts a float. A number that a double cannot represent becomes its bits in hex. */
  private static Object floating(RuntimeValue number, FloatType type) {
    double value = type == FloatType.PPC_FP128 ? 0 : Floats.value(number, type);
    if (Double.isNaN(value)) {
      return "nan";
    } else if (!Floats.of(value, type).equals(number)) {
      return "0x" + Numbers.unsigned(number, type.width()).toString(16);
    } else if (Double.isInfinite(value)) {
      return value < 0 ? "-inf" : "inf";
    }
    return type == FloatType.FLOAT ? Double.parseDouble(Float.toString((float) value)) : value;
  }

  /** Returns a memref's elements as nested lists, or a reference if they cannot be read. */
  public @Nullable Object elements(MemRefDescriptor view, ValueLayout element) {
    Iterator<Long> numbers = LongStream.range(0, view.count()).iterator();
    try {
      Supplier<RuntimeValue> load =
          () -> machine.memory().load(view.element(numbers.next(), element), element, 1);
      return nested(view.sizes(), () -> value(load.get(), element));
    } catch (StopException unreadable) {
      if (unreadable.kind() == RunOutcome.Kind.EXHAUSTED) {
        throw unreadable;
      }
      return value(view, element);
    }
  }

  private @Nullable Object nested(List<Long> sizes, Supplier<@Nullable Object> next) {
    if (sizes.size() > Limits.MAX_NESTING) {
      throw StopException.unsupported("the rank is too high");
    }
    machine.meter().allocate(Long.SIZE);
    return sizes.isEmpty()
        ? next.get()
        : LongStream.range(0, sizes.get(0))
            .mapToObj(index -> nested(sizes.subList(1, sizes.size()), next))
            .toList();
  }

  /** Converts a buffer, as an array with null for gaps if its cells are regular enough. */
  public Map<String, @Nullable Object> buffer(
      MemoryObject object, long size, ObjectBytes contents, List<Cell> cells) {
    Map<String, @Nullable Object> buffer = new LinkedHashMap<>();
    long first = start.applyAsLong(object);
    Function<Cell, @Nullable Object> read =
        cell -> value(ValueCodec.read(contents, cell.offset, cell.layout, machine), cell.layout);
    buffer.put("name", nameOf(object));
    buffer.put("size", size);
    if (contents.state() == ObjectBytes.State.FREED) {
      buffer.put("freed", true);
    } else if (isRow(cells, first, size)) {
      ValueLayout element = cells.get(0).layout;
      List<@Nullable Object> values =
          new ArrayList<>(
              Collections.nCopies((int) ((size + element.stride() - 1) / element.stride()), null));
      cells.forEach(
          cell -> values.set((int) ((cell.offset - first) / element.stride()), read.apply(cell)));
      buffer.put("type", typeName(element));
      buffer.put("values", values);
    } else {
      buffer.put(
          "cells",
          cells.stream()
              .map(cell -> cell(cell.offset - first, cell.layout, read.apply(cell)))
              .toList());
    }
    return buffer;
  }

  private Map<String, @Nullable Object> cell(
      long offset, ValueLayout layout, @Nullable Object value) {
    Map<String, @Nullable Object> cell = new LinkedHashMap<>();
    cell.put("offset", offset);
    cell.put("type", typeName(layout));
    cell.put("value", value);
    return cell;
  }

  private static boolean isRow(List<Cell> cells, long first, long size) {
    ValueLayout element = cells.isEmpty() ? null : cells.get(0).layout;
    return element != null
        && element.stride() > 0
        && size % element.stride() == 0
        && size / element.stride() <= 16 + 4L * cells.size()
        && cells.stream()
            .allMatch(
                cell ->
                    cell.layout.type().equals(element.type())
                        && (cell.offset - first) % element.stride() == 0);
  }
}

package dev.stride.core.interpret.data;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.builtin.type.MemRefType;
import dev.stride.core.dialect.builtin.type.ShapedType;
import dev.stride.core.dialect.builtin.type.TensorType;
import dev.stride.core.dialect.llvm.type.PointerType;
import dev.stride.core.dialect.memref.MemRefDescriptor;
import dev.stride.core.interpret.Program;
import dev.stride.core.interpret.StandaloneEnvironment;
import dev.stride.core.ir.FloatType;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.Notation;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.machine.AddressRegion;
import dev.stride.core.machine.AggregateValue;
import dev.stride.core.machine.MemoryObject;
import dev.stride.core.machine.ObjectBytes;
import dev.stride.core.machine.Pointer;
import dev.stride.core.machine.ResourceMeter;
import dev.stride.core.machine.RuntimeValue;
import dev.stride.core.machine.TensorValue;
import dev.stride.core.machine.ValueCodec;
import dev.stride.core.machine.ValueLayout;
import dev.stride.core.support.Lists;
import dev.stride.core.support.Spelling;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.IntToLongFunction;
import org.jspecify.annotations.Nullable;

/** Builds arguments and buffers from JSON-like data. A {@code where} locates it for messages. */
public final class DataReader {
  private static final long ALIGNMENT = 256;

  /** A buffer from the request, with the cells that the request filled. */
  public record Buffer(MemoryObject object, ObjectBytes contents, List<DataWriter.Cell> cells) {}

  private final Program program;
  private final StandaloneEnvironment env;
  private final ResourceMeter meter;
  private final Notation notation;
  private final AddressRegion region;
  private final Map<String, Buffer> buffers = new LinkedHashMap<>();

  public DataReader(
      Program program, StandaloneEnvironment env, ResourceMeter meter, Notation notation) {
    this.program = program;
    this.env = env;
    this.meter = meter;
    this.notation = notation;
    this.region = new AddressRegion(MemoryObject.Kind.BUFFER, program.pointerWidth());
  }

  /** Returns the buffers in the order in which they were given. */
  public Collection<Buffer> buffers() {
    return buffers.values();
  }

  /** Creates all buffers before it fills any, because they may point to each other. */
  public void readBuffers(List<?> all) {
    List<Runnable> fillings = new ArrayList<>();
    for (Object data : all) {
      String where = "buffer " + (fillings.size() + 1);
      Fields fields = Fields.of(data, where, "name", "size", "type", "values", "cells");
      List<Content> contents = contentsOf(fields);
      Buffer buffer = create(fields.text("name"), sizeOf(fields, contents));
      fillings.add(() -> fill(buffer, contents));
    }
    fillings.forEach(Runnable::run);
  }

  private record Content(long offset, ValueLayout layout, @Nullable Object data, String where) {}

  private List<Content> contentsOf(Fields buffer) {
    List<Content> contents = new ArrayList<>();
    if (buffer.has("values")) {
      contents.addAll(row(buffer.list("values"), layoutOf(buffer), buffer.where()));
    }
    for (Object data : buffer.list("cells")) {
      Fields cell = Fields.of(data, "a cell of " + buffer.where(), "offset", "type", "value");
      contents.add(
          new Content(cell.count("offset"), layoutOf(cell), cell.map().get("value"), cell.where()));
    }
    return contents;
  }

  private ValueLayout layoutOf(Fields fields) {
    return program.layout(ScalarTypes.parse(fields.text("type"), fields.where()));
  }

  private static List<Content> row(List<?> values, ValueLayout element, String where) {
    return elements(values, element, at -> at * element.stride(), where);
  }

  private static List<Content> elements(
      List<?> values, ValueLayout element, IntToLongFunction offset, String where) {
    String place = "an element of " + where;
    return Lists.tabulate(
        values.size(), at -> new Content(offset.applyAsLong(at), element, values.get(at), place));
  }

  private static long sizeOf(Fields buffer, List<Content> contents) {
    return buffer.has("size") ? buffer.count("size") : end(contents);
  }

  private static long end(List<Content> contents) {
    return contents.stream().mapToLong(each -> each.offset + each.layout.stride()).max().orElse(0);
  }

  private Buffer create(String name, long size) {
    MemoryObject object =
        name.startsWith("@")
            ? requireNonNull(symbol(name).object())
            : name.equals(Program.VECTOR_BUFFER)
                ? program.vectorBuffer()
                : new MemoryObject(
                    MemoryObject.Kind.BUFFER,
                    name,
                    region.reserve(size, region.affordable(ALIGNMENT)),
                    size);
    ObjectBytes initial = name.startsWith("@") ? program.initialContents(object, meter) : null;
    Buffer buffer =
        new Buffer(
            object,
            initial != null ? initial : ObjectBytes.uninitialized(meter, object.size()),
            new ArrayList<>());
    if (buffers.put(name, buffer) != null) {
      throw new ArgumentException("the buffer '" + Spelling.abbreviate(name) + "' is given twice");
    }
    env.setContents(object, buffer.contents);
    return buffer;
  }

  private Pointer symbol(String name) {
    Operation symbol = program.symbols().get(name);
    Pointer address = symbol == null ? null : program.addressOf(symbol);
    if (address == null || address.object() == null) {
      throw new ArgumentException(
          "there is no buffer or global '" + Spelling.abbreviate(name) + "'");
    }
    return address;
  }

  /** Writes the contents to a buffer. A null leaves the cell unchanged unless it is a pointer. */
  private void fill(Buffer buffer, List<Content> contents) {
    for (Content content : contents) {
      if (!buffer.object.contains(content.offset, content.layout.size())) {
        throw new ArgumentException(
            "%s lies outside its %d bytes".formatted(content.where, buffer.object.size()));
      } else if (content.data != null || content.layout.kind() == ValueLayout.Kind.POINTER) {
        String name = buffer.object.label() + "+" + content.offset;
        RuntimeValue value = value(content.data, content.layout, name, null, content.where);
        ValueCodec.write(buffer.contents, content.offset, content.layout, value);
      }
      buffer.cells.add(new DataWriter.Cell(content.offset, content.layout));
    }
  }

  /**
   * Reads one value, or throws an {@link ArgumentException} if the data does not fit the layout.
   *
   * @param name the name for a buffer that the data creates
   * @param pointee the element type of such a buffer, or null if it is unknown
   */
  public RuntimeValue value(
      @Nullable Object data,
      ValueLayout layout,
      String name,
      @Nullable Type pointee,
      String where) {
    meter.spend(1);
    RuntimeValue value;
    if ("poison".equals(data) || "undef".equals(data)) {
      return "poison".equals(data)
          ? layout.poison()
          : layout.build(scalar -> scalar.asUndef(scalar.filler()));
    } else if (layout.type() instanceof TensorType type) {
      value = tensor(data, type, name, where);
    } else if (!layout.isScalar()) {
      value = data instanceof List<?> list ? aggregate(list, layout, name, where) : null;
    } else if (layout.type() instanceof MemRefType type) {
      value =
          data instanceof Map
              ? memrefInBuffer(Fields.of(data, where, "buffer", "offset", "sizes"), type)
              : memref(data, type, name, where);
    } else {
      value =
          layout.kind() == ValueLayout.Kind.POINTER
              ? pointer(data, layout, name, pointee, where)
              : NumberReader.read(data, layout);
    }
    if (value == null) {
      throw new ArgumentException(
          notation.format("%s is no value of type %s", where, layout.type()));
    }
    return value;
  }

  private @Nullable RuntimeValue aggregate(
      List<?> list, ValueLayout layout, String name, String where) {
    IntFunction<RuntimeValue> member =
        at ->
            value(list.get(at), layout.member(at), name + "." + at, null, "an element of " + where);
    return list.size() == layout.count() ? AggregateValue.of(list.size(), member) : null;
  }

  private @Nullable RuntimeValue pointer(
      @Nullable Object data,
      ValueLayout layout,
      String name,
      @Nullable Type pointee,
      String where) {
    if (data instanceof String text) {
      byte[] bytes = (text + '\0').getBytes(UTF_8);
      List<Integer> characters = Lists.tabulate(bytes.length, at -> (int) bytes[at]);
      return inline(name, row(characters, ValueLayout.BYTE, where), 0);
    } else if (data instanceof List<?> values) {
      ValueLayout element = program.layout(pointee != null ? pointee : likelyType(values));
      return inline(name, row(values, element, where), 0);
    } else if (data instanceof Map<?, ?> map && !map.containsKey("buffer")) {
      Fields fields = Fields.of(data, where, "size", "type", "values", "cells");
      List<Content> contents = contentsOf(fields);
      Buffer buffer = create(name, sizeOf(fields, contents));
      fill(buffer, contents);
      return buffer.object.at(0);
    }
    return data == null
        ? Pointer.NULL
        : data instanceof Map
            ? reference(Fields.of(data, where, "buffer", "offset"))
            : NumberReader.read(data, layout);
  }

  private static Type likelyType(List<?> values) {
    for (Object value : values) {
      if (value instanceof List
          || value instanceof Map
          || (value instanceof String text
              && NumberReader.read(text, ValueLayout.integer(Long.SIZE)) == null)) {
        return PointerType.DEFAULT;
      }
    }
    return values.stream().anyMatch(Double.class::isInstance) ? FloatType.DOUBLE : IntegerType.I32;
  }

  private Pointer inline(String name, List<Content> contents, long minSize) {
    Buffer buffer = create(name, Math.max(minSize, end(contents)));
    fill(buffer, contents);
    return buffer.object.at(0);
  }

  private Pointer reference(Fields fields) {
    Buffer buffer = buffers.get(fields.text("buffer"));
    return (buffer == null ? symbol(fields.text("buffer")) : buffer.object.at(0))
        .plus(fields.count("offset"));
  }

  private @Nullable RuntimeValue memrefInBuffer(Fields fields, MemRefType type) {
    List<Long> sizes =
        fields.has("sizes") || !type.isStatic()
            ? fields.list("sizes").stream().map(size -> fields.count("sizes", size)).toList()
            : type.shape();
    return !type.isRanked() || ShapedType.areCompatible(type.shape(), sizes)
        ? MemRefDescriptor.of(type, reference(fields), sizes)
        : null;
  }

  private @Nullable RuntimeValue memref(
      @Nullable Object data, MemRefType type, String name, String where) {
    ValueLayout element = program.layout(type.element());
    NestedLists lists = NestedLists.of(data, type, element);
    if (lists == null) {
      return null;
    }
    MemRefDescriptor view = MemRefDescriptor.of(type, Pointer.NULL, lists.sizes());
    IntToLongFunction offset = at -> view.element(at, element).address();
    List<Content> contents = elements(lists.elements(), element, offset, where);
    return view.at(inline(name, contents, view.extent(element)));
  }

  private @Nullable RuntimeValue tensor(
      @Nullable Object data, TensorType type, String name, String where) {
    ValueLayout element = program.layout(type.element());
    NestedLists lists = NestedLists.of(data, type, element);
    String place = "an element of " + where;
    return lists == null
        ? null
        : TensorValue.of(
            lists.sizes(),
            meter,
            at -> value(lists.elements().get(at), element, name, null, place));
  }
}

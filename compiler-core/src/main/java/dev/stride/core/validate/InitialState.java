package dev.stride.core.validate;

import dev.stride.core.dialect.builtin.type.MemRefType;
import dev.stride.core.dialect.builtin.type.ShapedType;
import dev.stride.core.dialect.llvm.semantics.ValueGuarantee;
import dev.stride.core.dialect.memref.MemRefDescriptor;
import dev.stride.core.interpret.GlobalVariable;
import dev.stride.core.interpret.Program;
import dev.stride.core.interpret.data.DataWriter;
import dev.stride.core.machine.AccessedExtent;
import dev.stride.core.machine.AddressRegion;
import dev.stride.core.machine.Bits;
import dev.stride.core.machine.MemoryObject;
import dev.stride.core.machine.ObjectBytes;
import dev.stride.core.machine.Pointer;
import dev.stride.core.machine.ResourceMeter;
import dev.stride.core.machine.RuntimeValue;
import dev.stride.core.machine.ValueLayout;
import dev.stride.core.support.Bytes;
import dev.stride.core.support.Lists;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The concrete arguments and memory for one {@link TrialInput}, shared by all runs on it. */
final class InitialState implements AutoCloseable {
  private static final long ALIGNMENT = 4096;

  /** The number of buffers of the maximum size that fit in their address region. */
  private static final int MOST_BUFFERS = 1024;

  final FunctionPair subject;
  final TrialInput input;
  final List<RuntimeValue> arguments = new ArrayList<>();

  /** What each external call did in the first run, which the later runs replay. */
  final List<MockEnvironment.Conduct> script = new ArrayList<>();

  private final ResourceMeter meter;
  private final NumberGenerator palette;
  private final AddressRegion zone;
  private final long largestSize;
  private final Map<String, MemoryObject> buffers = new LinkedHashMap<>();
  private final Map<String, GeneratedMemory> images = new HashMap<>();
  private final Set<MemoryObject> generatedGlobals = new LinkedHashSet<>();

  /** The buffers that no other pointer may reach, with their parameters. */
  private final Map<MemoryObject, FunctionPair.Input> alone = new HashMap<>();

  private final List<Pointer> reachable = new ArrayList<>();
  private boolean fixed;

  InitialState(FunctionPair subject, TrialInput input) {
    int pointerWidth = subject.versions.original.pointerWidth();
    this.subject = subject;
    this.input = input;
    this.meter = ResourceMeter.unlimited(subject.versions.budget);
    this.palette = new NumberGenerator(subject.vocabulary, input.mix());
    this.zone = new AddressRegion(MemoryObject.Kind.BUFFER, pointerWidth);
    this.largestSize = AddressRegion.span(pointerWidth) / MOST_BUFFERS;
  }

  ResourceMeter meter() {
    return meter;
  }

  void makeArguments() {
    subject.vocabulary.globals.forEach(global -> reachable.add(global.at(0)));
    for (FunctionPair.Input parameter : subject.parameters) {
      TrialInput.Choice choice = input.arguments().get(arguments.size());
      if (choice instanceof TrialInput.IntoBuffer place) {
        arguments.add(intoBuffer(parameter, place));
      } else if (choice instanceof TrialInput.IntoGlobal place) {
        arguments.add(place.global().at(0));
      } else {
        arguments.add(
            choice instanceof TrialInput.Plain plain
                ? plain.value()
                : draw(parameter.form(), parameter.promise(), parameter.name()));
      }
    }
  }

  private RuntimeValue intoBuffer(FunctionPair.Input parameter, TrialInput.IntoBuffer place) {
    String name = subject.parameters.get(place.owner()).name();
    Pointer start =
        parameter.form().type() instanceof MemRefType
            ? exactBuffer(name, extentOf(place.owner()), 0)
            : growingBuffer(name, 0);
    if (parameter.isAlone()) {
      alone.put(start.object(), parameter);
    } else if (parameter.form().kind() == ValueLayout.Kind.POINTER) {
      reachable.add(start);
    }
    return parameter.form().type() instanceof MemRefType type
        ? MemRefDescriptor.of(type, start.plus(place.offset()), place.sizes())
        : start.plus(place.offset());
  }

  /** Returns the size of a buffer that fits all the memrefs that share it. */
  private long extentOf(int owner) {
    long extent = 0;
    for (int index = 0; index < subject.parameters.size(); index++) {
      meter.spend(1);
      if (input.arguments().get(index) instanceof TrialInput.IntoBuffer place
          && place.owner() == owner) {
        MemRefType type = (MemRefType) subject.parameters.get(index).form().type();
        extent = Math.max(extent, place.offset() + extentOf(type, place.sizes()));
      }
    }
    return extent;
  }

  private long extentOf(MemRefType type, List<Long> sizes) {
    return MemRefDescriptor.of(type, Pointer.NULL, sizes)
        .extent(subject.versions.original.form(type.element()));
  }

  private Pointer exactBuffer(String name, long size, int depth) {
    return buffers.computeIfAbsent(name, key -> create(name, size, 0, depth)).at(0);
  }

  /** Returns a pointer to the middle of a buffer, whose extent can then grow both ways. */
  private Pointer growingBuffer(String name, int depth) {
    long origin = largestSize / 2;
    MemoryObject buffer = buffers.get(name);
    if (buffer == null) {
      AccessedExtent reach = new AccessedExtent(origin);
      if (fixed) {
        reach.fix();
      }
      buffer = create(name, largestSize, origin, depth).learnBounds(reach);
      buffers.put(name, buffer);
    }
    return buffer.at(origin);
  }

  private MemoryObject create(String name, long size, long origin, int depth) {
    meter.take(ALIGNMENT / Byte.SIZE);
    images.put(name, new GeneratedMemory(this, name, origin, depth));
    return new MemoryObject(MemoryObject.Kind.BUFFER, name, zone.reserve(size, ALIGNMENT), size);
  }

  /** Stops the growth of the buffers. This is called once the source has run. */
  void fix() {
    fixed = true;
    buffers.values().stream()
        .map(MemoryObject::reach)
        .filter(Objects::nonNull)
        .forEach(AccessedExtent::fix);
  }

  boolean isFixed() {
    return fixed;
  }

  GeneratedMemory image(String name) {
    return images.computeIfAbsent(name, key -> new GeneratedMemory(this, name, 0, 0));
  }

  /** Returns the {@code noalias} parameter that owns a buffer, or null. */
  FunctionPair.@Nullable Input loneOwner(MemoryObject object) {
    return alone.get(object);
  }

  /** Returns the contents of an object at the start of a run of either program. */
  ObjectBytes open(MemoryObject object, Program program, ResourceMeter payer) {
    ModulePair versions = subject.versions;
    if (object.kind() == MemoryObject.Kind.CODE) {
      return ObjectBytes.zeroed(payer, 0);
    } else if (object.kind() != MemoryObject.Kind.BUFFER) {
      GlobalVariable variable = program.variable(object);
      boolean changed =
          input.mix().has(InputProfile.Feature.CHANGED_GLOBALS)
              && versions.mayHoldAnything(object)
              && variable != null
              && !variable.isExternal();
      // A module that has dropped a global may still reach it through a pointer.
      ObjectBytes initial =
          changed ? null : (variable == null ? versions.original : program).initial(object, payer);
      if (initial != null) {
        return initial;
      }
      generatedGlobals.add(object);
    }
    return ObjectBytes.pending(payer, object.size(), image(object.label().toString()));
  }

  /** Generates a value. The same name always gives the same value. */
  RuntimeValue draw(ValueLayout form, ValueGuarantee promise, String name) {
    long[] next = {0};
    return form.build(scalar -> draw(scalar, promise, name, next[0]++, 0));
  }

  RuntimeValue draw(
      ValueLayout scalar, ValueGuarantee promise, String name, long offset, int depth) {
    SplittableRandom random =
        new SplittableRandom(Bytes.mix(Bytes.mix(input.seed() + name.hashCode()) + offset));
    if (scalar.type() instanceof MemRefType type) {
      List<Long> sizes =
          Lists.map(type.shape(), size -> size == ShapedType.DYNAMIC ? input.mix().size() : size);
      return MemRefDescriptor.of(
          type, exactBuffer(name + "+" + offset, extentOf(type, sizes), depth + 1), sizes);
    } else if (scalar.kind() == ValueLayout.Kind.POINTER) {
      return pointer(promise, name + "+" + offset, depth, random);
    }
    return scalar.kind() == ValueLayout.Kind.HANDLE
        ? new Bits(random.nextLong())
        : palette.draw(scalar, promise, false, random);
  }

  /** Generates a pointer. Deep ones are null, so that lists and trees are finite. */
  private Pointer pointer(ValueGuarantee promise, String name, int depth, SplittableRandom random) {
    if (!promise.nonNull()
        && (depth > 1 + input.mix().size() / 2
            || (input.mix().has(InputProfile.Feature.NULLS) && random.nextInt(3) == 0))) {
      return Pointer.NULL;
    }
    boolean overlaps =
        input.mix().has(InputProfile.Feature.OVERLAPS)
            && !reachable.isEmpty()
            && random.nextInt(3) == 0;
    return overlaps
        ? reachable.get(random.nextInt(reachable.size()))
        : growingBuffer(name, depth + 1);
  }

  /** Returns the offset that reports call 0, rounded down to preserve alignment. */
  static long start(MemoryObject object) {
    AccessedExtent reach = object.reach();
    return reach == null ? 0 : reach.from() & -Long.SIZE;
  }

  /** Returns the arguments and buffers in the form that {@link FunctionRun} accepts. */
  Map<String, Object> describe(DataWriter writer) {
    List<Map<String, @Nullable Object>> described = new ArrayList<>();
    for (MemoryObject object :
        Stream.concat(buffers.values().stream(), generatedGlobals.stream()).toList()) {
      GeneratedMemory image = image(object.label().toString());
      AccessedExtent reach = object.reach();
      long end = reach == null ? object.size() : reach.to();
      List<DataWriter.Cell> cells = image.cellsBetween(start(object), end);
      described.add(writer.buffer(object, end - start(object), image.contents(), cells));
    }
    Map<String, Object> data = new LinkedHashMap<>();
    List<@Nullable Object> values = new ArrayList<>();
    for (FunctionPair.Input parameter : subject.parameters) {
      values.add(writer.value(arguments.get(values.size()), parameter.form()));
    }
    data.put("arguments", values);
    data.put("buffers", described);
    return data;
  }

  @Override
  public void close() {
    meter.close();
  }
}

package dev.stride.core.validate;

import dev.stride.core.dialect.builtin.type.MemRefType;
import dev.stride.core.dialect.builtin.type.ShapedType;
import dev.stride.core.dialect.builtin.type.TensorType;
import dev.stride.core.dialect.llvm.semantics.ValueGuarantee;
import dev.stride.core.dialect.memref.MemRefDescriptor;
import dev.stride.core.dialect.semantics.FloatEnvironment;
import dev.stride.core.interpret.GlobalVariable;
import dev.stride.core.interpret.Program;
import dev.stride.core.interpret.data.DataWriter;
import dev.stride.core.interpret.data.FunctionRun;
import dev.stride.core.machine.AccessedExtent;
import dev.stride.core.machine.AddressRegion;
import dev.stride.core.machine.Bits;
import dev.stride.core.machine.Memory;
import dev.stride.core.machine.MemoryObject;
import dev.stride.core.machine.ObjectBytes;
import dev.stride.core.machine.Pointer;
import dev.stride.core.machine.ResourceMeter;
import dev.stride.core.machine.RuntimeValue;
import dev.stride.core.machine.TensorValue;
import dev.stride.core.machine.ValueLayout;
import dev.stride.core.support.Bytes;
import dev.stride.core.support.Lists;
import dev.stride.core.support.Spelling;
import dev.stride.core.validate.InputProfile.Feature;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The concrete arguments and memory for one {@link TrialInput}, shared by all runs on it. */
final class InitialState implements AutoCloseable {
  private static final long ALIGNMENT = 4096;

  /** The number of buffers of the maximum size that fit in their address region. */
  private static final int MAX_BUFFERS = 1024;

  /** What an input turns out to have, once the source has read it. */
  enum Circumstance {
    /** Two arguments point into one buffer. */
    OVERLAP,
    /** An argument, a value in memory or the result of a call is poison or undef. */
    UNDEFINED_VALUES,
    NULL_ARGUMENT,
    /** The source breaks a promise of its own attributes. */
    BROKEN_PROMISE,
    /** A value in memory is poison. */
    POISON_IN_MEMORY,
    /** A global that may hold anything has its initial value. */
    INITIAL_GLOBALS,
    /** A run depends on the rounding mode in which it starts. */
    ROUNDING_MODE
  }

  final FunctionPair pair;
  final TrialInput input;
  final List<RuntimeValue> arguments = new ArrayList<>();

  final CallScript script = new CallScript(this);

  private final ResourceMeter meter;
  private final NumberGenerator numbers;
  private final AddressRegion region;
  private final long maxSize;
  private final RoundingMode roundingMode;
  private final Map<String, MemoryObject> buffers = new LinkedHashMap<>();
  private final Map<String, GeneratedMemory> memories = new HashMap<>();
  private final Set<MemoryObject> generatedGlobals = new LinkedHashSet<>();

  /** The buffers that no other pointer may reach, with their parameters. */
  private final Map<MemoryObject, FunctionPair.Param> noAlias = new HashMap<>();

  /** The first parameter that points into each buffer. */
  private final Map<String, String> users = new HashMap<>();

  private final List<Pointer> reachable = new ArrayList<>();
  private final Set<Circumstance> circumstances = EnumSet.noneOf(Circumstance.class);
  private String overlap = "";
  private boolean frozen;

  InitialState(FunctionPair pair, TrialInput input, RoundingMode roundingMode) {
    int pointerWidth = pair.modules.srcProgram.pointerWidth();
    this.pair = pair;
    this.input = input;
    this.roundingMode = roundingMode;
    this.meter = ResourceMeter.unlimited(pair.modules.budget);
    this.numbers = new NumberGenerator(pair.dictionary, input.profile());
    this.region = new AddressRegion(MemoryObject.Kind.BUFFER, pointerWidth);
    long span = AddressRegion.span(pointerWidth);
    // A small address space holds fewer buffers, so that each still has some bytes.
    this.maxSize = Math.max(span / MAX_BUFFERS, Math.min(span / 4, 256));
  }

  RoundingMode roundingMode() {
    circumstances.add(Circumstance.ROUNDING_MODE);
    return roundingMode;
  }

  ResourceMeter meter() {
    return meter;
  }

  Set<Circumstance> circumstances() {
    return circumstances;
  }

  /** Returns clauses that point out what is unusual about the input. */
  Stream<String> notes() {
    return Stream.concat(
        Stream.of(
                overlap,
                roundingMode == RoundingMode.HALF_EVEN
                    ? ""
                    : "it starts with the rounding mode " + FloatEnvironment.nameOf(roundingMode),
                circumstances.contains(Circumstance.UNDEFINED_VALUES)
                    ? "the input has poison or undef"
                    : "")
            .filter(note -> !note.isEmpty()),
        script.notes());
  }

  /** Returns true if functions without a body can reach an object without being given a pointer. */
  boolean isVisible(MemoryObject object) {
    if (object.kind() == MemoryObject.Kind.BUFFER) {
      return !noAlias.containsKey(object);
    }
    return object.kind() == MemoryObject.Kind.GLOBAL
        && (pair.modules.isPublic(object) || (pair.isModular && pair.modules.isShared(object)));
  }

  /** Returns true if a function counts as having no body, although it has one. */
  boolean interposes(MemoryObject function) {
    return function.kind() == MemoryObject.Kind.CODE
        && ((pair.isModular && pair.modules.isDefinedInBoth(function))
            || (input.profile().has(Feature.CHANGED_GLOBALS)
                && pair.modules.isInterposable(function)));
  }

  MemoryObject objectAtNull() {
    return buffers.computeIfAbsent(
        "null",
        name ->
            new MemoryObject(MemoryObject.Kind.BUFFER, name, 0, Memory.NULL_OBJECT_SIZE)
                .withExtent(newExtent(0)));
  }

  private AccessedExtent newExtent(long origin) {
    AccessedExtent extent = new AccessedExtent(origin);
    if (frozen) {
      extent.freeze();
    }
    return extent;
  }

  void makeArguments() {
    pair.dictionary.globals.forEach(global -> reachable.add(global.at(0)));
    for (FunctionPair.Param param : pair.params) {
      TrialInput.Choice choice = input.arguments().get(arguments.size());
      if (choice instanceof TrialInput.IntoBuffer place) {
        arguments.add(intoBuffer(param, place));
      } else if (choice instanceof TrialInput.IntoGlobal place) {
        arguments.add(place.global().at(0));
      } else {
        arguments.add(
            choice instanceof TrialInput.Fixed plain
                ? plain.value()
                : generate(param.layout(), param.guarantee(), param.name()));
      }
    }
    if (arguments.contains(Pointer.NULL)) {
      circumstances.add(Circumstance.NULL_ARGUMENT);
    }
    if (!PureCalls.areDefined(arguments)) {
      circumstances.add(Circumstance.UNDEFINED_VALUES);
    }
  }

  private RuntimeValue intoBuffer(FunctionPair.Param param, TrialInput.IntoBuffer place) {
    String name = pair.params.get(place.owner()).name();
    String earlier = users.putIfAbsent(name, param.name());
    if (earlier != null && circumstances.add(Circumstance.OVERLAP)) {
      overlap =
          "the arguments '%s' and '%s' overlap"
              .formatted(Spelling.abbreviate(earlier), Spelling.abbreviate(param.name()));
    }
    Pointer start =
        param.layout().type() instanceof MemRefType
            ? exactBuffer(name, extentOf(place.owner()), 0)
            : growingBuffer(name, 0);
    if (param.isNoAlias()) {
      noAlias.put(start.object(), param);
    } else if (param.layout().kind() == ValueLayout.Kind.POINTER) {
      reachable.add(start);
    }
    return param.layout().type() instanceof MemRefType type
        ? MemRefDescriptor.of(type, start.plus(place.offset()), place.sizes())
        : start.plus(place.offset());
  }

  /** Returns the size of a buffer that fits all the memrefs that share it. */
  private long extentOf(int owner) {
    long extent = 0;
    for (int index = 0; index < pair.params.size(); index++) {
      meter.spend(1);
      if (input.arguments().get(index) instanceof TrialInput.IntoBuffer place
          && place.owner() == owner) {
        MemRefType type = (MemRefType) pair.params.get(index).layout().type();
        extent = Math.max(extent, place.offset() + extentOf(type, place.sizes()));
      }
    }
    return extent;
  }

  private long extentOf(MemRefType type, List<Long> sizes) {
    return MemRefDescriptor.of(type, Pointer.NULL, sizes)
        .extent(pair.modules.srcProgram.layout(type.element()));
  }

  private Pointer exactBuffer(String name, long size, int depth) {
    return buffers.computeIfAbsent(name, key -> create(name, size, 0, depth)).at(0);
  }

  /** Returns a pointer to the middle of a buffer, whose extent can then grow both ways. */
  private Pointer growingBuffer(String name, int depth) {
    long origin = maxSize / 2;
    MemoryObject buffer = buffers.get(name);
    if (buffer == null) {
      buffer = create(name, maxSize, origin, depth).withExtent(newExtent(origin));
      buffers.put(name, buffer);
    }
    return buffer.at(origin);
  }

  Pointer variadicArguments() {
    return growingBuffer(Program.VARIADIC_BUFFER, 0);
  }

  private MemoryObject create(String name, long size, long origin, int depth) {
    meter.allocate(ALIGNMENT / Byte.SIZE);
    memories.put(name, new GeneratedMemory(this, name, origin, depth));
    return new MemoryObject(
        MemoryObject.Kind.BUFFER, name, region.reserve(size, region.affordable(ALIGNMENT)), size);
  }

  /** Stops the growth of the buffers. This is called once the source has run. */
  void freeze() {
    frozen = true;
    buffers.values().stream()
        .map(MemoryObject::extent)
        .filter(Objects::nonNull)
        .forEach(AccessedExtent::freeze);
  }

  boolean isFrozen() {
    return frozen;
  }

  GeneratedMemory memory(String name) {
    return memories.computeIfAbsent(name, key -> new GeneratedMemory(this, name, 0, 0));
  }

  /** Returns the {@code noalias} parameter that owns a buffer, or null. */
  FunctionPair.@Nullable Param noAliasOwner(MemoryObject object) {
    return noAlias.get(object);
  }

  /** Returns the contents of an object at the start of a run of either program. */
  ObjectBytes initialContents(MemoryObject object, Program program, ResourceMeter payer) {
    ModulePair modules = pair.modules;
    if (object.kind() == MemoryObject.Kind.CODE) {
      return ObjectBytes.zeroed(payer, 0);
    } else if (object.kind() != MemoryObject.Kind.BUFFER) {
      GlobalVariable variable = program.variable(object);
      boolean mayChange =
          modules.mayHoldAnything(object) && variable != null && !variable.isExternal();
      boolean changed = mayChange && input.profile().has(Feature.CHANGED_GLOBALS);
      if (mayChange && !changed && !frozen) {
        circumstances.add(Circumstance.INITIAL_GLOBALS);
      }
      // A module that has dropped a global may still reach it through a pointer.
      ObjectBytes initial =
          changed
              ? null
              : (variable == null ? modules.srcProgram : program).initialContents(object, payer);
      if (initial != null) {
        return initial;
      }
      generatedGlobals.add(object);
    }
    return ObjectBytes.pending(payer, object.size(), memory(object.label().toString()));
  }

  /** Generates a value. The same name always gives the same value. */
  RuntimeValue generate(ValueLayout layout, ValueGuarantee guarantee, String name) {
    long[] next = {0};
    Function<ValueLayout, RuntimeValue> scalars =
        scalar -> generate(scalar, guarantee, name, next[0]++, 0);
    if (layout.type() instanceof TensorType type) {
      TensorValue tensor = TensorValue.of(sizesOf(type), meter, at -> layout.lane().build(scalars));
      meter.allocate(tensor.bytes());
      return tensor;
    }
    return layout.build(scalars);
  }

  private List<Long> sizesOf(ShapedType type) {
    return Lists.map(
        type.shape(), size -> size == ShapedType.DYNAMIC ? input.profile().size() : size);
  }

  RuntimeValue generate(
      ValueLayout scalar, ValueGuarantee guarantee, String name, long offset, int depth) {
    SplittableRandom random =
        new SplittableRandom(Bytes.mix(Bytes.mix(input.seed() + name.hashCode()) + offset));
    boolean mayBeUndefined = pair.isLlvmIr() && pair.mayBeUndefined(scalar);
    RuntimeValue undefined =
        mayBeUndefined ? input.profile().undefined(scalar, guarantee, 3, random) : null;
    if (undefined != null) {
      circumstances.add(Circumstance.UNDEFINED_VALUES);
      return undefined;
    } else if (scalar.type() instanceof MemRefType type) {
      List<Long> sizes = sizesOf(type);
      return MemRefDescriptor.of(
          type, exactBuffer(name + "+" + offset, extentOf(type, sizes), depth + 1), sizes);
    } else if (scalar.kind() == ValueLayout.Kind.POINTER) {
      return input.profile().has(Feature.RANGES) && depth <= 1
          ? bound(name, offset, scalar.size(), depth)
          : pointer(guarantee, name + "+" + offset, depth, random);
    }
    return scalar.kind() == ValueLayout.Kind.HANDLE
        ? new Bits(random.nextLong())
        : numbers.generate(scalar, guarantee, false, random);
  }

  /**
   * Generates the start, the end or the capacity of an array, by the pointer's place among three.
   */
  private Pointer bound(String name, long offset, long size, int depth) {
    long place = Math.floorMod(offset / size - input.random(name).nextInt(3), 3);
    // This is a multiple of most sizes of elements.
    long bytes = 24L * input.profile().size();
    return growingBuffer(name + "+" + (offset - place * size), depth + 1).plus(place * bytes);
  }

  /** Generates a pointer. Deep ones are null, so that lists and trees are finite. */
  private Pointer pointer(
      ValueGuarantee guarantee, String name, int depth, SplittableRandom random) {
    if (!guarantee.nonNull()
        && (depth > 1 + input.profile().size() / 2
            || (input.profile().has(Feature.NULLS) && random.nextInt(3) == 0))) {
      return Pointer.NULL;
    }
    boolean overlaps =
        input.profile().has(Feature.OVERLAPS) && !reachable.isEmpty() && random.nextInt(3) == 0;
    return overlaps
        ? reachable.get(random.nextInt(reachable.size()))
        : growingBuffer(name, depth + 1).plus(input.profile().misalignment(guarantee, random));
  }

  /** Returns the offset that reports call 0, rounded down to preserve alignment. */
  static long start(MemoryObject object) {
    AccessedExtent extent = object.extent();
    return extent == null ? 0 : extent.from() & -Long.SIZE;
  }

  /** Returns the arguments and buffers in the form that {@link FunctionRun} accepts. */
  Map<String, Object> describe(DataWriter writer) {
    List<Map<String, @Nullable Object>> described = new ArrayList<>();
    for (MemoryObject object :
        Stream.concat(buffers.values().stream(), generatedGlobals.stream()).toList()) {
      GeneratedMemory memory = memory(object.label().toString());
      AccessedExtent extent = object.extent();
      long end = extent == null ? object.size() : extent.to();
      List<DataWriter.Cell> cells = memory.cellsBetween(start(object), end);
      described.add(writer.buffer(object, end - start(object), memory.contents(), cells));
    }
    Map<String, Object> data = new LinkedHashMap<>();
    List<@Nullable Object> values = new ArrayList<>();
    for (FunctionPair.Param param : pair.params) {
      values.add(writer.value(arguments.get(values.size()), param.layout()));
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

package dev.stride.core.validate;

import dev.stride.core.dialect.builtin.type.MemRefType;
import dev.stride.core.dialect.builtin.type.NoneType;
import dev.stride.core.dialect.llvm.type.PointerType;
import dev.stride.core.dialect.memref.MemRefDescriptor;
import dev.stride.core.dialect.semantics.Floats;
import dev.stride.core.interpret.data.DataWriter;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.FloatType;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.machine.AggregateValue;
import dev.stride.core.machine.ByteTag;
import dev.stride.core.machine.LazyInitializer;
import dev.stride.core.machine.Linker;
import dev.stride.core.machine.Machine;
import dev.stride.core.machine.MemoryObject;
import dev.stride.core.machine.Nondeterminism;
import dev.stride.core.machine.Numbers;
import dev.stride.core.machine.ObjectBytes;
import dev.stride.core.machine.PartialBits;
import dev.stride.core.machine.Pointer;
import dev.stride.core.machine.RuntimeValue;
import dev.stride.core.machine.TensorValue;
import dev.stride.core.machine.ValueCodec;
import dev.stride.core.machine.ValueLayout;
import dev.stride.core.support.Spelling;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Checks that the values and memory at one point of the target run refine those of the source, in
 * Alive2's sense: they must be equal except where the source has poison or {@code undef}. Stack,
 * heap and constant objects are matched by their contents, not by their addresses.
 */
final class StateRefinement {
  /** Two corresponding objects. Offsets in the target are greater by {@code shift}. */
  private record Pairing(MemoryObject src, MemoryObject tgt, long shift) {}

  private final MemorySnapshot src;
  private final MemorySnapshot tgt;
  private final Tolerance tolerance;
  private final int event;
  private final DataWriter srcWriter;
  private final DataWriter tgtWriter;
  private final Set<Pairing> paired = new HashSet<>();
  private final Deque<Pairing> pending = new ArrayDeque<>();

  // These locate the scalar that is being compared.
  private Object place = 0;
  private long position;

  private @Nullable ValueDifference differing;

  StateRefinement(
      MemorySnapshot src, MemorySnapshot tgt, Tolerance tolerance, int event, ModulePair modules) {
    this.src = src;
    this.tgt = tgt;
    this.tolerance = tolerance;
    this.event = event;
    this.srcWriter =
        new DataWriter(modules.notationOf(src.machine()), src.machine(), InitialState::start);
    this.tgtWriter =
        new DataWriter(modules.notationOf(tgt.machine()), tgt.machine(), InitialState::start);
  }

  /**
   * Returns the target's scalar in the difference that was found, or null if it is not about one.
   */
  @Nullable RuntimeValue actual() {
    return differing == null ? null : differing.tgt();
  }

  /** Returns the first difference, or null. {@link #inMemory} compares the pointees later. */
  @Nullable String inValues(
      List<RuntimeValue> first,
      List<RuntimeValue> second,
      List<ValueLayout> layouts,
      IntFunction<String> name) {
    for (int index = 0; index < layouts.size(); index++) {
      place = index;
      position = 0;
      if (!refines(first.get(index), second.get(index), layouts.get(index))) {
        return describe(name.apply(index), first.get(index), second.get(index), layouts.get(index));
      }
    }
    return null;
  }

  /** Describes a difference, as one of a single element if the whole values would hide it. */
  private String describe(
      String what, RuntimeValue first, RuntimeValue second, ValueLayout layout) {
    ValueDifference whole = new ValueDifference(first, second, layout);
    ValueDifference element = differing;
    boolean hasElements = first instanceof AggregateValue || first instanceof TensorValue;
    return hasElements
            && element != null
            && (element.isPartlyUndef() || whole.isLong(srcWriter, tgtWriter))
        ? "element %d of %s %s"
            .formatted(position - 1, what, element.describe(srcWriter, tgtWriter))
        : what + " " + whole.describe(srcWriter, tgtWriter);
  }

  private boolean refines(RuntimeValue first, RuntimeValue second, ValueLayout layout) {
    if (first instanceof AggregateValue aggregate) {
      return second instanceof AggregateValue other
          && aggregate.size() == other.size()
          && IntStream.range(0, aggregate.size())
              .allMatch(at -> refines(aggregate.get(at), other.get(at), layout.member(at)));
    } else if (first instanceof TensorValue tensor) {
      return second instanceof TensorValue other && refines(tensor, other, layout.lane());
    }
    boolean refines = refinesScalar(first, second, layout) || isExcused(first, second, layout);
    position++;
    differing = refines ? null : new ValueDifference(first, second, layout);
    return refines;
  }

  private boolean isExcused(RuntimeValue first, RuntimeValue second, ValueLayout layout) {
    Tolerance.Location location = new Tolerance.Location(event, place, position);
    if (second instanceof PartialBits && tgt.machine().choices().isTarget()) {
      // Whichever value the source chooses, it is only one.
      return false;
    }
    return (layout.type() instanceof FloatType type && Numbers.isDefined(first))
        ? tolerance.allows(
            location,
            Floats.value(first, type),
            Numbers.isDefined(second) ? Floats.value(second, type) : Double.NaN)
        : tolerance.allows(location);
  }

  private boolean refinesScalar(RuntimeValue first, RuntimeValue second, ValueLayout layout) {
    if (first == RuntimeValue.POISON || second == RuntimeValue.POISON) {
      return first == RuntimeValue.POISON;
    } else if (first instanceof PartialBits partial) {
      return !(second instanceof MemRefDescriptor) && partial.covers(second);
    } else if (second instanceof PartialBits) {
      return false;
    } else if (first instanceof Pointer pointer) {
      return second instanceof Pointer other && refines(pointer, other);
    } else if (first instanceof MemRefDescriptor view) {
      return second instanceof MemRefDescriptor other && refines(view, other, layout);
    }
    return first instanceof Machine.JumpBuffer
        || first.equals(second)
        || (layout.type() instanceof FloatType type
            && Floats.isNaN(first, type)
            && Floats.isNaN(second, type));
  }

  private boolean refines(TensorValue first, TensorValue second, ValueLayout element) {
    src.machine().meter().spend(first.elements().size());
    return first.shape().equals(second.shape())
        && IntStream.range(0, first.elements().size())
            .allMatch(at -> refines(first.elements().get(at), second.elements().get(at), element));
  }

  /** Returns true if the object is identified by its contents and not by its address. */
  static boolean isAnonymous(@Nullable MemoryObject object) {
    return object != null && (object.isLocal() || object.kind() == MemoryObject.Kind.CONSTANT);
  }

  private boolean refines(Pointer first, Pointer second) {
    MemoryObject one = first.object();
    MemoryObject other = second.object();
    if (one == null || !isAnonymous(one)) {
      return first.address() == second.address()
          || (one != null
              && other != null
              && one.label() instanceof Block
              && other.label() instanceof Block);
    } else if (!src.covers(one) || src.contents(one).state() != ObjectBytes.State.LIVE) {
      return true;
    } else if (other != null
        && paired.add(new Pairing(one, other, second.offset() - first.offset()))) {
      pending.add(new Pairing(one, other, second.offset() - first.offset()));
    }
    return other != null;
  }

  /** Compares memrefs, whose descriptors may differ as long as their elements coincide. */
  private boolean refines(MemRefDescriptor first, MemRefDescriptor second, ValueLayout layout) {
    if (!first.isBounded() && layout.type() instanceof MemRefType type) {
      ValueLayout element = src.machine().linker().layout(type.element());
      return refines(first.start(element), second.start(element));
    }
    if (!first.sizes().equals(second.sizes())
        || first.count() == 0
        || !(layout.type() instanceof MemRefType type)) {
      return first.sizes().equals(second.sizes());
    }
    ValueLayout element = src.machine().linker().layout(type.element());
    return IntStream.range(0, first.sizes().size())
            .allMatch(
                at ->
                    first.sizes().get(at) == 1
                        || first.strides().get(at).equals(second.strides().get(at)))
        && refines(first.element(0, element), second.element(0, element));
  }

  /** Returns the first difference between two objects and what they point to, or null. */
  @Nullable String inObjects(MemoryObject first, MemoryObject second) {
    pending.add(new Pairing(first, second, 0));
    return inMemory(object -> false);
  }

  /** Returns the first difference in the observable objects and pending pointees, or null. */
  @Nullable String inMemory(Predicate<MemoryObject> isObservable) {
    Stream.concat(src.written(), tgt.written())
        .distinct()
        .filter(object -> src.covers(object) && isObservable.test(object))
        .forEach(object -> pending.add(new Pairing(object, object, 0)));
    while (!pending.isEmpty()) {
      String difference = in(pending.remove());
      if (difference != null) {
        return difference;
      }
    }
    return null;
  }

  private @Nullable String in(Pairing pair) {
    ObjectBytes first = src.contents(pair.src);
    ObjectBytes second = tgt.contents(pair.tgt);
    if (first.state() != ObjectBytes.State.LIVE || second.state() != ObjectBytes.State.LIVE) {
      return first.state() == ObjectBytes.State.LIVE
          ? "'" + srcWriter.nameOf(pair.src) + "' is released after, but not before"
          : null;
    }
    // Where neither has a page, both are blank, and comparing the first page covers that.
    long[] starts =
        Stream.of(
                first.pageStarts(),
                second.pageStarts().map(start -> start - pair.shift),
                LongStream.of(InitialState.start(pair.src)))
            .flatMapToLong(each -> each)
            .sorted()
            .toArray();
    long offset = Math.max(0, -pair.shift);
    for (long start : starts) {
      src.machine().meter().spend(ObjectBytes.PAGE_SIZE / Long.BYTES);
      offset = Math.max(offset, start);
      while (offset < start + ObjectBytes.PAGE_SIZE
          && first.has(offset)
          && second.has(offset + pair.shift)) {
        ValueLayout layout = layoutAt(first, offset, second, offset + pair.shift);
        place = pair.src;
        // A change may carry over into the neighbouring bytes of a number.
        position = layout.size() == 1 ? offset & -Long.BYTES : offset;
        if (!refines(first, offset, second, offset + pair.shift, layout)) {
          return describe(pair, first, second, offset, layout);
        }
        offset += layout.size();
      }
    }
    return null;
  }

  /** Returns the layout of an intact float, pointer or handle at the offset, or else a byte. */
  private ValueLayout layoutAt(
      ObjectBytes first, long offset, ObjectBytes second, long otherOffset) {
    ObjectBytes typed = first.tag(offset) == ByteTag.PENDING ? second : first;
    long at = typed == first ? offset : otherOffset;
    Linker linker = src.machine().linker();
    ValueLayout layout = ValueLayout.BYTE;
    if (ValueCodec.isIntactFloat(typed, at)) {
      layout = linker.layout(ByteTag.floatType(typed.tag(at)));
    } else if (ByteTag.isHandle(typed.tag(at))) {
      ValueLayout handle =
          linker.layout(typed.payload(at) instanceof Pointer ? PointerType.DEFAULT : NoneType.NONE);
      layout =
          typed.has(at + handle.size() - 1) && ValueCodec.handleAt(typed, at, handle.size()) != null
              ? handle
              : layout;
    }
    return first.has(offset + layout.size() - 1) && second.has(otherOffset + layout.size() - 1)
        ? layout
        : ValueLayout.BYTE;
  }

  private boolean refines(
      ObjectBytes first, long offset, ObjectBytes second, long otherOffset, ValueLayout layout) {
    if (layout.equals(ValueLayout.BYTE)) {
      if (first.payload(offset) instanceof LazyInitializer.Share one
          && second.payload(otherOffset) instanceof LazyInitializer.Share other
          && one.initializer() == other.initializer()
          && one.shift() + offset == other.shift() + otherOffset) {
        return true;
      } else if (first.payload(offset) instanceof Pointer part && isAnonymous(part.object())) {
        return true;
      } else if (first.tag(offset) == ByteTag.PLAIN
          && second.tag(otherOffset) == ByteTag.PLAIN
          && first.value(offset) == second.value(otherOffset)) {
        return true;
      } else if (first.tag(offset) == ByteTag.UNDEF
          && first.payload(offset) == null
          && second.tag(otherOffset) == ByteTag.UNDEF) {
        return true;
      }
    }
    RuntimeValue expected = read(first, offset, layout, src);
    RuntimeValue actual = read(second, otherOffset, layout, tgt);
    return (second.tag(otherOffset) == ByteTag.PLAIN && mayBeAddressOf(expected, actual))
        || refines(expected, actual, layout);
  }

  /** Returns true if the target may have stored a local's address as an untraceable integer. */
  private boolean mayBeAddressOf(RuntimeValue expected, RuntimeValue stored) {
    return Pointer.isLocal(expected)
        && stored instanceof Pointer number
        && number.address() != 0
        && tgt.machine().nondeterminism().contains(Nondeterminism.ADDRESS);
  }

  /** Reads a value without counting a NaN or an address as nondeterminism of the program. */
  private static RuntimeValue read(
      ObjectBytes contents, long offset, ValueLayout layout, MemorySnapshot snapshot) {
    Set<Nondeterminism> choices = snapshot.machine().nondeterminism();
    Set<Nondeterminism> used = Set.copyOf(choices);
    RuntimeValue value = ValueCodec.read(contents, offset, layout, snapshot.machine());
    choices.retainAll(used);
    return value;
  }

  /** Describes a difference. A byte is shown as part of an i32 where one fits. */
  private String describe(
      Pairing pair, ObjectBytes first, ObjectBytes second, long offset, ValueLayout layout) {
    ValueLayout integer = src.machine().linker().layout(IntegerType.I32);
    long word = offset & -Integer.BYTES;
    boolean widens =
        layout.equals(ValueLayout.BYTE)
            && first.has(word + Integer.BYTES - 1)
            && second.has(word + pair.shift)
            && second.has(word + pair.shift + Integer.BYTES - 1)
            && Numbers.isDefined(read(first, word, integer, src));
    ValueLayout shown = widens ? integer : layout;
    long at = widens ? word : offset;
    String what =
        "the %s at offset %d of '%s'"
            .formatted(
                srcWriter.typeName(shown),
                at - InitialState.start(pair.src),
                Spelling.abbreviate(srcWriter.nameOf(pair.src)));
    return describe(
        what, read(first, at, shown, src), read(second, at + pair.shift, shown, tgt), shown);
  }
}

package dev.stride.core.validate;

import dev.stride.core.dialect.builtin.type.MemRefType;
import dev.stride.core.dialect.builtin.type.NoneType;
import dev.stride.core.dialect.llvm.type.PointerType;
import dev.stride.core.dialect.memref.MemRefDescriptor;
import dev.stride.core.dialect.semantics.Floats;
import dev.stride.core.interpret.data.DataWriter;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.FloatType;
import dev.stride.core.ir.Notation;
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
import dev.stride.core.machine.ValueCodec;
import dev.stride.core.machine.ValueLayout;
import dev.stride.core.support.Spelling;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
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
  private record Pairing(MemoryObject before, MemoryObject after, long shift) {}

  private final MemorySnapshot before;
  private final MemorySnapshot after;
  private final Tolerance tolerance;
  private final DataWriter writer;
  private final DataWriter afterWriter;
  private final Set<Pairing> paired = new HashSet<>();
  private final Deque<Pairing> pending = new ArrayDeque<>();

  StateRefinement(
      MemorySnapshot before,
      MemorySnapshot after,
      Tolerance tolerance,
      Notation ofBefore,
      Notation ofAfter) {
    this.before = before;
    this.after = after;
    this.tolerance = tolerance;
    this.writer = new DataWriter(ofBefore, before.machine(), InitialState::start);
    this.afterWriter = new DataWriter(ofAfter, after.machine(), InitialState::start);
  }

  /** Returns the first difference, or null. {@link #inMemory} compares the pointees later. */
  @Nullable String inValues(
      List<RuntimeValue> first,
      List<RuntimeValue> second,
      List<ValueLayout> forms,
      IntFunction<String> name) {
    for (int index = 0; index < forms.size(); index++) {
      if (!refines(first.get(index), second.get(index), forms.get(index))) {
        return describe(name.apply(index), first.get(index), second.get(index), forms.get(index));
      }
    }
    return null;
  }

  private String describe(String what, RuntimeValue first, RuntimeValue second, ValueLayout form) {
    return "%s is %s before and %s after"
        .formatted(what, text(writer.value(first, form)), text(afterWriter.value(second, form)));
  }

  private static String text(@Nullable Object data) {
    return Spelling.abbreviate(
        data instanceof Map<?, ?> pointer
            ? pointer.get("buffer") + " + " + pointer.get("offset")
            : String.valueOf(data));
  }

  private boolean refines(RuntimeValue first, RuntimeValue given, ValueLayout form) {
    RuntimeValue second = PartialBits.sampleOf(given);
    if (first instanceof AggregateValue group) {
      return second instanceof AggregateValue other
          && group.size() == other.size()
          && IntStream.range(0, group.size())
              .allMatch(at -> refines(group.get(at), other.get(at), form.member(at)));
    } else if (first == RuntimeValue.POISON || second == RuntimeValue.POISON) {
      return first == RuntimeValue.POISON;
    } else if (first instanceof PartialBits partial) {
      return !(second instanceof MemRefDescriptor)
          && Numbers.unsigned(partial.sample(), form.width())
                  .xor(Numbers.unsigned(second, form.width()))
                  .andNot(partial.unknown())
                  .signum()
              == 0;
    } else if (first instanceof Pointer pointer) {
      return second instanceof Pointer other && refines(pointer, other);
    } else if (first instanceof MemRefDescriptor view) {
      return second instanceof MemRefDescriptor other && refines(view, other, form);
    }
    return first instanceof Machine.Bookmark
        || first.equals(second)
        || (form.type() instanceof FloatType type
            && tolerance.allows(Floats.value(first, type), Floats.value(second, type), type));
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
    } else if (before.contents(one).state() != ObjectBytes.State.LIVE) {
      return true;
    } else if (other != null
        && paired.add(new Pairing(one, other, second.offset() - first.offset()))) {
      pending.add(new Pairing(one, other, second.offset() - first.offset()));
    }
    return other != null;
  }

  /** Compares memrefs, whose descriptors may differ as long as their elements coincide. */
  private boolean refines(MemRefDescriptor first, MemRefDescriptor second, ValueLayout form) {
    if (!first.isBounded() && form.type() instanceof MemRefType type) {
      ValueLayout element = before.machine().linker().form(type.element());
      return refines(first.start(element), second.start(element));
    }
    if (!first.sizes().equals(second.sizes())
        || first.count() == 0
        || !(form.type() instanceof MemRefType type)) {
      return first.sizes().equals(second.sizes());
    }
    ValueLayout element = before.machine().linker().form(type.element());
    return IntStream.range(0, first.sizes().size())
            .allMatch(
                at ->
                    first.sizes().get(at) == 1
                        || first.strides().get(at).equals(second.strides().get(at)))
        && refines(first.element(0, element), second.element(0, element));
  }

  /** Returns the first difference in the observable objects and pending pointees, or null. */
  @Nullable String inMemory(Predicate<MemoryObject> counts) {
    Stream.concat(before.written(), after.written())
        .distinct()
        .filter(counts)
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
    ObjectBytes first = before.contents(pair.before);
    ObjectBytes second = after.contents(pair.after);
    if (first.state() != ObjectBytes.State.LIVE || second.state() != ObjectBytes.State.LIVE) {
      return first.state() == ObjectBytes.State.LIVE
          ? "'" + writer.nameOf(pair.before) + "' is released after, but not before"
          : null;
    }
    // Where neither has a page, both are blank, and comparing the first page covers that.
    long[] starts =
        Stream.of(
                first.pageStarts(),
                second.pageStarts().map(start -> start - pair.shift),
                LongStream.of(InitialState.start(pair.before)))
            .flatMapToLong(each -> each)
            .sorted()
            .toArray();
    long offset = Math.max(0, -pair.shift);
    for (long start : starts) {
      before.machine().meter().spend(ObjectBytes.PAGE_SIZE / Long.BYTES);
      offset = Math.max(offset, start);
      while (offset < start + ObjectBytes.PAGE_SIZE
          && first.has(offset)
          && second.has(offset + pair.shift)) {
        ValueLayout form = formAt(first, offset, second, offset + pair.shift);
        if (!refines(first, offset, second, offset + pair.shift, form)) {
          return describe(pair, first, second, offset, form);
        }
        offset += form.size();
      }
    }
    return null;
  }

  /** Returns the layout of an intact float, pointer or handle at the offset, or else a byte. */
  private ValueLayout formAt(ObjectBytes first, long offset, ObjectBytes second, long otherOffset) {
    ObjectBytes typed = first.tag(offset) == ByteTag.PENDING ? second : first;
    long at = typed == first ? offset : otherOffset;
    Linker linker = before.machine().linker();
    ValueLayout form = ValueLayout.BYTE;
    if (ValueCodec.isWholeFloat(typed, at)) {
      form = linker.form(ByteTag.floatType(typed.tag(at)));
    } else if (ByteTag.isHandle(typed.tag(at))) {
      ValueLayout handle =
          linker.form(typed.note(at) instanceof Pointer ? PointerType.DEFAULT : NoneType.NONE);
      form =
          typed.has(at + handle.size() - 1) && ValueCodec.handleAt(typed, at, handle.size()) != null
              ? handle
              : form;
    }
    return first.has(offset + form.size() - 1) && second.has(otherOffset + form.size() - 1)
        ? form
        : ValueLayout.BYTE;
  }

  private boolean refines(
      ObjectBytes first, long offset, ObjectBytes second, long otherOffset, ValueLayout form) {
    if (form.equals(ValueLayout.BYTE)) {
      if (first.note(offset) instanceof LazyInitializer.Share one
          && second.note(otherOffset) instanceof LazyInitializer.Share other
          && one.supply() == other.supply()
          && one.shift() + offset == other.shift() + otherOffset) {
        return true;
      } else if (first.note(offset) instanceof Pointer part && isAnonymous(part.object())) {
        return true;
      } else if (first.tag(offset) == ByteTag.PLAIN && second.tag(otherOffset) == ByteTag.PLAIN) {
        return first.value(offset) == second.value(otherOffset);
      }
    }
    RuntimeValue expected = read(first, offset, form, before);
    RuntimeValue actual = read(second, otherOffset, form, after);
    return (second.tag(otherOffset) == ByteTag.PLAIN && mayBeAddressOf(expected, actual))
        || refines(expected, actual, form);
  }

  /** Returns true if the target may have stored a local's address as an untraceable integer. */
  private boolean mayBeAddressOf(RuntimeValue expected, RuntimeValue stored) {
    return Pointer.isLocal(expected)
        && stored instanceof Pointer number
        && number.address() != 0
        && after.machine().freedoms().contains(Nondeterminism.ADDRESS);
  }

  /** Reads a value without counting a NaN or an address as nondeterminism of the program. */
  private static RuntimeValue read(
      ObjectBytes contents, long offset, ValueLayout form, MemorySnapshot snapshot) {
    Set<Nondeterminism> freedoms = snapshot.machine().freedoms();
    Set<Nondeterminism> used = Set.copyOf(freedoms);
    RuntimeValue datum = ValueCodec.read(contents, offset, form, snapshot.machine());
    freedoms.retainAll(used);
    return datum;
  }

  /** Describes a difference. A byte is shown as part of an i32 where one fits. */
  private String describe(
      Pairing pair, ObjectBytes first, ObjectBytes second, long offset, ValueLayout form) {
    long word = offset & -Integer.BYTES;
    boolean widens =
        form.equals(ValueLayout.BYTE)
            && first.has(word + Integer.BYTES - 1)
            && second.has(word + pair.shift)
            && second.has(word + pair.shift + Integer.BYTES - 1);
    ValueLayout shown = widens ? ValueLayout.integer(Integer.SIZE) : form;
    long at = widens ? word : offset;
    String what =
        "the %s at offset %d of '%s'"
            .formatted(
                writer.typeName(shown),
                at - InitialState.start(pair.before),
                Spelling.abbreviate(writer.nameOf(pair.before)));
    return describe(
        what, read(first, at, shown, before), read(second, at + pair.shift, shown, after), shown);
  }
}
